/** Reads a message body as a Discord client would show it. */

import { nameToEmoji } from 'gemoji';

const RULES: [RegExp, (match: RegExpExecArray, links: string[]) => string][] = [
  [/\\([^0-9A-Za-z\s])/y, (match) => match[1]!],
  [/```\n?([^]*?)\n?```/y, (match) => match[1]!],
  [/`([^`]+)`/y, (match) => match[1]!],
  [/<(https?:\/\/[^\s>]+)>/y, (match, links) => (links.push(match[1]!), match[1]!)],
  [/https?:\/\/[^\s<]+[^<.,:;"'\]\s]/y, (match, links) => (links.push(match[0]), match[0])],
  [
    /\[((?:\[[^\]\n]*\]|[^[\]\n])+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y,
    // Backslashes stay visible in a label.
    (match, links) => (links.push(match[2]!), inline(match[1]!.replaceAll('\\', '\\\\'), [])),
  ],
  [
    /(\*\*\*|\*\*|__|~~|\|\||\*(?=\S))((?:\\[^]|`[^`]+`|<http[^\s>]+>|\]\(http[^\s)]+\)|[^\\])+?)\1/y,
    (match, links) => inline(match[2]!, links),
  ],
  [/_((?:\\[^]|[^\\_])+?)_\b/y, (match, links) => inline(match[1]!, links)],
  [/:([\w+-]+):/y, (match) => nameToEmoji[match[1]!] ?? match[0]],
  [/(?<=^|\n)(?:#{1,3} |-# |>>> |> )/y, () => ''],
  [/[^\\`<h[*_~|:\n]+|[^]/y, (match) => match[0]],
];

function inline(source: string, links: string[]) {
  let text = '';
  for (let at = 0; at < source.length;) {
    for (const [pattern, show] of RULES) {
      pattern.lastIndex = at;
      const match = pattern.exec(source);
      if (!match) continue;
      at += match[0].length;
      text += show(match, links);
      break;
    }
  }
  return text;
}

export function read(body: any) {
  const links: string[] = [];
  const images: string[] = [];
  const content: string = body.content ?? '';
  const parts = [inline(content, links)];
  const isSuppressed = Boolean(body.flags & 4);
  const previews = !isSuppressed && links.some((link) => !content.includes(`<${link}>`));
  for (const embed of isSuppressed ? [] : (body.embeds ?? [])) {
    if (embed.title && embed.url) links.push(embed.url);
    parts.push(
      embed.author?.name,
      inline(embed.title ?? '', []),
      inline(embed.description ?? '', links),
      embed.footer?.text,
    );
    if (embed.author?.url) links.push(embed.author.url);
    for (const image of [embed.image, embed.thumbnail]) if (image) images.push(image.url);
  }
  return { text: parts.filter(Boolean).join('\n').replaceAll('\u200b', ''), links, images, previews };
}

/** Whom a body pings. Discord looks only at the raw content, and by default allows everything. */
export function pingsOf(body: any, mayPingRole: (id: string) => boolean, mayPingAll: boolean) {
  const { parse = [], roles = [], users = [] } = body.allowed_mentions ?? { parse: ['everyone', 'roles', 'users'] };
  const pings = [...String(body.content ?? '').matchAll(/<@([!&]?)(\d+)>|@(everyone|here)/g)].flatMap(
    ([, sigil, id, all]) => {
      if (all) return parse.includes('everyone') && mayPingAll ? [all] : [];
      if (sigil !== '&') return parse.includes('users') || users.includes(id) ? [id!] : [];
      return (parse.includes('roles') || roles.includes(id)) && mayPingRole(id!) ? [id!] : [];
    },
  );
  return [...new Set(pings)];
}

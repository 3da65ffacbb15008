/** What keeps its colons (Slack's own tokens, an address, `1:100:2`), or a shortcode with its skin tone. */
const SHORTCODE = /<[^<>]*>|:\/\/\S*|(?<=[a-z\d]):[\w+-]+(?=:[a-z\d])|:([a-z\d_+-]+):(?::skin-tone-([2-6]):)?/gi;
const LIGHTEST_SKIN_TONE = 0x1f3fb;
const REGIONAL_INDICATOR_A = 0x1f1e6;

let table: Promise<Map<string, string>> | undefined;

/** gemoji has GitHub's names. Where Slack's differ, they are mostly Unicode's, which are the descriptions. */
async function loadTable(): Promise<Map<string, string>> {
  const { gemoji } = await import('gemoji');
  return new Map([
    ...gemoji.map(({ description, emoji }) => [description.toLowerCase().replace(/\W+/g, '_'), emoji] as const),
    ...gemoji.flatMap(({ names, emoji }) => names.map((name) => [name, emoji] as const)),
  ]);
}

function emojiOf(name: string, known: Map<string, string>): string | undefined {
  const [, country] = /^flag-([a-z]{2})$/.exec(name) ?? [];
  if (country)
    return country.replace(/./g, (letter) =>
      String.fromCodePoint(REGIONAL_INDICATOR_A + Number.parseInt(letter, 36) - 10),
    );
  const respelled = name
    .replaceAll('-', '_')
    .replace(/^male_/, 'man_')
    .replace(/^female_/, 'woman_');
  return known.get(name) ?? known.get(respelled) ?? known.get(respelled.replace(/_face$/, ''));
}

function withSkinTone(emoji: string, tone: number): string {
  return emoji.replace(/^(.)\ufe0f?/u, `$1${String.fromCodePoint(LIGHTEST_SKIN_TONE + tone - 2)}`);
}

/** Slack delivers a command's emoji as shortcodes. A workspace's own have no character, and stay as they are. */
export async function restoreEmoji(text: string): Promise<string> {
  if (![...text.matchAll(SHORTCODE)].some(([, name]) => name)) return text;
  const known = await (table ??= loadTable());
  return text.replace(SHORTCODE, (match, name?: string, tone?: string) => {
    const emoji = name && emojiOf(name, known);
    if (!emoji) return match;
    return tone ? withSkinTone(emoji, Number(tone)) : emoji;
  });
}

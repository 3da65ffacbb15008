import type { Span } from './message.js';

export const PLACEHOLDERS = ['title', 'link', 'description', 'author', 'feed', 'date', 'categories'] as const;
export type Placeholder = (typeof PLACEHOLDERS)[number];
type Style = Omit<Span, 'text'>;

const PLACEHOLDER = /\{\s*(\w+)\s*\}/g;
// A styled run, or a link in Discord's or Slack's notation. A template is short, so these need not be linear.
const MARKUP = new RegExp(
  [
    /(?<![\p{L}\p{N}])(?<mark>\*\*|[*_`]|~~?)(?<inner>\S(?:.*?\S)??)\k<mark>(?![\p{L}\p{N}])/u,
    /\[(?<label>[^\]]+)\]\((?<target>\{link\}|https?:\/\/[^\s(){}]+)\)/u,
    /<(?<slackTarget>\{link\}|https?:\/\/[^\s|>{}]+)\|(?<slackLabel>[^>]+)>/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'u',
);

/** The first thing in a template that looks like a placeholder but stands for nothing. */
export function unknownPlaceholder(template: string): string | undefined {
  const known = PLACEHOLDERS.map((name) => `{${name}}`);
  return template
    .match(/\{\s*[^\s{}]+(?:\s*\})?/g)
    ?.find((typed) => !known.includes(typed.replace(/\s/g, '').toLowerCase()));
}

/**
 * The template's own markup is read first and the values are put in afterwards, so that a value is only ever text.
 * `star` is what a single `*` means where the template was typed.
 */
export function fillTemplate(template: string, values: Record<Placeholder, string>, star: 'bold' | 'italic'): Span[] {
  const url = values.link || undefined;
  const marks: Record<string, Style> = {
    '**': { bold: true },
    '*': { [star]: true },
    _: { italic: true },
    '`': { code: true },
    '~': { strike: true },
    '~~': { strike: true },
  };

  function filled(text: string, style: Style): Span[] {
    return text.split(PLACEHOLDER).map((part, index) => {
      if (index % 2 === 0) return { ...style, text: part };
      const name = part.toLowerCase() as Placeholder;
      return { ...style, text: values[name], ...(name === 'link' && { url }) };
    });
  }

  function styled(text: string, style: Style): Span[] {
    const match = MARKUP.exec(text);
    if (!match) return filled(text, style);
    const { mark, inner, label, slackLabel, slackTarget, target = slackTarget } = match.groups ?? {};
    return [
      ...filled(text.slice(0, match.index), style),
      ...styled(inner ?? label ?? slackLabel ?? '', {
        ...style,
        ...(mark ? marks[mark] : { url: target === '{link}' ? url : target }),
      }),
      ...styled(text.slice(match.index + match[0].length), style),
    ];
  }

  return styled(template.replaceAll('\\n', '\n'), {}).filter(({ text }) => text !== '');
}

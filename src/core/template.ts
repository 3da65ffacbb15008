import type { Span } from './message.js';

export const PLACEHOLDERS = ['title', 'link', 'description', 'author', 'feed', 'date', 'categories'] as const;
export type Placeholder = (typeof PLACEHOLDERS)[number];
type Style = Omit<Span, 'text'>;

const PLACEHOLDER = /\{\s*(\w+)\s*\}/g;
// A styled run, or a link in Discord's or Slack's notation. A template is short, so these need not be linear.
const MARKUP =
  /(?<![\p{L}\p{N}])(?<mark>\*\*|[*_`]|~~?)(?<inner>\S(?:.*?\S)??)\k<mark>(?![\p{L}\p{N}])|\[(?<label>[^\]]+)\]\(\{link\}\)|<\{link\}\|(?<slackLabel>[^>]+)>/u;

/** The first `{name}` in a template that stands for nothing. */
export function unknownPlaceholder(template: string): string | undefined {
  const known: readonly string[] = PLACEHOLDERS;
  return [...template.matchAll(PLACEHOLDER)]
    .map(([, name = '']) => name)
    .find((name) => !known.includes(name.toLowerCase()));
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
    const { mark, inner, label, slackLabel } = match.groups ?? {};
    return [
      ...filled(text.slice(0, match.index), style),
      ...styled(inner ?? label ?? slackLabel ?? '', { ...style, ...(mark ? marks[mark] : { url }) }),
      ...styled(text.slice(match.index + match[0].length), style),
    ];
  }

  return styled(template.replaceAll('\\n', '\n'), {}).filter(({ text }) => text !== '');
}

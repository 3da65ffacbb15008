import { expect, test } from '@jest/globals';
import { parse, rulesExtended, SimpleMarkdown } from 'discord-markdown-parser';
import fc from 'fast-check';
import { nameToEmoji } from 'gemoji';
import type { Message, Span } from '../../../src/core/message.js';
import { render } from '../../../src/platforms/discord/render.js';
import { readPosted } from '../../../src/platforms/discord/stored.js';
import { card } from './harness.js';

const STYLES: Record<string, string> = { strong: 'bold', em: 'italic', strikethrough: 'strike' };
/** The parser lacks the client's rule for `:name:`. */
const shortcode = {
  order: SimpleMarkdown.defaultRules.strong.order,
  match: (source: string) => {
    const match = /^:([\w+-]+):/.exec(source);
    return match && Object.hasOwn(nameToEmoji, match[1]!) ? match : null;
  },
  parse: () => ({}),
};
const parser = SimpleMarkdown.parserFor({ ...rulesExtended, shortcode } as any);

/** What a client shows. Markup that no span asked for comes out as its name. */
function spansOf(nodes: any[], style: Partial<Span> = {}): Span[] {
  return nodes.flatMap(({ type, content, name, target }): Span[] => {
    if (type === 'text' || type === 'twemoji') return [{ ...style, text: content ?? name }];
    if (type === 'br' || type === 'newline') return [];
    if (type === 'inlineCode') return [{ ...style, text: content, code: true }];
    if (type === 'link') return spansOf(content, { ...style, url: target });
    if (type === 'autolink' || type === 'url') return spansOf(content, style);
    return STYLES[type] ? spansOf(content, { ...style, [STYLES[type]]: true }) : [{ text: `{${type}}` }];
  });
}

const bare = (text: string) =>
  text
    .normalize('NFKC')
    .replace(/[\s\u200b]/gu, '')
    .replace(/[∗ˋ⧵]/g, (twin) => '*`\\'['∗ˋ⧵'.indexOf(twin)]!);
const wordsOf = (spans: Span[]) => bare(spans.map(({ text }) => text).join(''));
const shown = (markdown: string) => spansOf(parser(markdown, { inline: true }) as any[]);
const prose = (spans: Span[]): Message => ({
  summary: '',
  content: { kind: 'prose', blocks: [{ kind: 'paragraph', spans: [...spans, { text: ' .' }] }] },
});
const markdownOf = (message: Message) => {
  const { content, embeds } = render(message).body;
  return content || embeds[0]!.description!;
};

const MARKS = '* ** _ __ ~ ~~ | || ` ``` \\ [ ] ( ) ]( < > # -# - 1. : :: @ ! ¯\\_(ツ)_/¯'.split(' ');
const WORDS =
  'a max_age c smile :smile: :100: 10:30:45 日本 🎉 everyone @here <t:1:R> <1a:/b> <#123456789012345678>'.split(' ');
const textOf = (tokens: string[]) => fc.array(fc.constantFrom(...tokens), { maxLength: 6 }).map((all) => all.join(''));
const label = textOf([...MARKS, ...WORDS, ' ', ' ', '\n']);
const text = textOf([...MARKS, ...WORDS, ' ', ' ', '\n', 'https://', 'https://example.org/a_b']);
const url = textOf('a _ * ** ~~ ( ) [ ] : , :smile:'.split(' ')).map((path) => `https://example.org/${path}`);
const styles = { bold: fc.boolean(), italic: fc.boolean(), strike: fc.boolean(), code: fc.boolean() };
const spans = fc.array<Span>(
  fc.oneof(fc.record({ text }), fc.record({ text, ...styles }), fc.record({ text: label, url, ...styles })),
  { maxLength: 4 },
);
const SETTINGS = { seed: 11, numRuns: 1000 };

test('a client reads any text as it was written, with its links and no emphasis of its own', () => {
  const property = fc.property(spans, (written) => {
    const read = shown(markdownOf(prose(written)));
    expect(wordsOf(read)).toBe(`${wordsOf(written)}.`);
    const each = (all: Span[]) => all.flatMap((span) => [...bare(span.text)].map(() => span));
    const wanted = each(written);
    for (const [index, span] of each(read).slice(0, -1).entries()) {
      expect(span.url && decodeURI(span.url)).toBe(wanted[index]!.url);
      for (const style of ['bold', 'italic', 'strike', 'code'] as const) {
        if (span[style]) expect(wanted[index]![style]).toBe(true);
      }
    }
  });
  const link = (words: string) => ({ text: words, url: 'https://example.org/' });
  const rare: Span[][] = [[link('a'), { text: ']()' }], [link('# a')], [{ text: '~', strike: true }]];
  fc.assert(property, { ...SETTINGS, examples: rare.map((example): [Span[]] => [example]) });
});

test('a client reads any title as it was written', () => {
  const property = fc.property(text, (title) => {
    const [embed] = render(card(`. ${title.replaceAll('\n', ' ')} .`)).body.embeds;
    expect(wordsOf(shown(embed!.title!))).toBe(`.${bare(title)}.`);
  });
  fc.assert(property, SETTINGS);
});

test('the bot reads any text of its own back as it was written', () => {
  const property = fc.property(spans, (written) => {
    const posted = readPosted({ id: '1', ...render(prose(written)).body });
    expect(bare(posted.text)).toBe(`${wordsOf(written)}.`);
  });
  fc.assert(property, SETTINGS);
});

test('keeps emphasis and links that stand side by side', () => {
  const written = [
    { text: 'max_age', bold: true, italic: true },
    { text: ' at 10:30:45 ' },
    { text: 'a::c::b', url: 'https://example.org/a_', strike: true },
  ];
  const markdown = markdownOf(prose(written));
  expect(markdown).toBe('***max\\_age*** at 10:30:45 ~~[a::\u200bc::b](https://example.org/a_)~~ .');
  expect(parse(markdown, 'extended').map(({ type }) => type)).toEqual(expect.arrayContaining(['em', 'strikethrough']));
});

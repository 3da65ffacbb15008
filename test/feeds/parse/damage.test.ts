import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { ATOM, feedOf, itemOf, JSON_FEED, parse, RDF, RSS, rss } from './samples.js';

const SAMPLES = [RSS, ATOM, RDF, JSON_FEED];
const latin1 = (text: string) => Buffer.from(text.replace('UTF-8', 'ISO-8859-1'), 'latin1');

test.each([
  ['a BOM', `\ufeff${RSS}`],
  ['CRLF', RSS.replaceAll('\n', '\r\n')],
  ['UTF-16', Buffer.from(`\ufeff${RSS}`, 'utf16le')],
  ['ISO-8859-1', latin1(RSS)],
  ['ISO-8859-1 after blank lines', latin1(`\n\n${RSS}`)],
  ['bare ampersands', RSS.replaceAll('&amp;', '&')],
  ['control characters', RSS.replace('Example News', 'Example\x00 \x1bNews&#8;')],
  ['a warning before it', `<br />\n<b>Warning</b>: headers sent\n${RSS}`],
  ['a script after it', `${RSS}<script>count()</script><!-- cached`],
  ['unquoted attributes', RSS.replace('"1234"', '1234')],
  ['an unclosed field', RSS.replace('</language>', '')],
  ['upper-case tags', RSS.replace(/<\/?\w+>/g, (tag) => tag.toUpperCase())],
])('reads a feed with %s as the clean one', async (_, body) => {
  expect(await feedOf(body)).toEqual(await feedOf(RSS));
});

test.each([
  ['Shift_JIS', '93fa967b', '日本'],
  ['EUC-JP', 'c6fccbdc', '日本'],
  ['EUC-KR', 'c7d18c63', '한똠'],
])('decodes %s, named in the document or by the server', async (charset, hex, title) => {
  const body = Buffer.concat([
    Buffer.from('<rss><channel><title>'),
    Buffer.from(hex, 'hex'),
    Buffer.from('</title></channel></rss>'),
  ]);
  const declared = Buffer.concat([Buffer.from(`<?xml version="1.0" encoding="${charset}"?>`), body]);
  expect((await feedOf(declared)).title).toBe(title);
  expect((await feedOf(body, undefined, `text/xml; charset="${charset}"`)).title).toBe(title);
});

test('reads a JSON Feed with a trailing comma as the clean one', async () => {
  expect(await feedOf(JSON_FEED.replace('null]', '\n]'))).toEqual(await feedOf(JSON_FEED));
});

test('keeps unescaped HTML whole, however many tags it leaves open', async () => {
  const html = `<script>if (a<b) go()</script>${'<p>line<br>'.repeat(300)}`;
  expect(await itemOf(`<description>${html}</description><title>After</title>`)).toMatchObject({
    summaryHtml: html,
    title: 'After',
  });
});

test('finds items that are unclosed or outside the channel, and no item in a stray <item/>', async () => {
  const feed = await feedOf(
    '<rss><channel><item><title>1</title><item><item/><title>2</title></channel><item><title>3</title></item></rss>',
  );
  expect(feed.items.map(({ title }) => title)).toEqual(['1', '2', '3']);
});

test('expands no entity that a DTD declares', async () => {
  const doctype = '<!DOCTYPE rss [<!ENTITY file SYSTEM "file:///feed.txt"><!ENTITY twice "&file;&file;">]>';
  expect((await feedOf(doctype + rss('<item><title>&file; &twice;</title></item>'))).items[0]?.title).toBe(
    '&file; &twice;',
  );
});

test.each([
  ['empty', ' \n'],
  ['not-a-feed', 'Service unavailable'],
  ['not-a-feed', `<!DOCTYPE html><html><body><pre>${rss('')}</pre></body></html>`],
  ['not-a-feed', '<?xml version="1.0"?><urlset><url/></urlset>'],
  ['not-a-feed', '<rdf:RDF><foaf:Person/></rdf:RDF>'],
  ['not-a-feed', '{"items": [{"id": 1}]}'],
  ['cut-off', '<rss><channel><item><description><![CDATA[</channel></rss>'],
  ['too-deep', rss(`${'<a>'.repeat(255)}${'</a>'.repeat(255)}`)],
  ['too-deep', rss('<media:group>'.repeat(100_000))],
  ['too-deep', `{"items":${'['.repeat(100_000)}`],
])('refuses as %s: case %#', async (code, body) => {
  expect(await parse(body)).toMatchObject({ kind: 'failed', problem: { code } });
});

test('accepts nesting of exactly 256', async () => {
  expect((await feedOf(rss(`${'<a>'.repeat(254)}${'</a>'.repeat(254)}`))).title).toBe('T');
});

test('calls a document cut off wherever it breaks', async () => {
  for (const sample of SAMPLES) {
    for (let length = 200; length < sample.length - 1; length++) {
      expect(await parse(sample.slice(0, length))).toEqual({ kind: 'failed', problem: { code: 'cut-off' } });
    }
  }
});

test('ends every mutated feed in plain data with web links, or in a named problem', async () => {
  const pieces = fc.constantFrom(
    '<',
    '>',
    '&',
    '"',
    '/',
    ']]>',
    '<![CDATA[',
    '<!--',
    '<item>',
    '</item>',
    '<image/>',
    '<author>',
    '</channel>',
    '<__proto__>',
    '&#0;',
    '{',
    ':',
    'null',
    'javascript:',
  );
  const edit = fc.tuple(fc.nat(), fc.nat(30), fc.oneof(pieces, fc.string({ unit: 'binary', maxLength: 3 })));
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...SAMPLES),
      fc.array(edit, { minLength: 1, maxLength: 6 }),
      async (sample, edits) => {
        const mutated = edits.reduce(
          (text, [at, removed, added]) =>
            text.slice(0, at % text.length) + added + text.slice((at % text.length) + removed),
          sample,
        );
        const result = await parse(mutated, 'https://example.org/');
        expect(JSON.parse(JSON.stringify(result))).toStrictEqual(result);
        if (result.kind === 'failed') expect(['cut-off', 'not-a-feed']).toContain(result.problem.code);
        else for (const { link = 'https:' } of result.feed.items) expect(link).toMatch(/^https?:/);
      },
    ),
    { seed: 3, numRuns: 2000 },
  );
});

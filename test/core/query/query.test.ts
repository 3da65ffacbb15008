import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { judge, MAX_QUERY_LENGTH, parseQuery, type Subject } from '../../../src/core/query/index.js';

function run(text: string, subject: Partial<Subject>) {
  const parsed = parseQuery(text);
  if (parsed.kind === 'invalid') throw new Error(JSON.stringify(parsed.fault));
  return judge(parsed.query, { title: '', text: '', author: '', categories: [], link: '', ...subject });
}

test.each<[string, string[], string[]]>([
  ['aws', ['ＡＷＳ障害', 'AWS-Ausfall', 'aws를', 'サーバーAWS', '❤️aws'], ['laws', 'awsome']],
  ['보안', ['보안을 강화'], ['보고']],
  ['ｾｷｭﾘﾃｨ　障害', ['重大なセキュリティ障害'], ['障害']],
  ['über', ['ÜBER uns', 'u\u0308ber'], ['darüber']],
  ['-rc', ['source', 'arch', 'rcu'], ['v1.2.0-rc.1', 'v2.0.0-rc1', '3.13.0rc2', 'v2rc1', 'go1.22RC1']],
  ['log', ['a log.'], ['log4j']],
  ['s3', ['S3 down'], ['s30', 's3cmd']],
  ['1.2', ['v1.2.0', 'go1.2rc1'], ['1.20', '11.2', '3.1.2']],
  ['security OR cve -rc', ['security', 'CVE-1'], ['security rc1', 'other']],
  ['a or b AND NOT c', ['a', 'b'], ['a c', 'd']],
  ['（a｜b）　－c –d —e ーf', ['a'], ['a c', 'a d', 'b e', 'b f']],
  ['-(a b)', ['a'], ['b a']],
  ['“zero day” „in the“ 「障害 情報」', ['Zero\n day in the 障害　情報'], ['day zero in the 障害 情報']],
  ["'zero day' what’s", ["What's a zero day"], ["what's day zero"]],
  ['"or"', ['this or that'], ['for']],
  ['c++ .net', ['C++20 and ASP.NET'], ['c and .net', 'c++ .network']],
  ['CVE-2026', ['CVE‑2026‑1'], ['CVE-20261']],
  ['node.js, ci/cd std::vec 12:30 fix: f()', ['fix: Node.js CI/CD std::vec f() at 12:30'], ['node js']],
  ['/usr/bin', ['in /usr/bin'], ['usr']],
  ['secur*', ['Security'], ['insecure']],
  ['/^v\\d+\\.\\d+$/i', ['Ｖ1.2'], ['v1.2-rc']],
  ['/ＡＷＳ（[０-９]）\\S/', ['aws(1)x'], ['aws1x', 'aws(1) x']],
  ['/ci\\/cd|a b/', ['CI/CD', 'a b'], ['ci']],
  ['/(a+)+$/', ['aa'], [`${'a'.repeat(5000)}!`]],
])('%s', (query, passing, failing) => {
  expect([...passing, ...failing].filter((title) => run(query, { title }).matches)).toEqual(passing);
});

test('prefixes choose the field', () => {
  const item = { title: 'a b', text: 'c', author: 'Kim', categories: ['d', 'e'], link: 'https://news.test/blog/1' };
  const passing = [
    'a c d',
    'Title：a',
    'title: a',
    'title:"a b"',
    'title:(c OR b)',
    '-title:c',
    'title:-c',
    'author:kim',
    'category:/^e$/',
    'link:news.test/blog',
    'http://news.test/blog/',
  ];
  const failing = ['kim', 'blog', 'text:a', '-title:a', 'title:(c OR d)', '"d e"', '"b c"'];
  expect([...passing, ...failing].filter((query) => run(query, item).matches)).toEqual(passing);
});

test.each([
  ['CVE rc1', false, '-RC'],
  ['news', false, 'security OR title:cve'],
  ['CVE', true, 'title:cve -RC'],
])('names the rule that decided "%s"', (title, matches, rule) => {
  expect(run('security OR title:cve -RC', { title })).toEqual({ matches, rule });
});

test.each([
  ['　', { code: 'empty' }],
  ['a "b c', { code: 'unclosed-quote', at: 2, token: '"b c' }],
  ['a (b', { code: 'unclosed-bracket', at: 2, token: '(' }],
  ['a）', { code: 'stray-bracket', at: 1, token: '）' }],
  ['a ( )', { code: 'empty-group', at: 2, token: '( )' }],
  ['a OR', { code: 'missing-term', at: 2, token: 'OR' }],
  ['AND a', { code: 'missing-term', at: 0, token: 'AND' }],
  ['a - b', { code: 'missing-term', at: 2, token: '-' }],
  ['title:', { code: 'missing-term', at: 0, token: 'title:' }],
  ['a /b', { code: 'unclosed-regex', at: 2, token: '/b' }],
  ['/(a/', { code: 'bad-regex', at: 0, hint: expect.stringContaining('missing closing )') }],
  ['/a(?=b)/', { code: 'bad-regex' }],
  ['/a{600}/ /b{600}/', { code: 'bad-regex', at: 9 }],
  ['a -titel:x', { code: 'unknown-prefix', at: 3, token: 'titel:', hint: 'title' }],
  ['tag:x', { code: 'unknown-prefix', hint: 'category' }],
  ['severity:high', { code: 'unknown-prefix', token: 'severity:' }],
])('points at the fault in %s', (text, fault) => {
  expect(parseQuery(text)).toMatchObject({ kind: 'invalid', fault });
});

test('refuses a query past the limit, and takes any nesting below it', () => {
  expect(parseQuery('a'.repeat(MAX_QUERY_LENGTH + 1))).toMatchObject({ fault: { code: 'too-long' } });
  expect(parseQuery('('.repeat(MAX_QUERY_LENGTH))).toMatchObject({ fault: { code: 'unclosed-bracket' } });
});

test('any text gives a query or a fault that quotes it', () => {
  const unit = fc.constantFrom(...'ab1 ()"“\'-/\\:*|,[{+障\u00ad', 'OR', 'NOT ', 'title:', '\\p', '(?<');
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 12 }), (text) => {
      const parsed = parseQuery(text);
      if (parsed.kind === 'invalid') expect(text.startsWith(parsed.fault.token, parsed.fault.at)).toBe(true);
      else expect(run(text, { title: 'a b' }).rule).not.toBe('');
    }),
    { seed: 5, numRuns: 3000 },
  );
});

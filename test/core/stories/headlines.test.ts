import fc from 'fast-check';
import { RULES, sidesOf } from '../../../src/core/stories/headline-rules.js';
import {
  headlineKeys,
  isSameHeadline,
  readHeadline,
  splitOutlet,
  type Headline,
} from '../../../src/core/stories/headlines.js';
import { DIFFERENT, SAME } from './headline-pairs.js';

function read(title: string): Headline {
  const headline = readHeadline(title);
  if (!headline) throw new Error(`Too little to group on: ${title}`);
  return headline;
}

function sharedKeys(one: string, other: string): number {
  const keys = headlineKeys(read(one));
  return headlineKeys(read(other)).filter((key) => keys.includes(key)).length;
}

describe('splitOutlet', () => {
  test.each([
    ['Ferry runs aground - Reuters', 'Ferry runs aground', 'Reuters'],
    ['Outage - Tokyo - The Fjord Times', 'Outage - Tokyo', 'The Fjord Times'],
    ['Fähre läuft auf Grund | tagesschau.de', 'Fähre läuft auf Grund', 'tagesschau.de'],
    [
      'Ferry runs aground off the coast of Oslo – example.com',
      'Ferry runs aground off the coast of Oslo',
      'example.com',
    ],
    ['フェリーが座礁（朝日新聞） - Yahoo!ニュース', 'フェリーが座礁', '朝日新聞'],
    ['여객선 좌초 - 연합뉴스', '여객선 좌초', '연합뉴스'],
  ])('takes the outlet off %s', (title, text, outlet) => {
    expect(splitOutlet(title)).toEqual({ text, outlet });
  });

  test.each([
    'Outage - Frankfurt',
    'Weather warning | Kent',
    'Road closed - Times Square',
    'Site down - example.com',
    'Certificate expires within seven days - shop.example.com',
    'Security releases are available for all lines - Node.js',
    '大雨警報（千葉）',
    'Reuters',
  ])('leaves %s whole', (title) => {
    expect(splitOutlet(title, ['Kent weather', ''])).toEqual({ text: title });
  });

  test.each(['Fjordposten', 'Fjord - Daily'])('takes off %s only when told that it is a name', (outlet) => {
    const title = `Ferry runs aground - ${outlet}`;
    expect(splitOutlet(title)).toEqual({ text: title });
    expect(splitOutlet(title, [outlet])).toEqual({ text: 'Ferry runs aground', outlet });
  });
});

describe('readHeadline', () => {
  test.each(['', '…', 'Weekly update', 'Outage - Reuters', 'word '.repeat(100)])('does not read %j', (title) => {
    expect(readHeadline(title)).toBeUndefined();
  });
});

describe.each(Object.keys(SAME))('model-labelled pairs in %s', (language) => {
  test.each(SAME[language] ?? [])('groups %s with %s', (one, other) => {
    expect(isSameHeadline(read(one), read(other))).toBe(true);
    expect(sharedKeys(one, other)).toBeGreaterThan(0);
  });

  test.each(DIFFERENT[language] ?? [])('keeps %s from %s', (one, other) => {
    expect(isSameHeadline(read(one), read(other))).toBe(false);
  });
});

describe('the rules', () => {
  const EXAMPLES: Record<string, [string, string]> = {
    'little-shared': ['Mayor of Leeds visits new school', 'Mayor of Leeds answers critics of bus plan'],
    'other-number': ['Fire in Leeds warehouse injures 4', 'Fire in Leeds warehouse injures 5'],
    'more-than-one': ['Ein Mensch bei Brand in Kassel verletzt', 'Zwölf Menschen bei Brand in Kassel verletzt'],
    'other-name': ['Heavy snow closes many rural schools in Kent', 'Heavy snow closes many rural schools in Essex'],
    'longer-name': ['Peace talks resume in Sudan', 'Peace talks resume in South Sudan'],
    turned: ['Mayor of Leeds will resign', 'Mayor of Leeds will not resign'],
    opposite: ['House prices in Leeds rise', 'House prices in Leeds fall'],
    swapped: ['Spain beats Italy in final', 'Italy beats Spain in final'],
  };

  test.each(RULES.map((rule) => rule.name))('need %s', (name) => {
    const [one, other] = EXAMPLES[name] ?? ['', ''];
    const [first, second] = sidesOf(read(one).words, read(other).words);
    const separating = RULES.filter((rule) => rule.separates(first, second) || rule.separates(second, first));
    expect(separating.map((rule) => rule.name)).toEqual([name]);
  });

  test('find any headline the same as itself, and judge a pair alike from both sides', () => {
    const words = [...Object.values(SAME), ...Object.values(DIFFERENT)].flat(2).join(' ').split(' ');
    const word = fc.oneof(fc.constantFrom(...words), fc.string({ unit: 'binary', maxLength: 3 }));
    fc.assert(
      fc.property(fc.array(word, { minLength: 4, maxLength: 9 }), word, word, (common, first, second) => {
        const [one, other] = [first, second].map((last) => readHeadline([...common, last].join(' ')));
        if (!one || !other) return;
        expect(isSameHeadline(one, one)).toBe(true);
        expect(isSameHeadline(one, other)).toBe(isSameHeadline(other, one));
        expect(headlineKeys(one).join(' ')).toMatch(/^\w{1,7}(?: \w{1,7}){0,15}$/);
      }),
      { seed: 1 },
    );
  });
});

describe('headlineKeys', () => {
  test('are stored, so they do not change unnoticed', () => {
    expect(headlineKeys(read('Ferry runs aground off Oslo')).join(' ')).toMatchInlineSnapshot(
      `"rc4dzr wzgnbk 1bp5yrt i68p9i 17bulu6 12g6qoc 5cp50m 1xa8xan 1ui9ls3 lxmer8 e712o 2pecem 14mccuv 4wm022 1o787c8 185blqw"`,
    );
  });

  test('share nothing with an unrelated headline', () => {
    expect(sharedKeys('Ferry runs aground off Oslo', 'Oslo opens a new library')).toBe(0);
  });

  test.each([
    'Flood warning issued for # until further notice',
    'Flood Warning Issued For # Today',
    '#で大雨警報を発表',
  ])('rank a repeat above the other headlines of the template %s', (template) => {
    const [title = '', ...others] = ['Kent', 'Essex', 'Devon', '17', '18'].map((part) => template.replace('#', part));
    const most = Math.max(...others.map((other) => sharedKeys(title, other)));
    expect(sharedKeys(title, `${title} - Reuters`)).toBeGreaterThan(most);
  });
});

import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { Block } from '../../src/core/message.js';
import { blocksText, cut, cutBlocks, fitBlocks, printable } from '../../src/core/text.js';

test('cuts between graphemes, never inside one', () => {
  const family = '👨‍👩‍👧';
  expect(cut(`ab${family}cd`, 6)).toBe('ab…');
  expect(cut(`ab${family}cd`, family.length + 3)).toBe(`ab${family}…`);
  expect(cut('🇩🇪🇯🇵🇰🇷', 8)).toBe('🇩🇪…');
  expect(cut('short', 5)).toBe('short');
});

test('drops escape codes and bidi overrides, and keeps line breaks', () => {
  expect(printable('a\u001b[31m\u009bb\r\n\u202ec')).toBe('a[31mb\nc');
});

test('cut blocks stay within the length and end in an ellipsis', () => {
  const text = fc.string({ unit: 'grapheme', minLength: 1 });
  const spans = fc.array(fc.record({ text }), { minLength: 1, maxLength: 4 });
  const block = fc.oneof(
    fc.record({ kind: fc.constant('paragraph'), spans }),
    fc.record({ kind: fc.constant('code'), text }),
    fc.record({ kind: fc.constant('list'), ordered: fc.boolean(), items: fc.array(spans, { minLength: 1 }) }),
  );
  fc.assert(
    fc.property(fc.array(block), fc.integer({ min: 1, max: 200 }), (blocks, limit) => {
      const whole = blocksText(blocks as Block[]);
      const shown = blocksText(cutBlocks(blocks as Block[], limit));
      expect(shown.length).toBeLessThanOrEqual(limit);
      expect(shown.isWellFormed()).toBe(true);
      expect(whole.length <= limit ? shown === whole : shown.endsWith('…')).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('fits blocks to a limit that counts more than their text', () => {
  const blocks: Block[] = [{ kind: 'paragraph', spans: [{ text: 'x'.repeat(100) }] }];
  expect(blocksText(fitBlocks(blocks, (some) => blocksText(some).length * 2 <= 50))).toHaveLength(25);
});

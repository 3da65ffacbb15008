import { oneLine } from '../../core/text.js';
import { type Box } from './boxes.js';
import type { Entry } from './entry.js';
import type { Link } from './links.js';
import { isDate, titleOf } from './titles.js';
import { MAX_LABEL_LENGTH, opensWithDate, opensWithVersion } from './words.js';

const ROWS = /^(?:li|dd|tr)$/;
const BLOCKS = /^(?:p|div|details|section|article)$/;
/** How many of a box's first parts may tell its date. */
const MAX_CELLS = 12;
/** A longer block is named by its date, which stays when its text is edited. */
const MAX_LINE_LENGTH = 100;

export function mayBeLine({ tag, length, heading }: Box): boolean {
  return length > 0 && !heading && (ROWS.test(tag) || BLOCKS.test(tag));
}

/** The first part of a box that is short enough to be its label. */
function labelOf(box: Box): Box {
  const first = box.children.find(({ length }) => length > 0);
  return first && (box.length > MAX_LABEL_LENGTH || !/^(?:p|dt|summary)$/.test(box.tag)) ? labelOf(first) : box;
}

/** The list of changes below a paragraph that names a version. */
function withChanges(box: Box, parts: readonly Box[], next: Box | undefined): readonly Box[] {
  return box.tag === 'p' && next && /^[uo]l$/.test(next.tag) ? [...parts, next] : parts;
}

/** An entry without a heading: it opens with a version, or has a date and no link of its own. */
export function lineEntry(
  box: Box,
  parts: readonly Box[],
  link: Link | undefined,
  next: Box | undefined,
): Entry | undefined {
  const [first = box] = parts;
  if (!mayBeLine(box)) return undefined;
  const leadsWithDate = opensWithDate(first.text);
  const isDated = leadsWithDate || parts.some(({ dates }) => dates > 0);
  const labelled = (): Entry => {
    const titleBox = labelOf(first);
    return {
      box,
      parts: withChanges(box, parts, next),
      title: oneLine(titleBox.text),
      titleBox,
      isDated,
      line: 'block',
    };
  };
  if (!leadsWithDate && opensWithVersion(first.text)) return labelled();
  const hasDateCell =
    box.tag === 'tr' ? box.children.slice(0, MAX_CELLS).some(isDate) : box.tag === 'li' && box.named && isDated;
  if (!(leadsWithDate || hasDateCell) || (link && link.role !== 'mention') || isDate(box) || box.dates > 2)
    return undefined;
  const isRow = ROWS.test(box.tag);
  if (!isRow && !box.named && box.length > MAX_LINE_LENGTH) return labelled();
  const title = titleOf(box).replace(/^[\s:：|·–—-]+/, '');
  const line = isRow && leadsWithDate && !link ? 'row' : 'block';
  return /\p{L}{2}/u.test(title) ? { box, parts, title, titleBox: box.named ?? box, isDated, line } : undefined;
}

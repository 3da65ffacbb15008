import { headingRank, isInline, type Box } from './boxes.js';
import { isDate } from './titles.js';
import { opensWithVersion } from './words.js';

const MAX_DATE_LINE = 60;

/** The rank of a heading, or of what wraps one alone; 7 for anything else. */
function openingRank(box: Box): number {
  return box.heading && box.length === box.heading.length ? headingRank(box.heading) : 7;
}

/** Changelogs often give a patch release a smaller heading, though it is no part of the release above. */
export function isRelease(box: Box): boolean {
  return openingRank(box) < 7 && opensWithVersion(box.text);
}

export function isDateLine(box: Box | undefined): boolean {
  return box !== undefined && box.dates > 0 && box.length < MAX_DATE_LINE && !box.heading;
}

/** For each box, the siblings that it stands for: what is below a heading, a term's definition, a link's line. */
export function sectionsOf(siblings: readonly Box[]): (index: number) => readonly Box[] {
  const solid = (index: number, step: number): number => (siblings[index]?.text === ' ' ? index + step : index);
  const firstDate = siblings.findIndex(isDateLine);
  const afterFirstDate = firstDate < 0 ? undefined : siblings[solid(firstDate + 1, 1)];
  const datesLead = (box: Box): boolean =>
    afterFirstDate?.tag === box.tag && siblings.slice(0, Math.min(firstDate, 20)).every(({ tag }) => tag !== box.tag);
  return (index) => {
    const box = siblings[index] as Box;
    const rank = openingRank(box);
    const before = solid(index - 1, -1);
    const ends = (next: Box): boolean => {
      if (rank < 7) return headingRank(next.heading) <= rank || (isRelease(next) && isRelease(box));
      if (box.tag === 'dt') return next.tag === 'dt';
      return !isInline(box) || !isInline(next) || next.linkLength > 0 || next.tag === box.tag;
    };
    let end = index + 1;
    while (end < siblings.length && !ends(siblings[end] as Box)) end++;
    const lead = siblings[before];
    // A short item with a date of its own is no date line for the next.
    const isOwnDate =
      lead && isDateLine(lead) && (lead.tag !== box.tag || isDate(lead) || (box.dates === 0 && box.tag !== 'li'));
    const isLed = box.tag === 'dd' ? lead?.tag === 'dt' : isOwnDate && datesLead(box);
    const run = siblings.slice(isLed ? before : index, end);
    const last = run.findLastIndex((part) => part.text !== ' ');
    return isLed && isDateLine(run[last]) && run[last] !== box ? run.slice(0, last) : run;
  };
}

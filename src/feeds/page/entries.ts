import { headingRank, isInline, type Box } from './boxes.js';
import type { Entry } from './entry.js';
import { lineEntry, mayBeLine } from './lines.js';
import { isTitle, readLink, type Address, type Link } from './links.js';
import { isDate, titleOf, titlePart } from './titles.js';
import { isOnlyDate, isPeriod, namesVersion, opensWithVersion, tellsWhen } from './words.js';

/** The likeliest link in a box, and its first without a title. */
interface Links {
  best?: Link;
  untitled?: Link;
}

const MAX_DATE_LINE = 60;
/** Less text between links only joins them, as in "by … |". */
const MIN_OWN_LENGTH = 8;

export function better(one: Link | undefined, other: Link | undefined): Link | undefined {
  return other && (!one || other.rank > one.rank) ? other : one;
}

/** The rank of a heading, or of what wraps one alone; 7 for anything else. */
function openingRank(box: Box): number {
  return box.heading && box.length === box.heading.length ? headingRank(box.heading) : 7;
}

/** Changelogs often give a patch release a smaller heading, though it is no part of the release above. */
export function isRelease(box: Box): boolean {
  return openingRank(box) < 7 && opensWithVersion(box.text);
}

function isDateLine(box: Box | undefined): boolean {
  return box !== undefined && box.dates > 0 && box.length < MAX_DATE_LINE && !box.heading;
}

/** For each box, the run of its siblings that it stands for: a heading's section, a term's definition, a link's line. */
export function runsOf(siblings: readonly Box[]): (index: number) => readonly Box[] {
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

function linkedEntry(box: Box, parts: readonly Box[], { best, untitled }: Links): Entry | undefined {
  if (!best) return undefined;
  const isDated = parts.some((part) => part.dates > 0);
  const heading = box.heading && titlePart(box);
  const isTitled = isTitle(best) || (best.role === 'plain' && opensWithVersion(best.title));
  // A card may leave its heading plain, and link its picture, a button or itself.
  if (heading && heading.linkLength === 0 && !isTitled) {
    const title = titleOf(heading);
    const isSole = best.role === 'plain' && box.linkLength === best.box.length;
    const link = untitled ?? (isSole || (title.length > 10 && best.title.includes(title)) ? best : undefined);
    if (link && !isPeriod(title)) return { box, parts, title, titleBox: heading, link, isDated };
  }
  const hasOwnWords = best.box !== box && box.length - box.linkLength >= MIN_OWN_LENGTH;
  const endsInButton = best.role === 'untitled' && best.box.kind === 'button' && box.end - best.box.end <= 2;
  const title = hasOwnWords && (endsInButton || best.title === '') ? titleOf(box) : best.title;
  if (endsInButton && title.length < MIN_OWN_LENGTH && title === best.title) return undefined;
  return title ? { box, parts, title, titleBox: best.box, link: best, isDated } : undefined;
}

/** A heading makes an entry of its own where it names a version or a day, or has a date beside it. */
function headedEntry(box: Box, parts: readonly Box[]): Entry | undefined {
  const { heading } = box;
  if (!heading) return undefined;
  const title = heading.text.replace(/\s+/g, ' ').trim();
  if (isPeriod(title) && parts.some((part) => part.linkLength > part.length / 3)) return undefined;
  const neighbours = [...parts.slice(0, 5), ...box.children.slice(0, 6)].flatMap((part) => [
    part,
    ...(part.heading === heading ? part.children.slice(0, 6) : []),
  ]);
  const isDated = tellsWhen(title) || neighbours.some((part) => isDateLine(part));
  if (isOnlyDate(title) && parts.some((part) => part !== heading && part.linkLength > part.length * 0.6))
    return undefined;
  return isDated || namesVersion(title) ? { box, parts, title, titleBox: heading, isDated } : undefined;
}

/** Every part of the page, outside what is left out, that may be an item. */
export function findEntries(root: Box, page: Address, isLeftOut: (box: Box) => boolean): Entry[] {
  const entries: Entry[] = [];
  const visit = (box: Box, outerDay?: Box, isInOuterRelease = false): Links => {
    const links: Links = {};
    const own = box.tag === 'a' ? readLink(box, page) : undefined;
    let day = outerDay;
    let release: Box | undefined;
    const runAt = runsOf(box.children);
    for (const [index, child] of box.children.entries()) {
      if (child.tag === '' || isLeftOut(child)) continue;
      if (headingRank(child) <= Math.min(headingRank(day), 6)) day = isOnlyDate(child.text.trim()) ? child : undefined;
      if (headingRank(child.heading) <= Math.min(headingRank(release?.heading), 6)) release = undefined;
      const isInRelease = (isInOuterRelease || release !== undefined) && !isRelease(child);
      if (isRelease(child)) release = child;
      const inner = visit(child, day, isInRelease);
      links.best = better(links.best, inner.best);
      links.untitled = better(links.untitled, inner.untitled);
      if (own || (!inner.best && !child.heading && !mayBeLine(child))) continue;
      const parts = runAt(index);
      const next = box.children.slice(index + 1, index + 3).find(({ length }) => length > 0);
      for (const entry of [
        linkedEntry(child, parts, inner),
        headedEntry(child, parts),
        lineEntry(child, parts, inner.best, next),
      ]) {
        if (!entry) continue;
        entries.push(
          Object.assign(entry, {
            day,
            isInRelease,
            isDated: entry.isDated || (isTitle(entry.link) && day !== undefined),
          }),
        );
      }
    }
    if (own) links.best = own;
    if (own?.role === 'untitled') links.untitled = own;
    return links;
  };
  visit(root);
  return entries.sort((one, other) => one.box.start - other.box.start);
}

import { continuesText, renumberedText, sameOpening, type Fingerprint } from './fingerprint.js';
import { forEachInBatches, type Listing } from './items.js';

const FIELDS = ['link', 'title', 'text', 'details', 'date'] as const;
type Field = (typeof FIELDS)[number];

/** Fewer items may all have news of their own at once. */
const MIN_ITEMS = 3;
const MIN_SHARE = 0.8;
/** Up to so many items that all get other words and new dates are a status feed in an incident. */
const MAX_INCIDENT_ITEMS = 5;

const NUMBER = /\d+(?:[.,]\d+)*/g;
/** A price or a measurement, as opposed to a count of comments. */
const READING = /\p{Sc}|\d ?[%°円원]|\d[.,]\d\d?(?!\d)/u;

interface Change {
  listing: Listing;
  fields: Field[];
  /** The text begins as it did, so only a footer or a number changed. */
  keepsBeginning: boolean;
}

function changeOf(listing: Listing, before: Fingerprint): Change {
  const { print, item } = listing;
  const fields = FIELDS.filter((field) => print[field] !== before[field]);
  return { listing, fields, keepsBeginning: sameOpening(print, before) || continuesText(item, before) };
}

/** The items whose price or measurement changed. A number that all have is a year or a time in their footer. */
function findReadings(changes: Change[]): Set<Listing> {
  const texts = changes.flatMap(({ listing }) => {
    const text = listing.match && renumberedText(listing, listing.match.print);
    return text ? [{ listing, text, numbers: new Set(text.match(NUMBER)) }] : [];
  });
  const isShared = (number: string): boolean => texts.every(({ numbers }) => numbers.has(number));
  if ([...(texts[0]?.numbers ?? [])].some(isShared)) return new Set();
  return new Set(texts.filter(({ text }) => READING.test(text)).map(({ listing }) => listing));
}

/** The `updated` listings whose every change is one that the whole feed went through, such as a new footer. */
export async function findFeedWide(listings: Listing[], updated: Listing[]): Promise<Set<Listing>> {
  if (updated.length === 0) return new Set();
  const changes: Change[] = [];
  await forEachInBatches(updated, (listing) => {
    if (listing.match) changes.push(changeOf(listing, listing.match.print));
  });
  const stayed = listings.filter(({ match }) => match);
  const isWide = (field: Field): boolean => {
    const having = stayed.filter(({ print, match }) => print[field] !== '' || match?.print[field] !== '');
    const changed = having.filter(({ print, match }) => print[field] !== match?.print[field]).length;
    // Links that count positions change only below a new item, and are seldom corrected two at a time.
    if (field === 'link') return changed >= Math.min(MIN_ITEMS, Math.max(2, having.length));
    return changed >= MIN_ITEMS && changed >= MIN_SHARE * having.length;
  };
  const wide = new Set(FIELDS.filter(isWide));
  const reworded = changes.filter(({ fields }) => fields.includes('text'));
  const isFooter = reworded.filter(({ keepsBeginning }) => keepsBeginning).length > reworded.length / 2;
  const isIncident = wide.has('date') && reworded.length <= MAX_INCIDENT_ITEMS;
  const readings = findReadings(reworded);
  const isExplained = ({ listing, fields, keepsBeginning }: Change): boolean =>
    !readings.has(listing) && fields.every((field) => wide.has(field)) && (keepsBeginning || !(isFooter || isIncident));
  return new Set(changes.filter(isExplained).map(({ listing }) => listing));
}

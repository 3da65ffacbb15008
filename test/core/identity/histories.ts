import { ago, Follower, HOME, NO_ID, stories, story, UNDATED, type Change, type Story } from './follower.js';

export const BARE = { ...NO_ID, ...UNDATED };
export const NO_LINK = { link: undefined };
export const NO_TEXT = { summaryHtml: undefined };
export const [ID, TITLE, TEXT] = [{ id: 'other' }, { title: 'Other' }, { summaryHtml: 'Other words' }];
export const LINK = { link: 'https://news.test/elsewhere' };
export const later = (hours: number) => ({ published: ago(23 * 24 - hours) });
export const [SOON, NEXT_DAY, NEXT_WEEK] = [later(1), later(24), later(168)];

export type History = Story[][];

/** Story 2 changes while an older story stays, a newer one stays, it is all the feed has, or it was away. */
export const among = (kind: Change, ...changes: Change[]): History => [
  [story(2, kind), story(1, kind)],
  [story(2, Object.assign({ ...kind }, ...changes)), story(1, kind)],
];
export const oldest = (kind: Change, ...changes: Change[]): History =>
  among(kind, ...changes).map(([item]) => [story(3, kind), item!]);
export const alone = (kind: Change, ...changes: Change[]): History => among(kind, ...changes).map(([item]) => [item!]);
export const back = (kind: Change, ...changes: Change[]): History =>
  among(kind, ...changes).toSpliced(1, 0, [story(1, kind)]);

/** The `serials` all change at once, and the `staying` do not. */
export const together = (
  kind: Change,
  change: (serial: number) => Change,
  serials = [4, 3, 2],
  staying: number[] = [],
) => [
  stories([...serials, ...staying], () => kind),
  [...stories(serials, (serial) => ({ ...kind, ...change(serial) })), ...stories(staying, () => kind)],
];
export const rebuilt = (serial: number) => ({ id: `build/${serial}`, published: ago(1) });
export const renumbered = (serial: number) => ({ id: `build/${serial}` });
export const session = (serial: number) => ({ link: `https://news.test/stories/${serial}?visit=2` });
export const newPage = (serial: number) => ({ link: `https://news.test/next-${serial}` });
export const reworded = (serial: number) => ({ summaryHtml: `Other words ${serial}` });
export const retitled = (serial: number) => ({ title: `Other ${serial}` });
export const all =
  (...changes: ((serial: number) => Change)[]) =>
  (serial: number): Change =>
    Object.assign({}, ...changes.map((change) => change(serial)));

export const byPlace = (kind: (place: number) => Change, ...windows: number[][]) =>
  windows.map((serials) => stories(serials, (_, place) => kind(place)));
export const idByPlace = (place: number) => ({ ...HOME, ...UNDATED, id: `${place}` });
export const linkAt = (place: number) => ({ link: `https://news.test/log#entry-${place}` });
export const anchor = (place: number) => ({ ...BARE, ...linkAt(place) });
export const twice = (kind: Change, ...copies: Change[]): History => [
  [story(1)],
  [story(2, kind), ...copies.map((copy) => story(2, { ...kind, ...copy })), story(1)],
];

export async function lastPoll(history: History) {
  const follower = new Follower();
  for (const document of history.slice(0, -1)) await follower.poll(document);
  const number = [...follower.known.values()].findLast((item) => follower.names.get(item.number) === '2')?.number;
  const { added, changed, posted } = await follower.poll(history.at(-1)!);
  const arrival = added.find(({ listing }) => (listing.item as Story).name === '2');
  return { rule: (arrival ?? changed.find((item) => item.number === number))?.rule, isKnown: !arrival, posted };
}

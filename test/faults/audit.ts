import type { StoredMessage } from '../support/simulator.js';
import { linkOf, titleOf, type Item } from './newsroom.js';

const ITEM_LINK = /^https:\/\/news\./;
const TITLE = /Story \d+-\d+ version \d+/;

/** What a message delivers: the links of its items or, for a reply, the title that it announces. */
export function contentsOf({ replyTo, text, links }: StoredMessage): string[] {
  if (replyTo !== undefined) return TITLE.exec(text)?.slice(0, 1) ?? [];
  return [...new Set(links)].filter((link) => ITEM_LINK.test(link));
}

/** An item's post, and then the reply for each of its updates. */
export function deliveriesOf(item: Item) {
  const replies = Array.from({ length: item.revision }, (_, index) => titleOf({ ...item, revision: index + 1 }));
  return [linkOf(item), ...replies];
}

/** Compares all that a channel ever stored, oldest first, with what its feeds published. */
export function auditChannel(feeds: Item[][], stored: StoredMessage[]) {
  const standing = stored.filter(({ deleted }) => !deleted);
  const shown = standing.flatMap((message) => contentsOf(message).map((name) => ({ name, message })));
  const first = new Map<string, number>();
  const repeated = shown.filter(({ name }, place) => first.has(name) || !first.set(name, place));
  const backwards = (names: string[]) =>
    names
      .filter((name) => first.has(name))
      .filter((name, index, all) => first.get(name)! < first.get(all[index - 1]!)!);

  const items = feeds.flat();
  const expected = new Set(items.flatMap(deliveriesOf));
  const showsLatest = (item: Item) => shown[first.get(linkOf(item))!]?.message.text.includes(titleOf(item)) ?? true;
  return {
    lost: [...expected].filter((name) => !first.has(name)),
    repeated: repeated.map(({ name }) => name),
    outOfOrder: [...feeds.map((feed) => feed.map(linkOf)), ...items.map(deliveriesOf)].flatMap(backwards),
    unedited: items.filter((item) => !showsLatest(item)).map(titleOf),
    unexpected: standing
      .filter((message) => contentsOf(message).length === 0 || contentsOf(message).some((name) => !expected.has(name)))
      .map(({ text }) => text),
  };
}

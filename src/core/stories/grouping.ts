import { addToGroup } from '../runtime/batches.js';
import { STORY_KINDS, withHeadlineOf, type Candidate, type Hit, type StoryKind } from './kinds.js';

/** Of the stories with one key, only the latest are looked at. */
export const MAX_STORIES_OF_KEY = 50;

/** An item's keys, for each kind of story that it can be part of. */
export type StoryKeys = Map<StoryKind, string[]>;

export type Grouping<Item> = Hit<Item> & { kind: StoryKind };

/** An incident has its own post, whatever it mentions and however it is titled. */
export function storyKeys(item: Candidate): StoryKeys {
  const hasOptional = item.groupsStories === true && !item.story?.incident;
  return new Map(
    STORY_KINDS.filter((kind) => hasOptional || !kind.isOptional).map((kind) => [kind, kind.keysOf(item)]),
  );
}

/** The keys that an item gives the story which it joins. Headlines give none, or a story could drift by small steps. */
export function addedKeys(keys: StoryKeys): StoryKeys {
  return new Map([...keys].filter(([{ name }]) => name === 'vulnerability'));
}

/** A key among those of all kinds. It is stored. */
export function fullKey({ name }: StoryKind, key: string): string {
  return `${name.charAt(0)}:${key}`;
}

/** The stories that a channel has, by their keys. */
export class StoryIndex<Item extends Candidate> {
  readonly #leads = new Map<string, Item[]>();

  add(lead: Item, keys: StoryKeys): void {
    for (const [kind, own] of keys) for (const key of own) this.addKey(lead, fullKey(kind, key));
  }

  addKey(lead: Item, key: string): void {
    if (!this.#leads.get(key)?.includes(lead)) addToGroup(this.#leads, key, lead);
  }

  /** The story that an item belongs to, if it arrives at that time. */
  find(item: Candidate, keys: StoryKeys, arrivedAt: number): Grouping<Item> | undefined {
    for (const [kind, own] of keys) {
      const shared = new Map<Item, string[]>();
      for (const key of own) {
        for (const lead of this.#leads.get(fullKey(kind, key))?.slice(-MAX_STORIES_OF_KEY) ?? []) {
          if (lead.id !== item.id && arrivedAt - lead.stateAt < kind.windowMs) addToGroup(shared, lead, key);
        }
      }
      const hits = Array.from(shared, ([lead, common]) => ({ lead, keys: common }));
      hits.sort((a, b) => b.keys.length - a.keys.length || b.lead.id - a.lead.id);
      const hit = hits.length > 0 ? kind.choose(item, hits) : undefined;
      if (hit) return { ...hit, kind };
    }
    return undefined;
  }
}

/** For items that reach an empty channel together: the story that each joins, or undefined for one that begins its own. */
export function groupItems<Item extends Candidate>(items: Item[]): (Grouping<Item> | undefined)[] {
  const index = new StoryIndex<Item>();
  return items.map((item) => {
    const keys = storyKeys(item);
    const grouping = index.find(item, keys, -Infinity);
    if (grouping?.kind.name === 'headline') grouping.lead.story &&= withHeadlineOf(grouping.lead.story, item);
    index.add(grouping?.lead ?? item, grouping ? addedKeys(keys) : keys);
    return grouping;
  });
}

import type { Delivery, GroupedBy } from '../delivery/delivery.js';
import { isSameStory, type Wording } from '../delivery/same-story.js';
import type { Story } from '../delivery/story.js';
import { isHomePage } from '../identity/fingerprint.js';
import { blocksText } from '../text/text.js';
import { DAY_MS, HOUR_MS } from '../time/units.js';
import { areAtOdds, headlineKeys, isSameHeadline, readHeadline, splitOutlet, type Headline } from './headlines.js';
import { sharesUpdate } from './incidents.js';
import { bringsNewVulnerability, vulnerabilitiesIn } from './vulnerabilities.js';

/** How long a posted link keeps other feeds from posting it in the same channel. */
export const SAME_STORY_MS = 7 * DAY_MS;
const HEADLINE_WINDOW_MS = 48 * HOUR_MS;
const MAX_HEADLINES = 8;
/** Bounds the work for a key that very many items have, such as a status page's link. */
export const MAX_COMPARED = 20;

/** An item that may begin a story, or join one. */
export interface Candidate extends Pick<
  Delivery,
  'id' | 'subscriptionId' | 'feedId' | 'itemNumber' | 'linkDigest' | 'story' | 'stateAt'
> {
  feedName?: string;
  /** Its subscription has `group=stories`. */
  groupsStories?: boolean;
  /** Its subscription is still in its channel. */
  isFollowed?: boolean;
}

/** The first item of an earlier story, and the keys that it has in common with a later one. */
export interface Hit<Item = Candidate> {
  lead: Item;
  keys: string[];
}

export interface StoryKind {
  name: GroupedBy['kind'];
  /** How long after its first item a story takes others. */
  windowMs: number;
  /** It needs `group=stories`, its keys are stored, and an item that joins is shown. Any other item is a mere repeat. */
  isOptional: boolean;
  keysOf(item: Candidate): string[];
  /** The story that the item belongs to. `hits` begin with those that share most keys, and of those with the latest. */
  choose<Item extends Candidate>(item: Candidate, hits: Hit<Item>[]): Hit<Item> | undefined;
}

function wordingOf({ title = '', body }: Story): Wording {
  return { title, text: blocksText(body) };
}

function idsOf({ story }: Candidate): string[] {
  return story ? (story.vulnerabilities ?? vulnerabilitiesIn([story.title, story.link, blocksText(story.body)])) : [];
}

function outletNames({ story, feedName }: Candidate): string[] {
  // A site that signs its titles does so with the name that its host has.
  const labels = URL.parse(story?.link ?? '')?.hostname.split('.') ?? [];
  const site = labels.slice(0, -1).sort((a, b) => b.length - a.length)[0];
  return [story?.source?.title, feedName, site].filter((name) => name !== undefined);
}

function headlineOf(item: Candidate): Headline | undefined {
  return item.story?.title ? readHeadline(item.story.title, outletNames(item)) : undefined;
}

/** The story with the headline of an item that has joined it by that. */
export function withHeadlineOf(story: Story, item: Candidate): Story {
  const { text } = splitOutlet(item.story?.title ?? '', outletNames(item));
  return { ...story, headlines: [...new Set(story.headlines).add(text)].slice(0, MAX_HEADLINES) };
}

/** "Storm warning issued" may take that for Kent or that for Essex, but not both. */
function contradictsMember(headline: Headline, { story }: Candidate): boolean {
  const members = story?.headlines?.flatMap((title) => readHeadline(title) ?? []) ?? [];
  return members.some((member) => areAtOdds(headline, member));
}

/** A search may bring up an old article, and a weekly digest has Monday's beside Friday's. */
function areDatedApart(one: Candidate, other: Candidate): boolean {
  return Math.abs((one.story?.published ?? NaN) - (other.story?.published ?? NaN)) > HEADLINE_WINDOW_MS;
}

/** Only such a post stands in for another subscription's post of an incident, since no other would tell its end. */
export function followsIncident({ isFollowed, story }: Candidate): boolean {
  return isFollowed === true && story?.incident !== undefined;
}

/** An item may come back for a later incident. */
function isOfSameIncident({ story: one }: Candidate, { story: other }: Candidate): boolean {
  return one?.incident !== undefined && other?.incident !== undefined && sharesUpdate(one.incident, other.incident);
}

/**
 * What makes items one story, strongest evidence first. The fifth kind, an incident, has its key from its status page,
 * and is put together as that is read.
 */
export const STORY_KINDS: StoryKind[] = [
  {
    // The channel has two subscriptions to one feed.
    name: 'item',
    windowMs: Infinity,
    isOptional: false,
    keysOf: ({ subscriptionId, feedId, itemNumber }) => (subscriptionId === null ? [] : [`${feedId}:${itemNumber}`]),
    choose: (item, hits) =>
      hits.findLast(({ lead }) => {
        const isOther = lead.subscriptionId !== item.subscriptionId;
        return !item.story?.incident || (isOther && followsIncident(lead) && isOfSameIncident(item, lead));
      }),
  },
  {
    name: 'link',
    windowMs: SAME_STORY_MS,
    isOptional: false,
    keysOf: ({ linkDigest, story }) =>
      linkDigest === null || isHomePage(linkDigest) || story?.isChange ? [] : [linkDigest],
    choose: ({ feedId, story }, hits) =>
      hits.slice(0, MAX_COMPARED).findLast(({ lead }) => {
        const canStandIn = lead.feedId !== feedId && (!story?.incident || followsIncident(lead));
        return canStandIn && story && lead.story && isSameStory(wordingOf(story), wordingOf(lead.story));
      }),
  },
  {
    name: 'vulnerability',
    windowMs: 30 * DAY_MS,
    isOptional: true,
    keysOf: idsOf,
    choose(item, hits) {
      if (bringsNewVulnerability(idsOf(item), new Set(hits.flatMap(({ keys }) => keys)))) return undefined;
      // A post about this alone is a better place than a round-up.
      const best = hits.filter(({ keys }) => keys.length === hits[0]?.keys.length);
      return best.toSorted((a, b) => idsOf(a.lead).length - idsOf(b.lead).length)[0];
    },
  },
  {
    name: 'headline',
    windowMs: HEADLINE_WINDOW_MS,
    isOptional: true,
    keysOf(item) {
      const headline = headlineOf(item);
      return headline ? headlineKeys(headline) : [];
    },
    choose(item, hits) {
      const [headline, ids] = [headlineOf(item), idsOf(item)];
      return hits.slice(0, MAX_COMPARED).find(({ lead }) => {
        const other = areDatedApart(item, lead) ? undefined : headlineOf(lead);
        if (!headline || !other || !isSameHeadline(headline, other) || contradictsMember(headline, lead)) return false;
        // Vendors give each month's advisory the same title.
        return ids.every((id) => idsOf(lead).includes(id));
      });
    },
  },
];

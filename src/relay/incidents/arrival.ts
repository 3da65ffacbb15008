import { linkDigest } from '../../core/identity/fingerprint.js';
import type { Subject } from '../../core/query/index.js';
import { withoutSecrets } from '../../core/secrets/filter.js';
import type { FeedItem, ParsedFeed } from '../../core/sources/feed.js';
import { withUpdates, type Incident } from '../../core/stories/incidents.js';
import type { Options } from '../../core/subscriptions/options.js';
import { incidentStory } from '../../messages/incident.js';
import { bodyLength } from '../../messages/story.js';
import { prepare, type PreparedArrival, type PreparedItem } from '../polls/prepared.js';
import type { Relisted } from '../polls/seen-items.js';

/** With `updates` set, a status feed's items are items like any others. */
export function followsIncidents({ updates }: Options): boolean {
  return updates === undefined;
}

/** Planned work is still `maintenance` once it is over, or `-state:maintenance` would let in the end of each. */
function incidentSubject(own: Subject, incident: Incident): Subject {
  const field = (name: string): string[] => {
    const values = own.field?.(name) ?? [];
    return name === 'state' && incident.isPlanned ? [...new Set([...values, 'maintenance'])] : values;
  };
  return { ...own, text: withUpdates(own.text, incident), field, folded: {} };
}

/** The item, made to stand for all of its incident in a post and before a query. */
export function showingIncident<Item extends PreparedItem>(prepared: Item, incident: Incident | undefined): Item {
  if (!incident) return prepared;
  const story: PreparedItem['story'] = (options, channel) =>
    incidentStory(prepared.story(options, channel), incident, bodyLength(options));
  let subject: Subject | undefined;
  return { ...prepared, story, subject: () => (subject ??= incidentSubject(prepared.subject(), incident)) };
}

/** Where keys are used again, all incidents have one link. */
export function incidentArrival(item: Relisted, incident: Incident, reusesKeys: boolean): PreparedArrival {
  const digest = incident.link === undefined || reusesKeys ? null : linkDigest(incident.link);
  return showingIncident(prepare({ ...item, linkDigest: digest, isFeedWide: false }), incident);
}

/** For an item that is posted outside a poll: its incident as the document shows it, if these options follow that. */
export function incidentOf(
  item: FeedItem,
  { items, status }: ParsedFeed,
  options: Options,
  secrets: string[],
): Incident | undefined {
  const listed = status?.incidents.find((one) => one.items.some((position) => items[position] === item));
  return listed && followsIncidents(options) ? withoutSecrets({ ...listed, numbers: [] }, secrets) : undefined;
}

import { paragraph, type Block, type Span } from '../core/chat/message.js';
import type { Story } from '../core/delivery/story.js';
import { shownIncident, type Incident, type ShownIncident } from '../core/stories/incidents.js';
import type { ChannelSettings } from '../core/subscriptions/channel.js';
import { cut, cutBlocks, shorten } from '../core/text/text.js';
import { formatSpan, formatTime } from '../locales/format.js';
import { catalogue } from '../locales/index.js';

const MAX_TITLE_LENGTH = 300;
const MAX_COMPONENTS_LENGTH = 200;
const MAX_WORD_LENGTH = 60;

const LOOKS = {
  open: { icon: '🔴', color: 0xd93025 },
  maintenance: { icon: '🔧', color: 0x3b82c4 },
  resolved: { icon: '✅', color: 0x2e9e5b },
  withdrawn: { icon: '⚪', color: 0x8a8f98 },
};

/** How each state reads in a channel's history, where an emoji may come back as its code. */
export const END_MARK = /✅|⚪|:white_check_mark:|:white_circle:/u;
export const PLANNED_MARK = /🔧|:wrench:/u;
export const OPEN_MARK = new RegExp(`🔴|:red_circle:|${PLANNED_MARK.source}`, 'u');

/** How the line with an incident's state begins there. */
export const STATE_MARK = new RegExp(`^(?:${OPEN_MARK.source}|${END_MARK.source})`, 'u');

function looksOf({ state, left }: ShownIncident): (typeof LOOKS)['open'] {
  return LOOKS[left === 'withdrawn' ? left : state];
}

export function stateIcon(incident: ShownIncident): string {
  return looksOf(incident).icon;
}

export function incidentColor(incident: ShownIncident): number {
  return looksOf(incident).color;
}

/** "Investigating", or "Resolved after 40 min", with its sign. */
export function stateLabel(incident: ShownIncident, { language }: ChannelSettings): string {
  const { state, stage, isPlanned, left, startedAt = NaN, endedAt = NaN } = incident;
  const words = catalogue(language).incidents;
  const step = stage && cut(stage, MAX_WORD_LENGTH);
  const wording = (): string => {
    if (state === 'open') return step ?? words.ongoing;
    if (state === 'maintenance') return [words.maintenance, step].filter(Boolean).join(': ');
    if (left === 'withdrawn') return words.withdrawn;
    if (isPlanned) return words.maintenanceOver;
    return endedAt > startedAt ? words.resolvedAfter(formatSpan(endedAt - startedAt, language)) : words.resolved;
  };
  return `${stateIcon(incident)} ${wording()}`;
}

/** The state, and what is known of the incident's reach. */
export function stateLine(incident: ShownIncident, settings: ChannelSettings): Span[] {
  const { state, impact, components, startedAt } = incident;
  const words = catalogue(settings.language).incidents;
  const details = [
    state === 'maintenance' && startedAt !== undefined && formatTime(startedAt, settings),
    !incident.isPlanned && impact && words.impact(cut(impact, MAX_WORD_LENGTH)),
    cut(components.join(', '), MAX_COMPONENTS_LENGTH),
  ];
  return [
    { text: stateLabel(incident, settings), bold: true },
    ...details.flatMap((detail) => (detail ? { text: ` · ${detail}` } : [])),
  ];
}

/** Newest first. An update without a date is a text that was written anew, and replaces those before it. */
function timeline({ updates }: Incident): Block[] {
  const shown = updates.at(-1)?.at === undefined ? updates.slice(-1) : updates.toReversed();
  return shown
    .filter(({ text }) => text !== '')
    .map(({ label, text }) => paragraph(label ? [{ text: label, bold: true }, { text: ': ' }] : [], text));
}

/** The story of one of an incident's items, made to tell of all of it. */
export function incidentStory(story: Story, incident: Incident, maxLength: number): Story {
  const body = cutBlocks(timeline(incident), maxLength);
  const current = Object.entries({ state: incident.state, stage: incident.stage ?? '' });
  return {
    ...story,
    title: shorten(incident.title, MAX_TITLE_LENGTH) || story.title,
    link: incident.link ?? story.link,
    body: body.length > 0 ? body : story.body,
    published: incident.startedAt ?? story.published,
    article: undefined,
    fields: story.fields && {
      ...story.fields,
      ...Object.fromEntries(current.filter(([name]) => story.fields?.[name])),
    },
    incident: shownIncident(incident),
  };
}

/** The story of an incident that is known to have begun by `time`, though its page may no longer tell. */
export function startedBy(story: Story, time = Infinity): Story {
  const { incident } = story;
  if (!incident || incident.isPlanned || (incident.startedAt ?? 0) <= time) return story;
  return { ...story, published: time, incident: { ...incident, startedAt: time } };
}

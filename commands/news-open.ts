import { bullets, paragraph, type Block, type Span } from '../src/core/chat/message.js';
import type { Incident } from '../src/core/stories/incidents.js';
import { shorten } from '../src/core/text/text.js';
import { MINUTE_MS } from '../src/core/time/units.js';
import { formatTime } from '../src/locales/format.js';
import { stateLine } from '../src/messages/incident.js';
import { statusPages, type StatusView } from '../src/relay/views/incidents.js';
import { command, type CommandContext } from './support/command.js';

const MAX_SHOWN = { open: 25, maintenance: 5 };
const MAX_TITLE_LENGTH = 200;
/** A page whose check is this late may have news. */
const STALE_AFTER_MS = 5 * MINUTE_MS;

interface Entry {
  feed: string;
  incident: Incident;
}

function lineOf({ feed, incident }: Entry, { words, audience }: CommandContext): Span[] {
  const { title, link, state, startedAt } = incident;
  const since = state === 'open' && startedAt !== undefined && words.incidents.since(formatTime(startedAt, audience));
  return [
    { text: `${feed}: ` },
    { text: shorten(title, MAX_TITLE_LENGTH), url: link },
    { text: ' · ' },
    ...stateLine(incident, audience),
    ...(since ? [{ text: ` · ${since}` }] : []),
  ];
}

function section(heading: Span[], entries: Entry[], limit: number, context: CommandContext): Block[] {
  if (entries.length === 0) return [];
  const more = entries.length > limit ? [paragraph(context.words.incidents.more(entries.length - limit))] : [];
  return [paragraph(heading), bullets(entries.slice(0, limit).map((entry) => lineOf(entry, context))), ...more];
}

function warningFor({ subscription: { name, checks } }: StatusView, context: CommandContext): Block[] {
  const { words, audience, relay } = context;
  const { failure } = checks.state;
  const isLate = relay.now() - (checks.nextPollAt ?? 0) > STALE_AFTER_MS;
  const cause = failure ? words.problem(failure.problem) : isLate && words.incidents.overdue;
  return cause ? [paragraph(words.incidents.unreadable(name, formatTime(checks.readAt, audience), cause))] : [];
}

export const open = command('news open', {
  isReadOnly: true,
  options: [],
  async run(_values, context) {
    const { incidents: words } = context.words;
    const pages = await statusPages(context);
    if (pages.length === 0) return { blocks: [paragraph(words.noPages)] };
    const entries = pages
      .flatMap(({ subscription, incidents }) => incidents.map((incident) => ({ feed: subscription.name, incident })))
      .sort((a, b) => (a.incident.startedAt ?? 0) - (b.incident.startedAt ?? 0));
    const down = entries.filter(({ incident }) => incident.state === 'open').reverse();
    const planned = entries.filter(({ incident }) => incident.state === 'maintenance');
    const warnings = pages.flatMap((page) => warningFor(page, context));
    const allClear = warnings.length > 0 ? words.noneKnown : words.none(pages.length);
    return {
      blocks: [
        ...(down.length === 0 ? [paragraph(allClear)] : []),
        ...warnings,
        ...pages.flatMap(({ subscription, trouble }) =>
          trouble ? paragraph(`🟠 ${subscription.name}: ${trouble}`) : [],
        ),
        ...section(words.open(down.length), down, MAX_SHOWN.open, context),
        ...section(words.planned, planned, MAX_SHOWN.maintenance, context),
      ],
    };
  },
});

import type { FeedProblem } from '../../core/fetch.js';
import type { Followed, OwnSettings } from '../../core/model.js';
import type { Options } from '../../core/options.js';
import { variantOf } from '../../core/source.js';
import { differences } from '../../core/history.js';
import { maskParts, urlPartsOf, visibleParts } from '../../core/secret-parts.js';
import { channelSettings, printSettings } from '../channel-settings.js';
import { OPTIONS } from '../option-table.js';
import { printOptions } from '../options.js';
import { eachByHost } from '../by-host.js';
import type { Scope } from '../scope.js';
import { isRotation, Matcher, sourceKey, type Reading, type WantedFeed } from './match.js';

export interface FeedEdit<Wanted> {
  wanted: Wanted;
  followed: Followed;
  /** An option that is cleared is present and undefined. */
  changes: Options;
  /** The parts of the address that came from the environment, and are not masked yet. */
  urlParts: string[];
  /** Each is present only if it changes. */
  url?: string;
  paused?: boolean;
}

/** What it takes to make one channel match a file. */
export interface ChannelPlan<Wanted extends WantedFeed> {
  scope: Scope;
  settings: { before: OwnSettings; changes: OwnSettings };
  additions: Wanted[];
  edits: FeedEdit<Wanted>[];
  /** The channel's feeds that the file lacks. */
  unlisted: Followed[];
  unreadable: { wanted: Wanted; problem: FeedProblem }[];
  duplicates: { wanted: Wanted; first: Wanted }[];
}

/** Nothing of the document is kept, so that a long file of large feeds takes little memory. */
async function read({ url, options }: WantedFeed, { relay, channel }: Scope): Promise<Reading> {
  const found = await relay.fetcher.session((session) => session.find(url, variantOf(options, channel)));
  if (found.kind === 'failed') return found;
  return { kind: 'read', url: found.url, title: found.kind === 'found' ? found.document.feed.title : undefined };
}

function editOf<Wanted extends WantedFeed>(
  wanted: Wanted,
  followed: Followed,
  url: string | undefined,
  { channel }: Scope,
): FeedEdit<Wanted>[] {
  const { options, paused, pausedUntil } = followed.subscription;
  const [before, after] = [printOptions(options, channel.platform), printOptions(wanted.options, channel.platform)];
  const changed = OPTIONS.filter(({ name }) => before[name] !== after[name]);
  const changes: Options = Object.fromEntries(changed.map(({ key }) => [key, wanted.options[key]]));
  // A pause that ends by itself is left to do so, unless the file says otherwise.
  const keepsPause = pausedUntil === undefined ? paused === (wanted.paused ?? false) : wanted.paused === undefined;
  const urlParts = visibleParts(maskParts(url ?? followed.feed.url, urlPartsOf(followed.subscription)), wanted.secrets);
  if (changed.length + urlParts.length === 0 && url === undefined && keepsPause) return [];
  return [{ wanted, followed, changes, url, urlParts, paused: keepsPause ? undefined : (wanted.paused ?? false) }];
}

async function planSettings(wanted: OwnSettings, scope: Scope): Promise<ChannelPlan<WantedFeed>['settings']> {
  const { own: before } = await channelSettings(scope);
  const changed = differences(
    printSettings(before, scope.channel.platform),
    printSettings(wanted, scope.channel.platform),
  );
  return { before, changes: Object.fromEntries(changed.map(({ name }) => [name, wanted[name as keyof OwnSettings]])) };
}

/** Changes nothing. Only a feed that the channel does not already follow under that address is fetched. */
export async function planChannel<Wanted extends WantedFeed>(
  { settings, feeds }: { settings: OwnSettings; feeds: Wanted[] },
  current: Followed[],
  scope: Scope,
): Promise<ChannelPlan<Wanted>> {
  const plan: ChannelPlan<Wanted> = {
    scope,
    settings: await planSettings(settings, scope),
    additions: [],
    edits: [],
    unlisted: [],
    unreadable: [],
    duplicates: [],
  };
  const matcher = new Matcher(current);
  matcher.pair(feeds, sourceKey, ({ url }) => url);

  const readings = new Map<WantedFeed, Reading & { kind: 'read' }>();
  await eachByHost(
    feeds.filter((one) => !matcher.matches.has(one)),
    async (wanted) => {
      const reading = await read(wanted, scope);
      if (reading.kind === 'failed') plan.unreadable.push({ wanted, problem: reading.problem });
      else readings.set(wanted, reading);
    },
  );
  const resolved = (one: WantedFeed): string => readings.get(one)?.url ?? matcher.matches.get(one)?.feed.url ?? one.url;
  const readable = feeds.filter((one) => readings.has(one));
  matcher.pair(readable, sourceKey, resolved);
  matcher.pair(readable, (url) => url, resolved);
  matcher.pair(
    readable,
    (url) => url,
    ({ url }) => url,
  );

  const firsts = new Map<string, Wanted>();
  for (const wanted of feeds) {
    const key = sourceKey(resolved(wanted), wanted.options);
    const first = firsts.get(key);
    if (first) {
      plan.duplicates.push({ wanted, first });
      continue;
    }
    firsts.set(key, wanted);
    const reading = readings.get(wanted);
    if (reading)
      matcher.take(
        wanted,
        [...matcher.unmatched].filter((one) => isRotation(wanted, reading, one)),
      );
    const followed = matcher.matches.get(wanted);
    if (followed)
      plan.edits.push(
        ...editOf(wanted, followed, resolved(wanted) === followed.feed.url ? undefined : wanted.url, scope),
      );
    else if (reading) plan.additions.push(wanted);
  }
  return { ...plan, unlisted: [...matcher.unmatched] };
}

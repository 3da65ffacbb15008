import { DAY_MS } from '../../src/core/time/units.js';
import { kindOf, SCORE_FILTER, sourceOf, type Item, type Sources } from './sources.js';

const UNDO_WITHIN_MS = 7 * DAY_MS;
const SAME_STORY_MS = 7 * DAY_MS;

/** The bot did something that the model does not allow. */
export class Mismatch extends Error {}

export interface Options {
  filter?: string;
  digest?: string;
  group?: string;
  /** Only ever the rule that changes the items' links. */
  replace?: string;
}

export interface Subscription {
  id: number;
  channel: string;
  address: string;
  options: Options;
  isRemoved: boolean;
  pauses: { from: number; until: number }[];
  /** The index of the first item that no read has surely found. */
  next: number;
  /** When its source was last surely read, and when perhaps since. */
  readTimes: number[];
  /** Whether each item is to be posted. With both verdicts it may be, and so before it is surely found. */
  verdicts: Map<number, Set<boolean>>;
  /** The items that wait for their score, and whether each surely does. */
  unscored: Map<number, boolean>;
  /** The items that got their score during a pause, and whether each is surely owed after it. */
  deferred: Map<number, boolean>;
}

/** What undo needs to take a change back. */
type Reversal =
  | { kind: 'remove' }
  | { kind: 'bring back' }
  | { kind: 'set'; options: Options; address?: string }
  | { kind: 'pause'; until: number }
  | { kind: 'move'; to: string; along: Reversal[] };

/** It can be undone from any of `channels`, and left its subscription in the first. Its time names its request. */
type Change = (Reversal | { kind: 'defaults'; options: Options }) & { id: number; at: number; channels: string[] };

/** What each channel should get. It knows the commands, what was published and when it was read, but not the bot. */
export class Model {
  /** Every step has a time of its own. */
  now = 0;
  /** How many items were posted, and for how many of them the model would have taken no post as well. */
  readonly counts = { posted: 0, open: 0 };
  /** All that a backup holds. */
  private state = {
    subscriptions: [] as Subscription[],
    changes: [] as Change[],
    defaults: {} as Record<string, Options>,
  };
  private saved?: { at: number; state: Model['state'] };
  /** By channel and item. `by` is the subscription that brought it, if only one can have. */
  private readonly posts = new Map<string, { at: number; by?: number; isRecovered?: boolean; isRewritten: boolean }>();
  private lastId = 0;

  constructor(private readonly sources: Sources) {}

  /** Removed ones too. */
  get subscriptions() {
    return this.state.subscriptions;
  }

  get backupAt() {
    return this.saved!.at;
  }

  get live() {
    return this.state.subscriptions.filter(({ isRemoved }) => !isRemoved);
  }

  get hasBackup() {
    return this.saved !== undefined;
  }

  find(channel: string, address: string) {
    return this.live.find((one) => one.channel === channel && one.address === address);
  }

  defaultsOf(channel: string): Options {
    return this.state.defaults[channel] ?? {};
  }

  inForce({ channel, options }: Subscription, name: keyof Options) {
    const value = options[name] ?? this.defaultsOf(channel)[name];
    return value === 'off' ? undefined : value;
  }

  /** 0 if it is not paused. */
  pausedUntil({ pauses }: Subscription) {
    return pauses.find(({ until }) => until > this.now)?.until ?? 0;
  }

  /** Whether its source still lists an item that it has met, by which a mirror can be known. */
  overlaps({ address, next }: Subscription) {
    return kindOf(address).style !== 'drops the item' && this.sources.listed(address)[0]!.index < next;
  }

  // Reading

  /** Both answers where it depends on a read that may not have counted, or on the very moment that a pause ends. */
  private wasPaused({ address, pauses, readTimes }: Subscription, { publishedAt }: Item) {
    const spans = kindOf(address).isDated
      ? [[publishedAt, publishedAt] as const]
      : readTimes.filter((time) => time < this.now).map((time) => [time, this.now] as const);
    return spans.flatMap(([start, end]) => [
      pauses.some(({ from, until }) => from <= start && end < until),
      pauses.some(({ from, until }) => from <= start && end <= until),
    ]);
  }

  /** An item that the filter has turned down for its score is owed once it has one. A pause puts that off. */
  private seeScores(subscription: Subscription, isSure: boolean) {
    const { address, verdicts, unscored, next } = subscription;
    const isAsked = this.inForce(subscription, 'filter') === SCORE_FILTER;
    for (const item of this.sources.listed(address)) {
      const { index, isScored } = item;
      const verdict = verdicts.get(index);
      if (!verdict?.size) continue;
      if (!isScored && isAsked && index >= next) {
        const skips = this.wasPaused(subscription, item);
        if (skips.includes(false)) unscored.set(index, (unscored.get(index) ?? isSure) && !skips.includes(true));
      } else if (!isScored && isAsked && !unscored.has(index)) unscored.set(index, false);
      if (!isScored || !isAsked || !unscored.has(index)) continue;
      const isPaused = subscription.pauses.some(({ until }) => until > this.now);
      const isJustResumed = subscription.pauses.some(({ until }) => until === this.now);
      if (isPaused) subscription.deferred.set(index, isSure && unscored.get(index)!);
      else verdict.add(true);
      if (!isPaused && !isJustResumed && isSure && unscored.get(index)) verdict.delete(false);
      if (isSure) unscored.delete(index);
      else unscored.set(index, false);
    }
  }

  private passes(subscription: Subscription, item: Item) {
    const filter = this.inForce(subscription, 'filter');
    return filter === undefined || item.colours.includes(filter) || (filter === SCORE_FILTER && item.isScored === true);
  }

  /** What a pause has put off is judged by the filter of the first read after it. */
  private seeDeferred(subscription: Subscription, isSure: boolean) {
    const { address, verdicts, deferred, pauses } = subscription;
    if (this.pausedUntil(subscription)) return;
    const isSettled = isSure && !pauses.some(({ until }) => until === this.now);
    for (const item of this.sources.listed(address).filter(({ index }) => deferred.has(index))) {
      const verdict = verdicts.get(item.index);
      if (verdict?.size && this.passes(subscription, item)) {
        verdict.add(true);
        if (isSettled && deferred.get(item.index)) verdict.delete(false);
      }
      if (isSettled) deferred.delete(item.index);
      else if (!this.passes(subscription, item)) deferred.set(item.index, false);
    }
  }

  private see(subscription: Subscription, isSure: boolean) {
    const { address, verdicts, next } = subscription;
    const listed = this.sources.listed(address);
    for (const item of listed.filter(({ index }) => index >= next)) {
      const passes = this.passes(subscription, item);
      const now = this.wasPaused(subscription, item).map((isSkipped) => passes && !isSkipped);
      // An item with no verdict left has been posted.
      if (verdicts.get(item.index)?.size !== 0)
        verdicts.set(item.index, new Set([...(verdicts.get(item.index) ?? []), ...now]));
    }
    this.seeScores(subscription, isSure);
    this.seeDeferred(subscription, isSure);
    subscription.readTimes = [...(isSure ? [] : subscription.readTimes), this.now];
    if (!isSure) return;
    for (let index = next; index < listed[0]!.index; index++) verdicts.get(index)?.add(false);
    subscription.next = listed.at(-1)!.index + 1;
  }

  private followers(address: string) {
    return this.state.subscriptions.filter((one) => one.address === address);
  }

  /** A read counts for all who follow the address, removed or not. With a header, each channel may read for itself. */
  read(reader: Subscription) {
    const { address } = reader;
    if (this.sources.down.has(address)) return;
    for (const one of this.followers(address)) this.see(one, one === reader || !kindOf(address).header);
  }

  /** A read that nothing promises, such as a check before `apply`. The bot may keep what it finds, or not. */
  glimpse(address: string) {
    for (const one of this.followers(address)) this.see(one, false);
  }

  polled(address: string) {
    const [reader, ...others] = this.live.filter((one) => one.address === address);
    if (reader && !(kindOf(address).header && others.length > 0)) this.read(reader);
    else this.glimpse(address);
  }

  // Commands

  private log({ id, channel }: Subscription, reversal: Reversal, ...otherChannels: string[]) {
    this.state.changes.push({ ...reversal, id, at: this.now, channels: [channel, ...otherChannels] });
  }

  subscribe(channel: string, address: string, options: Options, isPaused = false) {
    const subscription: Subscription = {
      id: ++this.lastId,
      channel,
      address,
      options,
      isRemoved: false,
      pauses: isPaused ? [{ from: this.now, until: Infinity }] : [],
      next: this.sources.items(address).length,
      readTimes: [],
      verdicts: new Map(),
      unscored: new Map(),
      deferred: new Map(),
    };
    this.state.subscriptions.push(subscription);
    this.read(subscription);
    this.log(subscription, { kind: 'remove' });
  }

  remove(subscription: Subscription) {
    subscription.isRemoved = true;
    this.log(subscription, { kind: 'bring back' });
  }

  private changeAddress(subscription: Subscription, address: string) {
    const { isDated, isJson } = kindOf(address);
    const isUnrelated = !isDated && (isJson || !this.overlaps(subscription));
    const { next, verdicts } = subscription;
    subscription.address = address;
    this.read(subscription);
    // With neither a date nor a place above a known item, nothing tells the news from a new source's backlog.
    if (isUnrelated) for (let index = next; index < subscription.next; index++) verdicts.get(index)?.add(false);
  }

  set(subscription: Subscription, options: Options, address = subscription.address) {
    const before = subscription.options;
    const changed = (Object.keys(options) as (keyof Options)[]).filter((name) => options[name] !== before[name]);
    const old = address === subscription.address ? undefined : subscription.address;
    if (changed.length === 0 && !old) return;
    const reverted = Object.fromEntries(changed.map((name) => [name, before[name]]));
    this.log(subscription, { kind: 'set', options: reverted, address: old });
    subscription.options = { ...before, ...options };
    if (old) this.changeAddress(subscription, address);
  }

  setDefaults(channel: string, options: Options) {
    const before = this.defaultsOf(channel);
    const changed = (Object.keys(options) as (keyof Options)[]).filter((name) => options[name] !== before[name]);
    if (changed.length === 0) return;
    const reverted = Object.fromEntries(changed.map((name) => [name, before[name]]));
    this.state.changes.push({ kind: 'defaults', options: reverted, id: 0, at: this.now, channels: [channel] });
    this.state.defaults[channel] = { ...before, ...options };
  }

  private pauseUntil(subscription: Subscription, until: number) {
    const current = subscription.pauses.find((one) => one.until > this.now);
    if (current) current.until = Math.max(until, this.now);
    else if (until > this.now) subscription.pauses.push({ from: this.now, until });
  }

  /** Until 0 is to resume. */
  pause(subscription: Subscription, until: number) {
    const before = this.pausedUntil(subscription);
    if (until === before) return;
    this.log(subscription, { kind: 'pause', until: before });
    this.pauseUntil(subscription, until);
    if (before === 0) this.read(subscription);
  }

  /** What `alsoChange` does to the subscription is part of the move, and is undone with it. */
  move(subscription: Subscription, channel: string, alsoChange?: () => void) {
    const [from, logged] = [subscription.channel, this.state.changes.length];
    alsoChange?.();
    const along = this.state.changes.splice(logged).reverse() as Reversal[];
    subscription.channel = channel;
    this.log(subscription, { kind: 'move', to: from, along }, from);
  }

  copy(original: Subscription, channel: string) {
    this.read(original);
    const perhapsFound = [...original.verdicts.keys()].filter((index) => index >= original.next);
    const verdicts = new Map(perhapsFound.map((index) => [index, new Set([false])]));
    const copy = {
      ...structuredClone(original),
      id: ++this.lastId,
      channel,
      verdicts,
      unscored: new Map(),
      deferred: new Map(),
    };
    this.state.subscriptions.push(copy);
    this.log(copy, { kind: 'remove' }, original.channel);
  }

  /** The changes of the channel's last request that can be undone, newest first. */
  undoable(channel: string) {
    const open = this.state.changes.filter((one) => one.channels.includes(channel));
    return open.filter(({ at }) => at === open.at(-1)!.at && this.now - at < UNDO_WITHIN_MS).reverse();
  }

  /** False if it is refused. */
  private takeBack(subscription: Subscription, change: Reversal): boolean {
    const { channel, address } = subscription;
    switch (change.kind) {
      case 'remove':
        subscription.isRemoved = true;
        return true;
      case 'bring back':
        if (this.find(channel, address)) return false;
        subscription.isRemoved = false;
        return true;
      case 'pause':
        this.pauseUntil(subscription, change.until);
        return true;
      case 'move':
        if (this.find(change.to, address)) return false;
        subscription.channel = change.to;
        return change.along.every((one) => this.takeBack(subscription, one));
      case 'set': {
        const old = change.address === address ? undefined : change.address;
        if (old && (this.sources.down.has(old) || this.find(channel, old))) return false;
        subscription.options = { ...subscription.options, ...change.options };
        if (old) this.changeAddress(subscription, old);
        return true;
      }
    }
  }

  /** Whether it took anything back. It stops at the first change that is refused. */
  undo(channel: string) {
    const changes = this.undoable(channel);
    for (const change of changes) {
      if (change.kind === 'defaults') {
        this.state.defaults[channel] = { ...this.defaultsOf(channel), ...change.options };
        this.state.changes = this.state.changes.filter((one) => one !== change);
        continue;
      }
      const subscription = this.state.subscriptions.find(({ id }) => id === change.id)!;
      // Where a command in another channel has taken the subscription away since, nothing is left to do.
      const isAsLeft =
        subscription.channel === change.channels[0] && subscription.isRemoved === (change.kind === 'bring back');
      if (isAsLeft && !this.takeBack(subscription, change)) return change !== changes[0];
      this.state.changes = this.state.changes.filter((one) => one !== change);
    }
    return changes.length > 0;
  }

  backUp() {
    this.saved = { at: this.now, state: structuredClone(this.state) };
  }

  restore() {
    this.state = structuredClone(this.saved!.state);
    for (const post of this.posts.values()) post.isRecovered ||= post.at > this.saved!.at;
  }

  // Comparing

  /** Takes note of an item that a channel got, or throws if it should not have. */
  receive(channel: string, name: string, isRewritten: boolean) {
    const [source, number] = name.split('-');
    const index = Number(number);
    const bringers = this.live.filter(
      (one) => one.channel === channel && sourceOf(one.address) === source && one.verdicts.get(index)?.has(true),
    );
    const earlier = this.posts.get(`${channel} ${name}`);
    const isForgotten = earlier && !earlier.isRecovered && this.now - earlier.at >= SAME_STORY_MS;
    const rewrites = (one: Subscription) => this.inForce(one, 'replace') !== undefined;
    // After a restore, only a rule that the channel still has can tell which item a rewritten link stood for.
    const isUnknown =
      earlier?.isRecovered && earlier.isRewritten && !this.live.some((one) => one.channel === channel && rewrites(one));
    if (earlier && !isUnknown && !(isForgotten && bringers.some(({ id }) => id !== earlier.by)))
      throw new Mismatch(`${channel} got ${name} twice`);
    if (bringers.length === 0) throw new Mismatch(`${channel} got ${name}, which it should not have`);
    if (!bringers.some((one) => rewrites(one) === isRewritten))
      throw new Mismatch(`${channel} got the wrong link for ${name}`);
    this.counts.posted++;
    if (bringers.every(({ verdicts }) => verdicts.get(index)!.has(false))) this.counts.open++;
    const only = bringers.length === 1 ? bringers[0] : undefined;
    only?.verdicts.get(index)!.clear();
    this.posts.set(`${channel} ${name}`, { at: this.now, by: only?.id, isRewritten });
  }

  /** The channel may get the item again. */
  forget(channel: string, name: string) {
    this.posts.delete(`${channel} ${name}`);
  }

  /** A line of releases names the newest and counts the rest, which must be among those that are still owed. */
  receiveUnnamed(channel: string, source: string, count: number, isRewritten: boolean) {
    const verdicts = [...(this.find(channel, source)?.verdicts ?? [])];
    const isHad = (index: number) => this.posts.has(`${channel} ${source}-${index}`);
    const newest = Math.max(...verdicts.map(([index]) => index).filter(isHad));
    const owed = verdicts.filter(([index, one]) => one.has(true) && index < newest && !isHad(index));
    if (owed.length < count)
      throw new Mismatch(`${channel} got ${count} unnamed releases, and was owed ${owed.length}`);
    const surestFirst = owed.reverse().sort(([, one], [, other]) => Number(one.has(false)) - Number(other.has(false)));
    for (const [index] of surestFirst.slice(0, count)) this.receive(channel, `${source}-${index}`, isRewritten);
  }

  /** Throws if an item is missing, once the bot has done all that is due. */
  checkNothingOwed({ digestsToo }: { digestsToo: boolean }) {
    for (const subscription of this.live.filter(({ address }) => !kindOf(address).style)) {
      const { channel, address, verdicts, next } = subscription;
      const missing: string[] = [];
      for (const [index, verdict] of verdicts) {
        const name = `${sourceOf(address)}-${index}`;
        if (!verdict.has(true)) continue;
        // The channel has it from elsewhere, so it may be dropped by now, and not go along with a later move.
        if (this.posts.has(`${channel} ${name}`)) verdict.add(false);
        if (index < next && !verdict.has(false) && (digestsToo || !this.inForce(subscription, 'digest')))
          missing.push(name);
      }
      if (missing.length > 0) throw new Mismatch(`${channel} lacks ${missing.join(', ')}`);
    }
  }
}

import { DAY_MS, MINUTE_MS } from '../../src/core/time/units.js';
import type { Shown } from './chat.js';
import { Mismatch, type Model, type Subscription } from './model.js';
import { kindOf, sourceOf, type Item, type Sources } from './sources.js';
import { incidentOf, incidentsIn, isEnd, updatesIn } from './story-sources.js';

const SAME_LINK_MS = 7 * DAY_MS - MINUTE_MS;

/** An incident's post or line, with its replies. */
interface Thread {
  channel: string;
  incident: string;
  messageId: string;
  at: number;
  /** The subscriptions that can have brought it, and their addresses then. */
  owners: Map<number, string>;
  isLine: boolean;
  /** The updates that it had at first or in a reply. */
  updates: string[];
  showsEnd: boolean;
  hasToldEnd: boolean;
  /** An owner has been in another channel since, and so has left it behind. */
  isLeft?: boolean;
  /** An owner has been removed since, if only for a while. */
  wasDropped?: boolean;
  /** It came between a backup and its restore. */
  isForgotten?: boolean;
}

const sourceOfIncident = (incident: string) => incident.split('-')[0]!;

/** An incident that has passed has one post in a channel, each update once, and its end told and shown. */
export class Incidents {
  private readonly threads: Thread[] = [];

  constructor(
    private readonly model: Model,
    private readonly sources: Sources,
  ) {}

  get ended() {
    return this.threads.filter(({ hasToldEnd }) => hasToldEnd).length;
  }

  restore(backupAt: number) {
    for (const thread of this.threads) thread.isForgotten ||= thread.at > backupAt;
  }

  /** To be called after each command. */
  noteOwners() {
    for (const thread of this.threads) {
      for (const id of thread.owners.keys()) {
        const owner = this.model.subscriptions.find((one) => one.id === id);
        thread.isLeft ||= owner !== undefined && owner.channel !== thread.channel;
        thread.wasDropped ||= !owner || owner.isRemoved;
      }
    }
  }

  private updatesOf(incident: string) {
    const source = sourceOfIncident(incident);
    return this.sources.items(source).filter(({ index }) => `${source}-${incidentOf(index)}` === incident);
  }

  private threadsOf(channel: string, incident: string) {
    return this.threads.filter((one) => one.channel === channel && one.incident === incident);
  }

  private hasThread({ id }: Subscription, incident: string) {
    return this.threads.some((one) => one.incident === incident && one.owners.has(id));
  }

  /** An update in a pause may be read after it, and then posts its incident. */
  private mayPost(subscription: Subscription, incident: string) {
    const { verdicts, pauses } = subscription;
    const mayPass = (update: Item) =>
      verdicts.get(update.index)?.has(true) ||
      (verdicts.has(update.index) && pauses.some(({ until }) => until > update.publishedAt));
    return this.hasThread(subscription, incident) || this.updatesOf(incident).some(mayPass);
  }

  private open({ channel, messageId, text, isCard }: Shown, incident: string, showsEnd: boolean) {
    const { model } = this;
    const source = sourceOfIncident(incident);
    const owners = model.live.filter(
      (one) => one.channel === channel && sourceOf(one.address) === source && this.mayPost(one, incident),
    );
    if (owners.length === 0) throw new Mismatch(`${channel} got ${incident}, which it should not have`);
    for (const earlier of this.threadsOf(channel, incident).filter((one) => !one.isLeft && !one.wasDropped)) {
      // Only an incident's own link tells that two addresses mean the same.
      const isKnownByLink = kindOf(source).style === 'edits one item' && model.now - earlier.at < SAME_LINK_MS;
      const addresses = new Set([...earlier.owners.values(), ...owners.map(({ address }) => address)]);
      const ids = new Set([...earlier.owners.keys(), ...owners.map(({ id }) => id)]);
      if (isKnownByLink || ids.size === 1 || addresses.size === 1)
        throw new Mismatch(`${channel} got a second post for ${incident}`);
    }
    this.threads.push({
      channel,
      incident,
      messageId,
      at: model.now,
      owners: new Map(owners.map(({ id, address }) => [id, address])),
      isLine: !isCard,
      updates: isCard ? updatesIn(text) : [],
      showsEnd,
      hasToldEnd: showsEnd,
    });
  }

  private reply({ channel, replyTo, text }: Shown) {
    const [named] = incidentsIn(text);
    const thread = this.threads.findLast((one) =>
      named ? one.channel === channel && one.incident === named : one.messageId === replyTo,
    );
    if (!thread && (named ?? updatesIn(text)[0])) throw new Mismatch(`${channel} got a stray reply: ${text}`);
    if (!thread) return;
    const inPlace = this.threadsOf(channel, thread.incident).filter((one) => one.messageId === replyTo);
    const lacksIt = ({ updates, hasToldEnd }: Thread) => !hasToldEnd && !updates.includes(updatesIn(text)[0]!);
    const answered = inPlace.find(lacksIt) ?? inPlace[0] ?? thread;
    for (const update of updatesIn(text)) {
      if (answered.updates.includes(update)) throw new Mismatch(`${channel} got ${update} twice`);
      answered.updates.push(update);
    }
    if (!/^[✅⚪]/u.test(text)) return;
    if (answered.hasToldEnd) throw new Mismatch(`${channel} was told twice that ${thread.incident} has ended`);
    if (!isEnd(this.updatesOf(thread.incident).at(-1)!.index))
      throw new Mismatch(`${channel} was told that ${thread.incident} has ended, and it has not`);
    answered.hasToldEnd = true;
  }

  see(shown: Shown) {
    if (!shown.isPost) return this.reply(shown);
    // Two addresses of one page may each have a line for an incident.
    const unseen = new Set(this.threads.filter(({ messageId }) => messageId === shown.messageId));
    for (const part of shown.isCard ? [shown.text] : shown.text.split('\n')) {
      const [incident] = incidentsIn(part);
      if (!incident) continue;
      const known = this.threadsOf(shown.channel, incident).find((one) => unseen.delete(one));
      if (known) known.showsEnd = part.includes('✅');
      else this.open(shown, incident, part.includes('✅'));
    }
  }

  /** Whether the update surely made the subscription post its incident, unless the channel had that. */
  private surelyPassed({ verdicts, next, pauses, address }: Subscription, { index, publishedAt }: Item) {
    const verdict = verdicts.get(index);
    const isListed = kindOf(address).style !== 'drops the item' || !isEnd(index);
    // An undated update that is first read with its incident has the date of that.
    const [first] = this.updatesOf(`${sourceOf(address)}-${incidentOf(index)}`);
    const datedAt = kindOf(address).isDated ? publishedAt : first!.publishedAt;
    const wasPaused = pauses.some(({ until }) => until >= datedAt);
    return isListed && index < next && !wasPaused && verdict?.has(true) === true && !verdict.has(false);
  }

  private checkIncident(subscription: Subscription, incident: string, isDue: boolean) {
    const { id, channel, next } = subscription;
    const updates = this.updatesOf(incident);
    const [latest, threads] = [updates.at(-1)!, this.threadsOf(channel, incident)];
    const isOwed = isDue && this.surelyPassed(subscription, latest);
    const isElsewhere = this.threads.some((one) => one.incident === incident && one.owners.has(id) && one.isLeft);
    if (isOwed && threads.length === 0 && !isElsewhere) throw new Mismatch(`${channel} lacks ${incident}`);
    // The channel has it, so it need not go along with a later move.
    if (isOwed) subscription.verdicts.get(latest.index)?.add(false);
    if (!isEnd(latest.index) || latest.index >= next) return;

    // A post that a restore has forgotten is followed only if its incident passes again.
    const own = threads.filter((one) => one.owners.size === 1 && one.owners.has(id) && !one.isLeft);
    const followed = own.findLast((one) => !one.isForgotten || isOwed);
    if (!followed) return;
    const endings = threads.filter((one) => one.hasToldEnd && (one.showsEnd || (one.isLine && one.isForgotten)));
    if (endings.length === 0) throw new Mismatch(`${channel} has not been told and shown the end of ${incident}`);
    const hasEachUpdate = !followed.isLine && threads.length === 1 && kindOf(subscription.address).isDated;
    const first = updates.findIndex(({ name }) => followed.updates.includes(name));
    const missing = updates.slice(first).filter(({ name }) => !followed.updates.includes(name));
    if (hasEachUpdate && missing[0]) throw new Mismatch(`${channel} lacks ${missing[0].name}`);
  }

  /** Throws if a post or an end is missing, once the bot has done all that is due. */
  checkNothingOwed({ digestsToo }: { digestsToo: boolean }) {
    const { model, sources } = this;
    for (const subscription of model.live.filter(({ address }) => kindOf(address).style)) {
      if (subscription.pauses.some(({ until }) => until >= model.now)) continue;
      const source = sourceOf(subscription.address);
      const incidents = new Set(sources.items(source).map(({ index }) => `${source}-${incidentOf(index)}`));
      const isDue = digestsToo || !model.inForce(subscription, 'digest');
      for (const incident of incidents) this.checkIncident(subscription, incident, isDue);
    }
  }
}

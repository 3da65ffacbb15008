import { setTimeout as sleep } from 'node:timers/promises';
import type { Simulator, StoredMessage } from '../support/simulator.js';
import { startSite } from '../support/site.js';
import { STYLES } from '../support/status-page.js';
import { StatusDesk, URGENT_WORD, Wires, type Outage } from './beats.js';
import { keyOf, type Attempt, type Chats } from './chats.js';
import { dice } from './dice.js';
import { Digests } from './digests.js';
import type { Newsroom } from './newsroom.js';
import { auditOutage, auditStory, type Kept } from './story-audit.js';

const FAULTS = ['drop-reply', 'error-after-store', 'error-before-store', 'rate-limit'] as const;

/**
 * On each platform, channels of their own for stories and for status pages, as cards. `isWide` adds compact ones, and
 * one for digests.
 */
export async function startStories(seed: number, chats: Chats, newsroom: Newsroom, isWide: boolean) {
  const [site, chance] = [await startSite(), dice(seed, 'stories')];
  const [wires, digests] = [new Wires(site, chance), new Digests(site)];
  const desks = STYLES.map((style, index) => new StatusDesk(site, style, index));
  const kinds = [
    ...(isWide ? ['card', 'compact'] : ['card']).flatMap((style) =>
      ['status', 'stories'].map((kind) => ({ style, kind })),
    ),
    ...(isWide ? [{ style: 'card', kind: 'digests' }] : []),
  ];
  const channels = chats.simulators.flatMap((simulator) =>
    kinds.map((one) => ({ ...one, simulator, id: simulator.addChannel(), kept: [] as Kept[] })),
  );
  const digestChannels = channels.filter(({ kind }) => kind === 'digests');
  /** Discord's thread has the id of its post. */
  const channelOf = ({ channelId }: StoredMessage) =>
    channels.find(({ id, kept }) => id === channelId || kept.some(({ message }) => message.id === channelId));
  let backupAt = Infinity;
  let faults = 0;

  function intercept(simulator: Simulator) {
    const [{ fault, onStored }, luck] = [simulator, dice(seed, `stories in ${simulator.platform}`)];
    const attempts = new Map<string, Attempt>();
    simulator.fault = (message) => {
      if (!channelOf(message)) return fault?.(message);
      const isHit = luck.next() < chats.faultShare && !chats.spared.has(keyOf(message));
      attempts.set(message.channelId, { message, fault: isHit ? luck.pick([...FAULTS]) : undefined });
      faults += Number(isHit);
      return attempts.get(message.channelId)!.fault as (typeof FAULTS)[number] | undefined;
    };
    simulator.onStored = (message) => {
      const channel = channelOf(message);
      if (!channel) return onStored?.(message);
      const answers = message.channelId === channel.id ? message.replyTo : message.channelId;
      channel.kept.push({ message, firstText: message.text, answers });
      if (luck.next() < 0.5) simulator.forgetNonces();
      return chats.onStored?.(attempts.get(message.channelId)!, simulator);
    };
  }
  chats.simulators.forEach(intercept);

  const standing = ({ kept }: (typeof channels)[number]) => kept.filter(({ message }) => !message.deleted);
  const outages = () => desks.flatMap((desk) => desk.outages);
  /** An incident that leaves its page must have been posted. */
  const mayLeave = ({ title }: Outage) =>
    channels.every(({ kind, kept }) => kind !== 'status' || kept.some(({ message }) => message.text.includes(title)));

  const stories = {
    async subscribe() {
      for (const { simulator, id, style, kind } of channels) {
        const urgency = { style, urgent: URGENT_WORD, mention: simulator.addRole(`watch${id}`).typed };
        const more: Record<string, string> =
          simulator.platform === 'slack' ? { group: 'stories' } : { more: 'group=stories' };
        // A user may make the bot fetch only so often.
        const manager = chats.addManager(simulator, id);
        if (kind !== 'digests') await simulator.commandAs(manager, id, 'feeds channel', more);
        const all =
          kind === 'digests'
            ? digests.feeds.map(({ path, digest }) => ({ url: site.url(path), digest }))
            : (kind === 'status' ? desks.map(({ url }) => url) : wires.urls).map((url) => ({ url, ...urgency }));
        for (const options of all) {
          const { text } = await simulator.commandAs(manager, id, 'subscribe', options);
          if (!text.includes('Subscribed')) throw new Error(`Could not subscribe: ${text}`);
        }
      }
      digests.publish();
    },
    /** A short run ends before the last digest is due. */
    async releaseDigests() {
      digests.areDue = true;
      for (const { simulator, id } of digestChannels)
        for (const { title } of digests.feeds)
          await simulator.command(id, 'feeds set', { feed: title, digest: 'none' });
    },
    /** Every page takes a step, and some stories get an item. */
    advance() {
      for (const desk of desks) desk.advance(mayLeave);
      for (let count = 0; count < 4; count++) wires.report();
    },
    async publish(gapMs: number, signal: AbortSignal) {
      while (!signal.aborted) {
        if (!newsroom.isResting && chance.next() < 0.5) chance.pick(desks).advance(mayLeave);
        else if (!newsroom.isResting) wires.report();
        await sleep(chance.between(0, 2 * gapMs));
      }
    },
    findings: () =>
      channels.flatMap((channel) => {
        const kept = standing(channel);
        const found =
          channel.kind === 'digests'
            ? digests.audit(kept)
            : channel.kind === 'status'
              ? outages().flatMap((outage) => auditOutage(outage, kept))
              : wires.stories.flatMap((story) => auditStory(story, kept));
        return found.map((finding) => `${channel.simulator.platform} ${channel.style}: ${finding}`);
      }),
    /** What is still to come. A repeat does not go away by waiting. */
    isShown: () => !stories.findings().some((finding) => finding.endsWith(': 0 times')),
    noteBackup: (unconfirmedFrom: number) => void (backupAt = unconfirmedFrom),
    noteRestore() {
      for (const one of channels.flatMap(({ kept }) => kept)) one.isForgotten ||= one.message.storedAt >= backupAt;
    },
    figures: () => ({
      channels: channels.length,
      stories: wires.stories.length,
      items: wires.stories.reduce((sum, { links }) => sum + links.length, 0),
      incidents: outages().length,
      digestPartsInThreads: digestChannels.flatMap(({ kept }) => kept.filter(({ answers }) => answers)).length,
      updates: outages().reduce((sum, { updates }) => sum + updates.length, 0),
      messages: channels.reduce((sum, { kept }) => sum + kept.length, 0),
      edits: channels.flatMap(({ kept }) => kept).reduce((sum, { message }) => sum + message.edits, 0),
      faults,
    }),
    stop: () => site.stop(),
  };
  return stories;
}

export type Stories = Awaited<ReturnType<typeof startStories>>;

import { setTimeout as sleep } from 'node:timers/promises';
import { createLocalLimits } from '../../../jobs/engines/local-limits.js';
import type { Channel } from '../../core/model.js';
import type { Access, Finding, Platform } from '../../core/platform.js';
import { spansText } from '../../core/text.js';
import { MINUTE_MS } from '../../core/time.js';
import { en } from '../../locales/en.js';
import { platformEntry } from '../../platforms/registry.js';
import { channelText } from '../channel-argument.js';

const MAX_ATTEMPTS = 3;
/** After this many channels in a row without an answer, the platform is taken to be away. */
const MAX_UNANSWERED = 3;

type Probe = Platform['probe'];

function pacedProbe(platform: Platform): Probe {
  const { name, pace } = platform;
  const requests = platformEntry(name).service?.doctor.requestsPerProbe ?? 0;
  const limits = createLocalLimits();
  return async (channelId) => {
    for (let attempt = 1; ; attempt++) {
      for (let request = 0; pace.rates.read && request < requests; request++) {
        await sleep((await limits.reserve(name, pace.rates.read, Infinity)).waitMs);
      }
      const access = await platform.probe(channelId);
      const waitMs = access.kind === 'retry' ? access.afterMs : undefined;
      if (waitMs === undefined || waitMs > MINUTE_MS || attempt === MAX_ATTEMPTS) return access;
      await sleep(waitMs);
    }
  };
}

function findingOf(access: Access, channel: Channel): Finding {
  const about = (level: Finding['level'], text: string): Finding => ({
    level,
    text: `${channelText(channel.ref)}: ${text}`,
  });
  switch (access.kind) {
    case 'open':
      if (channel.suspension)
        return about('note', `Suspended when last tried: ${spansText(en.suspension(channel.suspension))}`);
      return access.missingForHistory === undefined
        ? about('ok', 'The bot can post.')
        : about('problem', `The bot lacks ${access.missingForHistory}, so a crash may repeat a post. Grant it.`);
    case 'retry':
      return about('problem', `Could not be checked: ${access.reason}`);
    case 'unreachable':
      return about('problem', spansText(en.suspension(access.suspension)));
  }
}

export async function* checkChannels(platform: Platform, channels: Channel[]): AsyncGenerator<Finding> {
  const probe = pacedProbe(platform);
  let unanswered = 0;
  for (const [index, channel] of channels.entries()) {
    const access = await probe(channel.ref.id);
    yield findingOf(access, channel);
    unanswered = access.kind === 'retry' ? unanswered + 1 : 0;
    // Discord bans an address that keeps sending a bad token.
    const isHopeless =
      unanswered === MAX_UNANSWERED || (access.kind === 'unreachable' && access.suspension.code === 'token');
    const left = channels.length - index - 1;
    if (isHopeless && left > 0) {
      yield { level: 'note', text: `Channels on ${platform.name} that were therefore not checked: ${left}.` };
      return;
    }
  }
}

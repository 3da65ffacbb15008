import type { Channel } from '../../core/model.js';
import type { Access, Finding, Platform } from '../../core/platform.js';
import { spansText } from '../../core/text.js';
import { en } from '../../locales/en.js';
import { channelText } from '../channel-argument.js';
import { pacedProbe } from '../channel-check.js';

/** After this many channels in a row without an answer, the platform is taken to be away. */
const MAX_UNANSWERED = 3;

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

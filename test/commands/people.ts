import { createChatHost } from '../../commands/host.js';
import type { Place, Rank } from '../../src/core/chat.js';
import { readMentions } from '../../src/core/notation.js';
import { platformEntry } from '../../src/platforms/registry.js';
import { Renderer } from '../../src/platforms/terminal/render.js';
import type { Rig } from '../support/rig.js';

interface Options {
  platform?: string;
  /** The channels that the person cannot see. */
  hidden?: string[];
}

/** Someone who types commands into the rig's channels. A channel's name is its id in lower case. */
export function person(rig: Rig, userId: string, rank: Rank, { platform = 'slack', hidden = [] }: Options = {}) {
  const place = (id: string): Place => ({
    channel: { platform, id },
    channelName: id.toLowerCase(),
    user: async () => ({ name: userId.toLowerCase(), rank }),
    userLacks: { manage: [], post: [] },
    access: async () => ({ kind: 'open' }),
    traits: async () => ({}),
    resolveMentions: async (typed) => readMentions(platformEntry(platform).notation, typed),
  });
  return async (text: string, channel = 'NEWS') => {
    let answer = '';
    await createChatHost(rig.app, 500).converse({
      ...place(channel),
      input: { kind: 'line', text },
      userId,
      spaceId: 'SPACE',
      isAmong: async (people) => people.some(({ id }) => id === userId),
      visibleChannels: async (ids) =>
        new Map(ids.filter((id) => !hidden.includes(id)).map((id) => [id, id.toLowerCase()])),
      elsewhere: async (typed) => {
        const id = typed.replace('#', '').toUpperCase();
        return hidden.includes(id) ? undefined : place(id);
      },
      progress: async () => undefined,
      reply: async (reply) => void (answer = new Renderer(false).reply(reply)),
    });
    return answer;
  };
}

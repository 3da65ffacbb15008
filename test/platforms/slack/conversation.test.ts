import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { once } from 'node:events';
import { describe, expect, jest, test } from '@jest/globals';
import { MAX_UPLOAD_BYTES, type Conversation } from '../../../src/core/chat.js';
import { writeMentions } from '../../../src/core/notation.js';
import { notation } from '../../../src/platforms/slack/notation.js';
import { unescapeCommand } from '../../../src/platforms/slack/escape.js';
import { ADMIN_ID, GUEST_ID, MEMBER_ID } from '../../support/slack/index.js';
import type { Typing } from '../../support/slack/interactions.js';
import { until } from '../../support/wait.js';
import { say, stopAfterTest } from '../harness.js';
import { listeningSlackBot } from './harness.js';

/** A bot, and a way to learn what a conversation tells a command. */
async function inquiring() {
  const parts = await listeningSlackBot();
  async function ask(question: (conversation: Conversation) => Promise<unknown>, typing?: Typing, at = parts.channel) {
    parts.host.answer = async (conversation) =>
      say(JSON.stringify((await question(conversation).catch((error) => error.name)) ?? null));
    return JSON.parse((await parts.slack.type(at, '/feeds test', typing)).text);
  }
  return { ...parts, ask };
}

describe('command text', () => {
  test.each([
    '/subscribe https://example.org/feed?a=1&b=2 filter=node.js OR "a <b>" &amp; c',
    '/subscribe github.com/nodejs/node every=2m',
    '/feeds',
  ])('arrives as it was typed: %s', async (line) => {
    const { slack, host, channel } = await listeningSlackBot();
    await slack.type(channel, line);
    expect(host.conversations[0]!.input).toEqual({ kind: 'line', text: line });
  });

  test.each([
    ['<https://example.org/a?b=1&amp;c=2|Our blog>', 'https://example.org/a?b=1&c=2'],
    ['<https://example.org/feed|example.org/feed>', 'https://example.org/feed'],
    ['<http://example.org/feed|http://example.org/feed>', 'http://example.org/feed'],
    ['<http://127.0.0.1:8080/feed|127.0.0.1:8080/feed>', 'http://127.0.0.1:8080/feed'],
    ['<feed://example.org/rss>', 'feed://example.org/rss'],
    ['<http://Node.js|Node.js> <http://xn--mnchen-3ya.de|münchen.de>', 'Node.js münchen.de'],
    ['author:<mailto:a@example.org|a@example.org> <#C1|release>', 'author:a@example.org #release'],
    ['mention=<!subteam^S1|@oncall> <@U1|ada> <!here>', 'mention=<!subteam^S1|@oncall> <@U1|ada> <!here>'],
  ])('%s is read as %s', (sent, typed) => expect(unescapeCommand(sent)).toBe(typed));
});

describe('access', () => {
  const access = (conversation: Conversation) => conversation.access();

  test('joins a public channel, even one that it was removed from', async () => {
    const { slack, ask, host, channel } = await inquiring();
    slack.close(channel, 'remove');
    await until(() => host.events.length);
    expect(await ask(access)).toMatchObject({ kind: 'open' });
    expect(slack.channel(channel).isMember).toBe(true);
  });

  test('needs an invitation to a private channel, and has no place in a direct message', async () => {
    const { slack, ask } = await inquiring();
    const channel = slack.addChannel({ isPrivate: true, isMember: false });
    expect((await ask(access, {}, channel)).suspension).toEqual({ code: 'not-invited' });
    expect((await ask(access, {}, 'D0PAIR')).suspension).toEqual({ code: 'wrong-type' });
    slack.reopen(channel);
    slack.scopes.delete('groups:history');
    expect(await ask(access, {}, channel)).toMatchObject({ kind: 'open', missingForHistory: 'groups:history' });
  });

  test('does without conversations.info and the header that lists scopes', async () => {
    const { slack, ask } = await inquiring();
    const channel = slack.addChannel({ isMember: false });
    slack.errors.set('conversations.info', 'unknown_method');
    slack.sendsScopeHeader = false;
    slack.scopes.delete('channels:history');
    expect(await ask(access, {}, channel)).toMatchObject({ kind: 'open', missingForHistory: 'channels:history' });
    expect(slack.channel(channel).isMember).toBe(true);
  });
});

describe('people', () => {
  const user = (conversation: Conversation) => conversation.user();
  const elsewhere = { team_id: 'T0OTHER', is_admin: true };

  test.each([
    ['a member', {}, 'member'],
    ['an admin', { is_admin: true }, 'admin'],
    ['an owner', { is_owner: true }, 'admin'],
    ['a guest', { is_restricted: true }, 'guest'],
    ['a guest of one channel', { is_ultra_restricted: true }, 'guest'],
    ['a stranger', { is_stranger: true }, 'guest'],
    ['an admin of another company', elsewhere, 'guest'],
    [
      'an admin of another organisation',
      { ...elsewhere, enterprise_user: { enterprise_id: 'E2', is_admin: true } },
      'guest',
    ],
    ['an admin of a sister workspace', { ...elsewhere, enterprise_user: { enterprise_id: 'E1' } }, 'member'],
    [
      'an owner of the organisation',
      { ...elsewhere, enterprise_user: { enterprise_id: 'E1', is_owner: true } },
      'admin',
    ],
  ])('%s', async (name, fields, rank) => {
    const { slack, ask } = await inquiring();
    slack.enterpriseId = 'E1';
    expect(await ask(user, { userId: slack.addUser(name, fields) })).toMatchObject({ name, rank });
  });

  test('one whom Slack will not describe is a guest, and without an answer nobody is anything', async () => {
    const { slack, ask, log } = await inquiring();
    expect(await ask(user, { userId: 'U0UNSEEN' })).toMatchObject({ rank: 'guest' });
    slack.scopes.delete('users:read');
    expect(await ask(user, { userId: ADMIN_ID })).toMatchObject({ rank: 'guest' });
    expect(log.lines.join()).toContain('users:read');
    slack.errors.set('users.info', 'internal_error');
    expect(await ask(user)).toBeNull();
  });

  test('are found by name or in a group', async () => {
    const { slack, ask } = await inquiring();
    const among = (kind: 'user' | 'role', id: string) => ask((conversation) => conversation.isAmong([{ kind, id }]));
    expect([await among('user', MEMBER_ID), await among('role', slack.addRole('in', [MEMBER_ID]).id)]).toEqual([
      true,
      true,
    ]);
    expect([
      await among('user', ADMIN_ID),
      await among('role', slack.addRole('out').id),
      await among('role', 'S404'),
    ]).toEqual([false, false, false]);
  });
});

describe('other channels', () => {
  test('are the public ones and one’s own, and for a guest only their own', async () => {
    const { slack, ask, channel } = await inquiring();
    const [nobody, all] = [new Set<string>(), new Set([MEMBER_ID, GUEST_ID])];
    const ids = [
      slack.addChannel({ name: 'open', members: nobody }),
      slack.addChannel({ name: 'left', members: nobody, isMember: false }),
      slack.addChannel({ name: 'ours', members: all, isPrivate: true }),
      slack.addChannel({ name: 'board', members: nobody, isPrivate: true }),
      ...[channel, 'C0FOREIGN'],
    ];
    const names = (userId: string) =>
      ask(async (talk) => [...(await talk.visibleChannels(ids)).values()].sort(), { userId });
    expect(await names(MEMBER_ID)).toEqual(['channel-0', 'left', 'open', 'ours']);
    expect(await names(ADMIN_ID)).toEqual(['channel-0', 'left', 'open']);
    expect(await names(GUEST_ID)).toEqual(['channel-0', 'ours']);
    expect(await names('U0UNSEEN')).toEqual(['channel-0']);

    const find = (typed: string) => ask(async (talk) => (await talk.elsewhere(typed))?.channel.id);
    for (const typed of ['#open', '＃Open', 'open', ids[0]!, `<#${ids[0]}>`, `<#${ids[0]}|>`])
      expect(await find(typed)).toBe(ids[0]);
    for (const typed of ['#board', ids[3]!, '#nowhere', '']) expect(await find(typed)).toBeNull();
  });

  test('have a name, also when they are private', async () => {
    const { slack, ask } = await inquiring();
    const places = [slack.addChannel({ name: 'open' }), slack.addChannel({ name: 'board', isPrivate: true }), 'D0PAIR'];
    const names = [];
    for (const at of places) names.push(await ask(async ({ channelName }) => channelName, {}, at));
    expect(names).toEqual(['open', 'board', null]);
  });

  test('take a few requests for 500', async () => {
    const { slack, ask } = await inquiring();
    const ids = Array.from({ length: 500 }, (_, index) =>
      slack.addChannel({ members: new Set(), isPrivate: index < 100 }),
    );
    expect(await ask(async (talk) => (await talk.visibleChannels(ids)).size)).toBe(400);
    const {
      'users.conversations': lists,
      'conversations.list': directories,
      'conversations.info': singles,
    } = slack.calls;
    expect([lists, directories, singles]).toEqual([4, undefined, undefined]);
  });
});

describe('mentions', () => {
  const resolve = (text: string) => (conversation: Conversation) => conversation.resolveMentions(text);

  test('are read from tokens, handles and exports', async () => {
    const { slack, ask } = await inquiring();
    const { id, typed } = slack.addRole('oncall');
    const { mentions } = await ask(resolve(`${typed}, ＠OnCall <@U1|ada lovelace><!here> @channel`));
    expect(mentions).toEqual([
      { kind: 'role', id, label: 'oncall' },
      { kind: 'user', id: 'U1', label: 'ada lovelace' },
      { kind: 'everyone', id: 'here', label: 'here' },
      { kind: 'everyone', id: 'channel', label: 'channel' },
    ]);
    const restored = await ask(resolve(writeMentions(notation, mentions)));
    expect(restored.mentions).toEqual(mentions.with(1, { kind: 'user', id: 'U1' }));
    expect(await ask(resolve('@nobody'))).toEqual({ kind: 'unknown', name: '@nobody' });
    expect((await ask(resolve('<!subteam^S404>'))).kind).toBe('unknown');
  });

  test('of people are found by user name, or by a display name that only one has', async () => {
    const { slack, ask } = await inquiring();
    const shownAs = (name: string, display_name: string) => slack.addUser(name, { profile: { display_name } });
    const [, ada, grace] = [
      shownAs('eve', 'ada'),
      shownAs('ada', 'twin'),
      shownAs('ghopper', 'Grace'),
      shownAs('bob', 'twin'),
    ];
    expect((await ask(resolve('@ada @grace'))).mentions).toMatchObject([{ id: ada }, { id: grace }]);
    expect(await ask(resolve('@twin'))).toEqual({ kind: 'unknown', name: '@twin' });
  });

  test('of a crowd are refused to a guest, and @everyone outside the general channel', async () => {
    const { slack, ask } = await inquiring();
    const { typed } = slack.addRole('oncall');
    expect(await ask(resolve(typed), { userId: GUEST_ID })).toEqual({ kind: 'forbidden', name: '@oncall' });
    expect((await ask(resolve('<@U1>'), { userId: GUEST_ID })).kind).toBe('mentions');
    expect(await ask(resolve('@everyone'))).toEqual({ kind: 'forbidden', name: '@everyone' });
    expect((await ask(resolve('@everyone'), {}, slack.addChannel({ isGeneral: true }))).kind).toBe('mentions');
  });

  test('need no look-up when Slack has resolved them', async () => {
    const { slack, ask } = await inquiring();
    slack.errors.set('usergroups.list', 'unknown_method');
    expect((await ask(resolve('<!subteam^S1>'))).mentions).toEqual([{ kind: 'role', id: 'S1' }]);
  });
});

describe('replies', () => {
  const lines = Array.from({ length: 1500 }, (_, index) => `<outline text="障害 ${index}" xmlUrl="https://a.org/&"/>`);

  test('go on past the five uses of a response URL, whole and in order', async () => {
    const { slack, host, channel } = await listeningSlackBot();
    host.answer = async ({ progress }) => {
      for (let done = 0; done < 20; done++) await progress(`${done} of 20`);
      return { blocks: [{ kind: 'list', ordered: false, items: lines.map((text) => [{ text }]) }] };
    };
    const reply = await slack.command(channel, 'feeds list');
    expect(reply.text.split('\n')).toEqual(lines);
    expect(reply.progress[0]).toBe('0 of 20');
    expect(slack.calls['chat.postEphemeral']).toBeGreaterThan(0);
    expect(slack.violations).toEqual([]);
  });

  test('arrive after the response URL has expired, and neither ping nor unfurl', async () => {
    const { slack, host, channel } = await listeningSlackBot();
    const spans = [{ text: '<!channel> @here *now* ' }, { text: 'post', url: 'https://example.org/' }];
    host.answer = async () => ({ blocks: [{ kind: 'paragraph', spans }] });
    const reply = await slack.type(channel, '/feeds list', { expired: true });
    expect(reply).toMatchObject({ text: '<!channel> @here *now* post', pings: [], previews: false });
    expect(slack.violations).toEqual([]);
  });

  test('to a button replace its message', async () => {
    const { slack, host, channel } = await listeningSlackBot();
    host.answer = async () => ({ ...say('Page'), buttons: [{ label: 'Next', action: 'page:2' }] });
    const first = await slack.command(channel, 'feeds list');
    const second = await first.buttons[0]!.press();
    expect([first, second].map(({ parts }) => parts[0].replace_original)).toEqual([false, true]);
  });

  test('send a file as a direct message, or else as private text', async () => {
    const { slack, host, channel } = await listeningSlackBot();
    const file = { name: 'feeds.opml', text: lines.join('\n') };
    host.answer = async () => ({ ...say('Here'), file });
    expect((await slack.command(channel, 'feeds export')).text).toBe('Here\nfeeds.opml');
    expect(slack.directFiles).toEqual([{ userId: MEMBER_ID, ...file }]);
    slack.scopes.delete('files:write');
    expect(await slack.command(channel, 'feeds export')).toMatchObject({ text: `Here\n${file.text}`, isPrivate: true });
    expect([slack.messages(channel), slack.violations]).toEqual([[], []]);
  });
});

describe('the upload form', () => {
  const prompt = { title: 'Feeds in diesen Kanal importieren', textLabel: 'Text', fileLabel: 'File', submit: 'Go' };
  const upload = async (conversation: Conversation) => {
    const bytes = await conversation.askForUpload!(prompt);
    return bytes && Buffer.from(bytes).toString();
  };

  test('gives the pasted text or the file', async () => {
    const { slack, ask } = await inquiring();
    expect(await ask(upload, { modal: { text: 'a.org\nb.org' } })).toBe('a.org\nb.org');
    expect(await ask(upload, { modal: { file: '<opml>ü</opml>' } })).toBe('<opml>ü</opml>');
    expect(slack.violations).toEqual([]);
  });

  test('gives nothing when it is closed, left empty or cannot be opened', async () => {
    const { slack, ask } = await inquiring();
    expect(await ask(upload)).toBeNull();
    expect(await ask(upload, { modal: {} })).toBeNull();
    slack.errors.set('views.open', 'unknown_method');
    expect(await ask(upload, { modal: { text: 'a.org' } })).toBeNull();
  });

  test('gives up after 15 minutes', async () => {
    const { slack, ask } = await inquiring();
    const timers = jest.spyOn(globalThis, 'setTimeout');
    const answer = ask(upload, { modal: 'ignore' });
    await until(() => slack.calls['views.open']);
    const [expire] = timers.mock.calls.find(([, delayMs]) => delayMs === 15 * 60_000)!;
    timers.mockRestore();
    (expire as () => void)();
    expect(await answer).toBeNull();
  });

  test('refuses a file past the limit, whatever size Slack lists', async () => {
    const { ask } = await inquiring();
    const file = Buffer.alloc(MAX_UPLOAD_BYTES + 1);
    expect(await ask(upload, { modal: { file } })).toBe('RangeError');
    expect(await ask(upload, { modal: { file, listing: { size: undefined } } })).toBe('RangeError');
  });

  test('does not take the token to another host', async () => {
    const { ask } = await inquiring();
    let requests = 0;
    const other = createServer((_request, response) => response.end(String(++requests))).listen(0, '127.0.0.1');
    stopAfterTest({ stop: async () => void other.close() });
    await once(other, 'listening');
    const listing = { url_private_download: `http://127.0.0.1:${(other.address() as AddressInfo).port}/feeds.opml` };
    expect(await ask(upload, { modal: { file: 'a.org', listing } })).toBe('Error');
    expect(requests).toBe(0);
  });
});

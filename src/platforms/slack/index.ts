import type { Log } from '../../core/log.js';
import type { Pace, Platform } from '../../core/platform.js';
import { MINUTE_MS, SECOND_MS } from '../../core/time.js';
import { Membership } from './access.js';
import { Api, type SlackSettings } from './api.js';
import { Connection } from './connection.js';
import { diagnose } from './diagnose.js';
import { Directory } from './directory.js';
import { History } from './history.js';
import { readHistory } from './own-messages.js';
import { render } from './render.js';
import { edit, post, remove } from './send.js';
import { UploadForms } from './upload-form.js';

const PACE: Pace = {
  rates: {
    post: { name: 'slack-post', count: 300, windowMs: MINUTE_MS },
    edit: { name: 'slack-edit', count: 50, windowMs: MINUTE_MS },
    read: { name: 'slack-read', count: 50, windowMs: MINUTE_MS },
  },
  settleMs: 4 * SECOND_MS,
};

export function createSlack(settings: SlackSettings, log: Log): Platform {
  const api = new Api(settings, log);
  const membership = new Membership(api);
  const history = new History(api);
  const forms = new UploadForms(api);
  const connection = new Connection(api);
  return {
    name: 'slack',
    pace: PACE,
    async listen(host) {
      const { listen } = await import('./listen.js');
      await listen({ api, membership, forms, directory: new Directory(api) }, connection, host);
    },
    isConnected: () => connection.isUp,
    // Requests in flight finish, and idle connections do not keep the process alive.
    async stop() {
      forms.abandonAll();
      await connection.close();
    },
    fits: (message) => render(message).isWhole,
    post: (sending, message) => post(api, membership, sending, message),
    edit: (channelId, messageId, message) => edit(api, channelId, messageId, message),
    find: (sending, message) => history.find(sending, message),
    readHistory: (channelId, range) => readHistory(api, channelId, range),
    remove: (channelId, messageId) => remove(api, channelId, messageId),
    probe: (channelId) => membership.probe(channelId),
    diagnose: () => diagnose(api),
  };
}

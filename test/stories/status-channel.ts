import { StatusPage, type Style } from '../support/status-page.js';
import { useChannel } from './channel.js';

export const sent = (kind: string, words: string) => expect.stringMatching(new RegExp(`^${kind}: .*${words}`));
export const ENDED = [sent('edit', '✅'), sent('reply', '✅')];

export function useStatusChannel() {
  const channel = useChannel();

  /** A status page at `/status` and at `/mirror`, of which the channel follows the first. */
  async function following(style: Style, options = '') {
    const { rig } = channel;
    const page = new StatusPage(style, rig.now());
    const serve = () => ['/status', '/mirror'].forEach((path) => rig.site.serve(path, page.document()));
    const subscribe = (path: string) => channel.say(`/subscribe ${rig.site.url(path)} ${options}`);
    serve();
    await subscribe('/status');
    const write = (label: string, text: string) => (page.say('Errors in the API', label, text, rig.now()), serve());
    const tell = (label: string, text: string) => (write(label, text), channel.pass());
    const fail = () => rig.site.serve('/status', (_request, response) => response.writeHead(503).end());
    return { page, write, tell, serve, subscribe, fail };
  }

  return { channel, following };
}

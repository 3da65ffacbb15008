import { createHmac, randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { startSite } from './site.js';

export type Form = Record<string, string>;
export type Hub = Awaited<ReturnType<typeof startHub>>;

export async function call(url: string, init?: RequestInit) {
  const response = await fetch(url, init);
  return { status: response.status, headers: response.headers, body: await response.text() };
}

async function challenge(url: string, query: Form, name: string) {
  const value = randomUUID();
  const answer = await call(`${url}?${new URLSearchParams({ ...query, [name]: value })}`).catch(() => undefined);
  return answer?.status === 200 && answer.body === value;
}

/** A WebSub hub and an rssCloud server on loopback. */
export async function startHub() {
  const site = await startSite();
  const port = site.host.split(':')[1];
  const hub = {
    stop: site.stop,
    /** What a feed says to name the hub, or the cloud. */
    link: `<atom:link xmlns:atom="http://www.w3.org/2005/Atom" rel="hub" href="${site.url('/hub')}"/>`,
    cloud: `<cloud domain="127.0.0.1" port="${port}" path="/cloud" registerProcedure="" protocol="http-post"/>`,
    /** Every request, with its time as `at`. */
    requests: [] as Form[],
    /** The requests that the subscriber confirmed. */
    confirmed: [] as Form[],
    verifies: 'after' as 'before' | 'after' | 'never',
    cloudTest: 'challenge' as 'challenge' | 'post',
    isRefusing: false,
    leaseSeconds: 3600,
    async verify(form: Form, changes: Form = {}) {
      const query = { 'hub.mode': form['hub.mode']!, 'hub.topic': form['hub.topic']! };
      const lease = { 'hub.lease_seconds': String(hub.leaseSeconds) };
      const isEchoed = await challenge(form['hub.callback']!, { ...query, ...lease, ...changes }, 'hub.challenge');
      if (isEchoed) hub.confirmed.push(form);
      return isEchoed;
    },
    push(form: Form, { algorithm = 'sha256', secret = form['hub.secret']!, body = '<rss/>' } = {}) {
      const signature = `${algorithm}=${createHmac(algorithm, secret).update(body).digest('hex')}`;
      return call(form['hub.callback']!, { method: 'POST', body, headers: { 'x-hub-signature': signature } });
    },
    cloudCallback: (form: Form) => `http://${form.domain}:${form.port}${form.path}`,
    challenge: (form: Form) => challenge(hub.cloudCallback(form), { url: form.url1! }, 'challenge'),
    notify: (form: Form) =>
      call(hub.cloudCallback(form), { method: 'POST', body: new URLSearchParams({ url: form.url1! }) }),
  };

  async function take(request: AsyncIterable<unknown>) {
    const form: Form = { ...Object.fromEntries(new URLSearchParams(await text(request))), at: String(Date.now()) };
    hub.requests.push(form);
    return form;
  }

  site.serve('/hub', async (request, response) => {
    const form = await take(request);
    if (hub.isRefusing) return response.writeHead(500).end();
    if (hub.verifies === 'before') await hub.verify(form);
    response.writeHead(202).end();
    if (hub.verifies === 'after') await hub.verify(form);
  });
  site.serve('/cloud', async (request, response) => {
    const form = await take(request);
    const test = async () => (hub.cloudTest === 'post' ? (await hub.notify(form)).status === 200 : hub.challenge(form));
    const isPassed = !hub.isRefusing && (await test());
    response.end(`<?xml version="1.0"?><notifyResult success="${isPassed}" msg=""/>`);
    if (isPassed) hub.confirmed.push(form);
  });
  return hub;
}

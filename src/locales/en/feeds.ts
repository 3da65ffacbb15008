import type { FeedProblem } from '../../core/fetch.js';
import { say } from '../say.js';

function problem(problem: FeedProblem): string {
  switch (problem.code) {
    case 'bad-url':
      return 'That is not a valid web address. Give the URL of a feed or a site, such as https://example.org/feed.xml.';
    case 'bad-scheme':
      return `Only http and https addresses can be read, not ${problem.scheme}.`;
    case 'private-address':
      return `${problem.host} is a private address, which is not allowed. The operator can list it in ALLOWED_PRIVATE_HOSTS.`;
    case 'dns':
      return `The host name ${problem.host} was not found (DNS). Check its spelling.`;
    case 'certificate':
      return `The TLS certificate of ${problem.host} is not valid (${problem.reason}). The site's owner has to fix it.`;
    case 'connection':
      return `The connection to ${problem.host} failed (${problem.reason}). The site may be down; check the address.`;
    case 'proxy':
      return `The proxy did not pass the request on (${problem.reason}). The operator should check HTTPS_PROXY.`;
    case 'timeout':
      return `Timeout: the site took more than ${problem.seconds} seconds to answer. It may be overloaded.`;
    case 'too-large':
      return `The document is too large: the limit is ${problem.megabytes} MB. Look for a shorter feed on the site.`;
    case 'too-many-redirects':
      return `Too many redirects: the limit is ${problem.limit}. Open the address in a browser and use the one it ends at.`;
    case 'too-deep':
      return `The document is nested too deeply: the limit is ${problem.limit} levels. Its publisher has to fix it.`;
    case 'bot-challenge':
      return 'The site answered with a bot challenge that only a browser can pass. Ask its owner to exempt the feed.';
    case 'unauthorized':
      return `The site refused access (HTTP ${problem.status}). If the feed needs a login, put the user name and password in its URL.`;
    case 'not-found':
      return 'The page was not found (HTTP 404). Check the address; the feed may have moved.';
    case 'gone':
      return 'The publisher says that this feed is gone for good (HTTP 410). Look for a new address on the site.';
    case 'rate-limited':
      return `${problem.host} asked for fewer requests (rate limit), so it is being left alone for a while.`;
    case 'http':
      return `The site answered with an error (HTTP ${problem.status}). That usually passes by itself.`;
    case 'unsupported-encoding':
      return 'The document declares a character encoding that cannot be read, such as ISO-2022-KR or HZ. It has to be saved or served as UTF-8.';
    case 'bad-compression':
      return 'The site sent compressed data that cannot be unpacked. Its publisher has to fix it.';
    case 'empty':
      return 'The document is empty, so it is not a feed. Check the address.';
    case 'cut-off':
      return 'The document is cut off before its end, so none of it was used. That usually passes by itself.';
    case 'not-a-feed':
      return 'That is not a feed, and it links to none. Look for an RSS or Atom link on the site and use that address.';
    case 'storage':
      return "The feed was read but could not be stored. Nothing is lost; the operator's log has the cause.";
  }
}

export const feeds = {
  problem,
  notice: {
    failing: (feed: string, reason: string) =>
      say`⚠️ **${feed}** has been failing for a day. ${reason} I keep trying, and will say when it is back.`,
    recovered: (feed: string) => say`✅ **${feed}** has recovered and is working again.`,
    gone: (feed: string, id: number) =>
      say`🛑 The publisher says that **${feed}** is gone for good (HTTP 410), so I no longer check it. Remove it with [[/unsubscribe ${id}]].`,
    outage: (time: string) =>
      say`⚠️ Several feeds have been unreachable since ${time}. They failed together, so the cause is probably my network or a service that they share. I keep trying, and will say when it is over.`,
    allClear: () =>
      say`✅ The outage is over, and I have recovered what the feeds still list. [[/feeds status]] shows any that still fail.`,
  },
  checks: {
    unread: () => say`Not read yet: it is waiting for its turn under the site's rate limit.`,
    slowed: (interval: string) => say`Checked about every ${interval}, since the site's rate limit allows no more.`,
    hastened: (interval: string) => say`Checked every ${interval}, since items leave this feed quickly.`,
    outage: () => say`Other feeds failed at the same time, so the cause is probably the network.`,
    gap: (from: string, to: string) =>
      say`Possible gap: items from between ${from} and ${to} may be missing, as they left the feed before I could read them.`,
    lastCheck: (time: string) => say`Last check: ${time}`,
    lastSuccess: (time: string) => say`Last success: ${time}`,
    nextCheck: (time: string) => say`Next check: ${time}`,
    lastError: (reason: string) => say`Last error: ${reason}`,
  },
};

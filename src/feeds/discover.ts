import type { Failure, FeedDocument, FeedProblem, FoundFeed, Waiting } from '../core/fetch.js';
import type { SourceOptions } from '../core/options.js';
import { holdsSecret } from '../core/secrets.js';
import { resolveUrl } from './address.js';
import { applySiteRules } from './sites.js';
import type { Answer } from './transport/client.js';
import { passCredentials, sharesSecrets } from './transport/credentials.js';

const MAX_LINKS_TRIED = 4;
const MAX_OTHERS = 20;
/** After these, another path on the same host would fare no better. */
const HOST_PROBLEMS = new Set<FeedProblem['code']>([
  'private-address',
  'dns',
  'certificate',
  'connection',
  'proxy',
  'timeout',
  'rate-limited',
]);

/** An address read as a feed. `answer` is there when the server gave a document, be it a feed or not. */
export interface Visit {
  result: FeedDocument | Failure | Waiting;
  answer?: Answer;
}

/** The search has to wait for a host's allowance. `url` is the best address so far, from which it can go on. */
export type Postponed = Waiting & { url: string };

type Finding = FoundFeed | Failure | Postponed;
type Visitor = (url: string) => Promise<Visit>;

function found(url: string, document: FeedDocument, others: FoundFeed['others']): FoundFeed {
  const { movedTo = url } = document;
  // Under another address, a source with a secret could join a feed that is stored there.
  if (!holdsSecret(url) && !holdsSecret(movedTo)) return { kind: 'found', url: movedTo, document, others };
  return { kind: 'found', url, document: { ...document, movedTo: undefined }, others };
}

/** The first of the page's feeds that works, or else why the main one does not. */
async function followLinks(page: Answer, visit: Visitor): Promise<Finding | undefined> {
  const { feedLinks } = await import('./page-links.js');
  const links = feedLinks(page);
  if (!Array.isArray(links)) return links;
  const failedHosts = new Set<string>();
  let firstFailure: Failure | undefined;
  for (const [index, { url }] of links.slice(0, MAX_LINKS_TRIED).entries()) {
    if (failedHosts.has(url.host)) continue;
    const { result } = await visit(url.href);
    if (result.kind === 'document') {
      const others = links.slice(index + 1, index + 1 + MAX_OTHERS).map((link) => ({ ...link, url: link.url.href }));
      return found(url.href, result, others);
    }
    if (result.kind === 'waiting') return { ...result, url: url.href };
    firstFailure ??= result;
    if (HOST_PROBLEMS.has(result.problem.code)) failedHosts.add(url.host);
  }
  return firstFailure;
}

async function readFeedOrPage(url: URL, visit: Visitor): Promise<Finding> {
  const { result, answer } = await visit(url.href);
  if (result.kind === 'document') return found(url.href, result, []);
  if (result.kind === 'waiting') return { ...result, url: url.href };
  const isPage = result.problem.code === 'not-a-feed' || /html/i.test(answer?.headers['content-type'] ?? '');
  return (answer && isPage ? await followLinks(answer, visit) : undefined) ?? result;
}

/** Finds the feed behind an address: by a site rule, as the address itself, or linked from its page. */
export async function discover(address: string, { header }: SourceOptions, visitAny: Visitor): Promise<Finding> {
  const url = resolveUrl(address);
  if (!(url instanceof URL)) return url;
  const visit: Visitor = (other) =>
    header && !sharesSecrets(url, new URL(other))
      ? Promise.resolve({ result: { kind: 'failed', problem: { code: 'not-a-feed' } } })
      : visitAny(other);
  const rule = applySiteRules(url);
  const target = rule && resolveUrl(rule.target, url.href);
  if (!(target instanceof URL) || target.href === url.href) return readFeedOrPage(url, visit);

  const byRule = await readFeedOrPage(passCredentials(url, target), visit);
  if (byRule.kind === 'waiting') return rule?.isGuess ? { ...byRule, url: url.href } : byRule;
  if (byRule.kind === 'found' || (target.host === url.host && HOST_PROBLEMS.has(byRule.problem.code))) return byRule;
  const asTyped = await readFeedOrPage(url, visit);
  return asTyped.kind !== 'failed' || rule?.isGuess ? asTyped : byRule;
}

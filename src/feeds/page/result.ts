import type { ParsedFeed } from '../../core/feed.js';
import type { Failure, PageList, PageProblem } from '../../core/fetch.js';

export type PageResult = { kind: 'page'; feed: ParsedFeed; list: PageList } | Failure;

export function refusal(code: Exclude<PageProblem['code'], 'too-many-nodes'>): Failure {
  return { kind: 'failed', problem: { code } };
}

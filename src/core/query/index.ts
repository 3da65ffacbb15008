import { cut } from '../text.js';
import { Parser } from './parser.js';
import { QueryError, type Query, type QueryFault } from './syntax.js';

export { judge, matchedWords, type Judgement, type Subject } from './judge.js';
export type { Query, QueryFault };

export const MAX_QUERY_LENGTH = 1000;
const EXCESS_SHOWN = 20;

/** docs/filters.md describes the language. */
export function parseQuery(text: string): { kind: 'query'; query: Query } | { kind: 'invalid'; fault: QueryFault } {
  if (text.length > MAX_QUERY_LENGTH) {
    const token = cut(text.slice(MAX_QUERY_LENGTH), EXCESS_SHOWN);
    return { kind: 'invalid', fault: { code: 'too-long', at: MAX_QUERY_LENGTH, token } };
  }
  try {
    return { kind: 'query', query: new Parser(text).parse() };
  } catch (error) {
    if (error instanceof QueryError) return { kind: 'invalid', fault: error.fault };
    throw error;
  }
}

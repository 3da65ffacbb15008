/** What every item has. Its other fields go by name. */
export const FIELDS = ['title', 'text', 'author', 'category', 'link'] as const;
export type Field = (typeof FIELDS)[number];
/** What a term can search. `release` is the title, or else the tag in the link. */
export type Searched = Field | 'release';
/** What stands before a colon. */
export type Prefix = Field | 'is' | { name: string };

export interface Range {
  start: number;
  end: number;
}

export function rangeOf(match: RegExpExecArray): Range {
  return { start: match.index, end: match.index + match[0].length };
}

/** Finds the first place where a term occurs, in text that is already in comparable form. */
export type Finder = ((text: string) => Range | undefined) & {
  /** It finds nothing in a text that lacks this. */
  literal?: string;
};

export interface Term {
  kind: 'term';
  source: string;
  fields: readonly Searched[];
  finds: Finder;
  /** For `is:stable` and its like: the kinds of release that match. */
  releases?: string[];
}

/** A term on one of the item's other fields. */
export interface FieldTerm {
  kind: 'field';
  source: string;
  name: string;
  finds: Finder;
  /** The whole of `name:value` as a word, which the item's text may have in place of the field. */
  word?: Term;
}

/** `source` is the node as it was typed. */
export type Query =
  | Term
  | FieldTerm
  | { kind: 'not'; source: string; operand: Query }
  | { kind: 'all' | 'any'; source: string; operands: Query[] }
  /** `CVE:2026, ransomware` is plain words for an item that has none of the fields that it seems to name. */
  | { kind: 'either'; source: string; names: string[]; asFields: Query; asWords: Query };

export function fieldTermsOf(query: Query): FieldTerm[] {
  if (query.kind === 'field') return [query];
  if (query.kind === 'term') return [];
  if (query.kind === 'either') return fieldTermsOf(query.asFields);
  return query.kind === 'not' ? fieldTermsOf(query.operand) : query.operands.flatMap(fieldTermsOf);
}

export function fieldNamesOf(query: Query): string[] {
  return [...new Set(fieldTermsOf(query).map(({ name }) => name))];
}

export interface QueryFault {
  code:
    | 'empty'
    | 'unclosed-quote'
    | 'unclosed-bracket'
    | 'stray-bracket'
    | 'empty-group'
    | 'missing-term'
    | 'unclosed-regex'
    | 'bad-regex'
    | 'unknown-prefix'
    | 'unknown-trait'
    | 'not-a-number'
    | 'too-long';
  /** The offset and text of the fault in what was typed. */
  at: number;
  token: string;
  /** The nearest prefix, such as `title`, the nearest `is:` term, or the regex engine's reason. */
  hint?: string;
}

/** Carries a fault out of the parser's recursion. `parseQuery` turns it into a value. */
export class QueryError extends Error {
  constructor(readonly fault: QueryFault) {
    super(fault.code);
  }
}

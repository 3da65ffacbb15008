import { fieldNamesOf, type Query, type Searched } from './syntax.js';

/** What a search reads from an item's post, and only for a query that asks for it. */
const IN_POST: Searched[] = ['author', 'category'];

/** Whether a term of the query has the prefix `author:` or `category:`. */
export function asksForPost(query: Query): boolean {
  if (query.kind === 'term') return query.fields.every((field) => IN_POST.includes(field));
  if (query.kind === 'field') return false;
  if (query.kind === 'either') return asksForPost(query.asWords);
  return query.kind === 'not' ? asksForPost(query.operand) : query.operands.some(asksForPost);
}

function textLiterals(query: Query): (string | undefined)[] {
  if (query.kind === 'term') return query.fields.includes('text') ? [query.finds.literal] : [];
  if (query.kind === 'field') return query.word ? textLiterals(query.word) : [];
  if (query.kind === 'either') return textLiterals(query.asWords);
  return query.kind === 'not' ? textLiterals(query.operand) : query.operands.flatMap(textLiterals);
}

/** For an item without fields, a text that has none of these is judged like an empty one. Undefined for a regex. */
export function literalsInText(query: Query): string[] | undefined {
  const literals = textLiterals(query);
  return literals.every((literal) => literal !== undefined) ? [...new Set(literals)] : undefined;
}

function withoutWords(query: Query): string[] {
  if (query.kind === 'term') return [];
  if (query.kind === 'field') return query.word ? [] : [query.name];
  if (query.kind === 'either') return withoutWords(query.asWords);
  return query.kind === 'not' ? withoutWords(query.operand) : query.operands.flatMap(withoutWords);
}

/**
 * The fields that a query names and a search lacks. It cannot do without those that are `needed`, while the others
 * make sense `asWords` too, as `CVE:2026` does.
 */
export function unkeptFields(query: Query): { needed: string[]; asWords: string[] } {
  return { needed: [...new Set(withoutWords(query))], asWords: fieldNamesOf(query) };
}

import type { Field, Query } from './syntax.js';
import { comparable } from './words.js';

/** An item as plain, unfolded text. It must not change once it has been judged. */
export interface Subject {
  title: string;
  text: string;
  author: string;
  categories: string[];
  link: string;
}

export interface Judgement {
  matches: boolean;
  /** The term or terms, as typed, that decided it. */
  rule: string;
}

const foldedSubjects = new WeakMap<Subject, Partial<Record<Field, string[]>>>();

function foldedValues(subject: Subject, field: Field): string[] {
  let folded = foldedSubjects.get(subject);
  if (!folded) foldedSubjects.set(subject, (folded = {}));
  return (folded[field] ??= (field === 'category' ? subject.categories : [subject[field]]).map((value) =>
    comparable(value).trim(),
  ));
}

export function judge(query: Query, subject: Subject): Judgement {
  if (query.kind === 'term') {
    const matches = query.fields.some((field) => foldedValues(subject, field).some(query.finds));
    return { matches, rule: query.source };
  }
  if (query.kind === 'not') return { matches: !judge(query.operand, subject).matches, rule: query.source };
  const decisive = query.kind === 'any';
  const rules: string[] = [];
  for (const operand of query.operands) {
    const judgement = judge(operand, subject);
    if (judgement.matches === decisive) return judgement;
    rules.push(judgement.rule);
  }
  return { matches: !decisive, rule: decisive ? query.source : rules.join(' ') };
}

import { compileRegex } from './regex.js';
import { QueryError, type Field, type Finder, type Query, type QueryFault } from './syntax.js';
import { tokenize, type Token } from './tokens.js';
import { phraseFinder, wordFinder } from './words.js';

const DEFAULT_FIELDS: readonly Field[] = ['title', 'text', 'category'];
const ADDRESS_FIELDS: readonly Field[] = [...DEFAULT_FIELDS, 'link'];
/** Instructions, for all the regexes of one query together. */
const MAX_REGEX_SIZE = 1000;

function faultAt(token: Token, code: QueryFault['code'], hint?: string): QueryError {
  return new QueryError({ code, at: token.at, token: token.source, ...(hint && { hint }) });
}

/** all = any { [AND] any };  any = unit { OR unit };  unit = NOT unit | prefix unit | "(" all ")" | term */
export class Parser {
  readonly #text: string;
  readonly #tokens: Token[];
  #position = 0;
  #regexRoom = MAX_REGEX_SIZE;

  constructor(text: string) {
    this.#text = text;
    this.#tokens = tokenize(text);
  }

  parse(): Query {
    const first = this.#peek();
    if (!first) throw new QueryError({ code: 'empty', at: 0, token: '' });
    if (first.kind === 'close') throw faultAt(first, 'stray-bracket');
    const query = this.#all(first, undefined);
    const extra = this.#peek();
    if (extra) throw faultAt(extra, 'stray-bracket');
    return query;
  }

  #peek(): Token | undefined {
    return this.#tokens[this.#position];
  }

  #take(kind: Token['kind']): Token | undefined {
    return this.#peek()?.kind === kind ? this.#tokens[this.#position++] : undefined;
  }

  #sourceFrom(first: Token): string {
    const last = this.#tokens[this.#position - 1] ?? first;
    return this.#text.slice(first.at, last.at + last.source.length);
  }

  /** The token that starts the operand which `operator` needs. */
  #operandOf(operator: Token): Token {
    const next = this.#peek();
    if (!next || ['close', 'and', 'or'].includes(next.kind)) throw faultAt(operator, 'missing-term');
    return next;
  }

  #join(kind: 'all' | 'any', first: Token, operands: [Query, ...Query[]]): Query {
    return operands.length === 1 ? operands[0] : { kind, operands, source: this.#sourceFrom(first) };
  }

  #all(first: Token, field: Field | undefined): Query {
    const operands: [Query, ...Query[]] = [this.#any(first, field)];
    for (let next = this.#peek(); next && next.kind !== 'close'; next = this.#peek()) {
      operands.push(this.#any(this.#take('and') ? this.#operandOf(next) : next, field));
    }
    return this.#join('all', first, operands);
  }

  #any(first: Token, field: Field | undefined): Query {
    const operands: [Query, ...Query[]] = [this.#unit(first, field)];
    for (let or = this.#take('or'); or; or = this.#take('or')) operands.push(this.#unit(this.#operandOf(or), field));
    return this.#join('any', first, operands);
  }

  #unit(token: Token, field: Field | undefined): Query {
    this.#position++;
    const term = (finds: Finder, fields = DEFAULT_FIELDS): Query => ({
      kind: 'term',
      source: token.source,
      fields: field ? [field] : fields,
      finds,
    });
    switch (token.kind) {
      case 'word':
        return term(wordFinder(token.value), token.value.includes('://') ? ADDRESS_FIELDS : DEFAULT_FIELDS);
      case 'phrase':
        return term(phraseFinder(token.value));
      case 'regex':
        return term(this.#regex(token, token.value));
      case 'prefix':
        return { ...this.#unit(this.#operandOf(token), token.field), source: this.#sourceFrom(token) };
      case 'not':
        return this.#negation(token, field);
      case 'open':
        return this.#group(token, field);
      default:
        throw faultAt(token, 'missing-term');
    }
  }

  #negation(not: Token, field: Field | undefined): Query {
    const next = this.#operandOf(not);
    // In `Foo - Bar` the dash may be a pasted title's, and to exclude Bar would lose the very items wanted.
    if (not.source.length === 1 && next.at > not.at + 1) throw faultAt(not, 'missing-term');
    return { kind: 'not', operand: this.#unit(next, field), source: this.#sourceFrom(not) };
  }

  #group(open: Token, field: Field | undefined): Query {
    if (this.#take('close')) throw new QueryError({ code: 'empty-group', at: open.at, token: this.#sourceFrom(open) });
    const first = this.#peek();
    const query = first && this.#all(first, field);
    if (!query || !this.#take('close')) throw faultAt(open, 'unclosed-bracket');
    return query;
  }

  #regex(token: Token, pattern: string): Finder {
    const compiled = compileRegex(pattern, this.#regexRoom);
    if (compiled.kind === 'refused') throw faultAt(token, 'bad-regex', compiled.reason);
    this.#regexRoom -= compiled.size;
    return compiled.finds;
  }
}

import {
  isAlias,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  type ErrorCode,
  type Scalar,
  type YAMLMap,
} from 'yaml';
import { echo } from '../../relay/echo.js';

/** Notes a fault in the file. */
export type Report = (line: number, text: string) => void;

export interface Field {
  key: string;
  line: number;
  value: Tree;
}

/** YAML with its aliases and merges resolved. `comment` is one that has no space after its `#`, and may be meant as text. */
export type Tree = { line: number; hasAnchor?: boolean } & (
  | { kind: 'text'; text: string; comment?: string }
  | { kind: 'empty'; comment?: string }
  | { kind: 'null' }
  | { kind: 'list'; items: Tree[] }
  | { kind: 'map'; fields: Field[] }
);

const QUOTE_IT =
  'Check the indentation, and put a value in \'single quotes\' if it holds ": " or starts with one of @ { [ " ! * & % > |.';
/** The library's own words may quote the file, which may hold a secret. */
const CAUSES: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: 'YAML cannot be indented with tabs. Use spaces.',
  MULTIPLE_DOCS: 'A second YAML document starts here. Put all channels in one.',
  BAD_DQ_ESCAPE: "In double quotes a backslash starts an escape. Use 'single quotes'.",
  BAD_INDENT: 'This is not indented like the lines that it belongs with, or a bracket before it is never closed.',
  MISSING_CHAR:
    'Something is missing here or just before: a closing quote, the "-" of a list, or the ": " after a key.',
  RESOURCE_EXHAUSTION: 'This is nested too deeply.',
};

function causeOf(code: ErrorCode, line: string): string {
  if (line.startsWith('```')) return 'This line is Markdown. Remove it, and the one that closes it.';
  if (/[\u00a0\u3000\uff1a]/.test(line))
    return 'This line has a no-break space, or a full-width space or colon. Type a plain one.';
  return CAUSES[code] ?? `This is not valid YAML. ${QUOTE_IT}`;
}

/** Every value stays the text that was typed, so that `2024`, `yes` and a long id are not turned into anything else. */
export function readTree(source: string, report: Report): Tree | undefined {
  const lineCounter = new LineCounter();
  const text = source.replace(/\r\n?/g, '\n');
  const document = parseDocument(text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false, lineCounter });
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  // After the first fault in its syntax, the rest of a file cannot be told from what follows from that fault.
  const [fault] = [...document.errors, ...document.warnings].sort((a, b) => a.pos[0] - b.pos[0]);
  if (fault) {
    const line = lineAt(fault.pos[0]);
    report(line, causeOf(fault.code, text.split('\n', line).at(-1) ?? ''));
    return undefined;
  }

  const anchors = new Map<string, Tree>();

  function scalar({ value, type, range }: Scalar, line: number): Tree {
    const typed = typeof value === 'string' ? value : '';
    if (type !== 'PLAIN') return { kind: 'text', line, text: typed };
    const end = range?.[1] ?? 0;
    const comment = /^[ \t]*(#[^\s#]\S*)/.exec(text.slice(end, end + 100))?.[1];
    if (typed === '') return { kind: 'empty', line, comment };
    return typed === '~' || typed === 'null' ? { kind: 'null', line } : { kind: 'text', line, text: typed, comment };
  }

  function fieldsOf({ items }: YAMLMap): Field[] {
    const own = new Map<string, Field>();
    const merged = new Map<string, Field>();
    for (const pair of items) {
      const name = convert(pair.key, 1);
      const { line } = name;
      const field = { key: name.kind === 'text' ? name.text : '', line, value: convert(pair.value, line) };
      const first = own.get(field.key);
      if (field.key === '<<') {
        for (const one of field.value.kind === 'list' ? field.value.items : [field.value]) {
          if (one.kind !== 'map') report(line, '<< takes the alias of a set of keys, such as *defaults.');
          else for (const taken of one.fields) if (!merged.has(taken.key)) merged.set(taken.key, taken);
        }
      } else if (first) report(line, `${echo(field.key)} is given twice, first in line ${first.line}.`);
      else own.set(field.key, field);
    }
    return [...new Map([...merged, ...own]).values()];
  }

  function convert(node: unknown, near: number): Tree {
    if (!isNode(node)) return { kind: 'empty', line: near };
    const line = lineAt(node.range?.[0]);
    if (isAlias(node)) {
      const tree = anchors.get(node.source);
      if (!tree) report(line, `No anchor &${echo(node.source)} stands before this. If it is text, put it in quotes.`);
      return { ...(tree ?? { kind: 'null' }), line };
    }
    const tree: Tree = isScalar(node)
      ? scalar(node, line)
      : isSeq(node)
        ? { kind: 'list', line, items: node.items.map((item) => convert(item, line)) }
        : { kind: 'map', line, fields: fieldsOf(node) };
    if (node.anchor) anchors.set(node.anchor, tree);
    return { ...tree, hasAnchor: node.anchor !== undefined };
  }

  return convert(document.contents, 1);
}

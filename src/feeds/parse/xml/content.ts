import { decodeEntities, escapeText } from '../text.js';
import { localName, nextTag, type Tag } from './tags.js';

/** How far an element's content reaches. `unclosed` means that an element around it ended first. */
export interface Extent {
  outcome: 'closed' | 'unclosed' | 'cut-off' | 'too-deep';
  /** Where the content ends, and where reading goes on. */
  end: number;
  next: number;
  /** Whether the content has elements of its own, as opposed to text like `Vec<T>`. */
  hasMarkup: boolean;
}

/** HTML that is pasted into a feed unescaped leaves these open without nesting any deeper. */
const NEEDS_NO_END = /^(?:area|br|col|dd|dt|embed|hr|img|input|li|meta|option|p|param|source|td|th|tr|track|wbr)$/;
const STRUCTURAL = /(?:^|:)(?:item|entry|channel|rss|rdf|feed)$/;

export function findExtent(xml: string, opening: Tag, depthLeft: number): Extent {
  let unclosed: Map<string, number> | undefined;
  let depth = 0;
  let hasMarkup = false;
  for (let tag = nextTag(xml, opening.end); tag; tag = nextTag(xml, tag.end)) {
    if (tag.kind === 'empty') hasMarkup = true;
    if (tag.kind === 'comment' && outlasts(tag, opening)) tag.end = tag.start + '<!--'.length;
    if (tag.kind !== 'open' && tag.kind !== 'close') continue;
    const count = unclosed?.get(tag.name) ?? 0;
    if (tag.kind === 'close' && count === 0) {
      if (tag.name === opening.name) return { outcome: 'closed', end: tag.start, next: tag.end, hasMarkup };
      if (STRUCTURAL.test(tag.name)) return { outcome: 'unclosed', end: tag.start, next: tag.start, hasMarkup };
      continue;
    }
    const step = tag.kind === 'open' ? 1 : -1;
    (unclosed ??= new Map()).set(tag.name, count + step);
    hasMarkup ||= tag.kind === 'close';
    if (!NEEDS_NO_END.test(tag.name)) depth += step;
    if (depth > depthLeft) return { outcome: 'too-deep', end: tag.start, next: tag.start, hasMarkup };
  }
  return { outcome: 'cut-off', end: xml.length, next: xml.length, hasMarkup };
}

/** Whether a comment runs past the end of its field and over other tags. Its `<!--` is then only text. */
function outlasts(comment: Tag, field: Tag): boolean {
  const inside = comment.inside.toLowerCase();
  const fieldEnd = inside.indexOf(`</${field.name}>`);
  return fieldEnd >= 0 && inside.includes('<', fieldEnd + 1);
}

/** Content as one string, with its tags. In XHTML an escaped `<` is text; elsewhere it is HTML that was escaped. */
export function readContent(source: string, isXhtml: boolean): string {
  const text = (start: number, end?: number): string =>
    isXhtml ? source.slice(start, end) : decodeEntities(source.slice(start, end));
  let content = '';
  let position = 0;
  for (let tag = nextTag(source, 0); tag; tag = nextTag(source, position)) {
    content += text(position, tag.start);
    if (tag.kind === 'cdata') content += isXhtml ? escapeText(tag.inside) : tag.inside;
    else if (tag.kind !== 'comment') content += isXhtml ? withoutPrefix(tag) : source.slice(tag.start, tag.end);
    position = tag.end;
  }
  return content + text(position);
}

function withoutPrefix({ kind, name, inside }: Tag): string {
  return `<${kind === 'close' ? '/' : ''}${localName(name)}${inside}${kind === 'empty' ? '/' : ''}>`;
}

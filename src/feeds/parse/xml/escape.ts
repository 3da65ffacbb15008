import { decodeEntities, escapeText } from '../text.js';
import { localName, nextTag, type Tag } from './tags.js';

const SOUND_ATTRIBUTES = /^(?:\s+[a-z][\w:.-]*="[^"&<]*"){0,64}\s*$/i;
const ATTRIBUTE = /([^\s="']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?/g;

/** A tag's attributes, with the quotes and escapes that XML asks for. */
export function quoteAttributes(written: string): string {
  if (written === '' || SOUND_ATTRIBUTES.test(written)) return written;
  let quoted = '';
  for (const [, name = '', double, single, bare] of written.matchAll(ATTRIBUTE)) {
    const value = escapeText(decodeEntities(double ?? single ?? bare ?? '')).replaceAll('"', '&quot;');
    if (/^[a-z][\w:.-]*$/i.test(name)) quoted += ` ${name}="${value}"`;
  }
  return quoted;
}

/**
 * A field's content as XML text, whatever tags, HTML entities and bare `&` or `<` it has.
 * In XHTML an escaped `<` is text; elsewhere it is HTML that was escaped.
 */
export function escapeContent(source: string, isXhtml: boolean): string {
  if (!/[<&]/.test(source)) return source;
  const whole = source.trim();
  if (hasNestedCdata(whole)) return asCdata(whole.slice('<![CDATA['.length, -']]>'.length));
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
  return asCdata(content + text(position));
}

function asCdata(text: string): string {
  return `<![CDATA[${text.replaceAll(']]>', ']]]]><![CDATA[>')}]]>`;
}

/** Whether a section holds another, as a pasted script does. The inner one's end then seems to be the outer one's. */
function hasNestedCdata(source: string): boolean {
  if (!source.startsWith('<![CDATA[') || !source.endsWith(']]>')) return false;
  const inner = source.indexOf('<![CDATA[', 1);
  return (
    inner > 0 &&
    inner < source.indexOf(']]>') &&
    source.split(']]>').length >= source.split('<![CDATA[').length &&
    !source.includes(']]><![CDATA[')
  );
}

function withoutPrefix({ kind, name, inside }: Tag): string {
  return `<${kind === 'close' ? '/' : ''}${localName(name)}${inside}${kind === 'empty' ? '/' : ''}>`;
}

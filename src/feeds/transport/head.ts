const FIELD_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
// eslint-disable-next-line no-control-regex -- These are the bytes that Node refuses in a header.
const CONTROL_BYTES = /[\0-\x08\x0a-\x1f\x7f]/g;
const WELL_FORMED = /^[ -~\t\x80-\xff]*\r\n(?:[\w!#$%&'*+.^`|~-]+:[ -~\t\x80-\xff]*\r\n)*\r\n$/;
const LENGTH_FIELD = /^(?:content-length|transfer-encoding):(?:.*,)?/gim;

type Field = [name: string, value: string];

function isWellFormed(head: string): boolean {
  const [length = '', ...more] = head.match(LENGTH_FIELD) ?? [];
  return WELL_FORMED.test(head) && more.length === 0 && !length.endsWith(',');
}

/** RFC 9112 §6.3: Transfer-Encoding comes first, and a repeated length counts once. Two lengths remain an error. */
function lengthFields(fields: Field[]): Field[] {
  if (fields.some(([name]) => name === 'transfer-encoding')) return [];
  const lengths = fields.flatMap(([name, value]) => (name === 'content-length' ? value.split(',') : []));
  return [...new Set(lengths.map((length) => length.trim()))].map((length) => ['content-length', length]);
}

/**
 * A response's status line and headers in the form that Node's strict parser takes, read as browsers read them: a bare
 * LF ends a line, a folded line continues the last, control bytes are spaces, and a line that is no header is skipped.
 * Where a sloppy response ends is less certain, so its connection is never used again.
 */
export function mendHead(head: string): string {
  if (isWellFormed(head)) return head;
  const [status = '', ...lines] = head
    .replace(/\r?\n[ \t]/g, ' ')
    .split(/\r?\n/)
    .map((line) => line.replace(CONTROL_BYTES, ' '));
  const fields = lines.flatMap((line): Field[] => {
    const colon = line.indexOf(':');
    const name = line.slice(0, colon).trim().toLowerCase();
    return colon > 0 && FIELD_NAME.test(name) ? [[name, line.slice(colon + 1)]] : [];
  });
  const kept = fields.filter(([name]) => !['content-length', 'connection', 'proxy-connection'].includes(name));
  const mended = [...kept, ...lengthFields(fields), ['connection', 'close']];
  return [status, ...mended.map((field) => field.join(':')), '', ''].join('\r\n');
}

import { unescape } from 'node:querystring';
import { comparable } from '../query/comparable.js';
import type { Enclosure } from '../sources/feed.js';
import { withCutSecretsMasked } from './cut-secrets.js';
import { isTelling, maskOf } from './source-secrets.js';

const ADDRESS = /^https?:\/\/\S+$/i;
/** The fields that are shown as words, even if they read as an address. */
const WORDS = new Set(['text', 'title']);

/** The names of an item's fields are in lower case, and its kept text is in comparable form. */
function formsOf(secrets: string[]): string[] {
  const forms = (one: string): string[] => [one, unescape(one), encodeURIComponent(one)];
  return [
    ...new Set(
      secrets
        .filter(isTelling)
        .flatMap(forms)
        .flatMap((form) => [form, comparable(form)]),
    ),
  ];
}

function masked(text: string, forms: string[]): string {
  const whole = forms.reduce((rest, form) => rest.replaceAll(form, () => maskOf(form)), text);
  return withCutSecretsMasked(whole, forms);
}

function holdsAny(text: string, forms: string[]): boolean {
  return [text, unescape(text)].some(
    (one) => forms.some((form) => one.includes(form)) || withCutSecretsMasked(one, forms) !== one,
  );
}

/** An address still opens without a parameter, if only at a sign-in page. With a part of its path gone, it would not. */
function safeAddress(address: string, forms: string[]): string | undefined {
  if (!holdsAny(address, forms)) return address;
  const url = URL.parse(address);
  if (!url) return undefined;
  url.username = url.password = '';
  url.search = url.search
    .slice(1)
    .split('&')
    .filter((parameter) => !holdsAny(parameter, forms))
    .join('&');
  if (holdsAny(url.hash, forms)) url.hash = '';
  return holdsAny(url.pathname + url.search, forms) ? undefined : url.href;
}

/**
 * The one filter between a private source and a message. In any value that JSON can hold, an address loses the source's
 * secrets or is left out, and a text has them masked.
 */
export function withoutSecrets<Value extends object>(value: Value, secrets: string[]): Value {
  if (secrets.length === 0) return value;
  const forms = formsOf(secrets);
  return JSON.parse(JSON.stringify(value), (key, part: unknown) => {
    if (Array.isArray(part)) return (part as unknown[]).filter((member) => member !== undefined);
    if (key === 'enclosure') return (part as Partial<Enclosure>).url === undefined ? undefined : part;
    if (typeof part !== 'string') return part;
    if (ADDRESS.test(part) && !WORDS.has(key)) return safeAddress(part, forms);
    return masked(part, forms);
  }) as Value;
}

/** For a value whose addresses are read and not opened, such as a log entry: it has the secrets masked in all its texts. */
export function withSecretsMasked<Value extends object>(value: Value, secrets: string[]): Value {
  const forms = formsOf(secrets);
  return JSON.parse(JSON.stringify(value), (_key, part: unknown) =>
    typeof part === 'string' ? masked(part, forms) : part,
  ) as Value;
}

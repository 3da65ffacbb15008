import type { Attributes } from './tokens.js';
import { webUrl } from './url.js';

const MIN_PICTURE_PIXELS = 50;
const EMOJI = /emoji|emoticon|smiley|smilies/i;
/** Counters, share buttons and portraits that feeds carry without a telling size. */
const NOT_A_PICTURE = new RegExp(
  [
    'feedburner\\.com/~|feedproxy\\.google\\.com/~|feedsportal\\.com|feedblitz\\.com/~|doubleclick\\.net',
    '//(?:pixel|stats|analytics|counter)\\.|vgwort\\.de|medium\\.com/_/stat|googleusercontent\\.com/tracker',
    'gravatar\\.com/avatar|//avatars\\d*\\.|img\\.shields\\.io|/(?:1x1|pixel|spacer|blank|beacon|tracking-?pixel)\\.\\w+(?:$|\\?)',
    '\\.svg(?:$|\\?)',
  ].join('|'),
  'i',
);

export function isEmoji(attributes: Attributes): boolean {
  const source = attributes.get('src') ?? '';
  return EMOJI.test(attributes.get('class') ?? '') || /\/(?:emojis?|emoticons|smilies|twemoji)\//i.test(source);
}

/** The address of an `img`, if it is a picture that is worth showing. */
export function pictureUrl(attributes: Attributes, base: string | undefined): string | undefined {
  const style = attributes.get('style') ?? '';
  if (/display: ?none/.test(style)) return undefined;
  const styledSize = /(?:^|[;\s])(?:width|height): ?(\d+)px/.exec(style)?.[1];
  // Where pictures load lazily, `src` is a placeholder.
  const url = webUrl(attributes.get('data-src'), base) ?? webUrl(attributes.get('src'), base);
  return url && isWorthShowing(url, [attributes.get('width'), attributes.get('height'), styledSize]) ? url : undefined;
}

/** `sizes` are the widths and heights that the publisher states. */
export function isWorthShowing(url: string, sizes: (string | undefined)[]): boolean {
  const isTiny = sizes.some((size) => size && !size.endsWith('%') && parseInt(size) < MIN_PICTURE_PIXELS);
  return !isTiny && !NOT_A_PICTURE.test(url);
}

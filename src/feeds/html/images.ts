import type { Attributes } from './tokens.js';
import { webUrl } from './url.js';

const MIN_PICTURE_PIXELS = 50;
const MAX_WIDTH = 2048;
const MAX_SRCSET_LENGTH = 8000;
const SRCSETS = ['data-srcset', 'data-lazy-srcset', 'srcset'];
const SOURCES = ['data-src', 'data-lazy-src', 'data-original', 'data-lazy', 'src'];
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

/** An `img` that is large enough to show. */
export interface HtmlPicture {
  url: string;
  width?: number;
  title?: string;
  alt?: string;
  className?: string;
  /** Where a click on it leads. */
  link?: string;
}

/** The widest candidate that is not wastefully so. Addresses may hold commas. */
function bestOf(srcset = ''): { url: string; width?: number } | undefined {
  const candidates = [...srcset.slice(0, MAX_SRCSET_LENGTH).matchAll(/([^\s,]\S*)(?:(?<!,)\s+([\d.]+)([wx]))?/g)]
    .map(([, url = '', size = '1', unit]) => ({ url: url.replace(/,$/, ''), size: Number(size), unit }))
    .filter(({ url }) => !url.startsWith('data:'))
    .sort((one, other) => one.size - other.size);
  const best = candidates.findLast(({ size, unit }) => size <= (unit === 'w' ? MAX_WIDTH : 2)) ?? candidates[0];
  return best && { url: best.url, width: best.unit === 'w' ? best.size : undefined };
}

/** Reads an `img`, if it is a picture that is worth showing. `offered` is the `srcset` of a `source` before it. */
export function readPicture(attributes: Attributes, base?: string, offered?: string): HtmlPicture | undefined {
  const [style = '', width, height] = ['style', 'width', 'height'].map((name) => attributes.get(name));
  if (/display: ?none/.test(style)) return undefined;
  const sizes = [width, height, /(?:^|[;\s])(?:width|height): ?(\d+)px/.exec(style)?.[1]];
  // Where pictures load lazily, `src` is a placeholder.
  const sources = [
    ...SRCSETS.map((name) => bestOf(attributes.get(name))),
    ...SOURCES.map((name) => ({ url: attributes.get(name), width: undefined })),
    bestOf(offered),
  ];
  for (const source of sources) {
    const url = webUrl(source?.url, base);
    if (!url || !isWorthShowing(url, sizes)) continue;
    const [title, alt, className] = ['title', 'alt', 'class'].map((name) => attributes.get(name));
    return { url, width: source?.width ?? (Number(width) || undefined), title, alt, className };
  }
  return undefined;
}

/** `sizes` are the widths and heights that the publisher states. */
export function isWorthShowing(url: string, sizes: (string | undefined)[]): boolean {
  const isTiny = sizes.some((size) => size && !size.endsWith('%') && parseInt(size) < MIN_PICTURE_PIXELS);
  return !isTiny && !NOT_A_PICTURE.test(url);
}

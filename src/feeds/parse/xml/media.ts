import type { Enclosure } from '../../../core/feed.js';
import { isWorthShowing } from '../../html/images.js';
import { present } from '../result.js';
import { wholeNumber } from '../text.js';
import { address, attribute, children, firstAddress, related, type Element } from './element.js';
import type { FieldName } from './names.js';

/** Most items have none of these, and are then spared the search. */
const SOURCES: FieldName[] = [
  ...(['rss.enclosure', 'atom.link', 'enc.enclosure', 'rss.image', 'itunes.image'] as const),
  ...(['media.group', 'media.content', 'media.thumbnail'] as const),
];
const IMAGE_PATH = /\.(?:jpe?g|png|gif|webp|avif)(?:$|[?#])/i;

/** The elements that may hold an item's Media RSS details: the item, its groups, and their `media:content`. */
export function mediaHolders(item: Element): Element[] {
  const groups = [item, ...children(item, 'media.group')];
  return groups.concat(groups.flatMap((group) => children(group, 'media.content')));
}

export function readMedia(item: Element, base: string | undefined): { enclosure?: Enclosure; image?: string } {
  if (!SOURCES.some((name) => children(item, name).length > 0)) return {};
  const holders = mediaHolders(item);
  const contents = holders.flatMap((holder) => children(holder, 'media.content'));
  const enclosures = children(item, 'rss.enclosure').concat(
    related(item, 'enclosure'),
    children(item, 'enc.enclosure'),
  );
  const thumbnails = holders.flatMap((holder) => children(holder, 'media.thumbnail'));
  const isImage = (element: Element): boolean =>
    kindOf(element)?.startsWith('image') ?? IMAGE_PATH.test(address(element, base) ?? '');
  const isPlayable = (element: Element): boolean => /^(?:audio|video)/.test(kindOf(element) ?? '');
  return {
    enclosure: firstEnclosure(enclosures.concat(contents.filter(isPlayable)), base),
    image:
      widest(contents.filter(isImage), base) ??
      widest(thumbnails, base) ??
      widest(enclosures.filter(isImage), base) ??
      firstAddress(item, ['itunes.image'], base) ??
      imageAddress(children(item, 'rss.image')[0], base),
  };
}

export function imageAddress(image: Element | undefined, base: string | undefined): string | undefined {
  return firstAddress(image, ['rss.url'], base) ?? address(image, base);
}

function kindOf(element: Element): string | undefined {
  return (attribute(element, 'medium') ?? attribute(element, 'type'))?.toLowerCase();
}

function widest(pictures: Element[], base: string | undefined): string | undefined {
  const width = (picture: Element): number => wholeNumber(attribute(picture, 'width')) ?? 0;
  return pictures
    .toSorted((one, other) => width(other) - width(one))
    .map((picture) => ({ url: address(picture, base), sizes: [attribute(picture, 'width')] }))
    .find(({ url, sizes }) => url && isWorthShowing(url, sizes))?.url;
}

function firstEnclosure(elements: Element[], base: string | undefined): Enclosure | undefined {
  for (const element of elements) {
    const url = address(element, base);
    const length = wholeNumber(attribute(element, 'length') ?? attribute(element, 'filesize'));
    if (url) return present({ url, type: attribute(element, 'type'), length });
  }
  return undefined;
}

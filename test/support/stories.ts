import type { RssItem } from './site.js';

export const story = (name: string | number, more: RssItem = {}): RssItem => ({
  guid: `urn:${name}`,
  title: `Story ${name}`,
  link: `https://example.org/${name}`,
  description: `All about ${name}.`,
  ...more,
});

/** Stories `from` to `to`, newest first. */
export const stories = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, index) => story(to - index));

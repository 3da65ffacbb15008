import type { Block } from '../../core/message.js';
import { blocksText, cutBlocks } from '../../core/text.js';
import { HtmlReader } from './reader.js';
import { walkHtml } from './tokens.js';

/** The whole text of `html`, with a line break between blocks. */
export function htmlToText(html: string): string {
  const reader = new HtmlReader(html);
  walkHtml(html, reader);
  return blocksText(reader.finish());
}

/** The first `maxLength` characters of `html` with their formatting, and its first real picture. */
export function readHtml(
  html: string,
  baseUrl: string | undefined,
  maxLength: number,
): { blocks: Block[]; image?: string } {
  const reader = new HtmlReader(html, { baseUrl, maxLength });
  walkHtml(html, reader);
  const blocks = cutBlocks(reader.finish(), maxLength);
  return reader.image === undefined ? { blocks } : { blocks, image: reader.image };
}

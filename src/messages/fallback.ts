import type { Message } from '../core/message.js';
import { blocksText } from '../core/text.js';

const WITHOUT_IMAGES = 1;
export const LAST_FALLBACK = 2;

/** The message after `fallbackLevel` steps: first without its images, then as nothing but its title and link. */
export function withFallback(message: Message, fallbackLevel: number): Message {
  const { content, summary, url } = message;
  if (fallbackLevel >= LAST_FALLBACK && content.kind !== 'plain') {
    const text = content.kind === 'prose' && url === undefined ? blocksText(content.blocks) : summary;
    return { ...message, content: { kind: 'plain', lines: [{ text, url }], preview: false } };
  }
  if (fallbackLevel === WITHOUT_IMAGES && content.kind === 'card') {
    return { ...message, content: { ...content, image: undefined, feed: { ...content.feed, icon: undefined } } };
  }
  return message;
}

/** The next step for a message that was refused as it is. Undefined when nothing plainer is left. */
export function nextFallbackLevel({ content }: Message, fallbackLevel: number): number | undefined {
  if (content.kind === 'plain' || fallbackLevel >= LAST_FALLBACK) return undefined;
  return content.kind === 'card' && (content.image ?? content.feed.icon) ? WITHOUT_IMAGES : LAST_FALLBACK;
}

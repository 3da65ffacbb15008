import type { Message } from '../../src/core/message.js';
import { blocksText } from '../../src/core/text.js';

const WITHOUT_IMAGES = 1;
export const PLAINEST = 2;

/** The message after `plainness` steps: first without its images, then as nothing but its title and link. */
export function plainer(message: Message, plainness: number): Message {
  const { content, summary, url } = message;
  if (plainness >= PLAINEST && content.kind !== 'plain') {
    const text = content.kind === 'prose' && url === undefined ? blocksText(content.blocks) : summary;
    return { ...message, content: { kind: 'plain', lines: [{ text, url }], preview: false } };
  }
  if (plainness === WITHOUT_IMAGES && content.kind === 'card') {
    return { ...message, content: { ...content, image: undefined, feed: { ...content.feed, icon: undefined } } };
  }
  return message;
}

/** The next step for a message that was refused as it is. Undefined when nothing plainer is left. */
export function nextPlainness({ content }: Message, plainness: number): number | undefined {
  if (content.kind === 'plain' || plainness >= PLAINEST) return undefined;
  return content.kind === 'card' && (content.image ?? content.feed.icon) ? WITHOUT_IMAGES : PLAINEST;
}

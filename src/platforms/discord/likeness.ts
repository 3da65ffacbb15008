import { EmbedType, type APIEmbed } from 'discord-api-types/v10';
import type { Body } from './render.js';

/** The fields of a message in the history that the bot reads. */
export interface Stored {
  id: string;
  timestamp?: string;
  author?: { id: string; bot?: boolean };
  webhook_id?: string;
  content?: string;
  embeds?: APIEmbed[];
}

const LEADING_MENTIONS = /^(?:\s*(?:<@[!&]?\d+>|@everyone|@here))+/;

/** What is left of a text however Discord trims and normalises it. */
export function essence(text = ''): string {
  return text.normalize('NFKC').replace(/[\s\p{Default_Ignorable_Code_Point}/]/gu, '');
}

function signature(content: string, embeds: APIEmbed[]): string {
  const fields = embeds.flatMap(({ title, url, description }) => [title, url?.toLowerCase(), description]);
  return [content.replace(LEADING_MENTIONS, ''), ...fields].map(essence).join('\n');
}

/** Whether `stored` shows what `sent` said. The previews that Discord adds to a message are no part of that. */
export function shows(stored: Stored, sent: Body): boolean {
  const isOwn = ({ type = EmbedType.Rich }: APIEmbed): boolean => sent.embeds.length > 0 && type === EmbedType.Rich;
  return signature(stored.content ?? '', stored.embeds?.filter(isOwn) ?? []) === signature(sent.content, sent.embeds);
}

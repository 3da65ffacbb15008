import type { PostedMessage } from '../core/chat/chat-history.js';
import { paragraph, type Message } from '../core/chat/message.js';
import type { Story } from '../core/delivery/story.js';
import { END_MARK, OPEN_MARK, PLANNED_MARK, STATE_MARK } from './incident.js';
import { isPost, postedItems, postedLines, type FeedNames, type PostedItem, type PostedLine } from './posted-items.js';
import { contains } from './posted-words.js';

const STATE_IN_LIST = new RegExp(` · (?:${OPEN_MARK.source})(?: · .*)?$`, 'u');
const NO_ITEM: Message = { content: { kind: 'prose', blocks: [] }, summary: '' };

/** A post or a line that shows an incident as open, and all that can be read from it. */
export interface PostedIncident {
  place: PostedItem;
  story: Story & { title: string };
  isPlanned: boolean;
  /** What stands beside its state, such as its impact. */
  details: string[];
}

function inList(place: PostedItem): PostedIncident[] {
  const { text = '', link } = place.line ?? {};
  const state = STATE_IN_LIST.exec(text);
  if (!state) return [];
  const story = { title: text.slice(0, state.index), link, body: [], categories: [] };
  return [{ place, story, isPlanned: PLANNED_MARK.test(state[0]), details: [] }];
}

/** The title follows the state. The feed's name stands before the title, in its line, or after the text. */
function inPost(posted: PostedMessage, state: PostedLine, feedName: string): PostedIncident[] {
  const isByline = ({ text }: PostedLine): boolean => `${text} · `.startsWith(`${feedName} · `);
  const lines = postedLines(posted).filter(({ index, text }) => index > state.index && text !== '');
  const [heading, ...below] = lines.slice(lines.findIndex((line) => !isByline(line)));
  if (!heading || !(lines.some(isByline) || heading.text.endsWith(` · ${feedName}`))) return [];
  const end = below.findIndex(isByline);
  const body = below.slice(0, end < 0 ? undefined : end).map(({ text }) => paragraph(text));
  const title = heading.text.replace(` · ${feedName}`, '');
  const story = { title, link: heading.link, body, categories: [], published: posted.datedAt };
  const details = state.text.split(' · ').slice(1);
  return [{ place: { posted, feedName }, story, isPlanned: PLANNED_MARK.test(state.text), details }];
}

function incidentsIn(posted: PostedMessage, names: FeedNames): PostedIncident[] {
  const [state, ...others] = postedLines(posted).filter(({ text, link }) => !link && STATE_MARK.test(text));
  if (state) {
    // A caption or a text may open with such a sign too, and then nothing tells which is the state.
    const isOpen = others.length === 0 && state.text.search(OPEN_MARK) === 0;
    return isOpen ? names.own.flatMap((name) => inPost(posted, state, name)) : [];
  }
  const places = postedItems(posted, NO_ITEM, names);
  return places.filter(({ feedName = '' }) => names.own.includes(feedName)).flatMap(inList);
}

/** The incidents of one feed that a channel's history shows as open, and of whose end no reply tells. */
export function openIncidentsIn(messages: PostedMessage[], names: FeedNames): PostedIncident[] {
  const ends = messages.filter((posted) => !isPost(posted) && posted.text.search(END_MARK) === 0);
  const isEnded = ({ place: { posted, line }, story }: PostedIncident): boolean =>
    ends.some(({ replyTo, text }) => replyTo === posted.messageId && (!line || contains(text, story.title)));
  return messages
    .filter((posted) => isPost(posted) && OPEN_MARK.test(posted.text))
    .flatMap((posted) => incidentsIn(posted, names))
    .filter((incident) => !isEnded(incident));
}

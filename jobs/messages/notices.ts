import { paragraph, type Message, type Span } from '../../src/core/message.js';
import type { ChannelSettings, Followed, Story } from '../../src/core/model.js';
import { cut, oneLine, spansText } from '../../src/core/text.js';
import { catalogue } from '../../src/locales/index.js';
import { addressOf, feedName, headline } from './item.js';

const MAX_SUMMARY_LENGTH = 150;

function notice(spans: Span[]): Message {
  const summary = cut(oneLine(spansText(spans)), MAX_SUMMARY_LENGTH);
  return { content: { kind: 'prose', blocks: [paragraph(spans)] }, summary };
}

export function feedNotice(
  kind: 'failing' | 'recovered' | 'gone',
  followed: Followed,
  { language }: ChannelSettings,
): Message {
  const words = catalogue(language);
  const { subscription, feed } = followed;
  const name = feedName(followed);
  const problem = feed.state.failure?.problem;
  const spans = !problem
    ? words.notice.recovered(name)
    : kind === 'gone'
      ? words.notice.gone(name, subscription.id)
      : words.notice.failing(name, words.problem(problem));
  return { ...notice(spans), tags: subscription.options.tags };
}

/** Quotes nothing from the feed, since anything in the item may be what the platform refused. */
export function setAsideNotice(subscriptionId: number, { language }: ChannelSettings): Message {
  return notice(catalogue(language).notice.setAside(subscriptionId));
}

export function urgentNotice(story: Story, { language }: ChannelSettings): Message {
  const label = { text: `🔔 ${catalogue(language).post.urgent}: `, bold: true };
  return notice([label, { text: headline(story), url: addressOf(story) }]);
}

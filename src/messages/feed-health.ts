import type { Message, Span } from '../core/message.js';
import type { ChannelSettings, Followed } from '../core/model.js';
import type { Feed } from '../core/source.js';
import { formatTime } from '../locales/format.js';
import { catalogue } from '../locales/index.js';
import { feedName } from './item.js';
import { notice } from './notices.js';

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

/** What `/feeds status` says of a feed's polls, a line each. */
export function checkLines(feed: Feed, settings: ChannelSettings, now: number): Span[][] {
  const { checks, problem } = catalogue(settings.language);
  const { failure } = feed.state;
  const time = (at: number): string => formatTime(at, settings);
  const lines = [checks.lastCheck(time(failure?.lastAt ?? feed.readAt))];
  if (feed.nextPollAt !== null) lines.push(checks.nextCheck(time(Math.max(feed.nextPollAt, now))));
  if (failure) lines.push(checks.lastError(problem(failure.problem)), checks.lastSuccess(time(feed.readAt)));
  return lines;
}

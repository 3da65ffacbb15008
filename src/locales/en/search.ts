import { say } from '../say.js';
import { count } from './phrases.js';

export const search = {
  search: {
    found: {
      here: (query: string) => say`Matches for [[${query}]] in this channel, newest first:`,
      all: (query: string) => say`Matches for [[${query}]] in the channels that you can see, newest first:`,
    },
    none: {
      here: (query: string) => say`Nothing in this channel matches [[${query}]].`,
      all: (query: string) => say`Nothing in the channels that you can see matches [[${query}]].`,
    },
    reach: (period: string, time: string) =>
      say`I searched the titles and text of the last ${period}, back to ${time}. A search reaches back 30 days at most.`,
    post: 'Go to post',
    grouped: 'grouped',
    notKept: (names: string) =>
      say`I can't search by [[${names}]], which is not kept. A search has words, [[title:]], [[text:]], [[author:]], [[category:]], [[link:]] and [[is:]].`,
    asWords: (names: string) =>
      say`⚠️ Fields such as [[${names}]] are not kept for a search, so I looked for what you typed as plain words.`,
    cutShort: say`⚠️ This took too long, so I stopped, and matches may be missing. Try a simpler query or a shorter [[since]].`,
    stopping: say`⚠️ I am shutting down, so matches may be missing. Ask again when I am back.`,
    unsure: say`⚠️ I couldn't check all that you can see just now, so matches may be missing. Try again in a minute.`,
    noHistory: say`You may not read this channel's history, so I can't search it for you.`,
    help: say`[[/news search openssl -rc since=7d all]] searches a week of every channel that you can see. A search reads titles, text and links, up to 30 days back. It also takes [[author:]] and [[category:]], but no other fields.`,
  },
  stats: {
    heading: (feeds: number, period: string) => say`**${count(feeds, 'feed')}** in the last ${period}:`,
    tally: (items: number, posted: number, filtered: number, grouped: number) =>
      `${count(items, 'item')}, ${posted} posted, ${filtered} filtered out, ${grouped} grouped`,
    other: (items: number) => `, ${items} waiting, skipped or failed`,
    lastItem: (age: string) => `last item ${age} ago`,
    noItems: 'no item yet',
    loud: 'Noisy, with many posts:',
    wasted: 'Noisy, and nearly all filtered out or grouped:',
    quiet: 'Quiet, with no item in this time:',
    more: (feeds: number) => `and ${feeds} more`,
  },
  paging: {
    page: (page: number) => say`Page ${page}.`,
    more: (option: string) => say`Add [[${option}]] for the next.`,
    expired: say`I no longer remember what you asked for. Type the command again.`,
  },
};

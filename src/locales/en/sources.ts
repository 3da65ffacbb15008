import { say } from '../say.js';

export const sources = {
  firstRead: (time: string) =>
    say`The site limits how often I may ask, so I first read this feed at ${time}. What it lists by then is not posted.`,
  backfilled: (count: number) => say`${count === 1 ? 'One item follows' : `Its newest ${count} items follow`}.`,
  badBackfill: (typed: string, most: number) => say`[[backfill]] takes a number from 1 to ${most}, not [[${typed}]].`,
  noBackfill: () => say`There is no item to backfill with.`,
  backfillIgnored: () =>
    say`[[backfill]] works only on a feed that is new to this channel and can be read now. [[/feeds test]] posts the newest item.`,
  refreshed: (feed: string, added: number, updated: number) =>
    say`Checked **${feed}**. New items: ${added}. Changed items: ${updated}.`,
  nothingNew: (feed: string, listed: number) => say`Checked **${feed}**: nothing new among its items (${listed}).`,
  revived: () => say`It was gone, and is checked regularly again.`,
  refreshFailed: (feed: string, reason: string) => say`I couldn't read **${feed}**. ${reason}`,
  backingOff: (feed: string, host: string, time: string) =>
    say`${host} has asked for fewer requests, so I can't check **${feed}** before ${time}.`,
};

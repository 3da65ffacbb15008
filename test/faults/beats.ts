import { rss, type RssItem, type Site } from '../support/site.js';
import { StatusPage, type Style } from '../support/status-page.js';
import type { Dice } from './dice.js';

export const URGENT_WORD = 'exploited';
const STEPS = ['Investigating', 'Identified', 'Monitoring', 'Resolved'];
/** Past the eighth link, a story's items are replies. */
const MAX_ITEMS_OF_STORY = 11;
const FEED_LENGTH = 200;

export interface Story {
  /** Words that every title of it has, and no other. */
  words: string;
  links: string[];
  isUrgent: boolean;
}

export interface Outage {
  title: string;
  updates: string[];
  /** Its page dates its updates, and so tells each by itself. */
  isDated: boolean;
  hasEnded: boolean;
}

/** Feeds that all report the same vulnerabilities and headlines. */
export class Wires {
  readonly stories: Story[] = [];
  readonly urls: string[];
  private readonly feeds: RssItem[][];

  constructor(
    site: Site,
    private readonly chance: Dice,
  ) {
    const names = ['Ash', 'Birch', 'Cedar'];
    this.feeds = names.map(() => []);
    this.urls = names.map((name) => site.url(`/${name}`));
    for (const [index, title] of names.entries())
      site.serve(`/${title}`, (_request, response) =>
        response.end(rss(this.feeds[index]!.slice(0, FEED_LENGTH), { title })),
      );
  }

  private begin() {
    const number = 1000 + this.stories.length;
    const words = number % 2 ? `CVE-2030-${number}` : `Storm closes harbour ${number} for the weekend`;
    this.stories.push({ words, links: [], isUrgent: false });
    return this.stories.at(-1)!;
  }

  /** Any feed reports one of the two latest stories, or a new one. */
  report() {
    const { chance } = this;
    const open = this.stories.slice(-2).filter(({ links }) => links.length < MAX_ITEMS_OF_STORY);
    const story = open.length > 0 && chance.next() < 0.85 ? chance.pick(open) : this.begin();
    const link = `https://wire.example.org/${this.stories.indexOf(story)}/${story.links.length}`;
    const isUrgent = chance.next() < 0.1;
    const description = `Report ${story.links.length} on ${story.words}${isUrgent ? `, which is ${URGENT_WORD}` : ''}.`;
    story.links.push(link);
    story.isUrgent ||= isUrgent;
    chance.pick(this.feeds).unshift({ guid: link, link, title: story.words, description, date: Date.now() });
  }
}

/** A status page that has one incident after another. */
export class StatusDesk {
  readonly outages: Outage[] = [];
  readonly url: string;
  private readonly page: StatusPage;
  private saidAt = 0;

  constructor(
    site: Site,
    style: Style,
    private readonly index: number,
  ) {
    this.page = new StatusPage(style, Date.now());
    this.url = site.url(`/status/${index}`);
    site.serve(`/status/${index}`, (_request, response) => response.end(this.page.document()));
  }

  get open() {
    return this.outages.find(({ hasEnded }) => !hasEnded);
  }

  /** Takes the next step, at most once in a second. A page that drops an incident does so only if that `mayLeave`. */
  advance(mayLeave: (outage: Outage) => boolean) {
    if (Date.now() - this.saidAt < 1000) return;
    const isDated = this.page.style !== 'drops the item';
    const title = `Outage ${this.index}-${this.outages.length} of ours`;
    if (!this.open) this.outages.push({ title, updates: [], isDated, hasEnded: false });
    const outage = this.open!;
    const label = STEPS[outage.updates.length]!;
    if (label === 'Resolved' && !isDated && !mayLeave(outage)) return;
    outage.updates.push(`Step ${this.index}-${this.outages.length - 1}-${outage.updates.length} is taken.`);
    outage.hasEnded = label === 'Resolved';
    this.page.say(outage.title, label, outage.updates.at(-1)!, (this.saidAt = Date.now()));
  }
}

// The two clients that Feedhorn is compared with, each in a fresh process. Their start-up is not counted.
import { Agent, get } from 'node:http';
import RssParser from 'rss-parser';
import { editionOf, etagOf, feedUrl } from './feeds.js';

const BASELINE_AT_ONCE = 64;
const CONNECTIONS_PER_HOST = 2;

export interface Errand {
  client: 'bare' | 'baseline';
  ports: number[];
  feeds: number;
  round: number;
}

async function inLanes(lanes: number, feeds: number[], read: (feed: number) => Promise<unknown>): Promise<void> {
  const remaining = feeds.values();
  const lane = async () => {
    for (const feed of remaining) await read(feed);
  };
  await Promise.all(Array.from({ length: lanes }, lane));
}

function bare({ ports, round }: Errand, feeds: number[]): () => Promise<unknown> {
  const agent = new Agent({ keepAlive: true, maxSockets: CONNECTIONS_PER_HOST });
  const read = (feed: number) =>
    new Promise((resolve, reject) => {
      const headers = { 'if-none-match': etagOf(feed, editionOf(feed, round - 1)) };
      get(feedUrl(ports, feed), { agent, headers }, (reply) => reply.resume().on('end', resolve)).on('error', reject);
    });
  const lines = ports.map((_, host) => feeds.filter((feed) => feed % ports.length === host));
  return () => Promise.all(lines.map((line) => inLanes(CONNECTIONS_PER_HOST, line, read)));
}

function baseline({ ports }: Errand, feeds: number[]): () => Promise<unknown> {
  const parser = new RssParser();
  const guids = new Map<number, Set<unknown>>();
  return () =>
    inLanes(BASELINE_AT_ONCE, feeds, async (feed) => {
      const { items } = await parser.parseURL(feedUrl(ports, feed));
      guids.set(feed, new Set(items.map(({ guid }) => guid)));
    });
}

const errand: Errand = JSON.parse(process.argv[2]!);
const feeds = Array.from({ length: errand.feeds }, (_, feed) => feed);
const run = { bare, baseline }[errand.client](errand, feeds);
const startedAt = performance.now();
await run();
process.stdout.write(String(performance.now() - startedAt), () => process.exit());

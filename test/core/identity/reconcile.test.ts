import { describe, expect, test } from '@jest/globals';
import { linkDigest } from '../../../src/core/identity/fingerprint.js';
import { DAY_MS } from '../../../src/core/time.js';
import {
  ago,
  BOILERPLATE,
  countdown,
  Follower,
  HOME,
  NO_ID,
  NOW,
  outcome,
  stories,
  story,
  UNDATED,
  type Change,
} from './follower.js';

const OUTAGE = { title: 'Outage', link: 'https://news.test/outage' };
const moved = (serial: number) => ({
  id: `https://new.test/stories/${serial}`,
  link: `https://new.test/stories/${serial}`,
});

describe('posts only the new item when', () => {
  test.each<[string, (serial: number, place: number) => Change, (serial: number, place: number) => Change]>([
    ['ids vanish', () => ({}), () => NO_ID],
    ['ids appear and dates are regenerated', () => NO_ID, () => ({ published: NOW })],
    [
      'ids count positions and all link home',
      (_, at) => ({ ...HOME, id: `${at}` }),
      (_, at) => ({ ...HOME, id: `${at}` }),
    ],
    [
      'only dates tell items apart',
      () => ({ ...BOILERPLATE, ...HOME, ...NO_ID }),
      () => ({ ...BOILERPLATE, ...HOME, ...NO_ID }),
    ],
    [
      'only ids tell items apart',
      () => ({ ...BOILERPLATE, ...HOME, ...UNDATED }),
      () => ({ ...BOILERPLATE, ...HOME, ...UNDATED }),
    ],
    ['a site moves and regenerates its dates', () => ({}), (serial) => ({ ...moved(serial), published: NOW })],
    [
      'a site of undated boilerplate moves',
      () => ({ ...BOILERPLATE, ...UNDATED }),
      (serial) => ({ ...BOILERPLATE, ...UNDATED, ...moved(serial) }),
    ],
    [
      'a new system changes ids, paths and dates',
      () => ({}),
      (serial) => ({ id: `p${serial}`, link: `https://new.test/?p=${serial}`, published: NOW }),
    ],
  ])('%s', async (_, before, after) => {
    const follower = new Follower();
    await follower.poll(stories([4, 3, 2, 1], before));
    expect((await follower.poll(stories([5, 4, 3, 2], after))).posted).toEqual(['5']);
  });
});

test.each([
  ['one by one, undated', { ...HOME, ...UNDATED, summaryHtml: undefined }, [3, 2], '3'],
  ['all at once, on pages of their own', { summaryHtml: 'See the graph.' }, [4, 3], '3 4'],
])('notices that recur under ids of their own are posted when they come %s', async (_, habit, later, expected) => {
  const notice = (serial: number) => ({ title: serial % 2 ? 'The API is down' : 'The API is up', ...habit });
  expect(await outcome(stories([2, 1], notice), stories(later, notice))).toBe(expected);
});

test('a quote of the day is posted although it keeps its id and links to the home page', async () => {
  const quote = (serial: number) => ({ ...HOME, id: 'today', published: NOW - (3 - serial) * DAY_MS });
  expect(await outcome(stories([1], quote), stories([2], quote))).toBe('2');
});

describe.each([
  ['with ids', {}],
  ['without ids', NO_ID],
  ['without ids or dates', { ...NO_ID, ...UNDATED }],
])('an edit %s is an update', (_, habit) => {
  test.each([
    { title: 'Better' },
    { summaryHtml: 'More' },
    { link: 'https://news.test/slug' },
    { title: 'A', summaryHtml: 'B' },
  ])('for %j', async (edit) => {
    const rest = stories([2, 1], () => habit);
    expect(await outcome([story(3, habit), ...rest], [story(3, { ...habit, ...edit }), ...rest])).toBe('~3');
  });

  test('in a feed of one item', async () => {
    expect(await outcome([story(1, habit)], [story(1, { ...habit, summaryHtml: 'More' })])).toBe('~1');
  });
});

test('an incident on a page that all items link to is updated under its id', async () => {
  const resolved = story(2, { ...HOME, title: 'Resolved', summaryHtml: 'Fixed', published: NOW });
  expect(
    await outcome(
      stories([2, 1], () => HOME),
      [resolved, story(1, HOME)],
    ),
  ).toBe('~2');
});

test('a flip back, a new date and a new id are no updates', async () => {
  const edited = story(1, { title: 'Better' });
  const documents = [
    story(1),
    edited,
    story(1),
    edited,
    { ...edited, published: NOW },
    { ...edited, published: NOW, id: 'x' },
  ];
  expect(await outcome(...documents.map((item) => [item]))).toBe('~1||||');
});

test('a notice that recurs is posted each time', async () => {
  const notice = { ...OUTAGE, summaryHtml: 'Down' };
  expect(await outcome([story(2), story(1, notice)], [story(3, notice), story(2)])).toBe('3');
  expect(await outcome([story(1, { ...OUTAGE, ...NO_ID })], [story(2, { ...OUTAGE, ...NO_ID })])).toBe('2');
  expect(await outcome([story(1, { ...OUTAGE, ...UNDATED })], [story(2, { ...OUTAGE, ...UNDATED })])).toBe('2');
  expect(await outcome([story(1, notice)], [story(2, { ...OUTAGE, title: 'Up' })], [story(3, notice)])).toBe('2|3');
});

test.each<Change>([
  { id: 'same' },
  { id: 'same', title: 'Daily' },
  { ...HOME, ...NO_ID },
  BOILERPLATE,
  { ...BOILERPLATE, ...UNDATED },
])('a feed of one item that keeps %j posts each successor', async (kept) =>
  expect(await outcome([story(1, kept)], [story(2, kept)], [story(3, kept)])).toBe('2|3'),
);

test('an id that is reused for another story hides nothing', async () => {
  expect(await outcome(stories([2, 1]), [story(3, { id: story(1).id }), story(2)])).toBe('3');
});

test('an item listed twice is added once, also under another id or date', async () => {
  for (const copy of [{}, { id: 'other' }, { published: NOW }]) {
    const document = [story(2), story(2, copy), story(1)];
    expect(await outcome([story(1)], document, document, document.slice(1))).toBe('2||');
  }
});

describe('a rebuilt window posts only its new item when', () => {
  const TITLE_ONLY = { ...NO_ID, ...UNDATED, summaryHtml: undefined };
  const counted = (serial: number, build: number) => ({
    summaryHtml: `Report ${serial}, ${build * 9} votes`,
    published: ago(48 - build * 24),
  });
  const signed = (serial: number, build: number) => ({
    id: `${build}/${serial}`,
    summaryHtml: `Report ${serial}${' Follow us.'.repeat(build)}`,
  });
  const stamped = (serial: number, build: number) => `https://news.test/${serial}?visit=${build}`;

  test.each<[string, (serial: number, build: number) => Change]>([
    ['ids, dates and counters change', (serial, build) => ({ ...counted(serial, build), id: `${build}/${serial}` })],
    ['dates and counters change without ids', (serial, build) => ({ ...counted(serial, build), ...NO_ID })],
    ['undated items get new ids and a footer', (serial, build) => ({ ...signed(serial, build), ...UNDATED })],
    ['items of one date do', (serial, build) => ({ ...signed(serial, build), published: NOW })],
    ['links carry a changing parameter', (serial, build) => ({ ...TITLE_ONLY, link: stamped(serial, build) })],
    [
      'ids carry it too, and dates are those of the build',
      (serial, build) => ({
        ...counted(serial, build),
        summaryHtml: undefined,
        id: stamped(serial, build),
        link: stamped(serial, build),
      }),
    ],
    [
      'bare titles move to another domain and folder',
      (serial, build) => ({ ...TITLE_ONLY, link: `https://site${build}.test/v${build}/${serial}` }),
    ],
  ])('%s', async (_, change) => {
    for (const size of [3, 6]) {
      const follower = new Follower();
      const builds = [0, 1, 2].map((build) => stories(countdown(10 + build, size), (serial) => change(serial, build)));
      const posted = [];
      for (const document of builds) posted.push((await follower.poll(document)).posted);
      expect(posted.slice(1)).toEqual([['11'], ['12']]);
    }
  });

  test('a migration keeps the titles alone, and shifts the dates by a time zone', async () => {
    const migrated = stories([4, 3, 2, 1], (serial) => ({
      ...signed(serial, 1),
      link: `https://new.test/?p=${serial}`,
      published: ago((25 - serial) * 24 + 2),
    }));
    expect(await outcome(stories([3, 2, 1]), migrated)).toBe('4 ~1 ~2 ~3');
  });
});

test('the next edition of every column is posted, though titles and links stay', async () => {
  const edition = (first: number, words: string) =>
    stories(countdown(first, 3), (_, place) => ({
      title: `Column ${place}`,
      link: `https://news.test/columns/${place}`,
      summaryHtml: `${words} ${place}`,
      published: ago(100 - first * 8),
    }));
  expect(await outcome(edition(3, 'Be bold'), edition(6, 'Stay home'))).toBe('4 5 6');
});

test.each<Change>([{}, UNDATED, NO_ID, { title: 'Status report' }])(
  'ids and links that count positions hide nothing, with %j',
  async (habit) => {
    const window = (newest: number) =>
      stories(countdown(newest, 3), (_, at) => ({ id: `${at}`, link: `https://news.test/#${at}`, ...habit }));
    expect(await outcome(window(3), window(4), window(5), window(8))).toBe('4 ~2 ~3|5 ~3 ~4|6 7 8');
    expect(await outcome(window(3), window(5))).toBe('4 5 ~3');
  },
);

test.each<[string, Change]>([
  ['undated boilerplate', { ...BOILERPLATE, ...UNDATED }],
  ['a title and a date', { title: 'Daily', published: ago(1) }],
  ['an id and a title', { id: 'weekly', title: 'Weekly' }],
  ['the home page', { ...HOME, ...NO_ID, ...UNDATED }],
  ['a fixed link', { ...NO_ID, link: OUTAGE.link }],
  ['a fixed link and its text', { ...NO_ID, link: OUTAGE.link, summaryHtml: 'See the site.' }],
  ['a title and a link, but not its id', OUTAGE],
])('an item that replaces one with which it shares %s is posted', async (_, shared) => {
  expect(await outcome([story(2, shared), story(1)], [story(3, shared), story(1)])).toBe('3');
  expect(await outcome([story(2), story(1, shared)], [story(3, shared), story(2)])).toBe('3');
});

test('warnings on one page are each posted, however close in time', async () => {
  const warning = (serial: number) => [
    story(serial, { ...NO_ID, link: OUTAGE.link, summaryHtml: 'See the site.', published: ago(5 - serial) }),
  ];
  expect(await outcome(warning(1), warning(2), warning(3))).toBe('2|3');
});

test.each([HOME.link, 'https://news.test/show'])('episodes that link to %s differ by their audio', async (link) => {
  const episodes = (serials: number[]) =>
    stories(serials, (serial) => ({
      ...BOILERPLATE,
      ...NO_ID,
      ...UNDATED,
      link,
      enclosure: { url: `https://news.test/${serial}.mp3` },
    }));
  expect(await outcome(episodes([1]), episodes([2, 1]), episodes([3, 2]))).toBe('2|3');
});

test('an edit with a new date is an update without an id, or where the id counts revisions', async () => {
  const revised = (id: string | undefined, published = story(3).published) => [
    story(1, { id, summaryHtml: 'Corrected', published }),
    story(2),
  ];
  expect(await outcome([story(2), story(1, NO_ID)], revised(undefined))).toBe('~1');
  expect(await outcome(stories([2, 1]), revised(`${story(1).id}#v2`))).toBe('~1');
  expect(await outcome([story(2), story(1, { id: 'a?rev=7' })], revised('a?rev=8'))).toBe('~1');
  expect(await outcome([story(2), story(1, NO_ID)], revised(undefined, NOW))).toBe('1');
});

test('a lone item whose relative link moves with the feed is not posted again', async () => {
  const at = (folder: string) => [story(1, { ...NO_ID, ...UNDATED, link: `https://news.test/${folder}/story` })];
  expect(await outcome(at('old'), at('new'))).toBe('~1');
});

test('listings that differ in their text are items of their own, each posted once', async () => {
  const later = (hours: number, summaryHtml?: string) => story(2, { published: ago(23 * 24 - hours), summaryHtml });
  const thrice = [later(2), later(1), later(0, 'Draft'), story(1)];
  const relisted = [later(30, 'Final'), ...thrice];
  expect(await outcome([story(1)], thrice, thrice, relisted, relisted, thrice)).toBe('2 2 2||2||');
});

test('notices that share an id, a link and a title stay apart where the whole feed does, or days lie between', async () => {
  const notice = { ...OUTAGE, id: 'status' };
  const notices = (serials: number[]) => stories(serials, () => notice);
  expect(await outcome(notices([1]), notices([2, 1]), notices([3, 2, 1]))).toBe('2|3');
  expect(await outcome([story(2), story(1, notice)], [story(9, notice), story(2), story(1, notice)])).toBe('9');
});

describe('details', () => {
  const linking = (target: string) => ({ summaryHtml: `<a href="https://news.test/${target}">Patch</a>` });

  test.each<[Change, Change]>([
    [{ contentHtml: 'Open' }, { contentHtml: 'Resolved' }],
    [{ categories: ['low'] }, { categories: ['critical'] }],
    [linking('wrong'), linking('right')],
  ])('make one update from %j to %j', async (before, after) => {
    expect(await outcome(...[before, after, after, before, after].map((change) => [story(1, change)]))).toBe('~1|||');
  });

  test('make none for tracking parameters or the order of categories', async () => {
    const tagged = (tag: string, categories: string[]) => [story(1, { ...linking(`a?utm_id=${tag}`), categories })];
    expect(await outcome(tagged('1', ['a', 'b']), tagged('2', ['b', 'a']))).toBe('');
  });

  test('may churn without a post, and without crowding out earlier versions', async () => {
    const follower = new Follower();
    const churned = (round: number) => [{ name: '1', title: 'Bare', categories: [`${round}`] }];
    await follower.poll(churned(0));
    for (let round = 1; round < 30; round++) expect((await follower.poll(churned(round))).posted).toEqual([]);
    expect(follower.known.get(1)?.earlier).toHaveLength(1);
  });
});

describe('old items', () => {
  const archive = stories(countdown(-100, 30));

  test('stay unposted at the old end, whichever end that is', async () => {
    const document = [...stories([3, 2, 1]), ...archive];
    expect(await outcome(stories([2, 1]), document)).toBe('3');
    expect(await outcome(stories([1, 2]), document.toReversed())).toBe('3');
  });

  test('stay unposted when an archive appears above a pinned item, or alone', async () => {
    expect(await outcome(stories([1, -500]), [...stories([2, 1]), ...archive, story(-500)])).toBe('2');
    expect(await outcome(stories([2, 1]), archive)).toBe('');
  });

  test('are posted where they are too few for an archive', async () => {
    expect(await outcome(stories([2, 1]), stories([-100, -101]))).toBe('-101 -100');
    expect(await outcome(stories([3, 2, 1]), stories([3, 2, -100, 1]))).toBe('-100');
  });

  test('make no archive together with known ones', async () => {
    const pinned = stories(countdown(-100, 11));
    expect(
      await outcome(
        [story(1), ...pinned],
        [story(1), story(-99), ...pinned, story(-200)].toSpliced(12, 0, story(-150)),
      ),
    ).toBe('-150 -99');
  });

  test('are posted at the new end, where the date is wrong', async () => {
    expect(await outcome([story(1)], [story(2, { published: ago(9000) }), story(1)])).toBe('2');
    expect(await outcome(stories([1, 2]), [...stories([1, 2]), story(3, { published: ago(9000) })])).toBe('3');
    expect(await outcome(stories([-400, -401]), stories([-397, -398, -399]))).toBe('-399 -398 -397');
  });
});

describe('posting order', () => {
  test('follows the dates', async () => expect(await outcome([story(1)], stories([3, 1, 4, 2]))).toBe('2 3 4'));

  test.each([undefined, ago(5), NOW + 400 * DAY_MS, 0])(
    'follows the document where all dates are %s',
    async (published) => {
      const dated = (serials: number[]) => stories(serials, () => ({ published }));
      expect(await outcome(dated([2, 1]), dated([4, 3, 2, 1]))).toBe('3 4');
      expect(await outcome(dated([1, 2]), dated([1, 2, 3, 4]))).toBe('3 4');
    },
  );

  test('leaves an item dated 1970 in its place', async () => {
    expect(await outcome([story(1)], [story(4), story(3, { published: 0 }), story(2), story(1)])).toBe('2 3 4');
  });

  test('takes the direction from the known items, or else from all dates', async () => {
    const undated = stories([8, 9], () => UNDATED);
    expect(await outcome(stories([5, 6]), [...undated, ...stories([5, 6, 4, 3, 2])])).toBe('8 9 2 3 4');
    expect(await outcome([story(1)], [...stories([2, 3, 4]), ...undated])).toBe('2 3 4 8 9');
  });

  test('leaves an item with a future date in its place', async () => {
    expect(await outcome([story(1)], [story(4), story(3, { published: NOW + 9 * DAY_MS }), story(2), story(1)])).toBe(
      '2 3 4',
    );
  });
});

test('forgets an item 90 days after it left, and never for an empty document', async () => {
  const follower = new Follower();
  await follower.poll(stories([2, 1]));
  expect((await follower.poll([story(2)])).changed).toMatchObject([{ number: 1, absentSince: NOW }]);
  expect(await follower.poll([story(2)], NOW + 89 * DAY_MS)).toMatchObject({ changed: [], forgotten: [] });
  expect(await follower.poll([], NOW + 90 * DAY_MS)).toMatchObject({ forgotten: [] });
  expect((await follower.poll([story(2)], NOW + 90 * DAY_MS)).forgotten).toEqual([1]);
});

test('keeps 20 earlier versions', async () => {
  const follower = new Follower();
  for (let version = 0; version < 30; version++) await follower.poll([story(1, { title: `Version ${version}` })]);
  expect(follower.known.get(1)?.earlier).toHaveLength(20);
});

test('names the links that other items share, now or earlier', async () => {
  const follower = new Follower();
  const home = new Set([linkDigest(HOME.link)]);
  expect((await follower.poll([story(3), story(3), story(2, HOME), story(1, HOME)])).sharedLinks).toEqual(home);
  expect((await follower.poll([story(5), story(4, HOME), story(3)])).sharedLinks).toEqual(home);
});

test('an alert is posted each time that it returns under its id, and not when it only flickers', async () => {
  const alert = (daysAgo: number) => [story(1, { published: ago(24 * daysAgo) })];
  expect(await outcome(alert(9), [], alert(6), [], alert(6), alert(6), [], alert(3), alert(3))).toBe('|1|||||1|');
});

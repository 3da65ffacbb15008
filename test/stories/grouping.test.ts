import { vulnerabilitiesIn } from '../../src/core/stories/vulnerabilities.js';
import { DAY_MS, HOUR_MS } from '../../src/core/time/units.js';
import { onBothDatabases, useRig, type Rig } from '../support/rig.js';
import type { RssItem } from '../support/site.js';
import { story } from '../support/stories.js';

const CVE = 'CVE-2030-1234';
const HEADLINE = 'Storm closes the harbour of Hamburg for the weekend';

/** Feeds named A, B and so on, in a channel that groups stories. */
async function desks(rig: Rig, names: string, options = '') {
  await rig.say(`/feeds channel group=stories ${options}`);
  const lists = new Map([...names].map((name) => [name, [] as RssItem[]]));
  for (const name of names) await rig.say(`/subscribe ${rig.publish([], `/${name}`, `Desk ${name}`)}`);
  let count = 0;
  const add = (name: string, item: RssItem) => {
    lists.get(name)!.unshift(story(`${name}${++count}`, item));
    rig.publish(lists.get(name)!, `/${name}`, `Desk ${name}`);
  };
  return { add, tell: (name: string, item: RssItem) => (add(name, item), rig.pass()) };
}

const kinds = (sent: Rig['sent']) => sent.map(({ kind }) => kind);
const pings = (sent: Rig['sent']) => sent.filter(({ message }) => message.mentions).length;

onBothDatabases((rig) => {
  test('one vulnerability from five sources is one post with four links, and one ping', async () => {
    const { tell } = await desks(rig, 'ABCDE', 'mention=@ops');
    const sent = [
      ...(await tell('A', { title: `${CVE}: overflow in libfoo` })),
      ...(await tell('B', { title: 'Patch libfoo now', description: `${'Words. '.repeat(300)} It is cve‑2030‑1234.` })),
      ...(await tell('C', { link: `https://example.org/vuln/${CVE}` })),
      ...(await tell('D', { guid: 'GHSA-c2f3-9qrv-wx45', extra: `<cve_id>${CVE}</cve_id>` })),
      ...(await tell('E', { title: 'Advisory GHSA-c2f3-9qrv-wx45' })),
    ];
    expect(kinds(sent)).toEqual(['post', 'edit', 'edit', 'edit', 'edit']);
    expect(sent.at(-1)!.text).toMatch(/overflow in libfoo[^]*↳ Desk B.*B2[^]*Desk C.*vuln[^]*Desk D.*D4[^]*Desk E.*E5/);
    expect(pings(sent)).toBe(1);
    expect(await rig.say('/feeds why Patch libfoo')).toMatch(
      /story CVE.*overflow.* from Desk A: both are about CVE-2030-1234/,
    );
  });

  test('near-identical headlines are one post, also in one feed, and another place is another', async () => {
    const { add, tell } = await desks(rig, 'AB');
    await tell('A', { title: `${HEADLINE} - Reuters` });
    add('A', { title: `${HEADLINE} - BBC News`, extra: '<source url="https://example.org/bbc">BBC News</source>' });
    add('B', { title: HEADLINE.replace('Hamburg', 'Bremen') });
    const postFirst = (await rig.pass()).sort((a, b) => b.kind.localeCompare(a.kind));
    expect(postFirst).toMatchObject([
      { kind: 'post', text: expect.stringContaining('Bremen') },
      { kind: 'edit', text: expect.stringMatching(/Hamburg[^]*↳ BBC News/) },
    ]);
    expect(await rig.say('/feeds why BBC')).toContain('headlines are nearly the same');
  });
});

describe('with group=stories', () => {
  const rig = useRig();

  test('an item that brings a new id is its own post, and a later one joins the post about it alone', async () => {
    const { tell } = await desks(rig, 'ABC');
    await tell('A', { title: `Flaw ${CVE}` });
    expect(kinds(await tell('B', { title: 'Monthly fixes', description: `${CVE} and CVE-2030-9999` }))).toEqual([
      'post',
    ]);
    expect(await tell('C', { description: CVE })).toMatchObject([
      { kind: 'edit', text: expect.stringContaining('Flaw') },
    ]);
  });

  test('a headline without a place takes only one of two that each add their own', async () => {
    const { tell } = await desks(rig, 'ABC');
    const title = 'Met Office issues amber storm warning';
    await tell('A', { title });
    expect(kinds(await tell('B', { title: `${title} for Kent - Reuters` }))).toEqual(['edit']);
    expect(kinds(await tell('C', { title: `${title} for Essex` }))).toEqual(['post']);
    expect(kinds(await tell('C', { title: `${title} for Kent - BBC News` }))).toEqual(['edit']);
  });

  test('the same title with another id is another story', async () => {
    const { tell } = await desks(rig, 'A');
    const title = 'Stable channel update for desktop fixes a critical flaw';
    await tell('A', { title, description: CVE });
    expect(kinds(await tell('A', { title, description: 'CVE-2030-5678' }))).toEqual(['post']);
  });

  test.each([
    [{ title: HEADLINE }, 47 * HOUR_MS, 2 * HOUR_MS],
    [{ description: CVE }, 29 * DAY_MS, 2 * DAY_MS],
  ])('a story %j takes items only for its time', async (item, withinMs, beyondMs) => {
    const { tell } = await desks(rig, 'ABC');
    await tell('A', item);
    await rig.pass(withinMs);
    expect(kinds(await tell('B', item))).toEqual(['edit']);
    await rig.pass(beyondMs);
    expect(kinds(await tell('C', item))).toEqual(['post']);
  });

  test('a story pings once more when an urgent item joins it', async () => {
    const { tell } = await desks(rig, 'ABC', 'urgent=exploited mention=@ops');
    expect(pings(await tell('A', { title: CVE }))).toBe(0);
    expect(pings(await tell('B', { title: `${CVE} is exploited` }))).toBe(1);
    expect(pings(await tell('C', { title: `${CVE} exploited widely` }))).toBe(0);
  });

  test('an item without a link, and one past the eighth, is a reply', async () => {
    const { tell } = await desks(rig, 'AB');
    await tell('A', { title: CVE });
    expect(
      await tell('B', { title: `${CVE} is listed`, link: undefined, description: 'Patch by Friday.' }),
    ).toMatchObject([
      { kind: 'reply', text: expect.stringMatching(/Also from Desk B: CVE.* is listed[^]*Patch by Friday/) },
    ]);
    for (let count = 0; count < 8; count++) expect(kinds(await tell('B', { description: CVE }))).toEqual(['edit']);
    expect(await tell('B', { description: CVE })).toMatchObject([
      { kind: 'reply', text: expect.stringContaining('/B11') },
    ]);
  });

  test("a post keeps its links through its own item's update", async () => {
    const { tell } = await desks(rig, 'AB');
    await tell('A', { title: CVE });
    await tell('B', { title: CVE });
    rig.publish([story('A1', { title: `${CVE} has a fix` })], '/A', 'Desk A');
    expect(await rig.pass()).toMatchObject([{ kind: 'edit', text: expect.stringMatching(/has a fix[^]*Desk B/) }]);
  });

  test('an item stays reachable when the feed that came first is gone for good', async () => {
    const { tell } = await desks(rig, 'AB');
    await tell('A', { title: CVE });
    await rig.say('/unsubscribe Desk A');
    await rig.pass(8 * DAY_MS);
    expect((await tell('B', { title: CVE })).map(({ text }) => text).join()).toContain('/B2');
  });

  test('a digest has one line for a story, with its other outlets', async () => {
    const { add } = await desks(rig, 'ABC', 'digest=daily');
    for (const name of 'ABC') add(name, { title: HEADLINE });
    const [digest, ...others] = [...(await rig.pass()), ...(await rig.pass(DAY_MS))];
    expect(others).toEqual([]);
    expect(digest!.text.match(/^.*Storm.*$/gm)).toEqual([expect.stringMatching(/A1.*↳ Desk B.*B2.*Desk C.*C3/)]);
  });

  test("a suffix that is the name of an item's site is its outlet's", async () => {
    const { tell } = await desks(rig, 'AB', 'enrich=never');
    await tell('A', { title: `${HEADLINE} - Harbour Watch`, link: 'https://www.harbourwatch.example/1' });
    expect(
      kinds(await tell('B', { title: `${HEADLINE} | Fjordposten`, link: 'https://fjordposten.example/2' })),
    ).toEqual(['edit']);
  });

  test('a feed with group=links stays apart', async () => {
    const { tell } = await desks(rig, 'AB');
    await rig.say('/feeds set Desk B group=links');
    await tell('A', { title: CVE });
    expect(kinds(await tell('B', { title: CVE }))).toEqual(['post']);
  });
});

test('an id is known in any case and beside any script, and only whole', () => {
  const texts = [
    '脆弱性ＣＶＥ－２０３０－１２３４について',
    'ghsa-C2F3-9qrv-wx45.',
    'XCVE-2030-1111 CVE-2030-12 CVE-2030-1234x',
  ];
  expect(vulnerabilitiesIn(texts)).toEqual([CVE, 'GHSA-c2f3-9qrv-wx45']);
});

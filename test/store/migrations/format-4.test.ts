import { onBothDatabases } from '../../support/rig.js';
import { stories } from '../../support/stories.js';

onBothDatabases((rig) => {
  test('an upgrade posts nothing, and every text that was kept as written is still found', async () => {
    await rig.say(`/subscribe ${rig.publish([])}`);
    rig.publish(stories(1, 210));
    await rig.pass();
    const { db } = rig.app.store.connection;
    await db.updateTable('item_texts').set({ text: ' It’s in ＯｐｅｎＳＳＬ,\n Zero\u00adday ' }).execute();
    await db.deleteFrom('migrations').where('version', '>', 4).execute();
    await rig.restart();

    expect(await rig.pass()).toEqual([]);
    const texts = (await rig.rows('item_texts')).map(({ text }) => text);
    expect(texts).toEqual(Array(210).fill("it's in openssl, zeroday"));
    expect(await rig.say('/news search "It’s in OpenSSL"')).toContain('Story 210');
  });
});

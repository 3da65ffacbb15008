import { expect, test } from '@jest/globals';
import { useRig } from '../support/rig.js';
import { story } from '../support/stories.js';

const rig = useRig();

test.each(['', 'mention=@web'])(
  'an urgent story that came first with "%s" still mentions whom its other feed names',
  async (first) => {
    await rig.say(`/subscribe ${rig.publish([], '/a')} urgent=story ${first}`);
    await rig.say(`/subscribe ${rig.publish([], '/b')} urgent=story mention=@oncall`);
    rig.publish([story(1)], '/a');
    await rig.pass();
    rig.publish([story(1)], '/b');
    expect((await rig.pass()).map(({ text }) => text)).toEqual([expect.stringContaining('@oncall')]);
  },
);

import type { Rig } from '../../support/rig.js';
import type { RssItem } from '../../support/site.js';

/** `follow` subscribes to an empty feed, and `show` publishes items in it and returns what is sent. */
export function oneFeed(rig: Rig) {
  return {
    follow: (options = '') => rig.say(`/subscribe ${rig.publish([])} ${options}`),
    show(...items: RssItem[]) {
      rig.publish(items);
      return rig.pass();
    },
  };
}

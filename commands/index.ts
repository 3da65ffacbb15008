import type { CommandSet } from '../src/core/chat.js';
import { localized } from '../src/locales/index.js';
import { channel } from './feeds-channel.js';
import { exportCommand } from './feeds-export.js';
import { help } from './feeds-help.js';
import { importCommand } from './feeds-import.js';
import { list } from './feeds-list.js';
import { pause } from './feeds-pause.js';
import { resume } from './feeds-resume.js';
import { set } from './feeds-set.js';
import { status } from './feeds-status.js';
import { test } from './feeds-test.js';
import { why } from './feeds-why.js';
import { subscribeCommand } from './subscribe.js';
import { unsubscribeCommand } from './unsubscribe.js';

/** Discord's registration, Slack's manifest, the line parser and the help all derive from this. */
export const commandSet = {
  commands: [
    subscribeCommand,
    unsubscribeCommand,
    list,
    status,
    set,
    test,
    why,
    pause,
    resume,
    importCommand,
    exportCommand,
    channel,
    help,
  ],
  groups: { feeds: localized((words) => words.commands.feeds) },
} satisfies CommandSet;

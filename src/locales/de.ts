import { commands } from './de/commands.js';
import { feeds } from './de/feeds.js';
import { identity } from './de/identity.js';
import { forms } from './de/forms.js';
import { history } from './de/history.js';
import { posts } from './de/posts.js';
import { sources } from './de/sources.js';

export const de = { ...commands, ...feeds, ...forms, ...history, ...posts, identity, sources };

import { commands } from './de/commands.js';
import { feeds } from './de/feeds.js';
import { identity } from './de/identity.js';
import { posts } from './de/posts.js';

export const de = { ...commands, ...feeds, ...posts, identity };

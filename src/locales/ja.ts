import { commands } from './ja/commands.js';
import { feeds } from './ja/feeds.js';
import { identity } from './ja/identity.js';
import { posts } from './ja/posts.js';

export const ja = { ...commands, ...feeds, ...posts, identity };

import { commands } from './ko/commands.js';
import { feeds } from './ko/feeds.js';
import { identity } from './ko/identity.js';
import { posts } from './ko/posts.js';

export const ko = { ...commands, ...feeds, ...posts, identity };

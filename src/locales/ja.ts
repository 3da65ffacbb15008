import { commands } from './ja/commands.js';
import { feeds } from './ja/feeds.js';
import { forms } from './ja/forms.js';
import { history } from './ja/history.js';
import { posts } from './ja/posts.js';

export const ja = { ...commands, ...feeds, ...forms, ...history, ...posts };

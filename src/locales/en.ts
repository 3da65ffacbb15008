import { commands } from './en/commands.js';
import { feeds } from './en/feeds.js';
import { identity } from './en/identity.js';
import { forms } from './en/forms.js';
import { history } from './en/history.js';
import { posts } from './en/posts.js';
import { sources } from './en/sources.js';

/** The model for every language: the others must have this type, so a text that one lacks fails the build. */
export const en = { ...commands, ...feeds, ...forms, ...history, ...posts, identity, sources };

export type Catalogue = typeof en;

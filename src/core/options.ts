import type { Mention, PostOptions } from './message.js';

export const STYLES = ['card', 'compact', 'link'] as const;
export const UPDATE_MODES = ['edit', 'reply', 'ignore'] as const;

export interface Options extends PostOptions {
  filter?: string;
  everyMs?: number;
  digest?: string;
  urgent?: string;
  mention?: Mention[];
  style?: (typeof STYLES)[number];
  template?: string;
  updates?: (typeof UPDATE_MODES)[number];
  name?: string;
}

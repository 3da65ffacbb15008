import type { FeedProblem } from '../core/fetch.js';
import { SECOND_MS } from '../core/time.js';

export const MAX_BODY_MEGABYTES = 25;
export const MAX_BODY_BYTES = MAX_BODY_MEGABYTES * 1024 * 1024;
export const TOO_LARGE: FeedProblem = { code: 'too-large', megabytes: MAX_BODY_MEGABYTES };
export const FETCH_TIMEOUT_MS = 30 * SECOND_MS;
export const MAX_REDIRECTS = 5;
export const MAX_URL_LENGTH = 2048;

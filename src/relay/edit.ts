import type { Followed, Subscription } from '../core/model.js';
import type { Options } from '../core/options.js';
import type { Refused } from '../core/outcomes.js';
import type { Scope } from './scope.js';
import { changeOptions } from './subscriptions.js';

export interface EditRequest {
  changes: Options;
  /** A new address, as `readAddress` gives it. */
  url?: string;
  /** Who entered the secrets that an undo brings back. */
  secretsBy?: Subscription['secretsBy'];
}

/** Changes a subscription's options, and its source where the address or an option of the source changes. */
export async function editSubscription(
  followed: Followed,
  { changes }: EditRequest,
  scope: Scope,
): Promise<({ kind: 'saved' } & Followed) | Refused> {
  const outcome = await changeOptions([followed], changes, scope);
  return outcome.kind === 'refused' ? outcome : { ...followed, ...outcome.feeds[0], kind: 'saved' };
}

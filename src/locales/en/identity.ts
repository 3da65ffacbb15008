import { RULES, type RuleName } from '../../core/identity/rules.js';

/** Why an item counts as new or as known, by the name of the rule that decided. */
export const identity = Object.fromEntries(RULES.map(({ name, reason }) => [name, reason])) as Record<RuleName, string>;

import { createHash } from 'node:crypto';

/** Seeded chance. Each `name` has a sequence of its own, so that one part's timing does not shift another's. */
export function dice(seed: number, name: string) {
  let throws = 0;
  const next = () => createHash('sha256').update(`${seed} ${name} ${throws++}`).digest().readUInt32BE() / 2 ** 32;
  const between = (least: number, most: number) => least + Math.floor(next() * (most - least + 1));
  return { next, between, pick: <T>(choices: readonly T[]) => choices[between(0, choices.length - 1)]! };
}

export type Dice = ReturnType<typeof dice>;

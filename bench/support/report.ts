import type { Timing } from './measure.js';

export interface Bench {
  /** Runs `cleanUp` when the scenario ends, the latest first. */
  defer(cleanUp: () => unknown): void;
}

export const misses: string[] = [];

export function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(2)} s`;
}

export function describe({ ms, cpuMs, peakMb }: Timing): string {
  return `${seconds(ms)} (processor ${seconds(cpuMs)}, peak ${peakMb.toFixed(0)} MB)`;
}

export function note(measure: string, text: string): void {
  console.log(`  ${measure.padEnd(66)} ${text}`);
}

/** Prints a figure beside its target. */
export function judge(measure: string, value: number, unit: string, bound: 'at most' | 'at least', target: number) {
  const isMet = bound === 'at most' ? value <= target : value >= target;
  if (!isMet) misses.push(measure);
  const figure = `${value < 10 ? Number(value.toFixed(2)) : value.toFixed(0)}${unit}`;
  note(measure, `${figure.padEnd(10)} ${`${bound} ${target}${unit}`.padEnd(18)} ${isMet ? 'met' : 'MISSED'}`);
}

import { loadConfig, type Config } from '../../config.js';
import { reasonOf } from '../../core/fault.js';
import type { Finding } from '../../core/platform.js';
import { SERVICES } from '../../platforms/registry.js';

/** A platform is checked with all of its settings or not at all, so that no token goes to the wrong address. */
const TOGETHER = SERVICES.map(({ settings }) => Object.keys(settings.shape));

export interface CheckedSettings {
  findings: Finding[];
  /** What is left without the bad settings. Absent if they cannot be read at all. */
  config?: Config;
  ignored: Set<string>;
}

/** Blanks each bad setting in this process's environment, which overrides `.env`, until the rest load. */
export async function checkSettings(): Promise<CheckedSettings> {
  const findings: Finding[] = [];
  const ignored = new Set<string>();
  for (;;) {
    try {
      const config = await loadConfig();
      if (findings.length === 0) findings.push({ level: 'ok', text: 'The settings are valid.' });
      return { findings, config, ignored };
    } catch (error) {
      const reason = reasonOf(error);
      const named = reason.match(/(?<=^Bad setting: )[A-Z_]+/gm) ?? [];
      const fresh = named
        .flatMap((name) => TOGETHER.find((group) => group.includes(name)) ?? name)
        .filter((name) => !ignored.has(name));
      const texts = named.length > 0 ? reason.split('\n') : [`Cannot read .env: ${reason}`];
      findings.push(...texts.map((text): Finding => ({ level: 'problem', text })));
      if (fresh.length === 0) return { findings, ignored };
      for (const name of fresh) {
        ignored.add(name);
        process.env[name] = process.env[name.toLowerCase()] = '';
      }
    }
  }
}

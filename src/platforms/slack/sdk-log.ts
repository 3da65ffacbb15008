import { LogLevel, type Logger } from '@slack/web-api';
import type { Log } from '../../core/log.js';

const SECRET = /\b(xox[a-z]|xapp)[.-][\w.-]+|\b(ticket)=[\w-]+/g;

/** Sends the SDKs' messages to `log`. Their debug output is dropped, because it holds whole payloads. */
export function sdkLogger(log: Log): Logger {
  const writer =
    (level: keyof Log) =>
    (...parts: unknown[]): void => {
      const texts = parts.filter((part) => typeof part === 'string' || part instanceof Error).map(String);
      log[level]({ detail: texts.join(' ').replace(SECRET, '$1$2…') }, 'Slack SDK message');
    };
  const ignore = (): void => undefined;
  return {
    debug: ignore,
    info: writer('debug'),
    // The adapter's callers report each failure themselves, with its channel and what follows from it.
    warn: writer('debug'),
    error: writer('warn'),
    getLevel: () => LogLevel.INFO,
    setLevel: ignore,
    setName: ignore,
  };
}

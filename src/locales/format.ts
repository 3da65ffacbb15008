import type { Language } from '../core/language.js';
import type { ChannelSettings } from '../core/model.js';

const LOCALES: Record<Language, string> = { en: 'en-GB', de: 'de-DE', ja: 'ja-JP', ko: 'ko-KR' };
const timeFormats = new Map<string, Intl.DateTimeFormat>();

export function formatTime(time: number, { language, timezone }: ChannelSettings): string {
  const key = `${language} ${timezone ?? ''}`;
  let format = timeFormats.get(key);
  if (!format) {
    format = new Intl.DateTimeFormat(LOCALES[language], {
      year: 'numeric',
      month: 'short',
      day: 'numeric',
      hour: '2-digit',
      minute: '2-digit',
      hourCycle: 'h23',
      timeZone: timezone ?? 'UTC',
      timeZoneName: 'short',
    });
    timeFormats.set(key, format);
  }
  return format.format(time);
}

export function formatSize(bytes: number, language: Language): string {
  const [amount, unit] = bytes < 1e6 ? [Math.ceil(bytes / 1e3), 'kB'] : [bytes / 1e6, 'MB'];
  return `${amount.toLocaleString(LOCALES[language], { maximumFractionDigits: 1 })} ${unit}`;
}

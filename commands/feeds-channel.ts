import { parseTimezone } from '../src/core/digest-time.js';
import { LANGUAGES, type Language } from '../src/core/language.js';
import { paragraph } from '../src/core/message.js';
import type { ChannelSettings } from '../src/core/model.js';
import { nearest } from '../src/core/nearest.js';
import { cut, fold } from '../src/core/text.js';
import { formatTime } from '../src/locales/format.js';
import { catalogue } from '../src/locales/index.js';
import { changeChannelSettings } from '../src/relay/channel-settings.js';
import { echo } from '../src/relay/echo.js';
import { unquoted } from '../src/relay/options.js';
import { command, option, Refusal, type CommandContext, type Values } from './support/command.js';

const MAX_VALUE_LENGTH = 80;
const LANGUAGE_NAMES: Record<Language, string[]> = {
  en: ['en', 'english', 'none'],
  de: ['de', 'german', 'deutsch'],
  ja: ['ja', 'jp', 'japanese', '日本語'],
  ko: ['ko', 'kr', 'korean', '한국어'],
};

function languageNamed(typed: string): Language | undefined {
  const name = fold(typed).replace(/[-_][a-z]{2}$/, '');
  return LANGUAGES.find((language) => LANGUAGE_NAMES[language].includes(name));
}

function readLanguage(typed: string, { words }: CommandContext): Language {
  const language = languageNamed(typed);
  if (language) return language;
  throw new Refusal(words.mistake.choice('language', echo(typed), LANGUAGES.join(', '), nearest(typed, LANGUAGES)));
}

/** Typed without their names, the two values arrive together as `language`, in either order. */
function sortValues({ language, timezone }: Values): Values {
  if (language === undefined || timezone !== undefined) return { language, timezone };
  const parts = language.split(/\s+/);
  const named = parts.find(languageNamed);
  const rest = parts.filter((part) => part !== named).join(' ');
  if (named !== undefined) return { language: named, timezone: rest || undefined };
  const zone = parseTimezone(rest);
  const isZone = rest.includes('/') || zone.kind === 'zone' || (zone.nearest !== undefined && rest.length > 3);
  return isZone && parts.length === 1 ? { timezone: rest } : { language: parts[0] };
}

function readSettings(values: Values, context: CommandContext): Partial<ChannelSettings> {
  const sorted = sortValues(values);
  const [language, timezone] = [sorted.language, sorted.timezone].map(
    (value) => value && cut(unquoted(value), MAX_VALUE_LENGTH),
  );
  const changes: Partial<ChannelSettings> = {};
  if (language !== undefined) changes.language = readLanguage(language, context);
  if (timezone === undefined) return changes;
  if (fold(timezone) === 'none') return { ...changes, timezone: null };
  const zone = parseTimezone(timezone);
  if (zone.kind === 'unknown') throw new Refusal(context.words.mistake.timezone(timezone, zone.nearest));
  return { ...changes, timezone: zone.zone };
}

export const channel = command('feeds channel', 'channel', {
  options: [option('language', { choices: LANGUAGES }), option('timezone')],
  subject: 'language',
  async run(values, context) {
    const changes = readSettings(values, context);
    const settings = Object.keys(changes).length > 0 ? await changeChannelSettings(changes, context) : context.audience;
    const time = formatTime(context.relay.now(), settings);
    return { blocks: [paragraph(catalogue(settings.language).channel.settings(settings.timezone ?? 'UTC', time))] };
  },
});

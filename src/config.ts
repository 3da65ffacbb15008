import { existsSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { MAX_DURATION_MS, parseDuration } from './core/duration.js';
import { Fault, reasonOf } from './core/fault.js';
import type { Intervals } from './core/schedule.js';
import { MINUTE_MS, SECOND_MS } from './core/time.js';
import { parseAllowList, type AllowList } from './feeds/guard.js';

type Environment = Record<string, string | undefined>;

export interface Config {
  discord?: { token: string; apiUrl?: string };
  slack?: { botToken: string; appToken: string; apiUrl?: string };
  dataDir: string;
  redisUrl?: string;
  databaseUrl?: string;
  intervals: Intervals;
  allowList: AllowList;
  proxy: { http?: string; https?: string; noProxy?: string };
  maxFeedsPerChannel: number;
  httpHost: string;
  httpPort?: number;
  publicUrl?: string;
  metricsPort?: number;
  logLevel: string;
}

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;

const url = (...schemes: string[]): z.ZodOptional<z.ZodString> =>
  z
    .string()
    .refine(
      (text) => URL.canParse(text) && schemes.includes(new URL(text).protocol.slice(0, -1)),
      `must be a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}`,
    )
    .optional();
const wholeNumber = (most: number): z.ZodType<number> =>
  z.coerce
    .number({ error: `must be a whole number from 1 to ${most}` })
    .int()
    .min(1)
    .max(most);
const duration = z
  .string()
  .transform((text) => parseDuration(text) ?? 0)
  .refine(
    (ms) => ms >= SECOND_MS && ms <= MAX_DURATION_MS,
    'must be a duration with its unit, from 1s to 30d, such as 5m',
  )
  .optional();
const token = z.string().regex(/^[!-~]+$/, 'must be the token alone, with no spaces in it');
const proxyUrl = z
  .string()
  .transform((text) => (text.includes('://') ? text : `http://${text}`))
  .pipe(url('http', 'https').unwrap())
  .optional();

const Settings = z.object({
  DISCORD_TOKEN: z
    .string()
    .transform((text) => text.replace(/^Bot\s+/i, ''))
    .pipe(token)
    .optional(),
  SLACK_BOT_TOKEN: token
    .refine((text) => !text.startsWith('xapp-'), 'must be the bot token (xoxb-…), not the app-level one')
    .optional(),
  SLACK_APP_TOKEN: token
    .refine((text) => !text.startsWith('xox'), 'must be the app-level token (xapp-…), not the bot token')
    .optional(),
  DISCORD_API_URL: url('http', 'https'),
  SLACK_API_URL: url('http', 'https'),
  DATA_DIR: z.string().default('./data'),
  REDIS_URL: url('redis', 'rediss'),
  // A socket address such as postgres://user@/name is valid for the driver, though it is no standard URL.
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be a URL that starts with postgres://')
    .optional(),
  POLL_INTERVAL: duration,
  MIN_POLL_INTERVAL: duration,
  ALLOWED_PRIVATE_HOSTS: z.string().default(''),
  MAX_FEEDS_PER_CHANNEL: wholeNumber(1_000_000).default(500),
  HTTP_HOST: z.string().default('127.0.0.1'),
  HTTP_PORT: wholeNumber(65_535).optional(),
  PUBLIC_URL: url('http', 'https')
    .unwrap()
    .refine((text) => !/[?#]|\/\/[^/]*@/.test(text), 'must have no query, fragment or credentials')
    .transform((text) => new URL(text).href.replace(/\/+$/, ''))
    .optional(),
  METRICS_PORT: wholeNumber(65_535).optional(),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`))
    .default('info'),
  HTTP_PROXY: proxyUrl,
  HTTPS_PROXY: proxyUrl,
  NO_PROXY: z.string().optional(),
});

/** An empty value is no value, and quotes are dropped because `docker --env-file` passes them on. */
function tidied(environment: Environment): Environment {
  const value = (name: string): string | undefined => {
    const given = environment[name] || (name.endsWith('_PROXY') ? environment[name.toLowerCase()] : undefined);
    return given?.trim().replace(/^(["'])(.*)\1$/, '$2') || undefined;
  };
  return Object.fromEntries(Object.keys(Settings.shape).map((name) => [name, value(name)]));
}

function conflicts(settings: z.infer<typeof Settings>): string[] {
  const { SLACK_BOT_TOKEN: bot, SLACK_APP_TOKEN: app, POLL_INTERVAL: poll, MIN_POLL_INTERVAL: least } = settings;
  const { HTTP_PORT: port, METRICS_PORT: metricsPort } = settings;
  const found: string[] = [];
  if (!bot !== !app)
    found.push(`${bot ? 'SLACK_APP_TOKEN' : 'SLACK_BOT_TOKEN'} is missing: Slack needs both of its tokens`);
  if (poll && least && poll < least) found.push('POLL_INTERVAL must be at least MIN_POLL_INTERVAL');
  if (port && port === metricsPort) found.push('METRICS_PORT must differ from HTTP_PORT');
  return found;
}

function allowListOf(text: string): AllowList {
  try {
    return parseAllowList(text);
  } catch (error) {
    throw new Fault(`Bad setting: ALLOWED_PRIVATE_HOSTS: ${reasonOf(error)}`);
  }
}

/** A message names the setting and never repeats its value, which may be a secret. */
export function readConfig(environment: Environment): Config {
  const { data: settings, error } = Settings.safeParse(tidied(environment));
  const faults = settings ? conflicts(settings) : error.issues.map(({ path, message }) => `${path.join()} ${message}`);
  if (!settings || faults.length > 0) throw new Fault(faults.map((fault) => `Bad setting: ${fault}.`).join('\n'));

  const { DISCORD_TOKEN: discordToken, SLACK_BOT_TOKEN: botToken, SLACK_APP_TOKEN: appToken } = settings;
  const pollIntervalMs = settings.POLL_INTERVAL ?? 5 * MINUTE_MS;
  return {
    discord: discordToken ? { token: discordToken, apiUrl: settings.DISCORD_API_URL?.replace(/\/+$/, '') } : undefined,
    slack:
      botToken && appToken ? { botToken, appToken, apiUrl: settings.SLACK_API_URL?.replace(/\/?$/, '/') } : undefined,
    dataDir: settings.DATA_DIR,
    redisUrl: settings.REDIS_URL,
    databaseUrl: settings.DATABASE_URL,
    intervals: { pollIntervalMs, minPollIntervalMs: settings.MIN_POLL_INTERVAL ?? Math.min(MINUTE_MS, pollIntervalMs) },
    allowList: allowListOf(settings.ALLOWED_PRIVATE_HOSTS),
    proxy: { http: settings.HTTP_PROXY, https: settings.HTTPS_PROXY, noProxy: settings.NO_PROXY },
    maxFeedsPerChannel: settings.MAX_FEEDS_PER_CHANNEL,
    httpHost: settings.HTTP_HOST,
    httpPort: settings.HTTP_PORT,
    publicUrl: settings.PUBLIC_URL,
    metricsPort: settings.METRICS_PORT,
    logLevel: settings.LOG_LEVEL,
  };
}

/** Reads the environment, and `.env` in the working folder for what the environment does not set. */
export async function loadConfig(): Promise<Config> {
  if (!existsSync('.env')) return readConfig(process.env);
  const [{ parse }, { decodeText }] = await Promise.all([import('dotenv'), import('./feeds/parse/decode.js')]);
  const text = decodeText(readFileSync('.env'));
  if (typeof text !== 'string') throw new Fault('Cannot read .env: its encoding is not supported. Save it as UTF-8.');
  return readConfig({ ...parse(text), ...process.env });
}

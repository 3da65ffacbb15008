import { bullets, paragraph, type Span } from '../src/core/chat/message.js';
import { parseQuery, type Query } from '../src/core/query/index.js';
import { unkeptFields } from '../src/core/query/unkept.js';
import { parseSwitch } from '../src/core/subscriptions/option-entry.js';
import { formatSpan, formatTime } from '../src/locales/format.js';
import { echo } from '../src/relay/echo.js';
import { invalidQuery } from '../src/relay/option-parsers.js';
import { badOption } from '../src/relay/options.js';
import { searchSentItems, type ResultView } from '../src/relay/views/search.js';
import {
  command,
  option,
  readNumber,
  Refusal,
  refusalOf,
  type Command,
  type CommandContext,
  type Values,
} from './support/command.js';
import { itemLink } from './support/describe.js';
import { pageLinks } from './support/paging.js';
import { PAGE, readPeriod, SINCE } from './support/period.js';

const RESULTS_PER_PAGE = 10;
const FINAL_ALL = /(?<=\S)\s+(?:all|ａｌｌ)$/i;
const FINAL_OPTION = /^(.+)\s(since|page|all)=(\w+)$/s;

/** Discord leaves in the query an option that is typed as in Slack, or pasted from the help. */
function withFinalOptions(values: Values): Values {
  const [, query = '', name = '', value] = FINAL_OPTION.exec(values.query?.trim() ?? '') ?? [];
  if (value === undefined || name in values) return values;
  return withFinalOptions(withAll({ ...values, query: query.trimEnd(), [name]: value }));
}

/** A typed `all` has no `=`, so it arrives at the end of the value before it. In `some OR all` it is a word. */
function withAll(values: Values): Values {
  for (const [name, value = ''] of 'all' in values ? [] : Object.entries(values)) {
    const rest = value.trim().replace(FINAL_ALL, '');
    if (rest !== value.trim() && parseQuery(rest).kind === 'query') return { ...values, [name]: rest, all: 'yes' };
  }
  return values;
}

function readQuery(typed: string, context: CommandContext): Query {
  const parsed = parseQuery(typed);
  if (parsed.kind === 'invalid') throw refusalOf(badOption('query', typed, invalidQuery(typed, parsed.fault)), context);
  const { needed } = unkeptFields(parsed.query);
  if (needed.length > 0) throw new Refusal(context.words.search.notKept(echo(needed.join(', '))));
  return parsed.query;
}

function readAll(typed: string, context: CommandContext): boolean {
  const parsed = parseSwitch(typed);
  if (parsed.kind === 'invalid') throw refusalOf(badOption('all', typed, parsed), context);
  return parsed.value ?? false;
}

function resultLine(result: ResultView, isEverywhere: boolean, { words, audience }: CommandContext): Span[] {
  const { at, feed, channel, isGrouped, permalink } = result;
  const facts = [formatTime(at, audience), isEverywhere && `#${channel}`, feed, isGrouped && words.search.grouped];
  const post = permalink ? [{ text: ' · ' }, { text: words.search.post, url: permalink }] : [];
  return [itemLink(result), { text: `\n${facts.filter(Boolean).join(' · ')}` }, ...post];
}

export const search: Command = command('news search', {
  options: [option('query', { required: true }), SINCE, option('all', { choices: ['yes', 'no'] }), PAGE],
  subject: 'query',
  hasFreeText: true,
  isReadOnly: true,
  async run(typed, context) {
    const [{ conversation, audience, relay }, words] = [context, context.words.search];
    const values = withFinalOptions(withAll(typed));
    const { query: text = '', since, all = 'no', page = '1' } = values;
    const [query, sinceMs, isEverywhere] = [
      readQuery(text, context),
      readPeriod(since, context),
      readAll(all, context),
    ];
    const found = await searchSentItems(
      {
        text,
        query,
        sinceMs,
        isEverywhere,
        page: Math.max(1, readNumber(page, search, context)),
        pageSize: RESULTS_PER_PAGE,
      },
      context,
      (...question) => conversation.visibleChannels(...question),
    );
    if (!found) throw new Refusal(words.noHistory);

    const lines = found.results.map((result) => resultLine(result, isEverywhere, context));
    const heading = words[lines.length > 0 ? 'found' : 'none'][isEverywhere ? 'all' : 'here'](echo(text));
    const reach = words.reach(formatSpan(sinceMs, audience.language), formatTime(relay.now() - sinceMs, audience));
    const { asWords } = unkeptFields(query);
    const notes = [
      asWords.length > 0 && words.asWords(echo(asWords.join(', '))),
      found.isCutShort && (relay.stopping.aborted ? words.stopping : words.cutShort),
      found.isUnsure && words.unsure,
    ].flatMap((note) => (note ? paragraph(note) : []));
    return {
      blocks: [paragraph(heading), ...notes, ...(lines.length > 0 ? [bullets(lines)] : []), paragraph(reach)],
      ...pageLinks(search, values, found, context),
    };
  },
});

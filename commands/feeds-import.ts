import { MAX_UPLOAD_BYTES } from '../src/core/chat.js';
import { paragraph } from '../src/core/message.js';
import { maskUrl } from '../src/core/secrets.js';
import { SECOND_MS } from '../src/core/time.js';
import { decodeText } from '../src/feeds/parse/decode.js';
import { bullets, command, option, Refusal, type CommandContext } from './support/command.js';
import { requireAccess, spendFetch } from './support/guards.js';
import { importFeeds, importSummary, readFeedList, resultLine } from './support/importing.js';
import { OPTION_SPECS, readOptions } from './support/options.js';

const PROGRESS_EVERY_MS = 2 * SECOND_MS;
/** A list may be this many times a channel's limit, since some of its feeds will be dead or already followed. */
const OVERBOOKING = 2;
const MIN_IMPORT_LIMIT = 1000;

async function upload(hasText: boolean, { conversation, words }: CommandContext): Promise<string> {
  const { input } = conversation;
  try {
    const attached = input.kind === 'options' ? await input.file?.() : undefined;
    const bytes = attached ?? (hasText ? undefined : await conversation.askForUpload?.(words.import.form));
    const text = bytes ? decodeText(bytes) : '';
    if (typeof text !== 'string') throw new Refusal([{ text: words.problem(text.problem) }]);
    return text;
  } catch (error) {
    throw error instanceof RangeError ? new Refusal(words.import.tooLarge(MAX_UPLOAD_BYTES / 1e6)) : error;
  }
}

/** A lone address of an OPML file stands for the feeds in that file. */
async function listIn(text: string, { jobs, words }: CommandContext): Promise<ReturnType<typeof readFeedList>> {
  const list = readFeedList(text);
  const [only] = list.feeds.length === 1 ? list.feeds : [];
  if (!only || !/^https?:[^?]*\.opml($|[?.])/i.test(only.url)) return list;
  const file = await jobs.fetcher.download(only.url);
  const content = file.kind === 'failed' ? file : decodeText(file.body, file.contentType);
  if (typeof content !== 'string')
    throw new Refusal(words.mistake.unreadable(maskUrl(only.url), words.problem(content.problem)));
  return readFeedList(content);
}

export const importCommand = command('feeds import', 'import', {
  options: [option('file', { type: 'file' }), option('text'), ...OPTION_SPECS],
  subject: 'text',
  hasFreeText: true,
  posts: true,
  async run(values, context) {
    const { conversation, words, maxFeeds } = context;
    // Slack opens a form only within three seconds of the command, so this comes first.
    const uploaded = await upload(Boolean(values.text), context);
    const changes = await readOptions(values, context);
    const warnings = await requireAccess(context);
    await spendFetch(context);
    const lists = [await listIn(uploaded, context), await listIn(values.text ?? '', context)];
    const feeds = lists.flatMap((list) => list.feeds);
    const limit = Math.max(MIN_IMPORT_LIMIT, maxFeeds * OVERBOOKING);
    if (feeds.length === 0) throw new Refusal(words.import.nothing);
    if (feeds.length > limit) throw new Refusal(words.import.tooMany(feeds.length, limit));
    if (lists.some(({ isCutOff }) => isCutOff)) warnings.push(paragraph(words.import.cutOff));

    let done = 0;
    const progress = setInterval(
      () => void conversation.progress(words.import.progress(done, feeds.length)),
      PROGRESS_EVERY_MS,
    );
    try {
      const results = await importFeeds(feeds, { changes, onResult: (count) => (done = count) }, context);
      const lines = bullets(results.map((result) => resultLine(result, context)));
      return { blocks: [paragraph(importSummary(results, context)), ...warnings, lines] };
    } finally {
      clearInterval(progress);
    }
  },
});

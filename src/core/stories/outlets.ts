import { lettersOf, oneLine } from '../text/text.js';

/** The last part of a title: in brackets, or after a bar or a dash that joins no words. */
const SUFFIXES = [
  /^(.+)[(（[【]([^()（）[\]【】]{2,50})[)）\]】]$/,
  /^(.+)(?: [-–—―·•:] | :: |[|｜│－])(.{2,50})$/,
  /^(.*[^ -ɏ])[-_：:]([^-_：:]{2,20})$/,
];
/** A portal adds its name after that of the paper, which may name its own section. */
const MAX_SUFFIXES = 3;
const WELL_KNOWN = new RegExp(
  '^(?:the )?(?:reuters|ap|afp|dpa|bbc|cnn|cnbc|npr|wsj|bloomberg|guardian|independent|politico|axios|forbes|' +
    'al jazeera|usa today|daily mail|hill|newsweek|fortune|business insider|economist|atlantic|msn|yahoo(?: finance)?|' +
    'verge|techcrunch|ars technica|wired|register|engadget|zdnet|cnet|bleepingcomputer|securityweek|' +
    '(?:der )?spiegel|(?:die )?(?:zeit|welt)|faz|sz|nzz|taz|bild|stern|focus|heise|tagesschau|n-?tv|zdf(?:heute)?|' +
    '[nwm]dr|deutschlandfunk|nhk|ロイター|日経|共同|時事|kbs|mbc|sbs|ytn|jtbc|한겨레|뉴시스|新华[社网]|人民网)' +
    '(?: online|\\.[a-z]{2,3})?$',
  'i',
);
/** A name that ends as those of papers and stations do. Alone, "News" or "Post" may be what a title is about. */
const PRESS_NAME = new RegExp(
  '.(?: (?:News|NEWS|Times|Post|Journal|Herald|Tribune|Gazette|Telegraph|Chronicle|Press|Magazine|Nachrichten|' +
    'Daily|Weekly|Wire|Newswire|Courier|Observer|Dispatch|Examiner|Sentinel|Bulletin|Radio|TV|Media)|' +
    '[Zz]eitung|blatt|[Aa]nzeiger|[Kk]urier|[Rr]undschau|Allgemeine|Morgenpost|Tagesspiegel|' +
    '新聞|新報|日報|通信|放送|ニュース|タイムズ|뉴스|데일리|투데이|타임스|일보|신문|경제|방송|新闻|[日时晚]报|時報)' +
    '(?: ?(?:Online|WEB|DIGITAL|デジタル|オンライン|電子版|TV|[社网網1]))?$',
);
/** Not `api.example.com`, which is more often what failed than who reports it, and not `Node.js`. */
const SITE = /^(?:www\.)?[\w-]+\.(?:com|net|org|de|at|ch|(?:co\.|or\.|com\.)?(?:uk|jp|kr|cn))$/;
/** In "Site down - example.com", the site is the news. */
const MIN_LENGTH_BEFORE_SITE = 30;
const MAX_NAME_WORDS = 5;

function isOutlet(suffix: string, text: string, names: string[]): boolean {
  if (names.some((name) => lettersOf(name) === lettersOf(suffix)) || WELL_KNOWN.test(suffix)) return true;
  if (SITE.test(suffix)) return Buffer.byteLength(text) >= MIN_LENGTH_BEFORE_SITE;
  return PRESS_NAME.test(suffix) && suffix.split(' ').length <= MAX_NAME_WORDS;
}

function splitLast(title: string, names: string[]): { text: string; outlet: string } | undefined {
  // A name may hold a separator itself, as "heise online - IT-News" does.
  const named = names.filter((name) => name !== '' && title.endsWith(name));
  return [
    ...named.map((name) => [/^(.+) [-–—|] $/.exec(title.slice(0, -name.length))?.[1], name]),
    ...SUFFIXES.map((pattern) => pattern.exec(title)?.slice(1) ?? []),
  ]
    .map(([text = '', outlet = '']) => ({ text: text.trim(), outlet: outlet.trim() }))
    .find(({ text, outlet }) => text !== '' && lettersOf(outlet) !== '' && isOutlet(outlet, text, names));
}

/**
 * Takes the outlet's name off the end of a title. Its place there is no evidence, since "Outage - Tokyo" has the same
 * shape: it must be one of `names`, or read as an outlet. Of a paper and a portal, the paper is returned.
 */
export function splitOutlet(title: string, names: string[] = []): { text: string; outlet?: string } {
  let found: { text: string; outlet?: string } = { text: oneLine(title) };
  for (let count = 0; count < MAX_SUFFIXES; count++) {
    const next = splitLast(found.text, names.map(oneLine));
    if (!next) break;
    found = next;
  }
  return found;
}

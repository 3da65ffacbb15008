const list = (words: string): string[] => words.trim().split(/\s+/);

/** Words and labels that say nothing of which story it is. */
export const FILLERS = new Set(
  list(`, a an the of in on at to for from by with as and is are was be been has have had will it its his her their that
    who into amid after over about says say said report reports breaking exclusive update least near
    der das den dem des ein eine einen einem einer und im am bei beim mit von vom zu zum zur für auf aus nach um
    ist sind hat haben wird werden sich eil eilmeldung
    の に を は が で と へ も や し た る れ 로 에 から まで より など には では との への する した して され れる てい ます 速報 속보 단독 종합 的 了 在 于 已 将 快讯`),
);

/** Words that turn a story around, or make a name another's, even where nothing else differs. */
export const TURNS = list(`
  ? could might threaten not no never without cannot non deny denies denied fail refuse reject cancel cancelled postpone delay false fake
  resolved restored lifted ends overturn beta rc pro mini ultra
  nicht kein keine nie ohne doch dementiert abgesagt gescheitert aufgehoben behoben beendet
  ない なか なし ず せず ません 不 未 非 無 否定 中止 延期 解除 撤回 見送り 復旧 再開 失敗 副
  안 못 불발 무산 부인 취소 연기 해제 철회 복구 재개 실패 没 没有 无 否认 取消 推迟 恢复`);

/** Before a name, these make it another place's: Sudan and South Sudan. Korea's provinces tell namesakes apart. */
export const PLACE_PREFIXES = list(`
  north south east west northern southern eastern western new upper lower inner equatorial
  nord süd ost neu bad sankt 東 东 西 南 北 新
  경기 강원 충북 충남 전북 전남 경북 경남`);

/** After a name, these do so: Mexico and Mexico City. */
export const NAME_SUFFIXES = list('city county jr sr junior');

/** Where the other headline has a number, these count as one. */
export const ARTICLES = new Set(list('a an ein eine einen einem einer'));

export const CONJUNCTIONS = new Set(list('and und と 와 과 和'));

/** Words that cannot stand for one another. Each row has the sides of one contrast. */
export const CONTRASTS = [
  `rise rose up high higher gain jump surge soar climb rally raise hike increase boost grow strengthen expand more above
    profit best strong | fall fell down low lower drop plunge tumble slump slide slip sink cut decrease decline reduce
    shrink weaken less below loss worst weak`,
  'win won victory beat | lose lost loss defeat miss | draw',
  'open start begin launch resume reopen enter arrive join | close end stop halt suspend shut leave quit exit',
  'approve pass back accept allow agree uphold support grant legalise legalize sign praise | block ban veto oppose condemn',
  'arrest detain jail convict guilty charge | release free acquit clear innocent',
  'kill dead die dies death | injure wound hurt | survive alive rescue | missing',
  'buy import | sell export',
  'hire appoint | fire sack resign',
  'impose tighten add enable | lift ease remove disable',
  'man men boy father son husband | woman women girl mother daughter wife',
  'north northern | south southern | east eastern | west western',
  'morning | midday | afternoon | evening | night',
  'minute | hour | day | week | month | year',
  'dollar | euro | pound | yen',
  'before vor | after nach',
  'for für | against gegen',
  'to まで | from から',
  'on ein zu auf | off aus ab',
].map((row) => row.split('|').map(list));

const COUNTED = [
  `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty`,
  'zeroth first second third fourth fifth sixth seventh eighth ninth tenth',
  'null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf',
  '〇 一 二 三 四 五 六 七 八 九 十',
];
export const NUMBER_WORDS = new Map<string, string>([
  ...COUNTED.flatMap((row) => list(row).map((word, value) => [word, String(value)] as const)),
  ...list('thirty forty fifty sixty seventy eighty ninety').map((word, at) => [word, String(30 + 10 * at)] as const),
  ...list('dozen dozens hundred hundreds thousands millions billions').map((word) => [word, word] as const),
]);

/** The words that multiply a number, by their power of ten. */
export const MAGNITUDES = new Map(
  Object.entries({
    2: '百 백',
    3: 'thousand tausend 千 천',
    4: '万 萬 만',
    6: 'million millionen mio mln',
    8: '億 亿 억',
    9: 'billion milliarde milliarden mrd bn',
    12: 'trillion billionen 兆 조',
  }).flatMap(([power, words]) => list(words).map((word) => [word, 10 ** Number(power)] as const)),
);

/** Signs, short forms and words that headlines use for one another. */
export const SYNONYMS = new Map(
  Object.entries({
    percent: '% pct prozent',
    dollar: '$ usd',
    euro: '€',
    pound: '£',
    dead: 'die dies died kill kills killed killing',
    injured: 'injures wounded wounds hurt',
    arrest: 'detain detains detained',
    explosion: 'blast blasts',
    quake: 'earthquake',
    resign: 'quit quits',
    release: 'freed frees',
    investigation: 'probe probes',
    former: 'ex',
    government: 'govt',
    president: 'presidential',
    britain: 'british uk',
    china: 'chinese',
    france: 'french',
    germany: 'german',
    japan: 'japanese',
    turkey: 'turkish',
    ukraine: 'ukrainian',
    afghanistan: 'afghan',
  }).flatMap(([word, others]) => list(others).map((other) => [other, word] as const)),
);

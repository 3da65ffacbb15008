import type { FeedProblem } from '../core/feed.js';
import type { Span } from '../core/message.js';
import type { Obstacle } from '../core/platform.js';
import type { QueryFault } from '../core/query/index.js';
import type { Catalogue } from './en.js';
import { say } from './say.js';

// 은/는, 이/가, 을/를 and (으)로 depend on the sound before them, so none of them follows an inserted value.

const perhaps = (nearest?: string): Span[] => (nearest === undefined ? [] : say` 혹시 [[${nearest}]]인가요?`);

function problem(problem: FeedProblem): string {
  switch (problem.code) {
    case 'bad-url':
      return '올바른 웹 주소가 아닙니다. https://example.org/feed.xml 같은 피드나 사이트의 URL을 입력하세요.';
    case 'bad-scheme':
      return `http와 https 주소만 읽을 수 있습니다. ${problem.scheme} 주소는 지원하지 않습니다.`;
    case 'private-address':
      return `${problem.host} 주소는 사설 주소여서 사용할 수 없습니다. 봇 운영자가 ALLOWED_PRIVATE_HOSTS에 추가하면 허용됩니다.`;
    case 'dns':
      return `${problem.host} 호스트를 찾을 수 없습니다(DNS). 철자를 확인하세요.`;
    case 'certificate':
      return `${problem.host}의 TLS 인증서가 유효하지 않습니다(${problem.reason}). 사이트 관리자가 수정해야 합니다.`;
    case 'connection':
      return `${problem.host}에 연결하지 못했습니다(${problem.reason}). 사이트가 중단되었을 수 있습니다. 주소도 확인하세요.`;
    case 'proxy':
      return `프록시가 요청을 전달하지 않았습니다(${problem.reason}). 봇 운영자가 HTTPS_PROXY 설정을 확인해야 합니다.`;
    case 'timeout':
      return `시간 초과: 사이트 응답이 ${problem.seconds}초 넘게 걸렸습니다. 과부하 상태일 수 있습니다.`;
    case 'too-large':
      return `문서가 너무 큽니다(최대 ${problem.megabytes}MB). 사이트에서 더 짧은 피드를 찾아보세요.`;
    case 'too-many-redirects':
      return `리디렉션이 너무 많습니다(최대 ${problem.limit}회). 브라우저에서 주소를 열고 마지막에 표시되는 주소를 사용하세요.`;
    case 'too-deep':
      return `문서의 중첩이 너무 깊습니다(최대 ${problem.limit}단계). 피드 제공자가 수정해야 합니다.`;
    case 'bot-challenge':
      return '사이트가 브라우저만 통과할 수 있는 봇 확인을 요구합니다. 사이트 관리자에게 피드를 예외로 처리해 달라고 요청하세요.';
    case 'unauthorized':
      return `사이트가 접근을 거부했습니다(HTTP ${problem.status}). 로그인이 필요한 피드라면 URL에 사용자 이름과 비밀번호를 넣으세요.`;
    case 'not-found':
      return '페이지를 찾을 수 없습니다(HTTP 404). 피드가 옮겨졌을 수 있으니 주소를 확인하세요.';
    case 'gone':
      return '피드 제공자가 이 피드를 영구적으로 종료했습니다(HTTP 410). 사이트에서 새 주소를 찾아보세요.';
    case 'rate-limited':
      return `${problem.host}에서 요청을 줄여 달라고 하여(요청 제한) 잠시 접속을 멈췄습니다.`;
    case 'http':
      return `사이트에서 오류를 반환했습니다(HTTP ${problem.status}). 보통은 시간이 지나면 해결됩니다.`;
    case 'unsupported-encoding':
      return '문서에 읽을 수 없는 문자 인코딩(ISO-2022-KR, HZ 등)이 지정되어 있습니다. UTF-8로 저장하거나 제공해야 합니다.';
    case 'bad-compression':
      return '사이트가 보낸 데이터의 압축을 풀 수 없습니다. 피드 제공자가 수정해야 합니다.';
    case 'empty':
      return '문서가 비어 있어 피드로 읽을 수 없습니다. 주소를 확인하세요.';
    case 'cut-off':
      return '문서가 중간에 끊겨 내용을 반영하지 않았습니다. 보통은 시간이 지나면 해결됩니다.';
    case 'not-a-feed':
      return '피드가 아니며 피드 링크도 없습니다. 사이트에서 RSS 또는 Atom 링크를 찾아 그 주소를 사용하세요.';
    case 'storage':
      return '피드를 읽었지만 저장하지 못했습니다. 누락되는 글은 없으며, 원인은 봇 운영자의 로그에 기록되어 있습니다.';
  }
}

function obstacle(obstacle: Obstacle): Span[] {
  switch (obstacle.code) {
    case 'permission':
      return obstacle.missing.length > 0
        ? say`봇에 **${obstacle.missing.join(', ')}** 권한이 없어 이 채널에 게시할 수 없습니다. 관리자에게 권한을 요청하세요.`
        : say`봇에 권한이 없어 이 채널에 게시할 수 없습니다. 관리자에게 채널 보기와 게시를 허용해 달라고 요청하세요.`;
    case 'not-invited':
      return say`봇이 이 채널의 멤버가 아니어서 게시할 수 없습니다. 비공개 채널일 수 있습니다. Slack에서는 [[/invite @Feedhorn]] 명령어로, Discord 스레드에서는 봇을 멘션하여 초대하세요.`;
    case 'archived':
      return say`보관된 채널이어서 게시할 수 없습니다. 보관을 해제하거나 다른 채널을 사용하세요.`;
    case 'locked':
      return say`이 스레드가 잠겨 있어 게시할 수 없습니다. 잠금을 해제하거나 봇에 **Manage Threads** 권한을 부여하세요.`;
    case 'tag-required':
      return say`이 포럼에 게시하려면 태그가 필요합니다. [[tags]] 옵션으로 지정하세요.`;
    case 'wrong-type':
      return say`이 유형의 채널에는 게시할 수 없습니다. 일반 텍스트 채널을 사용하세요.`;
    case 'token':
      return say`토큰이 더 이상 유효하지 않아 게시할 수 없습니다. 봇 운영자가 새 토큰을 설정해야 합니다.`;
    case 'gone':
      return say`채널이 삭제되었거나 봇이 제거되어 게시할 수 없습니다. 봇을 다시 추가하거나 다른 채널을 사용하세요.`;
  }
}

function queryFault({ code, token, hint }: QueryFault, limit: number): Span[] {
  switch (code) {
    case 'empty':
      return say`검색어가 없습니다. 해제하려면 [[none]]을 입력하세요.`;
    case 'unclosed-quote':
      return say`따옴표가 닫히지 않았습니다.`;
    case 'unclosed-bracket':
      return say`괄호가 닫히지 않았습니다.`;
    case 'stray-bracket':
      return say`닫는 괄호와 짝이 되는 여는 괄호가 없습니다.`;
    case 'empty-group':
      return say`[[${token}]] 안에 내용이 없습니다.`;
    case 'missing-term':
      return say`[[${token}]] 옆에 검색어가 필요합니다.`;
    case 'unclosed-regex':
      return say`정규식을 닫는 [[/]] 기호가 없습니다.`;
    case 'bad-regex':
      return say`정규식이 올바르지 않습니다(${hint ?? token}).`;
    case 'unknown-prefix':
      return say`[[${token}]] 접두어는 없습니다.${perhaps(hint)} 그대로 검색하려면 따옴표로 묶으세요.`;
    case 'too-long':
      return say`너무 길거나 중첩이 너무 깊습니다. 최대 ${limit}자까지 입력할 수 있습니다.`;
  }
}

export const ko: Catalogue = {
  problem,
  obstacle,

  commands: {
    feeds: '이 채널의 피드를 관리합니다',
    subscribe: '피드나 웹페이지의 피드를 구독합니다',
    unsubscribe: '피드 구독을 해제합니다',
    list: '이 채널의 피드와 상태를 표시합니다',
    status: '확인 시각, 오류, 대기 중인 글을 표시합니다',
    set: '피드 옵션을 변경합니다(none 입력 시 해제)',
    test: '최신 글을 멘션 없이 바로 게시합니다',
    why: '글이 어떻게 처리되었는지 알려 줍니다',
    pause: '재개할 때까지 새 글을 건너뜁니다',
    resume: '새 글 게시를 재개합니다',
    import: 'OPML이나 텍스트에 있는 피드를 구독합니다',
    export: '이 채널의 피드를 OPML로 내보냅니다',
    channel: '이 채널의 언어와 시간대를 설정합니다',
    help: '명령어와 옵션을 안내합니다',
  },
  options: {
    url: '피드 또는 웹페이지 주소',
    feed: '피드의 ID, 주소 또는 제목 일부',
    item: '글의 링크 또는 제목에 있는 단어',
    page: '표시할 페이지',
    text: '주소 목록 또는 주소가 포함된 텍스트',
    file: 'OPML 파일 또는 주소 목록',
    language: '이 채널에서 봇이 사용할 언어',
    timezone: '시간대(예: Asia/Seoul)',
    channel: '명령어를 적용할 다른 채널(포럼 등)',
    filter: '일치하는 글만 게시(예: 보안 OR cve -rc)',
    every: '확인 주기(예: 2m, 1h)',
    digest: 'hourly, daily 09:00, weekdays 09:00 또는 weekly mon 09:00',
    urgent: '일치하는 글은 다이제스트를 기다리지 않고 바로 게시',
    mention: '멘션할 대상(urgent 설정 시 일치하는 글에만 적용)',
    style: 'card, compact(한 줄) 또는 link(링크 미리보기)',
    template: '{title} {link} {description} {author} {feed} {date} {categories} 포함 문구',
    updates: '글이 수정될 때의 동작: edit, reply, ignore',
    name: '피드 제목 대신 표시할 이름',
    tags: '포럼 태그(쉼표로 구분)',
    publish: '공지 채널을 팔로우하는 서버에도 게시',
  },
  help: {
    intro: say`**Feedhorn**은 피드의 새 글을 이 채널에 한 번씩만 게시합니다.`,
    options: say`[[/subscribe]] 및 [[/feeds set]] 명령어의 **옵션**:`,
    queries: say`검색 조건은 검색창에 쓰듯이 입력하세요. 단어, [[OR]], [[-제외어]], [["정확한 문구"]], 괄호, [[/regex/]] 및 [[title:]] [[text:]] [[author:]] [[category:]] [[link:]] 접두어를 사용할 수 있습니다.`,
    example: (command) => say`예: [[${command}]]`,
  },

  post: {
    open: '열기',
    audio: '오디오',
    video: '동영상',
    file: '첨부 파일',
    comments: '댓글',
    via: (source) => `출처: ${source}`,
    burst: (items, feed) => `${feed}의 새 글 ${items}개`,
    digest: (items, time) => `다이제스트: 글 ${items}개, ${time}`,
    urgent: '긴급',
    failingFeeds: '오류가 발생한 피드',
  },
  change: {
    heading: '수정됨',
    title: (title) => say`새 제목: **${title}**`,
    link: '새 링크:',
    added: '본문에 추가된 내용:',
    removed: '본문에서 삭제된 내용:',
  },
  notice: {
    failing: (feed, reason) =>
      say`⚠️ **${feed}** 피드에서 하루 동안 오류가 계속되고 있습니다. ${reason} 계속 시도하고, 복구되면 알려 드리겠습니다.`,
    recovered: (feed) => say`✅ **${feed}** 피드가 복구되어 다시 정상 작동합니다.`,
    gone: (feed, id) =>
      say`🛑 제공자가 **${feed}** 피드를 영구적으로 종료하여(HTTP 410) 더 이상 확인하지 않습니다. [[/unsubscribe ${id}]] 명령어로 구독을 해제하세요.`,
    setAside: (id) =>
      say`⚠️ 일반 텍스트로도 게시할 수 없는 글이 있어 게시 대상에서 제외했습니다. [[/feeds status ${id}]] 명령어로 확인하세요.`,
  },

  mistake: {
    unknownCommand: (typed, nearest) =>
      say`[[${typed}]] 명령어는 없습니다.${perhaps(nearest)} 전체 명령어는 [[/feeds help]]에서 확인하세요.`,
    unknownOption: (typed, nearest) =>
      say`이 명령어에는 [[${typed}]] 옵션이 없습니다.${perhaps(nearest)} 값의 일부라면 따옴표로 묶으세요. 옵션 목록은 [[/feeds help]]에서 확인하세요.`,
    repeatedOption: (name) => say`[[${name}]] 옵션이 두 번 입력되었습니다. 한 번만 입력하세요.`,
    missing: (name, usage) => say`[[${name}]] 값이 빠졌습니다. [[${usage}]] 형식으로 입력하세요.`,
    surplus: (text, usage) => say`[[${text}]] 부분을 이해하지 못했습니다. [[${usage}]] 형식으로 입력하세요.`,
    emptyValue: (name) => say`[[${name}]] 옵션에 값이 없습니다. 값을 입력하거나, 해제하려면 [[none]]을 입력하세요.`,
    tooLong: (name, limit) => say`[[${name}]] 값이 너무 깁니다. 최대 ${limit}자까지 입력할 수 있습니다.`,
    choice: (name, typed, choices, nearest) =>
      say`[[${name}]] 옵션에는 [[${typed}]] 값을 쓸 수 없습니다.${perhaps(nearest)} ${choices} 중에서 선택하세요.`,
    query: (name, fault, limit) =>
      say`[[${name}]] 검색 조건의 ${fault.at + 1}번째 글자에 문제가 있습니다. ${queryFault(fault, limit)}`,
    duration: (typed) =>
      say`[[${typed}]] 값은 올바른 [[every]] 주기가 아닙니다. [[2m]], [[1h]], [[1d]]처럼 숫자와 단위를 입력하세요.`,
    durationRange: (typed, least, most) =>
      say`[[every]] 옵션에는 [[${typed}]] 값을 쓸 수 없습니다. [[${least}]] 이상 [[${most}]] 이하로 입력하세요.`,
    digest: (typed) =>
      say`[[${typed}]] 값은 올바른 [[digest]] 일정이 아닙니다. [[hourly]], [[daily 09:00]], [[weekdays 09:00]] 또는 [[weekly mon 09:00]] 형식으로 입력하세요.`,
    placeholder: (typed, known, nearest) =>
      say`템플릿에는 [[${typed}]] 변수가 없습니다.${perhaps(nearest)} ${known} 변수를 사용할 수 있습니다.`,
    timezone: (typed, nearest) =>
      say`[[${typed}]] 시간대는 없습니다.${perhaps(nearest)} [[Asia/Seoul]], [[Europe/Berlin]] 같은 IANA 이름을 입력하세요.`,
    mentionUnknown: (name) =>
      say`멘션할 대상([[${name}]])을 찾을 수 없습니다. @ 기호를 입력한 뒤 역할, 그룹 또는 사용자를 선택하세요.`,
    mentionForbidden: (name) => say`해당 채널에서 [[${name}]] 멘션 권한이 없으시므로 봇도 대신 멘션할 수 없습니다.`,
    mentionSilent: (name) =>
      say`[[${name}]] 멘션 알림을 보낼 수 없습니다. 역할 멘션을 허용하거나 봇에 **Mention Everyone** 권한을 부여하세요.`,
    tooManyMentions: (limit) => say`[[mention]] 옵션에는 대상을 최대 ${limit}개까지 지정할 수 있습니다.`,
    notForum: say`[[tags]] 옵션은 Discord 포럼에서만 사용할 수 있습니다. [[channel]] 옵션으로 포럼을 지정하세요.`,
    tooManyTags: (limit) => say`포럼 게시물에는 태그를 최대 ${limit}개까지 붙일 수 있습니다.`,
    notAnnouncement: say`[[publish]] 옵션은 Discord 공지 채널에서만 사용할 수 있습니다.`,
    nothingChanged: say`변경된 내용이 없습니다.`,
    noSuchFeed: (typed) =>
      say`이 채널에는 [[${typed}]]에 해당하는 피드가 없습니다. ID는 [[/feeds list]]에서 확인하세요.`,
    ambiguousFeed: (typed) => say`[[${typed}]]에 해당하는 피드가 여러 개입니다. ID로 지정하세요.`,
    userLacks: (permissions) => say`해당 채널에서 **${permissions}** 권한이 없으시므로 이 요청을 처리할 수 없습니다.`,
    tooFast: (seconds) => say`짧은 시간에 요청이 너무 많았습니다. ${seconds}초 후에 다시 시도하세요.`,
    tooManyFeeds: (limit) =>
      say`이 채널의 피드 수가 한도인 ${limit}개에 도달했습니다. 구독을 하나 해제하거나 봇 운영자에게 MAX_FEEDS_PER_CHANNEL 값을 늘려 달라고 요청하세요.`,
    unreadable: (url, reason) => say`[[${url}]] 주소를 읽을 수 없습니다. ${reason}`,
    platformBusy: say`지금은 이 채널을 확인할 수 없습니다. 잠시 후 다시 시도하세요.`,
    internal: say`봇에 문제가 발생했습니다. 잠시 후 다시 시도하세요. 원인은 봇 운영자의 로그에 기록되어 있습니다.`,
  },

  subscribe: {
    done: (feed, id) => say`**${feed}** 피드를 구독했습니다(ID [[${id}]]). 새 글이 이 채널에 게시됩니다.`,
    already: (feed, id) => say`이 채널은 이미 **${feed}** 피드를 구독하고 있습니다(ID [[${id}]]).`,
    severalUrls: say`주소가 여러 개입니다. 한 번에 구독하려면 [[/feeds import]] 명령어를 사용하세요.`,
    newest: '현재 최신 글(게시하지 않습니다):',
    noItems: '이 피드에는 아직 글이 없습니다.',
    others: '이 페이지에는 다른 피드도 있습니다.',
    noHistory: (permission) =>
      say`이 채널에서 봇에 **${permission}** 권한이 없습니다. 게시 도중 봇이 비정상 종료되면 같은 글이 다시 게시될 수 있으니 권한을 부여하세요.`,
  },
  unsubscribe: {
    done: (feed, url) => say`**${feed}** 피드 구독을 해제했습니다([[${url}]]).`,
  },
  set: {
    done: (feed) => say`**${feed}** 피드의 옵션을 저장했습니다.`,
    doneAll: (feeds) => say`피드 ${feeds}개의 옵션을 저장했습니다.`,
    options: (options) => say`옵션: [[${options}]]`,
    defaults: say`옵션: 모두 기본값입니다.`,
    digestAt: (time) => say`다음 다이제스트는 ${time}에 게시됩니다.`,
    noTimezone: say`[[/feeds channel]] 명령어로 시간대를 설정하기 전까지는 UTC를 기준으로 합니다.`,
    wouldPass: (passing, total) => say`이 피드의 최근 글 ${total}개 중 조건에 맞는 글은 ${passing}개입니다.`,
    noPreview: (reason) => say`지금은 어떤 글이 조건에 맞는지 표시할 수 없습니다. ${reason}`,
  },
  test: {
    done: (feed) => say`**${feed}** 피드의 최신 글을 게시합니다.`,
    noItems: (feed) => say`**${feed}** 피드에는 아직 표시할 글이 없습니다.`,
  },
  pause: {
    done: (feed, id) =>
      say`**${feed}** 피드를 일시 중지했습니다. [[/feeds resume ${id}]] 명령어로 재개할 때까지 새 글을 건너뜁니다.`,
    already: (feed) => say`**${feed}** 피드는 이미 일시 중지되어 있습니다.`,
    resumed: (feed, skipped) => say`**${feed}** 피드를 재개했습니다. 일시 중지된 동안 건너뛴 글은 ${skipped}개입니다.`,
    notPaused: (feed) => say`**${feed}** 피드는 일시 중지 상태가 아닙니다.`,
  },
  list: {
    empty: say`이 채널에서 구독 중인 피드가 아직 없습니다. [[/subscribe]] 명령어로 추가하세요.`,
    heading: (feeds, failing) => say`이 채널의 **피드 ${feeds}개**${failing > 0 ? `, 그중 ${failing}개 오류` : ''}`,
    page: (page, pages) => say`전체 ${pages}페이지 중 ${page}페이지입니다.`,
    more: (page) => say`다음 페이지는 [[/feeds list ${page}]] 명령어로 볼 수 있습니다.`,
    pause: '일시 중지',
    resume: '재개',
    remove: '구독 해제',
    previous: '이전',
    next: '다음',
  },
  health: {
    ok: '정상',
    paused: '일시 중지됨',
    failing: (since) => `${since}부터 오류`,
    gone: '종료됨',
    waiting: (items) => `게시 대기 ${items}개`,
    held: (items) => `다이제스트 대기 ${items}개`,
    failed: (items) => `실패 ${items}개`,
  },
  status: {
    lastCheck: (time) => say`마지막 확인: ${time}`,
    lastSuccess: (time) => say`마지막 성공: ${time}`,
    nextCheck: (time) => say`다음 확인: ${time}`,
    lastError: (reason) => say`마지막 오류: ${reason}`,
    posts: (waiting, held, failed) =>
      say`게시 현황: 게시 대기 ${waiting}개, 다이제스트 대기 ${held}개, 실패 ${failed}개`,
    setAside: (item, reason) => say`게시하지 못한 글: ${item} (${reason})`,
    suspended: (waiting) => say`문제가 해결되면 자동으로 게시를 재개합니다. 대기 중인 글은 ${waiting}개입니다.`,
    othersFine: (feeds) => say`이상이 없는 피드는 ${feeds}개입니다. 자세히 보려면 피드를 지정하세요.`,
  },
  why: {
    never: (typed) =>
      say`기록 없음: 이 채널의 피드에는 [[${typed}]]에 해당하는 글이 없었습니다. 마지막 확인 이후에 올라온 글일 수 있으니 [[/feeds status]]에서 확인하세요.`,
    more: (items) => say`이전 글 ${items}개도 일치합니다. 단어를 더 입력하거나 링크를 입력하세요.`,
    posted: (time) => say`${time}에 게시했습니다.`,
    postedInList: (time) => say`${time}에 목록 또는 다이제스트로 게시했습니다.`,
    waiting: say`게시 대기 중입니다.`,
    held: (time) => say`${time}에 다이제스트로 게시할 예정입니다.`,
    filtered: say`필터로 제외되었습니다.`,
    duplicate: (feed) => say`중복: 같은 링크가 ${feed ?? '다른'} 피드를 통해 이미 이 채널에 전달되었습니다.`,
    skipped: say`피드가 일시 중지 상태여서 건너뛰었습니다.`,
    failed: (reason) => say`실패: 일반 텍스트로도 게시가 거부되었습니다(${reason}).`,
    old: say`오래된 글: 피드 맨 끝에 나타났을 때 이미 30일이 넘은 글이었습니다.`,
    backlog: say`구독 전 글: 이 채널에서 구독을 시작할 때 이미 피드에 있던 글입니다.`,
    rule: (rule) => say`[[${rule}]] 조건에 따라 결정되었습니다.`,
  },
  import: {
    form: {
      title: '피드 가져오기',
      textLabel: '주소 또는 OPML 붙여넣기',
      fileLabel: '또는 파일 선택',
      submit: '가져오기',
    },
    nothing: say`피드 주소를 찾지 못했습니다. [[/feeds import]] 명령어에 OPML 파일을 첨부하거나 주소가 포함된 텍스트를 붙여 넣으세요.`,
    tooLarge: (megabytes) => say`파일이 너무 큽니다(최대 ${megabytes}MB).`,
    tooMany: (feeds, limit) =>
      say`피드가 ${feeds}개인데, 한 번에 최대 ${limit}개까지만 가져올 수 있습니다. 목록을 여러 채널로 나누세요.`,
    cutOff: say`OPML이 중간에 끊겨 일부 피드가 빠졌을 수 있습니다. 전체 파일을 다시 가져오세요. 중복으로 추가되지는 않습니다.`,
    progress: (done, total) => `가져오는 중: 피드 ${total}개 중 ${done}개 확인…`,
    summary: (added, known, failed) =>
      say`**가져오기 완료**: 추가 ${added}개, 이미 구독 중 ${known}개, 실패 ${failed}개. 지난 글은 게시하지 않습니다.`,
    added: '추가됨',
    known: '이미 구독 중',
    without: (option, reason) => say`[[${option}]] 옵션 제외: ${reason}`,
  },
  export: {
    done: (feeds) =>
      say`피드 ${feeds}개를 옵션과 함께 내보냈습니다. 이 파일은 [[/feeds import]] 명령어로 가져올 수 있습니다.`,
    secrets: say`일부 주소에 비밀번호나 토큰이 들어 있으니 이 파일을 공유하지 마세요.`,
  },
  channel: {
    settings: (timezone, time) =>
      say`이 채널에서는 한국어를 사용합니다. 시간대는 [[${timezone}]]이며, 현재 시각은 ${time}입니다.`,
  },
};

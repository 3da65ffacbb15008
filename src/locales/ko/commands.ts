import { queryFault } from './queries.js';
import type { commands as english } from '../en/commands.js';
import { say } from '../say.js';
import { perhaps } from './phrases.js';

export const commands: typeof english = {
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
    overdue: say`⚠️ 확인이 예정보다 늦어지고 있습니다. 계속되면 운영자가 [[feedhorn doctor]] 명령을 실행해야 합니다.`,
    hourly: say`글이 너무 많아 잠잠해질 때까지 한 시간마다 모아서 게시합니다.`,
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

import type { search as english } from '../en/search.js';
import { say } from '../say.js';

export const search: typeof english = {
  search: {
    found: {
      here: (query) => say`이 채널에서 [[${query}]] 조건에 맞는 글 (최신순):`,
      all: (query) => say`볼 수 있는 채널에서 [[${query}]] 조건에 맞는 글 (최신순):`,
    },
    none: {
      here: (query) => say`이 채널에 [[${query}]] 조건에 맞는 글이 없습니다.`,
      all: (query) => say`볼 수 있는 채널에 [[${query}]] 조건에 맞는 글이 없습니다.`,
    },
    reach: (period, time) =>
      say`최근 ${period}(${time} 이후)의 제목과 본문을 검색했습니다. 최대 30일 전까지 검색할 수 있습니다.`,
    post: '게시물로 이동',
    grouped: '묶임',
    notKept: (names) =>
      say`[[${names}]] 필드는 보관하지 않아 검색할 수 없습니다. 단어와 [[title:]], [[text:]], [[author:]], [[category:]], [[link:]], [[is:]] 조건을 쓸 수 있습니다.`,
    asWords: (names) =>
      say`⚠️ [[${names}]] 같은 필드는 검색용으로 보관하지 않아, 입력한 내용을 일반 단어로 검색했습니다.`,
    cutShort: say`⚠️ 너무 오래 걸려 중단했으므로 빠진 결과가 있을 수 있습니다. 조건을 단순하게 하거나 [[since]] 값을 줄이세요.`,
    stopping: say`⚠️ 종료하는 중이므로 빠진 결과가 있을 수 있습니다. 다시 시작된 뒤에 시도하세요.`,
    unsure: say`⚠️ 볼 수 있는 범위를 지금은 모두 확인하지 못해 빠진 결과가 있을 수 있습니다. 1분 뒤에 다시 시도하세요.`,
    noHistory: say`이 채널의 기록을 읽을 권한이 없어 검색할 수 없습니다.`,
    help: say`[[/news search openssl -rc since=7d all]] 명령은 볼 수 있는 모든 채널의 일주일치를 검색합니다. 최대 30일 전까지의 제목, 본문, 링크가 대상입니다. [[author:]], [[category:]] 조건도 쓸 수 있지만 다른 필드는 검색하지 않습니다.`,
  },
  stats: {
    heading: (feeds, period) => say`**피드 ${feeds}개**의 최근 ${period}:`,
    tally: (items, posted, filtered, grouped) =>
      `글 ${items}개, 게시 ${posted}개, 걸러짐 ${filtered}개, 묶임 ${grouped}개`,
    other: (items) => `, 대기·건너뜀·실패 ${items}개`,
    lastItem: (age) => `마지막 글 ${age} 전`,
    noItems: '아직 글 없음',
    loud: '게시물이 많은 피드:',
    wasted: '거의 모두 걸러지거나 묶이는 피드:',
    quiet: '이 기간에 글이 없는 피드:',
    more: (feeds) => `외 ${feeds}개`,
  },
  paging: {
    page: (page) => say`${page}페이지.`,
    more: (option) => say`[[${option}]] 옵션을 붙이면 다음 페이지를 보여 줍니다.`,
    expired: say`요청한 내용을 더 이상 기억하지 못합니다. 명령을 다시 입력하세요.`,
  },
};

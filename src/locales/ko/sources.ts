import type { Catalogue } from '../en.js';
import { say } from '../say.js';

export const sources: Catalogue['sources'] = {
  firstRead: (time) =>
    say`사이트가 요청 횟수를 제한하므로 이 피드는 ${time}에 처음 읽습니다. 그때까지 올라온 항목은 게시하지 않습니다.`,
  backfilled: (count) => say`최신 항목 ${count}개를 이어서 게시합니다.`,
  badBackfill: (typed, most) =>
    say`[[backfill]] 옵션에는 1부터 ${most}까지의 숫자를 입력하세요. [[${typed}]] 값은 쓸 수 없습니다.`,
  noBackfill: () => say`소급해서 게시할 항목이 없습니다.`,
  backfillIgnored: () =>
    say`[[backfill]] 옵션은 이 채널에서 새로 구독하고 지금 읽을 수 있는 피드에만 쓸 수 있습니다. 최신 항목은 [[/feeds test]] 명령으로 게시할 수 있습니다.`,
  refreshed: (feed, added, updated) =>
    say`**${feed}** 피드를 확인했습니다. 새 항목: ${added}개, 바뀐 항목: ${updated}개.`,
  nothingNew: (feed, listed) => say`**${feed}** 피드를 확인했습니다. 항목 ${listed}개 중 새 항목은 없습니다.`,
  revived: () => say`종료되었던 피드를 다시 정기적으로 확인합니다.`,
  refreshFailed: (feed, reason) => say`**${feed}** 피드를 읽지 못했습니다. ${reason}`,
  backingOff: (feed, host, time) =>
    say`${host}에서 요청을 줄여 달라고 해서 ${time}까지는 **${feed}** 피드를 확인할 수 없습니다.`,
};

import type { Catalogue } from '../en.js';
import { say } from '../say.js';

export const sources: Catalogue['sources'] = {
  firstRead: (time) =>
    say`サイトがリクエスト数を制限しているため、このフィードの初回の読み込みは ${time} になります。その時点で載っている記事は投稿しません。`,
  backfilled: (count) => say`最新の${count}件を続けて投稿します。`,
  badBackfill: (typed, most) =>
    say`[[backfill]] には 1 から ${most} の数を指定してください。[[${typed}]] は使えません。`,
  noBackfill: () => say`さかのぼって投稿できる記事はありません。`,
  backfillIgnored: () =>
    say`[[backfill]] は、このチャンネルで新しく購読し、今すぐ読み込めるフィードにだけ使えます。最新の記事は [[/feeds test]] で投稿できます。`,
  refreshed: (feed, added, updated) => say`**${feed}** を確認しました。新着: ${added}件、更新: ${updated}件。`,
  nothingNew: (feed, listed) => say`**${feed}** を確認しました。${listed}件の記事に新着はありません。`,
  revived: () => say`終了していたフィードですが、定期的な確認を再開します。`,
  refreshFailed: (feed, reason) => say`**${feed}** を読み込めませんでした。${reason}`,
  backingOff: (feed, host, time) =>
    say`${host} からリクエストを減らすよう求められているため、${time} まで **${feed}** を確認できません。`,
};

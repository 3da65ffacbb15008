import type { search as english } from '../en/search.js';
import { say } from '../say.js';

export const search: typeof english = {
  search: {
    found: {
      here: (query) => say`このチャンネルで [[${query}]] に一致する記事（新しい順）：`,
      all: (query) => say`あなたが見られるチャンネルで [[${query}]] に一致する記事（新しい順）：`,
    },
    none: {
      here: (query) => say`このチャンネルに [[${query}]] に一致する記事はありません。`,
      all: (query) => say`あなたが見られるチャンネルに [[${query}]] に一致する記事はありません。`,
    },
    reach: (period, time) =>
      say`過去${period}（${time} 以降）のタイトルと本文を検索しました。検索できるのは最大30日前までです。`,
    post: '投稿へ移動',
    grouped: 'まとめ済み',
    notKept: (names) =>
      say`[[${names}]] は保存されないため、検索に使えません。使えるのは語句と [[title:]]、[[text:]]、[[author:]]、[[category:]]、[[link:]]、[[is:]] です。`,
    asWords: (names) =>
      say`⚠️ [[${names}]] などのフィールドは検索用に保存されないため、入力をそのまま語句として検索しました。`,
    cutShort: say`⚠️ 時間がかかりすぎたため中断しました。結果に漏れがあるかもしれません。条件を簡単にするか、[[since]] を短くしてください。`,
    stopping: say`⚠️ 終了処理中のため、結果に漏れがあるかもしれません。再起動後にもう一度お試しください。`,
    unsure: say`⚠️ あなたが見られる範囲をすべては確認できなかったため、結果に漏れがあるかもしれません。1分後にもう一度お試しください。`,
    noHistory: say`このチャンネルの履歴を読む権限がないため、検索できません。`,
    help: say`[[/news search openssl -rc since=7d all]] は、あなたが見られる全チャンネルの1週間分を検索します。対象は最大30日前までのタイトル、本文、リンクです。[[author:]] と [[category:]] も使えますが、ほかのフィールドは含みません。`,
  },
  stats: {
    heading: (feeds, period) => say`**${feeds}件のフィード**の過去${period}：`,
    tally: (items, posted, filtered, grouped) =>
      `記事${items}件、投稿${posted}件、除外${filtered}件、まとめ${grouped}件`,
    other: (items) => `、待機・スキップ・失敗${items}件`,
    lastItem: (age) => `最新記事は${age}前`,
    noItems: 'まだ記事なし',
    loud: '投稿が多いフィード：',
    wasted: 'ほぼすべてが除外かまとめになるフィード：',
    quiet: 'この期間に記事がないフィード：',
    more: (feeds) => `ほか${feeds}件`,
  },
  paging: {
    page: (page) => say`${page}ページ目。`,
    more: (option) => say`[[${option}]] を付けると次のページを表示します。`,
    expired: say`元の指定はもう保持していません。コマンドをもう一度入力してください。`,
  },
};

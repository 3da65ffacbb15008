import type { FeedProblem } from '../../core/fetch.js';
import type { feeds as english } from '../en/feeds.js';
import { say } from '../say.js';

function problem(problem: FeedProblem): string {
  switch (problem.code) {
    case 'bad-url':
      return '有効なURLではありません。https://example.org/feed.xml のように、フィードまたはサイトのURLを指定してください。';
    case 'bad-scheme':
      return `読み込めるのは http と https のURLだけです。${problem.scheme} には対応していません。`;
    case 'private-address':
      return `${problem.host} はプライベートアドレスのため、アクセスできません。ボットの運用者が ALLOWED_PRIVATE_HOSTS に追加すると許可されます。`;
    case 'dns':
      return `ホスト名 ${problem.host} が見つかりません（DNS）。つづりを確認してください。`;
    case 'certificate':
      return `${problem.host} のTLS証明書が無効です（${problem.reason}）。サイト側での修正が必要です。`;
    case 'connection':
      return `${problem.host} に接続できませんでした（${problem.reason}）。サイトが停止している可能性があります。URLも確認してください。`;
    case 'proxy':
      return `プロキシがリクエストを中継しませんでした（${problem.reason}）。ボットの運用者に HTTPS_PROXY の確認を依頼してください。`;
    case 'timeout':
      return `タイムアウトしました。サイトの応答が${problem.seconds}秒以内に完了しませんでした。混雑している可能性があります。`;
    case 'too-large':
      return `ドキュメントが大きすぎます（上限は${problem.megabytes} MB）。サイトにもっと短いフィードがないか探してください。`;
    case 'too-many-redirects':
      return `リダイレクトが多すぎます（上限は${problem.limit}回）。ブラウザでURLを開き、最終的に表示されたURLを指定してください。`;
    case 'too-deep':
      return `ドキュメントの入れ子が深すぎます（上限は${problem.limit}階層）。配信元での修正が必要です。`;
    case 'bot-challenge':
      return 'ブラウザでしか通過できないボット対策の画面が返されました。フィードを対象から外すよう、サイトの管理者に依頼してください。';
    case 'unauthorized':
      return `サイトにアクセスを拒否されました（HTTP ${problem.status}）。ログインが必要なフィードの場合は、URLにユーザー名とパスワードを含めてください。`;
    case 'not-found':
      return 'ページが見つかりません（HTTP 404）。フィードが移転した可能性があります。URLを確認してください。';
    case 'gone':
      return '配信元によると、このフィードは配信を終了しました（HTTP 410）。サイトで新しいURLを探してください。';
    case 'rate-limited':
      return `${problem.host} からリクエストを減らすよう求められたため（レート制限）、しばらくアクセスを控えています。`;
    case 'http':
      return `サイトからエラーが返されました（HTTP ${problem.status}）。通常は時間がたてば解消します。`;
    case 'unsupported-encoding':
      return 'ドキュメントに、読み込めない文字コード（ISO-2022-KRやHZなど）が指定されています。UTF-8で保存または配信する必要があります。';
    case 'bad-compression':
      return 'サイトから届いた圧縮データを展開できません。配信元での修正が必要です。';
    case 'empty':
      return 'ドキュメントが空のため、フィードとして読み込めません。URLを確認してください。';
    case 'cut-off':
      return 'ドキュメントが途中で切れているため、内容は取り込みませんでした。通常は時間がたてば解消します。';
    case 'not-a-feed':
      return 'フィードではなく、フィードへのリンクも見つかりません。サイトでRSSまたはAtomのリンクを探し、そのURLを指定してください。';
    case 'storage':
      return 'フィードは読み込めましたが、保存できませんでした。記事が失われることはありません。原因はボットの運用者向けのログに記録されています。';
  }
}

export const feeds: typeof english = {
  problem,
  notice: {
    failing: (feed, reason) =>
      say`⚠️ **${feed}** を取得できない状態が1日続いています。${reason}引き続き取得を試み、復旧したらお知らせします。`,
    recovered: (feed) => say`✅ **${feed}** が復旧し、再び取得できるようになりました。`,
    gone: (feed, id) =>
      say`🛑 配信元によると **${feed}** は配信を終了したため（HTTP 410）、取得を停止しました。[[/unsubscribe ${id}]] で購読を解除してください。`,
    outage: (time) =>
      say`⚠️ ${time} から複数のフィードに接続できません。同時に発生したため、こちらのネットワークか共通のサービスが原因と思われます。引き続き取得を試み、復旧したらお知らせします。`,
    allClear: () =>
      say`✅ 障害が解消し、フィードに残っている記事を取得しました。まだ取得できないフィードは [[/feeds status]] で確認できます。`,
  },
  checks: {
    unread: () => say`未取得：サイトのレート制限のため、順番を待っています。`,
    slowed: (interval) => say`サイトのレート制限のため、約 ${interval} ごとに取得しています。`,
    hastened: (interval) => say`記事の入れ替わりが速いため、${interval} ごとに取得しています。`,
    outage: () => say`他のフィードも同時に失敗しているため、ネットワークが原因と思われます。`,
    gap: (from, to) => say`欠落の可能性：${from} から ${to} までの記事は、取得前にフィードから消えた可能性があります。`,
    lastCheck: (time) => say`前回の取得：${time}`,
    lastSuccess: (time) => say`最後の取得成功：${time}`,
    nextCheck: (time) => say`次回の取得：${time}`,
    lastError: (reason) => say`直近のエラー：${reason}`,
  },
};

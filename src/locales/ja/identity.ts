import type { RuleName } from '../../core/identity/rules.js';

export const identity: Record<RuleName, string> = {
  unchanged: '以前に取得した内容と違いがありません。',
  'listed-twice': 'フィードに同じページが同じ文面で2回載っています。',
  reparsed: '違いは、以前のバージョンの Feedhorn が読み誤っていた部分だけです。',
  position: 'ID やリンクはフィード内の位置を示すだけで、以前その位置には別の記事がありました。',
  'same-id': 'ID が同じで、ほかにも一致する点があります。',
  'same-date': '日付が同じで、本文またはそのほかの大部分も同じです。',
  'changed-together': 'サイトの再構築や移転のときのように、複数の記事が同時に同じように変わりました。',
  'new-id-and-date': '以前の記事に似ていますが、ID も日付も新しくなっています。',
  'same-content': 'リンク、タイトル、本文は以前のままで、ID か日付の一方だけが変わりました。',
  edited: '同じリンクまたは同じ文面の記事と入れ替わりました。',
  resurfaced: '公開から30日を過ぎてからフィードの末尾に現れました。',
  unseen: 'これまでに取得したどの記事とも一致しません。',
};

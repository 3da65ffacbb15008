import type { RuleName } from '../../core/identity/rules.js';

export const identity: Record<RuleName, string> = {
  unchanged: 'この記事は、以前に取得したときと同じ内容です。',
  'listed-twice': 'フィードに同じ記事が2回載っているため、1件として扱いました。',
  reparsed: '以前のバージョンの Feedhorn と読み取り方が違うだけなので、新着とはみなしません。',
  position: '以前の記事の ID やリンクが使い回されていますが、別の記事なので新着とみなしました。',
  'same-id': '変更はありますが ID が同じなので、同じ記事とみなしました。',
  'same-date': '変更はありますが、日付と内容から同じ記事とみなしました。',
  'changed-together': 'サイトの移転時のように複数の記事が同じように変わったため、新着とはみなしません。',
  'new-id-and-date': '以前の記事に似ていますが、ID も日付も異なるため新着とみなしました。',
  'same-content': 'ID か日付が変わっただけなので、同じ記事とみなしました。',
  edited: 'リンクまたは文面が同じなので、以前の記事が編集されたものとみなしました。',
  resurfaced: '公開から30日を過ぎてからフィードの古い記事の中に現れたため、新着とはみなしません。',
  unseen: 'Feedhorn が初めて取得した記事です。',
};

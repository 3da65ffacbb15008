import type { RuleName } from '../../core/identity/rules.js';

export const identity: Record<RuleName, string> = {
  unchanged: '이 글은 이전에 확인했을 때와 내용이 같습니다.',
  'listed-twice': '피드에 같은 글이 두 번 실려 있어 한 건으로 처리했습니다.',
  reparsed: '이전 버전의 Feedhorn과 읽는 방식만 달라졌으므로 새 글로 보지 않습니다.',
  position: '이전 글의 ID나 링크가 다시 쓰였지만 다른 글이므로 새 글로 보았습니다.',
  'same-id': '바뀐 부분이 있지만 ID가 그대로여서 같은 글로 보았습니다.',
  'same-date': '바뀐 부분이 있지만 날짜와 내용으로 보아 같은 글입니다.',
  'changed-together': '사이트를 옮길 때처럼 여러 글이 같은 방식으로 바뀌었으므로 새 글로 보지 않습니다.',
  'new-id-and-date': '이전 글과 비슷하지만 ID와 날짜가 모두 달라 새 글로 보았습니다.',
  'same-content': 'ID나 날짜만 바뀌었으므로 같은 글로 보았습니다.',
  edited: '링크나 문구가 같아 이전 글이 수정된 것으로 보았습니다.',
  resurfaced: '30일이 지난 뒤에 피드의 오래된 글 사이에 나타났으므로 새 글로 보지 않습니다.',
  unseen: 'Feedhorn이 처음 확인한 글입니다.',
};

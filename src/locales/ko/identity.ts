import type { RuleName } from '../../core/identity/rules.js';

export const identity: Record<RuleName, string> = {
  unchanged: '이전에 확인한 내용과 다른 점이 없습니다.',
  'listed-twice': '피드에 같은 페이지가 같은 내용으로 두 번 실려 있습니다.',
  reparsed: '이전 버전의 Feedhorn이 잘못 읽은 부분만 다릅니다.',
  position: 'ID나 링크가 피드 안의 위치만 나타내며, 그 자리에는 전에 다른 글이 있었습니다.',
  'same-id': 'ID가 그대로이고 다른 부분도 일치합니다.',
  'same-date': '날짜가 그대로이고 본문 또는 나머지 대부분도 같습니다.',
  'changed-together': '사이트를 다시 만들거나 옮길 때처럼 여러 글이 한꺼번에 같은 방식으로 바뀌었습니다.',
  'new-id-and-date': '이전 글과 비슷하지만 ID와 날짜가 모두 새것입니다.',
  'same-content': '링크, 제목, 본문은 그대로이고 ID나 날짜 중 하나만 바뀌었습니다.',
  edited: '링크나 문구가 같은 글을 대신해 실렸습니다.',
  resurfaced: '30일이 넘은 글이 피드 맨 끝에 나타났습니다.',
  unseen: '지금까지 확인한 어떤 글과도 일치하지 않습니다.',
};

import type { RuleName } from '../../core/identity/rules.js';

export const identity: Record<RuleName, string> = {
  unchanged: 'Feedhorn hat diesen Eintrag genau so schon gesehen.',
  'listed-twice': 'Der Feed führt diesen Eintrag zweimal auf, er zählt aber nur einmal.',
  reparsed: 'Dieser Eintrag ist nicht neu: Eine frühere Version von Feedhorn hat ihn nur anders gelesen.',
  position: 'Dieser Eintrag ist neu, obwohl der Feed ihm die ID oder den Link eines früheren gegeben hat.',
  'same-id': 'Dieser Eintrag hat sich geändert, aber seine ID behalten, und gilt daher nicht erneut als neu.',
  'same-date': 'Dieser Eintrag hat sich geändert, doch Datum und Inhalt zeigen, dass es derselbe ist.',
  'changed-together':
    'Mehrere Einträge haben sich auf dieselbe Weise geändert, etwa beim Umzug der Website, und gelten daher nicht erneut als neu.',
  'new-id-and-date':
    'Dieser Eintrag ähnelt einem früheren, gilt aber als neu, weil er eine eigene ID und ein eigenes Datum hat.',
  'same-content': 'Nur die ID oder das Datum dieses Eintrags hat sich geändert, daher gilt er nicht erneut als neu.',
  edited: 'Dies ist die bearbeitete Fassung eines früheren Eintrags mit demselben Link oder Wortlaut.',
  resurfaced:
    'Dieser Eintrag war schon über 30 Tage alt, als er unter den ältesten des Feeds auftauchte, und gilt daher nicht als neu.',
  unseen: 'Feedhorn hatte diesen Eintrag vorher noch nicht gesehen.',
};

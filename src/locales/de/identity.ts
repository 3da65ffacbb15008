import type { RuleName } from '../../core/identity/rules.js';

export const identity: Record<RuleName, string> = {
  unchanged: 'Nichts unterscheidet ihn von einer schon gesehenen Fassung.',
  'listed-twice': 'Der Feed führt dieselbe Seite zweimal mit denselben Worten auf.',
  reparsed: 'Er weicht nur in dem ab, was eine frühere Version von Feedhorn falsch gelesen hat.',
  position: 'Seine ID oder sein Link bezeichnet nur einen Platz im Feed, an dem vorher ein anderer Eintrag stand.',
  'same-id': 'Er hat seine ID behalten, und noch etwas stimmt überein.',
  'same-date': 'Er hat sein Datum behalten, dazu seinen Text oder das meiste Übrige.',
  'changed-together':
    'Mehrere Einträge haben sich zugleich auf dieselbe Weise geändert, wie beim Neuaufbau oder Umzug einer Website.',
  'new-id-and-date': 'Er ähnelt einem früheren Eintrag, hat aber eine neue ID und ein neues Datum.',
  'same-content': 'Link, Titel und Text sind wie zuvor; geändert hat sich nur die ID oder nur das Datum.',
  edited: 'Er ersetzt einen Eintrag mit demselben Link oder demselben Wortlaut.',
  resurfaced: 'Er tauchte ganz hinten im Feed auf und war über 30 Tage alt.',
  unseen: 'Er passt zu keinem bisher gesehenen Eintrag.',
};

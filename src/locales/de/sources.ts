import type { Catalogue } from '../en.js';
import { say } from '../say.js';

export const sources: Catalogue['sources'] = {
  firstRead: (time) =>
    say`Die Website begrenzt die Zahl der Anfragen, daher lese ich diesen Feed erstmals am ${time}. Was er bis dahin enthält, wird nicht gepostet.`,
  backfilled: (count) => say`${count === 1 ? 'Ein Eintrag folgt' : `Die neuesten ${count} Einträge folgen`}.`,
  badBackfill: (typed, most) => say`[[backfill]] erwartet eine Zahl von 1 bis ${most}, nicht [[${typed}]].`,
  noBackfill: () => say`Es gibt keinen Eintrag zum Nachholen.`,
  backfillIgnored: () =>
    say`[[backfill]] geht nur bei einem Feed, der in diesem Kanal neu und jetzt lesbar ist. [[/feeds test]] postet den neuesten Eintrag.`,
  refreshed: (feed, added, updated) =>
    say`**${feed}** geprüft. Neue Einträge: ${added}. Geänderte Einträge: ${updated}.`,
  nothingNew: (feed, listed) => say`**${feed}** geprüft: nichts Neues unter den Einträgen (${listed}).`,
  revived: () => say`Der Feed war eingestellt und wird nun wieder regelmäßig geprüft.`,
  refreshFailed: (feed, reason) => say`Ich konnte **${feed}** nicht lesen. ${reason}`,
  backingOff: (feed, host, time) =>
    say`${host} hat um weniger Anfragen gebeten, daher kann ich **${feed}** nicht vor ${time} prüfen.`,
};

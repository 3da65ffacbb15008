import type { search as english } from '../en/search.js';
import { say } from '../say.js';
import { count } from './phrases.js';

export const search: typeof english = {
  search: {
    found: {
      here: (query) => say`Treffer für [[${query}]] in diesem Kanal, die neuesten zuerst:`,
      all: (query) => say`Treffer für [[${query}]] in den Kanälen, die du sehen kannst, die neuesten zuerst:`,
    },
    none: {
      here: (query) => say`In diesem Kanal passt nichts zu [[${query}]].`,
      all: (query) => say`In den Kanälen, die du sehen kannst, passt nichts zu [[${query}]].`,
    },
    reach: (period, time) =>
      say`Ich habe Titel und Text seit ${time} durchsucht (${period}). Eine Suche reicht höchstens 30 Tage zurück.`,
    post: 'Zum Beitrag',
    grouped: 'gruppiert',
    notKept: (names) =>
      say`Nach [[${names}]] kann ich nicht suchen, denn das wird nicht aufbewahrt. Die Suche kennt Wörter, [[title:]], [[text:]], [[author:]], [[category:]], [[link:]] und [[is:]].`,
    asWords: (names) =>
      say`⚠️ Felder wie [[${names}]] werden für die Suche nicht aufbewahrt. Ich habe deine Eingabe deshalb als einfache Wörter gesucht.`,
    cutShort: say`⚠️ Das hat zu lange gedauert, und ich habe abgebrochen. Es können Treffer fehlen. Versuche eine einfachere Abfrage oder ein kürzeres [[since]].`,
    stopping: say`⚠️ Ich werde gerade beendet. Es können Treffer fehlen. Frag noch einmal, wenn ich wieder da bin.`,
    unsure: say`⚠️ Ich konnte gerade nicht alles prüfen, was du sehen kannst. Es können Treffer fehlen. Versuche es in einer Minute noch einmal.`,
    noHistory: say`Du darfst den Verlauf dieses Kanals nicht lesen, deshalb kann ich ihn nicht für dich durchsuchen.`,
    help: say`[[/news search openssl -rc since=7d all]] durchsucht eine Woche aller Kanäle, die du sehen kannst. Die Suche liest Titel, Text und Links der letzten 30 Tage. Sie kennt auch [[author:]] und [[category:]], aber keine anderen Felder.`,
  },
  stats: {
    heading: (feeds, period) => say`**${count(feeds, 'Feed', 'Feeds')}**, Zeitraum ${period}:`,
    tally: (items, posted, filtered, grouped) =>
      `${count(items, 'Eintrag', 'Einträge')}, ${posted} gepostet, ${filtered} ausgefiltert, ${grouped} gruppiert`,
    other: (items) => `, ${items} wartend, übersprungen oder fehlgeschlagen`,
    lastItem: (age) => `letzter Eintrag ${age} alt`,
    noItems: 'noch kein Eintrag',
    loud: 'Laut, mit vielen Beiträgen:',
    wasted: 'Laut, und fast alles ausgefiltert oder gruppiert:',
    quiet: 'Still, ohne Eintrag in dieser Zeit:',
    more: (feeds) => `und ${feeds} weitere`,
  },
  paging: {
    page: (page) => say`Seite ${page}.`,
    more: (option) => say`Ergänze [[${option}]] für die nächste.`,
    expired: say`Ich weiß nicht mehr, wonach du gefragt hast. Gib den Befehl noch einmal ein.`,
  },
};

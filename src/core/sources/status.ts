/** `maintenance` is planned work that has not ended. Once it has, it is `resolved` like any other. */
export type IncidentState = 'open' | 'maintenance' | 'resolved';

/** One thing that a status page has said about an incident. */
export interface StatusUpdate {
  /** The same at every reading, also after a correction of its text where the page gives the means to tell. */
  id: string;
  /** Absent where the page does not date it, or keeps the date while the text changes. */
  at?: number;
  /** The page's own word for the step, such as "Investigating" or "Update". */
  label?: string;
  /** Plain text. */
  text: string;
  /** It is the one that ends the incident. */
  isEnd?: true;
}

/** An incident as one document shows it, in however many items. */
export interface ListedIncident {
  /** The same at every reading, and different from that of any other incident that is open at the same time. */
  key: string;
  /** The positions of its items in the document, newest first. */
  items: number[];
  /** Without the prefixes that tell its state. */
  title: string;
  link?: string;
  state: IncidentState;
  /** Planned work, whether or not it has ended. */
  isPlanned?: true;
  /** The page's own word for its state, such as "Monitoring" or "In progress". */
  stage?: string;
  /** In the page's own words, such as "major" or "Service disruption". */
  impact?: string;
  components: string[];
  /** Only where the document tells. For planned work, the start of its window. */
  startedAt?: number;
  endedAt?: number;
  /** Oldest first. */
  updates: StatusUpdate[];
}

/** What a status feed's document says, beside its items. */
export interface StatusPage {
  /** An incident leaves the document when it is over, and for no other reason. */
  listsOnlyOpen: boolean;
  /** A later incident may have the key of one that has ended. */
  reusesKeys: boolean;
  incidents: ListedIncident[];
  /** What it says is wrong as a whole and in its components, which it may do without any incident. */
  trouble?: string;
}

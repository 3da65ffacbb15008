import type { Block, JoinedLink } from '../chat/message.js';
import type { FeedItem } from '../sources/feed.js';
import type { Fields } from '../sources/fields.js';
import type { ShownIncident } from '../stories/incidents.js';

/** What an article's meta tags say of it. */
export interface Extras {
  description?: string;
  image?: string;
}

export interface Untold {
  /** The story as the channel last heard it. */
  since: Story;
  /** One of the changes since then shows in the post. */
  needsEdit: boolean;
}

/** An item as it will be shown: its HTML converted, and everything cut to a sensible length. */
export interface Story extends Pick<
  FeedItem,
  | 'title'
  | 'link'
  | 'author'
  | 'published'
  | 'categories'
  | 'image'
  | 'enclosure'
  | 'comments'
  | 'source'
  | 'isFloating'
  | 'isDateMoving'
  | 'durationSeconds'
> {
  body: Block[];
  /** The pictures after `image`, at most three. */
  moreImages?: string[];
  /** The picture is what the item is about, as in a comic or a photo post. */
  isPictorial?: true;
  /** The picture's hover text, where that says something of its own. */
  hoverText?: string;
  /** What the picture shows, for an item that has no text. */
  altText?: string;
  /** What the site remarks on the item. It is shown after the body, and is no part of a headline. */
  note?: string;
  /** The body and the pictures are to be hidden. It holds the author's warning, or is empty for a mere rating. */
  warning?: string;
  /** The page that may give the item a description and a picture. */
  article?: string;
  /** What that page gave. It is kept apart, since only the feed's own words are compared. */
  extras?: Extras;
  /** It is posted for a change. Another feed's post with its link told of the item, and not of that. */
  isChange?: true;
  /** Absent from a story that format 1 stored, whose body has all that the feed said. */
  isCleaned?: true;
  /** Absent from a story that format 1 or 2 stored, whose HTML was read literally. */
  isRewritten?: true;
  /** When its feed was last read without it, if that was over a day earlier. */
  unreadSince?: number;
  /** The fields that the template and the caption show, each as one text, by the names that they give them. */
  fields?: Record<string, string>;
  /** The item's own id and all its fields, kept for a platform whose entry `takesItemData`. */
  data?: { id?: string; fields: Fields };
  /** The CVE and GHSA ids in all of the item, kept for `group=stories`. */
  vulnerabilities?: string[];
  /** The later items of its story, which its post links to. */
  joined?: JoinedLink[];
  /** The titles of those that joined by their headline. */
  headlines?: string[];
  /** For an item that stands for an incident. */
  incident?: ShownIncident;
  /** The item's words that matched `urgent`. */
  matched?: string[];
  /** More of the text than the body holds, kept for `updates=reply` to say what changed. */
  text?: string;
  /** Set while the item's updates are slowed and the channel has not been told of the latest. */
  untold?: Untold;
}

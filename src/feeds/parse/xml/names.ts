/** The elements that Feedhorn reads, by vocabulary. */
const VOCABULARIES = {
  rss: [
    ...['title', 'link', 'description', 'language', 'copyright', 'managingeditor', 'webmaster', 'pubdate'],
    ...['lastbuilddate', 'category', 'generator', 'docs', 'cloud', 'ttl', 'image', 'url', 'width', 'height'],
    ...['rating', 'textinput', 'name', 'skiphours', 'hour', 'skipdays', 'day'],
    ...['author', 'comments', 'enclosure', 'guid', 'source', 'fullitem'],
  ],
  atom: [
    ...['title', 'link', 'subtitle', 'tagline', 'rights', 'copyright', 'generator', 'icon', 'logo', 'category'],
    ...['id', 'summary', 'content', 'author', 'name', 'email', 'source'],
    ...['published', 'issued', 'created', 'updated', 'modified'],
  ],
  dc: [
    ...['title', 'description', 'creator', 'author', 'publisher', 'subject', 'language', 'rights'],
    ...['date', 'issued', 'created', 'modified'],
  ],
  content: ['encoded'],
  xhtml: ['body'],
  media: ['group', 'content', 'thumbnail', 'title', 'description', 'rating', 'adult'],
  itunes: ['title', 'author', 'summary', 'subtitle', 'image', 'category', 'duration'],
  enc: ['enclosure'],
  webfeeds: ['icon'],
} as const;

type Vocabulary = keyof typeof VOCABULARIES;

/** An element's name, whatever prefix the feed gives its vocabulary. */
export type FieldName = { [V in Vocabulary]: `${V}.${(typeof VOCABULARIES)[V][number]}` }[Vocabulary];

const FIELD_NAMES = Object.entries(VOCABULARIES).flatMap(([vocabulary, names]) =>
  names.map((name) => `${vocabulary}.${name}` as FieldName),
);

/** An `item` of either format, or an element such as `channel` whose children count as its parent's. */
export type ElementName = FieldName | 'item' | 'wrapper';

const ELEMENTS = new Map<string, ElementName>([
  ...FIELD_NAMES.map((name) => [name, name] as const),
  ['rss.item', 'item'],
  ['atom.entry', 'item'],
  ['rss.channel', 'wrapper'],
  ['rss.items', 'wrapper'],
]);

/** Loose, because publishers vary the scheme, the case and the final slash. */
const NAMESPACES: [RegExp, Vocabulary][] = [
  [/w3\.org\/2005\/atom|purl\.org\/atom\/ns/i, 'atom'],
  [/purl\.org\/dc\//i, 'dc'],
  [/purl\.org\/rss\/1\.0\/modules\/content/i, 'content'],
  [/purl\.org\/rss\/1\.0\/?$|my\.netscape\.com\/rdf|userland\.com\/rss/i, 'rss'],
  [/search\.yahoo\.com\/mrss|rssboard\.org\/media-rss/i, 'media'],
  [/itunes\.com\/dtds\/podcast/i, 'itunes'],
  [/w3\.org\/1999\/xhtml/i, 'xhtml'],
  [/purl\.oclc\.org\/net\/rss_2\.0\/enc/i, 'enc'],
  [/webfeeds\.org\/rss/i, 'webfeeds'],
];

/** Values by lower-case name. */
export type Attributes = Partial<Record<string, string>>;

/** The namespace prefixes in force inside an element. */
export class Scope {
  private readonly resolved = new Map<string, ElementName | 'other'>();

  constructor(
    private readonly home: 'rss' | 'atom',
    private readonly prefixes = new Map<string, Vocabulary>(),
    private readonly outer?: Scope,
  ) {}

  /** The scope inside an element with these attributes. */
  within(attributes: Attributes | undefined): Scope {
    let prefixes: Map<string, Vocabulary> | undefined;
    for (const name in attributes) {
      if (!name.startsWith('xmlns')) continue;
      const vocabulary = NAMESPACES.find(([pattern]) => pattern.test(attributes[name] ?? ''))?.[1];
      if (vocabulary) (prefixes ??= new Map()).set(name.slice('xmlns:'.length), vocabulary);
    }
    return prefixes ? new Scope(this.home, prefixes, this) : this;
  }

  /** What a tag name means here. */
  resolve(tagName: string): ElementName | 'other' {
    let name = this.resolved.get(tagName);
    if (name) return name;
    name = this.lookUp(tagName.toLowerCase()) ?? 'other';
    this.resolved.set(tagName, name);
    return name;
  }

  private lookUp(tagName: string): ElementName | undefined {
    const colon = tagName.indexOf(':');
    const [prefix, local] = [tagName.slice(0, Math.max(colon, 0)), tagName.slice(colon + 1)];
    // A prefix that is undeclared, or declared with a mistyped address, has its usual meaning.
    const vocabulary = this.declared(prefix) ?? (prefix === 'dcterms' ? 'dc' : prefix || this.home);
    const name = ELEMENTS.get(`${vocabulary}.${local}`);
    if (name || prefix) return name;
    return ELEMENTS.get(`${this.home}.${local}`) ?? ELEMENTS.get(`rss.${local}`) ?? ELEMENTS.get(`atom.${local}`);
  }

  private declared(prefix: string): Vocabulary | undefined {
    return this.prefixes.get(prefix) ?? this.outer?.declared(prefix);
  }
}

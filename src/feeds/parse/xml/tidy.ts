import type { Failure } from '../../../core/feed.js';
import { failure, MAX_DEPTH } from '../result.js';
import { escapeText } from '../text.js';
import { findExtent, readContent } from './content.js';
import { Scope, type ElementName } from './names.js';
import type { Root } from './root.js';
import { localName, nextTag, readAttributes, type Tag } from './tags.js';

interface OpenElement {
  tagName: string;
  name: ElementName;
  scope: Scope;
}

const CONTAINERS = new Set<ElementName | 'other'>([
  ...(['item', 'wrapper', 'rss.image', 'rss.textinput', 'rss.skiphours', 'rss.skipdays', 'rss.author'] as const),
  ...(['atom.author', 'atom.source', 'media.group', 'media.content', 'itunes.category'] as const),
]);
const KEPT_ATTRIBUTE =
  /^(?:href|rel|type|mode|length|url|src|ispermalink|term|label|text|medium|width|filesize|domain|port|path|registerprocedure|protocol|enc:(?:url|type|length)|xml:(?:base|lang)|(?:\w+:)?(?:about|resource))$/;
/** How many times over a document may be searched for end tags that turn out to be missing. */
const MAX_SEARCHES = 8;

/**
 * Rewrites a feed of any XML format, however damaged, as one well-formed RSS channel: elements have their
 * vocabulary's name whatever their prefix, markup inside a field is text, and what Feedhorn does not read is left out.
 * Limits are checked here, before a tree takes any memory.
 */
export function tidy(xml: string, root: Root): string | Failure {
  return new Tidier(xml, root).run();
}

class Tidier {
  private output = '';
  private position: number;
  private searchBudget: number;
  private sawChannel: boolean;
  private readonly channelAttributes: Map<string, string>;
  private readonly rootScope: Scope;
  private readonly open: OpenElement[] = [];

  constructor(
    private readonly xml: string,
    private readonly root: Root,
  ) {
    this.position = root.tag.end;
    this.searchBudget = xml.length * MAX_SEARCHES;
    this.sawChannel = localName(root.tag.name) !== 'rdf';
    this.channelAttributes = new Map(root.attributes);
    this.rootScope = new Scope(root.format.startsWith('atom') ? 'atom' : 'rss').within(root.attributes);
  }

  run(): string | Failure {
    while (this.root.tag.kind === 'open') {
      const tag = nextTag(this.xml, this.position);
      if (!tag) return failure('cut-off');
      this.copyText(tag);
      this.position = tag.end;
      if (tag.kind === 'close' && tag.name === this.root.tag.name) break;
      if (tag.kind === 'close') this.closeFrom(this.open.findLastIndex(({ tagName }) => tagName === tag.name));
      const problem = tag.kind === 'open' || tag.kind === 'empty' ? this.enter(tag) : undefined;
      if (problem) return problem;
    }
    this.closeFrom(0);
    // RDF also describes people, licences and much else that is no feed.
    if (!this.sawChannel) return failure('not-a-feed');
    return `<rss version="2.0"><channel${writeAttributes(this.channelAttributes)}>${this.output}</channel></rss>`;
  }

  /** An author or an image is either a group of elements or just text. */
  private copyText(tag: Tag): void {
    const name = this.open.at(-1)?.name;
    if (name !== 'rss.author' && name !== 'atom.author' && name !== 'rss.image') return;
    this.output += cdata(readContent(this.xml.slice(this.position, tag.kind === 'cdata' ? tag.end : tag.start), false));
  }

  private enter(tag: Tag): Failure | undefined {
    const depthLeft = MAX_DEPTH - this.open.length - 2;
    if (depthLeft < 0) return failure('too-deep');
    const attributes = readAttributes(tag);
    const scope = (this.open.at(-1)?.scope ?? this.rootScope).within(attributes);
    const name = scope.resolve(tag.name);
    if (name === 'other' || !CONTAINERS.has(name)) return this.copyField(tag, name, attributes, depthLeft);
    // An item that follows an unclosed one stands beside it.
    if (name === 'item') this.closeFrom(this.open.findIndex((element) => element.name !== 'wrapper'));
    if (name === 'wrapper') for (const [key, value] of attributes) this.channelAttributes.set(key, value);
    else this.output += `<${name}${writeAttributes(attributes)}>`;
    this.sawChannel ||= name === 'wrapper' || name === 'item';
    this.open.push({ tagName: tag.name, name, scope });
    if (tag.kind === 'empty') this.closeFrom(this.open.length - 1);
    return undefined;
  }

  private copyField(
    tag: Tag,
    name: ElementName | 'other',
    attributes: Map<string, string>,
    depthLeft: number,
  ): Failure | undefined {
    let hasMarkup = false;
    let end = tag.end;
    if (tag.kind === 'open') {
      const extent = findExtent(this.xml, tag, depthLeft);
      if (extent.outcome === 'cut-off' || extent.outcome === 'too-deep') return failure(extent.outcome);
      if (extent.outcome === 'unclosed' && (this.searchBudget -= extent.end - tag.end) > 0) {
        // Without its end tag, a field ends at the next element instead of swallowing its neighbours.
        end = this.position = nextElementStart(this.xml, tag.end);
      } else {
        [end, this.position, hasMarkup] = [extent.end, extent.next, extent.hasMarkup];
      }
    }
    if (name === 'other') return undefined;
    const isXhtml = hasMarkup && (name === 'xhtml.body' || declaresXhtml(attributes));
    const content = cdata(readContent(this.xml.slice(tag.end, end), isXhtml));
    this.output += `<${name}${writeAttributes(attributes)}${hasMarkup ? ' markup="inline"' : ''}>${content}</${name}>`;
    return undefined;
  }

  /** Closes the open element at `index` and those inside it. */
  private closeFrom(index: number): void {
    if (index < 0) return;
    for (const { name } of this.open.splice(index).reverse()) if (name !== 'wrapper') this.output += `</${name}>`;
  }
}

function declaresXhtml(attributes: Map<string, string>): boolean {
  return attributes.get('mode') === 'xml' || /xhtml/i.test(attributes.get('type') ?? '');
}

function nextElementStart(xml: string, from: number): number {
  let tag = nextTag(xml, from);
  while (tag?.kind === 'cdata' || tag?.kind === 'comment') tag = nextTag(xml, tag.end);
  return tag?.start ?? xml.length;
}

function cdata(text: string): string {
  return text === '' ? '' : `<![CDATA[${text.replaceAll(']]>', ']]]]><![CDATA[>')}]]>`;
}

function writeAttributes(attributes: Map<string, string>): string {
  let written = '';
  for (const [key, value] of attributes) {
    if (!value || !KEPT_ATTRIBUTE.test(key)) continue;
    const start = ` ${localName(key)}="`;
    if (!written.includes(start)) written += `${start}${escapeText(value).replaceAll('"', '&quot;')}"`;
  }
  return written;
}

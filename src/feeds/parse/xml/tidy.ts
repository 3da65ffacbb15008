import type { Failure } from '../../../core/fetch.js';
import { failure, MAX_DEPTH } from '../result.js';
import { findExtent, readContent } from './content.js';
import type { Value } from './element.js';
import { Scope, type ElementName, type FieldName } from './names.js';
import type { Root } from './root.js';
import { localName, nextTag, readAttributes, type Tag } from './tags.js';

/** A feed as one well-formed RSS channel, in a form that rss-parser reads several times faster than the original. */
export interface Outline {
  kind: 'outline';
  /** A field's tag is `f` and its place in `names`. A dot stands for the text of an element that has children. */
  xml: string;
  names: FieldName[];
  /** What the elements hold, in the order in which they end. */
  values: Value[];
}

interface OpenElement {
  tagName: string;
  name: ElementName;
  scope: Scope;
  value: Value;
}

const GROUPS = new Set<FieldName>([
  ...(['rss.image', 'rss.textinput', 'rss.skiphours', 'rss.skipdays', 'rss.author'] as const),
  ...(['atom.author', 'atom.source', 'media.group', 'media.content', 'itunes.category'] as const),
]);
/** How many times over a document may be searched for end tags that turn out to be missing. */
const MAX_SEARCHES = 8;

/**
 * Outlines a feed of any XML format, however damaged. Elements get their vocabulary's name whatever their prefix,
 * markup inside a field is part of its text, and what Feedhorn does not read is left out.
 * Limits are checked here, before a tree takes any memory.
 */
export function tidy(xml: string, root: Root): Outline | Failure {
  return new Tidier(xml, root).run();
}

class Tidier {
  private output = '';
  private readonly names: FieldName[] = [];
  private readonly values: Value[] = [];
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
    this.sawChannel = /^(?:rss|feed)$/.test(localName(root.tag.name));
    this.channelAttributes = new Map(root.attributes);
    this.rootScope = new Scope(root.format.startsWith('atom') ? 'atom' : 'rss').within(root.attributes);
  }

  run(): Outline | Failure {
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
    // RDF also describes people and licences, and a bare `channel` may be a television's.
    if (!this.sawChannel) return failure('not-a-feed');
    this.values.push({ text: '', attributes: this.channelAttributes, hasMarkup: false });
    const xml = `<rss><channel>${this.output}.</channel></rss>`;
    return { kind: 'outline', xml, names: this.names, values: this.values };
  }

  /** An author or an image is either a group of elements or just text. */
  private copyText(tag: Tag): void {
    const parent = this.open.at(-1);
    if (parent?.name !== 'rss.author' && parent?.name !== 'atom.author' && parent?.name !== 'rss.image') return;
    parent.value.text += readContent(this.xml.slice(this.position, tag.kind === 'cdata' ? tag.end : tag.start), false);
  }

  private enter(tag: Tag): Failure | undefined {
    const depthLeft = MAX_DEPTH - this.open.length - 2;
    if (depthLeft < 0) return failure('too-deep');
    const attributes = readAttributes(tag);
    const scope = (this.open.at(-1)?.scope ?? this.rootScope).within(attributes);
    const name = scope.resolve(tag.name);
    if (name !== 'item' && name !== 'wrapper' && (name === 'other' || !GROUPS.has(name)))
      return this.copyField(tag, name, attributes, depthLeft);
    if (tag.kind === 'empty' && attributes.size === 0) return undefined;
    // An item that follows an unclosed one stands beside it.
    if (name === 'item') this.closeFrom(this.open.findIndex((element) => element.name !== 'wrapper'));
    if (name === 'wrapper') for (const [key, value] of attributes) this.channelAttributes.set(key, value);
    else this.output += `<${this.tagFor(name)}>`;
    this.sawChannel ||= name === 'wrapper' || name === 'item';
    this.open.push({ tagName: tag.name, name, scope, value: { text: '', attributes, hasMarkup: false } });
    if (tag.kind === 'empty') this.closeFrom(this.open.length - 1);
    return undefined;
  }

  private copyField(
    tag: Tag,
    name: FieldName | 'other',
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
        ({ end, hasMarkup } = extent);
        this.position = extent.next;
      }
    }
    if (name === 'other') return undefined;
    const isXhtml = hasMarkup && (name === 'xhtml.body' || declaresXhtml(attributes));
    const text = readContent(this.xml.slice(tag.end, end), isXhtml);
    if (attributes.size === 0 && text.trim() === '') return undefined;
    this.output += `<${this.tagFor(name)}/>`;
    this.values.push({ text, attributes, hasMarkup });
    return undefined;
  }

  /** Closes the open element at `index` and those inside it. */
  private closeFrom(index: number): void {
    if (index < 0) return;
    for (const { name, value } of this.open.splice(index).reverse()) {
      if (name === 'wrapper') continue;
      this.output += `.</${this.tagFor(name)}>`;
      this.values.push(value);
    }
  }

  private tagFor(name: FieldName | 'item'): string {
    if (name === 'item') return name;
    const index = this.names.indexOf(name);
    return `f${index < 0 ? this.names.push(name) - 1 : index}`;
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

import { findBox, isMain, type Box } from './boxes.js';

const TAGS = new Set(['nav', 'aside', 'footer', 'dialog']);
const ROLES = /^(?:navigation|complementary|contentinfo|banner|menu|menubar|dialog|search)$/;
const NAMES =
  /(?:^|[\s_-])(?:side-?bar|side|(?:main|sub|top|g|global|side)?(?:nav|navi|menu)|navbar|navigation|footer|breadcrumbs?|pagination|pager|paging|toc|tag-?cloud|related|popular|trending|most-?(?:read|viewed)|ranking|blogroll|comments|share|social|cookies?|dropdown|widget-area|[gls]nb)(?:$|[\s_-])|sidebar/;
const HEADER = /(?:^| )(?:(?:site|global|l)[_-]?)?(?:header|masthead)(?: |$)/;
/** What picks among old items, and so is no source of news even where a page has nothing else. */
const SELECTIONS = /related|popular|trending|most-?(?:read|viewed)|ranking|comments/;
/** Classes that tell an element's state or subject, and not what it is. */
const INCIDENTAL = /(?:^|\s)(?:has|with|no|is|(?:\w+_)?(?:tag|cat|category)|topic)[-_]\S*/g;

function holdsMost(box: Box, page: Box): boolean {
  return box.length > page.length / 2;
}

export function isSidebar({ tag, names, attributes }: Box): boolean {
  return (
    (tag === 'aside' || tag === 'nav' || attributes.role === 'complementary' || /side|widget/.test(names)) &&
    !SELECTIONS.test(names)
  );
}

/** Menus, sidebars, footers and pagination. Themes give these names to what wraps the content too. */
export function isBoilerplate(box: Box, page: Box): boolean {
  if (box.hasMain || box.tag === 'body' || box.tag === 'html' || box.tag === 'article') return false;
  if (box.tag === 'aside' && /(?:^| )featured(?: |$)/.test(box.names)) return false;
  const holdsDatedContent = holdsMost(box, page) && box.dates > 1 && !page.hasMain;
  if (TAGS.has(box.tag) || ROLES.test(box.attributes.role ?? '')) return !holdsDatedContent;
  if (box.names === '' || !NAMES.test(box.names.replace(INCIDENTAL, ''))) return false;
  return !(holdsMost(box, page) && (box.dates > 1 || box.linkLength < box.length / 2));
}

/** Only the first header is the page's own: items have headers too. */
export function markRegions(root: Box): void {
  const header = findBox([root], ({ tag, names, hasMain }) => !hasMain && (tag === 'header' || HEADER.test(names)));
  const visit = (box: Box, outer: Box['region']): void => {
    box.region = isMain(box) ? 'main' : box === header && outer !== 'main' ? 'header' : outer;
    for (const child of box.children) visit(child, box.region);
  };
  visit(root, root.hasMain ? 'beside-main' : undefined);
}

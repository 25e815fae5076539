import type { Access, Area, MirrorItem } from '../../../shared/access.js';
import { propOf } from '../../../shared/props.js';
import type { Edges } from '../../scene/bounds.js';
import type { Node } from '../../scene/node.js';
import { readProp } from '../../scene/props.js';
import type { Entry } from './entry.js';
import { keysOf } from './keys.js';
import { CHECKABLE, COUNTED, TEXTUAL } from './roles.js';

const STATES = Object.entries({
  description: 'aria-description',
  checked: 'aria-checked',
  pressed: 'aria-pressed',
  selected: 'aria-selected',
  expanded: 'aria-expanded',
  current: 'aria-current',
  value: 'aria-valuenow',
  min: 'aria-valuemin',
  max: 'aria-valuemax',
  valueText: 'aria-valuetext',
  level: 'aria-level',
}) as [keyof Access, string][];

/** What the page is to make of an entry. */
export function describe(entry: Entry, view: Edges): MirrorItem {
  const { access, node } = entry;
  const label = access.label ?? textOf(node, entry.isControl || entry.isLive || entry.children.length === 0);
  const role = access.role ?? defaultRole(entry);
  const isText = !role || TEXTUAL.has(role);
  const attributes: Record<string, string> = {};
  if (role) attributes.role = role;
  if (label && !isText) attributes['aria-label'] = label;
  if (CHECKABLE.has(role)) attributes['aria-checked'] = 'false';
  if (role === 'heading') attributes['aria-level'] = '2';
  for (const [name, attribute] of STATES) if (name in access) attributes[attribute] = `${access[name]}`;
  if (entry.disabled) attributes['aria-disabled'] = 'true';
  if (access.live !== undefined)
    attributes['aria-live'] = access.live === true ? 'polite' : access.live || 'off';
  if (entry.isLive) attributes['aria-atomic'] = 'true';
  if (entry.focusable) attributes.tabindex = entry.isTabStop ? '0' : '-1';
  // The browser would count only those that the page has.
  if (COUNTED.has(role)) {
    attributes['aria-posinset'] = `${entry.rank}`;
    attributes['aria-setsize'] = `${entry.peers}`;
  }
  return {
    id: entry.id,
    parent: entry.parent?.id ?? 0,
    area: areaOf(entry.bounds, view),
    attributes,
    text: isText || entry.isLive ? label : '',
    keys: keysOf(entry),
  };
}

/** Plain text has none. */
function defaultRole(entry: Entry): string | undefined {
  const { text, spans, draggable } = entry.node.extras;
  if (draggable) return 'button';
  if (entry.isLive) return undefined;
  if (entry.children.length > 0) return 'group';
  return (text !== null || spans !== null) && !entry.focusable ? undefined : 'img';
}

/** Descendants that have `access` speak for themselves. */
function textOf(node: Node, deep: boolean): string {
  const spans = readProp(node, propOf('spans')) as (string | { text?: string })[] | null;
  const own =
    spans?.map((span) => (typeof span === 'string' ? span : (span.text ?? ''))).join('') ?? node.extras.text;
  if (!deep || !node.group) return own ?? '';
  const inner = node.group.children.filter((child) => child.visible && !child.extras.access);
  return [own, ...inner.map((child) => textOf(child, true))].filter(Boolean).join(' ');
}

/** What lies outside the view is put at its edge, where it cannot make the page scroll any further. */
function areaOf({ left, top, right, bottom }: Edges, view: Edges): Area {
  const across = (x: number): number => Math.min(Math.max(x || 0, view.left), view.right);
  const down = (y: number): number => Math.min(Math.max(y || 0, view.top), view.bottom);
  return [across(left), down(top), across(right), down(bottom)];
}

// Turns Tiled's XML into what its JSON would be, so that one reader serves both.

import { checkLimit } from '../../../../shared/limits.js';
import { decodeEntities, readTags } from '../../images/formats/xml.js';
import { badMap } from '../files/fields.js';
import type { MapFile } from '../files/map-files.js';
import { MapLimit } from '../limits.js';

type Members = Record<string, unknown>;

interface Element {
  readonly name: string;
  /** Its attributes, and what its children have added. */
  readonly json: Members;
  /** Where its content starts. */
  readonly start: number;
}

/** Adds a closed element to its parent. */
type Fold = (json: Members, parent: Members, parentName: string, content: () => string) => void;

/** V8 keeps the whole of a file alive for a slice of it that is longer than this. */
const detached = (slice: string): string => (slice.length > 12 ? structuredClone(slice) : slice);

function append(parent: Members, key: string, item: unknown): void {
  const list = parent[key];
  if (Array.isArray(list)) list.push(item);
  else parent[key] = [item];
}

const layer =
  (type: string): Fold =>
  (json, parent, parentName) => {
    json.type = type;
    if (parentName === 'tile') parent.objectgroup = json;
    else append(parent, 'layers', json);
  };

const assigned =
  (key: string, value?: true): Fold =>
  (json, parent) => {
    parent[key] = value ?? json;
  };

const listed =
  (key: string): Fold =>
  (json, parent) =>
    append(parent, key, json);

const withPoints =
  (key: string): Fold =>
  ({ points = '' }, parent) => {
    const pairs = `${points}`.match(/[^\s,]+(\s*,\s*[^\s,]+)?/g) ?? [];
    parent[key] = pairs.map((pair) => pair.split(',')).map(([x, y]) => ({ x, y }));
  };

const property =
  (key: string): Fold =>
  (json, parent, _parentName, content) => {
    if (json.type === 'class') json.value = membersOf(json.properties);
    else json.value ??= json.type === 'list' ? (json.items ?? []) : detached(content());
    append(parent, key, json);
  };

/** JSON gives the members of a class no types, only values of the right kind. */
function membersOf(properties: unknown): Members {
  const plain = ({ type, value }: Members): unknown =>
    type === 'bool' ? value === 'true' : /^(int|float|object)$/.test(`${type}`) ? Number(value) : value;
  return Object.fromEntries(
    (Array.isArray(properties) ? properties : []).map((each) => [each.name, plain(each)]),
  );
}

const FOLDS = new Map<string, Fold>(
  Object.entries({
    layer: layer('tilelayer'),
    objectgroup: layer('objectgroup'),
    imagelayer: layer('imagelayer'),
    group: layer('group'),
    tileoffset: assigned('tileoffset'),
    ellipse: assigned('ellipse', true),
    capsule: assigned('capsule', true),
    point: assigned('point', true),
    polygon: withPoints('polygon'),
    polyline: withPoints('polyline'),
    frame: listed('frames'),
    property: property('properties'),
    item: property('items'),
    properties({ properties }, parent) {
      for (const each of Array.isArray(properties) ? properties : []) append(parent, 'properties', each);
    },
    animation({ frames }, parent) {
      parent.animation = frames;
    },
    text(_json, parent, _parentName, content) {
      parent.text = { text: detached(content()) };
    },
    tileset(json, parent, parentName) {
      if (parentName === 'template') parent.tileset = json;
      else append(parent, 'tilesets', json);
    },
    object(json, parent, parentName) {
      if (parentName === 'template') parent.object = json;
      else append(parent, 'objects', json);
    },
    tile(json, parent, parentName) {
      if (parentName === 'tileset') append(parent, 'tiles', json);
      else append(parent, 'data', Number(json.gid ?? 0));
    },
    chunk(json, parent, _parentName, content) {
      json.data ??= content();
      append(parent, 'chunks', json);
    },
    data({ encoding, compression, chunks, data }, parent, _parentName, content) {
      Object.assign(parent, { encoding, compression }, chunks ? { chunks } : { data: data ?? content() });
    },
    image({ source, trans, data }, parent) {
      parent.image = source || (data && `data:;base64,${`${data}`.replace(/\s/g, '')}`);
      parent.transparentcolor = trans;
    },
  } satisfies Record<string, Fold>),
);

/** Without comments, and with the one kind of line break that XML promises. */
const textOf = (markup: string): string =>
  markup
    .replace(/\r\n?/g, '\n')
    .replace(/<!--.*?(?:-->|$)|<!\[CDATA\[(.*?)(?:]]>|$)|&#?\w{1,10};/gs, (part, literal) =>
      part[0] === '&' ? decodeEntities(part) : (literal ?? ''),
    );

/** The root element, with its name as its `type`. */
export function parseXml({ text, label }: MapFile): Members {
  const open: Element[] = [];
  const refuse = (problem: string, index: number): never =>
    badMap(
      label,
      `is cut off or not valid XML: ${problem} on line ${text.slice(0, index).split(/\r\n?|\n/).length}`,
    );
  for (const { name, attributes, text: tag, index } of readTags(text)) {
    if (!attributes) return refuse(`<${name}> is malformed`, index);
    const isEnd = name[0] === '/';
    if (!isEnd) {
      const json = Object.fromEntries(attributes);
      for (const [key, value] of attributes) json[key] = detached(value);
      open.push({ name, json, start: index + tag.length });
      // A property of a class is two elements deep.
      checkLimit(`The nesting of elements in ${label}`, open.length, 4 * MapLimit.Depth, 'Flatten it.');
      if (!tag.endsWith('/>')) continue;
    }
    const closed = open.pop();
    if (!closed || (isEnd && name !== `/${closed.name}`)) return refuse(`<${name}> is out of place`, index);
    const parent = open.at(-1);
    if (!parent) return { ...closed.json, type: closed.name };
    const content = (): string => textOf(text.slice(closed.start, index));
    FOLDS.get(closed.name)?.(closed.json, parent.json, parent.name, content);
  }
  return refuse(open.length > 0 ? `<${open.at(-1)?.name}> is still open` : 'it ends', text.length);
}

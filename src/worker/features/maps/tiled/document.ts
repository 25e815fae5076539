import { badMap, Fields, type Json } from '../files/fields.js';
import { type MapFile, parseJson } from '../files/map-files.js';
import { parseXml } from './xml.js';

/** What tells each kind of file in JSON that is too old to have a `type`. */
const MARKS = { map: 'layers', tileset: 'tilewidth', template: 'object' };
const OTHERS = new Map([
  ['map', 'a map'],
  ['tileset', 'a tileset'],
  ['template', 'a template'],
  ['world', 'a list of maps'],
]);

/** Reads a file of Tiled's, in either format. */
export function readDocument(file: MapFile, kind: keyof typeof MARKS, parsed?: Json | null): Fields {
  const json = parsed ?? (file.text[0] === '<' ? parseXml(file) : parseJson(file));
  const root = new Fields(json, file.label, `the ${kind}`);
  const { type = root.has(MARKS[kind]) && kind } = root.json;
  if (type === kind) return root;
  const other = OTHERS.get(type as string);
  badMap(file.label, other ? `is ${other}, not a ${kind}` : `is no ${kind} of Tiled's`);
}

/** What was `type` before 1.9 is `class` in that version, and again `type` after it. */
export const classOf = (fields: Fields): string => fields.text('type', '') || fields.text('class', '');

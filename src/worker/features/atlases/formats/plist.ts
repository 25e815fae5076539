import { show } from '../../../../shared/errors.js';
import { decodeEntities, readTags } from '../../images/formats/xml.js';
import { inFileOrder, type Json } from './json.js';
import { badAtlas } from './sheet.js';

type Container = unknown[] | Record<string, unknown>;

/** Apple's property list in XML, as JSON would hold it. Numbers stay text. */
export function parsePlist(xml: string, file: string): Json {
  const top: Json[] = [];
  const open: Container[] = [top];
  let key = '';
  let textStart = 0;
  const add = (value: unknown): void => {
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    else parent[inFileOrder(key)] = value;
  };
  for (const { name, attributes, text, index } of readTags(xml)) {
    if (!attributes) badAtlas(file, `is cut off or malformed at ${show(text)}`);
    const isEmpty = text.endsWith('/>');
    if (name === 'dict' || name === 'array') {
      // With no prototype, `__proto__` is a key like any other.
      const container = name === 'dict' ? Object.create(null) : [];
      add(container);
      if (!isEmpty) open.push(container);
    } else if (name === '/dict' || name === '/array') open.pop();
    else if (name === 'true' || name === 'false') add(name === 'true');
    else if (name === '/key') key = textIn(xml.slice(textStart, index));
    else if (/^\/(string|integer|real)$/.test(name)) add(textIn(xml.slice(textStart, index)));
    else if (isEmpty) add('');
    textStart = index + text.length;
    if (open.length === 0) break;
    if (open.length === 1 && top.length > 0) return top[0];
  }
  badAtlas(file, 'is cut off');
}

function textIn(content: string): string {
  const text = content.replace(/<!--.*?(?:-->|$)/gs, '').trim();
  return /^<!\[CDATA\[(.*)]]>$/s.exec(text)?.[1] ?? decodeEntities(text);
}

import { show } from '../../../../shared/errors.js';
import { checkLimit } from '../../../../shared/limits.js';
import { headOf } from '../../images/formats/sniff.js';
import { decodeText } from '../../images/formats/text.js';
import { readTags } from '../../images/formats/xml.js';
import { binaryTags } from './binary.js';
import { badFont, type Description, describe, FontLimit, type Tag } from './description.js';

/** The content tells the form, since all four are named .fnt. */
export function parseBitmapFont(bytes: Uint8Array, file: string): Description {
  checkLimit(`The size in bytes of ${file}`, bytes.length, FontLimit.FileBytes, 'Split it.');
  if (headOf(bytes, 3) === 'BMF') return describe(binaryTags(bytes, file), file);
  const text = decodeText(bytes).trimStart();
  const isJson = text[0] === '{' || text.includes('"chars":');
  const tagsOf = text[0] === '<' ? xmlTags : isJson ? jsonTags : textTags;
  return describe(tagsOf(text, file), file);
}

const tagOf = (name: string, entries: Iterable<[string, unknown]>): Tag => ({
  name: name.toLowerCase(),
  attributes: new Map(Array.from(entries, ([key, value]) => [key.toLowerCase(), value])),
});

/** A value may hold a quote, as in `letter="""`, so one ends only at a quote that a space follows. */
const ATTRIBUTE = /(\w+)(?:\s?=\s?(?:"(.*?)(?:"(?=\s|$)|$)|(\S*)))?/g;

function* textTags(text: string, file: string): Generator<Tag> {
  /** The list that the file ends in. */
  let list = { name: '', promised: 0, found: 0 };
  let previous: Tag | undefined;
  let last: Tag | undefined;
  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    const name = /^\s*([a-z]+)\s/i.exec(line);
    if (!name) continue;
    const pairs = [...line.slice(name[0].length).matchAll(ATTRIBUTE)];
    const tag = tagOf(
      name[1],
      pairs.map(([, key, quoted, bare]) => [key, quoted ?? bare]),
    );
    if (tag.name === 'chars' || tag.name === 'kernings')
      list = { name: tag.name, promised: Number(tag.attributes.get('count')), found: 0 };
    else if (`${tag.name}s` === list.name) list.found++;
    [previous, last] = [last, tag];
    yield tag;
  }
  // Nothing marks the end of this form. Tools miscount by one, but they finish their last line.
  const tail = text.slice(-100);
  const isFinished = /[\r\n]\s*$/.test(tail);
  if (list.found < list.promised - +isFinished) {
    const problem = `is cut off: it has ${list.found} of its ${list.promised} ${list.name}`;
    badFont(file, `${problem}. If some were taken out on purpose, correct the count`);
  }
  const isShort =
    last?.name === previous?.name && Number(last?.attributes.size) < Number(previous?.attributes.size);
  if (!isFinished && (isShort || !/=\s?\S+\s*$/.test(tail)))
    badFont(file, `is cut off at ${show(tail.slice(-40))}`);
}

function* xmlTags(xml: string, file: string): Generator<Tag> {
  // Some tools write the character itself beside its id, and do not escape a quote.
  for (const { name, attributes, text } of readTags(xml.replaceAll('="""', '=""'))) {
    if (!attributes) badFont(file, `is cut off or malformed at ${show(text)}`);
    if (name.toLowerCase() === '/font') return;
    yield tagOf(name, attributes);
  }
  badFont(file, 'is cut off');
}

type Json = { readonly [key: string]: Json } | null | undefined;

function* jsonTags(text: string, file: string): Generator<Tag> {
  let json: Json;
  try {
    json = JSON.parse(text);
  } catch (error) {
    badFont(file, `is cut off or not valid JSON (${(error as Error).message})`, error);
  }
  // A file that was converted from XML keeps that form's nesting.
  const font = json?.font?.common ? json.font : json;
  for (const name of ['info', 'common', 'distanceField'])
    if (font?.[name]) yield tagOf(name, Object.entries(font[name]));
  for (const name of ['page', 'char', 'kerning']) {
    const list = font?.[`${name}s`];
    for (const each of [list?.[name] ?? list ?? []].flat())
      yield tagOf(name, Object.entries(typeof each === 'string' ? { file: each } : (each ?? {})));
  }
}

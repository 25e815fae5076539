export interface Tag {
  /** Without its namespace prefix. An end tag's starts with a slash. */
  readonly name: string;
  /** Null if the tag is malformed or cut off. */
  readonly attributes: Map<string, string> | null;
  readonly text: string;
  readonly index: number;
}

// Whatever starts to match goes on to match, so nothing is scanned twice.
const MARKUP =
  /<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:]]>|$)|<(\/?)(?:[\w.-]+:)?([\w.-]+)((?:[^<>"']+|"[^"]*"?|'[^']*'?){0,999})(>?)/gs;
const ATTRIBUTE = /\s*([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+))/gy;
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

/** The tags of a document, in order. Workers have no DOMParser, and sheets need no more than this. */
export function* readTags(xml: string): Generator<Tag> {
  for (const { 0: text, 1: slash, 2: name, 3: body, 4: closed, index } of xml.matchAll(MARKUP)) {
    if (!name) continue;
    const attributes = new Map<string, string>();
    const rest = body.replace(ATTRIBUTE, (_, key, double, single, bare) => {
      attributes.set(key, decodeEntities(double ?? single ?? bare));
      return '';
    });
    yield { name: slash + name, attributes: closed && !/[^\s/]/.test(rest) ? attributes : null, text, index };
  }
}

export function decodeEntities(text: string): string {
  return text.replace(/&(?:(lt|gt|amp|quot|apos)|#(x[\da-fA-F]+|\d+));/g, (entity, name, digits) => {
    const code = Number(`0${digits}`);
    return ENTITIES[name] ?? (code <= 0x10ffff ? String.fromCodePoint(code) : entity);
  });
}

import { decodeText } from './text.js';
import { readTags } from './xml.js';

export type Kind = 'png' | 'gif' | 'webp' | 'jpeg' | 'avif' | 'svg' | 'html' | 'font' | 'empty' | 'text';

const SIGNATURES: [Kind, RegExp][] = [
  ['empty', /^$/],
  ['png', /^\x89PNG/],
  ['gif', /^GIF8[79]a/],
  ['webp', /^RIFF.{4}WEBP/s],
  ['jpeg', /^\xff\xd8\xff/],
  ['avif', /^.{4}ftypavi/s],
  ['font', /^(wOF[F2]|OTTO\0|\0.\0\0\0)/],
];

/** The first bytes of a file, a character each. */
export function headOf(bytes: Uint8Array, length: number): string {
  return String.fromCharCode(...bytes.subarray(0, length));
}

/** What a file is, since servers and file names often say otherwise. Anything unknown counts as text. */
export function sniff(bytes: Uint8Array): Kind {
  const head = headOf(bytes, 16);
  for (const [kind, signature] of SIGNATURES) if (signature.test(head)) return kind;
  const text = decodeText(bytes.subarray(0, 65_536)).trim();
  if (text[0] !== '<') return 'text';
  const [root] = readTags(text);
  if (root?.name === 'svg') return 'svg';
  return /^<!doctype html/i.test(text) || /^(html|head|body)$/i.test(root?.name) ? 'html' : 'text';
}

/** Follows "The file is". */
export function explain(kind: Kind): string {
  if (kind === 'html') return 'a page of HTML, which many servers send for a wrong URL';
  return kind === 'empty' || kind === 'text' ? kind : `a ${kind} file`;
}

// Files, where a scene runs under Node. Its modules are asked for at run time, so that no bundler looks for them.

import { fail, invalid } from '../../../shared/errors.js';
import { absoluteUrl } from '../../assets/urls.js';

interface NodeModules {
  'node:fs': { existsSync(url: URL): boolean; readFileSync(url: URL): Uint8Array };
  'node:url': { pathToFileURL(path: string): URL };
}

interface Process {
  getBuiltinModule?<Name extends keyof NodeModules>(name: Name): NodeModules[Name];
}

const nodeModule = <Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined =>
  (globalThis as { process?: Process }).process?.getBuiltinModule?.(name);

/** Takes a URL, or the path of a folder. */
export function baseUrlOf(base: string | URL): string {
  if (typeof base !== 'string' && !(base instanceof URL)) invalid('base', 'a folder or a URL', base);
  // One letter before the colon is a drive.
  const url = /^[a-z][\w+.-]+:/i.test(`${base}`)
    ? base
    : nodeModule('node:url')?.pathToFileURL(`${base || '.'}/`);
  return absoluteUrl(url ?? '', '') ?? 'about:blank';
}

/** A path from the root that names no file is taken from `base`, as a site takes it from its own folder. */
export function readFromDisk(url: string, base: string): Uint8Array<ArrayBuffer> {
  const fs =
    nodeModule('node:fs') ??
    fail('unsupported', `Reading ${url} needs Node 20.16 or later. Pass the file's bytes instead.`);
  const plain = new URL(url);
  const places = base.startsWith('file:') ? [plain, new URL(`.${plain.pathname}`, base)] : [plain];
  const found =
    places.find((place) => fs.existsSync(place)) ??
    fail('load-failed', `There is no file at ${url}. Check the path, and the base given to createScene.`);
  return new Uint8Array(fs.readFileSync(found));
}

import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { repoRoot } from '../../browser/support/server.mjs';

const folder = join(repoRoot, '.bench');

export async function saveFile(name, contents) {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, name), contents);
}

export const saveResult = (result) => saveFile(`${result.name}.json`, JSON.stringify(result, null, 2));

/** What a measure gave when it last ran, if it ever did. */
export const loadResult = (name) =>
  readFile(join(folder, `${name}.json`), 'utf8').then(JSON.parse, () => undefined);

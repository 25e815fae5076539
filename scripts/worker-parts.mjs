// Builds each file of src/worker/parts as a plain script. They cannot be modules, since a policy that lets a blob
// start a worker need not let it import another.
import { readdirSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { parseSync } from 'rolldown/utils';
import { compile } from './compile.mjs';

const FOLDER = resolve('src/worker/parts');
/** The global that holds what each part exports to the later ones. */
const EXPORTS = 'spritethreadParts';

const partName = (path) => basename(path).replace(/\.[jt]s$/, '');

export function reachedFrom(id, context, reached = new Set()) {
  if (reached.has(id)) return reached;
  reached.add(id);
  for (const next of context.getModuleInfo(id).importedIds) reachedFrom(next, context, reached);
  return reached;
}

/** A module goes in the latest part that all of its users are or build on. */
function partOf(id, entries, context) {
  const reaches = entries.map((entry) => [entry, reachedFrom(entry, context)]);
  const users = reaches.filter(([, reached]) => reached.has(id));
  const common = reaches.filter(([entry]) => users.every(([, reached]) => reached.has(entry)));
  const [[latest]] = common.sort(([, a], [, b]) => b.size - a.size);
  return partName(latest);
}

/** Turns a chunk into a function of the earlier parts' exports, each of them a list, which returns its own. */
function toScript({ name, fileName, code, exports }, chunks) {
  const parameters = [];
  const values = [];
  const exported = [];
  let body = '';
  let at = 0;
  for (const { type, start, end, source, specifiers } of parseSync(fileName, code).program.body) {
    if (type === 'ImportDeclaration') {
      const from = chunks.find((chunk) => chunk.name === partName(source.value));
      // A list with holes compresses better than indices do.
      const names = [];
      for (const { imported, local } of specifiers) names[from.exports.indexOf(imported.name)] = local.name;
      parameters.push(`[${names}]`);
      values.push(`${EXPORTS}.${from.name}`);
    } else if (type === 'ExportNamedDeclaration') {
      for (const each of specifiers) exported[exports.indexOf(each.exported.name)] = each.local.name;
    } else continue;
    body += code.slice(at, start);
    at = end;
  }
  const prelude = name === 'core' ? `'use strict';const ${EXPORTS}={};` : `'use strict';`;
  return `${prelude}${EXPORTS}.${name}=((${parameters})=>{${body}${code.slice(at)}return[${exported}]})(${values});`;
}

/** Each part's script, by file name. */
export async function buildWorkerParts() {
  const entries = readdirSync(FOLDER).map((name) => resolve(FOLDER, name));
  const chunks = await compile({
    input: entries,
    preserveEntrySignatures: 'allow-extension',
    // A part is imported for what running it does, which package.json denies of any source.
    plugins: [
      {
        name: 'parts',
        transform: (_code, id) => (dirname(id) === FOLDER ? { moduleSideEffects: true } : null),
      },
    ],
    output: {
      comments: false,
      chunkFileNames: '[name].js',
      codeSplitting: {
        includeDependenciesRecursively: false,
        groups: [{ debugName: 'parts', name: (id, context) => partOf(id, entries, context) }],
      },
    },
  });
  if (chunks.length !== entries.length)
    throw new Error(`Expected a chunk for each part: ${chunks.map(({ fileName }) => fileName)}`);
  return new Map(chunks.map((chunk) => [chunk.fileName, toScript(chunk, chunks)]));
}

// Compiles each `assembly` folder of AssemblyScript into a module beside it, which the worker imports.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { deflateSync } from 'node:zlib';

const script = fileURLToPath(import.meta.url);
const worker = join(script, '../../src/worker');

const FLAGS = [
  ['--optimizeLevel', '3', '--shrinkLevel', '1', '--converge', '--noAssert'],
  ['--runtime', 'stub', '--use', 'abort='],
  // 2 GiB, so that every address is a positive number in JavaScript.
  ['--maximumMemory', '32768'],
].flat();

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** The sources stay valid TypeScript for the formatter and linter; these two spellings are not AssemblyScript. */
function readSource(path) {
  if (!modified(path)) return null;
  return readFileSync(path, 'utf8')
    .replaceAll('// @inline', '@inline')
    .replace(/^import [^;]+;/gm, (statement) => statement.replaceAll('type ', ''));
}

/** Gives the module as `wasm`, and as the text `wat`. */
async function compile(sources, ...flags) {
  const { default: asc } = await import('assemblyscript/asc');
  const files = {};
  const { error, stderr } = await asc.main(['index.ts', '-o', 'wasm', '-t', 'wat', ...flags, ...FLAGS], {
    readFile: (name) => readSource(join(sources, name)),
    writeFile(name, contents) {
      files[name] = contents;
    },
  });
  if (error) throw new Error(`${sources} did not compile: ${error.message}\n${stderr}`);
  return files;
}

async function compositorModule(sources) {
  const { wasm: relaxed } = await compile(sources, '--enable', 'simd,relaxed-simd');
  const { wasm: strict } = await compile(sources, '--enable', 'simd');
  const both = deflateSync(Buffer.concat([relaxed, strict]), { level: 9 });
  return `/** The kernel with relaxed SIMD, then the kernel without: deflated as one, in base64. */
export const KERNELS: string = '${both.toString('base64')}';
export const RELAXED_BYTES = ${relaxed.length};
`;
}

/** A feature's code works in the compositor's memory; see `Compositor.link`. */
async function featureModule(sources) {
  const { wasm, wat } = await compile(sources, '--enable', 'simd', '--importMemory', '--noExportMemory');
  if (wat.includes('(data '))
    throw new Error(
      `${sources} has static data, which would overwrite the compositor's. Pass it an address.`,
    );
  return `/** In base64. */\nexport const WASM: string = '${Buffer.from(wasm).toString('base64')}';\n`;
}

async function buildFolder(folder, write) {
  const sources = join(folder, 'assembly');
  if (!modified(join(sources, 'index.ts'))) return;
  const output = join(folder, 'wasm.generated.ts');
  const inputs = [script, ...readdirSync(sources).map((name) => join(sources, name))];
  if (inputs.every((path) => modified(path) < modified(output))) return;
  writeFileSync(output, `// Written by scripts/build-wasm.mjs.\n${await write(sources)}`);
}

export async function buildWasm() {
  await buildFolder(join(worker, 'render/software'), compositorModule);
  const features = readdirSync(join(worker, 'features'), { withFileTypes: true });
  for (const feature of features.filter((each) => each.isDirectory()))
    await buildFolder(join(worker, 'features', feature.name), featureModule);
}

if (process.argv[1] === script) await buildWasm();

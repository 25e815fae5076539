// Compiles the software renderer's AssemblyScript into a module that the worker imports.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { deflateSync } from 'node:zlib';

const script = fileURLToPath(import.meta.url);
const folder = join(script, '../../src/worker/render/software');
const sources = join(folder, 'assembly');
const output = join(folder, 'wasm.generated.ts');

const FLAGS = [
  ['--optimizeLevel', '3', '--shrinkLevel', '1', '--converge', '--noAssert'],
  ['--runtime', 'stub', '--use', 'abort='],
  // 2 GiB, so that every address is a positive number in JavaScript.
  ['--maximumMemory', '32768'],
].flat();

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** The sources stay valid TypeScript for the formatter and linter; these two spellings are not AssemblyScript. */
function readSource(name) {
  const path = join(sources, name);
  if (!modified(path)) return null;
  return readFileSync(path, 'utf8')
    .replaceAll('// @inline', '@inline')
    .replace(/^import [^;]+;/gm, (statement) => statement.replaceAll('type ', ''));
}

async function compile(features) {
  const { default: asc } = await import('assemblyscript/asc');
  let wasm;
  const { error, stderr } = await asc.main(['index.ts', '-o', 'wasm', '--enable', features, ...FLAGS], {
    readFile: readSource,
    writeFile(_name, contents) {
      wasm = contents;
    },
  });
  if (error) throw new Error(`The compositor did not compile: ${error.message}\n${stderr}`);
  return wasm;
}

export async function buildWasm() {
  const inputs = [script, ...readdirSync(sources).map((name) => join(sources, name))];
  if (inputs.every((path) => modified(path) < modified(output))) return;

  const relaxed = await compile('simd,relaxed-simd');
  const strict = await compile('simd');
  const both = deflateSync(Buffer.concat([relaxed, strict]), { level: 9 });
  writeFileSync(
    output,
    `// Written by scripts/build-wasm.mjs.
/** The kernel with relaxed SIMD, then the kernel without: deflated as one, in base64. */
export const KERNELS: string = '${both.toString('base64')}';
export const RELAXED_BYTES = ${relaxed.length};
`,
  );
}

if (process.argv[1] === script) await buildWasm();

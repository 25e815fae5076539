// Compiles the software renderer's AssemblyScript into a module that the worker imports.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const script = fileURLToPath(import.meta.url);
const folder = join(script, '../../src/worker/render/software');
const sources = join(folder, 'assembly');
const output = join(folder, 'wasm.generated.ts');

/** Each relaxed SIMD instruction that the kernel uses, and its strict twin encoded at the same length. */
const TWINS = [
  { name: 'i16x8.relaxed_q15mulr', relaxed: 'fd9102', strict: 'fd8201' },
  { name: 'i8x16.relaxed_swizzle', relaxed: 'fd8002', strict: 'fd8e00' },
  { name: 'i32x4.relaxed_trunc_f32x4_s', relaxed: 'fd8102', strict: 'fdf801' },
];

const FLAGS = [
  ['--optimizeLevel', '3', '--shrinkLevel', '1', '--converge', '--noAssert'],
  ['--enable', 'simd,relaxed-simd', '--runtime', 'stub', '--use', 'abort='],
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

export async function buildWasm() {
  const inputs = [script, ...readdirSync(sources).map((name) => join(sources, name))];
  if (inputs.every((path) => modified(path) < modified(output))) return;

  // The kernel's exports get one letter each. Their real names stay on the JavaScript side, for the minifier.
  const lists = readSource('index.ts').matchAll(/\{([^}]+)\}/g);
  const names = [...lists].flatMap(([, list]) => list.match(/\w+/g));
  const letter = (index) => String.fromCharCode(97 + index);
  const entry = `export { ${names.map((name, index) => `${name} as ${letter(index)}`)} } from './index';`;

  const { default: asc } = await import('assemblyscript/asc');
  const files = {};
  const { error, stderr } = await asc.main(['entry.ts', '-o', 'wasm', '-t', 'text', ...FLAGS], {
    readFile: (name) => (name === 'entry.ts' ? entry : readSource(name)),
    writeFile(name, contents) {
      files[name] = contents;
    },
  });
  if (error) throw new Error(`The compositor did not compile: ${error.message}\n${stderr}`);

  // Hex keeps bytes aligned, so it gzips far smaller than base64.
  const hex = Buffer.from(files.wasm).toString('hex');
  for (const { name, relaxed } of TWINS) {
    if (hex.split(relaxed).length !== files.text.split(name).length) {
      throw new Error(`The bytes of ${name} also occur as data, so replacing them would corrupt the kernel.`);
    }
  }
  const pairs = JSON.stringify(TWINS.map(({ relaxed, strict }) => [relaxed, strict]));
  const fields = names.map((name, index) => `${name}: short['${letter(index)}']`);
  writeFileSync(
    output,
    `// Written by scripts/build-wasm.mjs.
export const STRICT_OPCODES = ${pairs};
export const WASM: string = '${hex}';
export const nameExports = (short: WebAssembly.Exports): unknown => ({ memory: short['memory'], ${fields} });
`,
  );
}

if (process.argv[1] === script) await buildWasm();

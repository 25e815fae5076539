// Compiles the software renderer's AssemblyScript into a module that the worker imports.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const script = fileURLToPath(import.meta.url);
const folder = join(script, '../../src/worker/render/software');
const sources = join(folder, 'assembly');
const output = join(folder, 'wasm.generated.ts');

/** Each relaxed SIMD instruction that the kernel uses, and its strict twin, with a `nop` where that is shorter. */
const TWINS = [
  { name: 'i16x8.relaxed_q15mulr', relaxed: [0xfd, 0x91, 0x02], strict: [0xfd, 0x82, 0x01] },
  { name: 'i8x16.relaxed_swizzle', relaxed: [0xfd, 0x80, 0x02], strict: [0xfd, 0x0e, 0x01] },
  { name: 'i32x4.relaxed_trunc_f32x4_s', relaxed: [0xfd, 0x81, 0x02], strict: [0xfd, 0xf8, 0x01] },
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

/** Characters that need no escape in a string, roughly in the order of their frequency in minified code. */
const LETTERS = 'etsnir.ao(),h=lcd;uf{}p:gmy0w[]1bxv2k&?+-|!>S*AM3/_CT4E6R5IPjOBzDLF8UWN7q9XGHVYK%JZQ^';
/** As in src/worker/render/software/kernel.ts. */
const PREFIXES = '#@~';

/**
 * A symbol for each value of a byte: a letter for the common ones, a prefix and a letter for the rest. Text in
 * these gzips a quarter smaller than base64, as repeats stay aligned and the letters suit the code around them.
 */
function chooseSymbols(bytes) {
  const counts = new Array(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  const ranking = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const choices = [
    ...LETTERS,
    ...[...LETTERS].flatMap((letter) => [...PREFIXES].map((prefix) => prefix + letter)),
  ];
  return counts.map((_, byte) => choices[ranking.indexOf(byte)]);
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

  const symbols = chooseSymbols(files.wasm);
  const spell = (bytes) => Array.from(bytes, (byte) => symbols[byte]).join('');
  const text = symbols.join('') + spell(files.wasm);
  const pairs = TWINS.map(({ name, relaxed, strict }) => {
    if (text.split(spell(relaxed)).length !== files.text.split(name).length) {
      throw new Error(`The bytes of ${name} also occur as data, so replacing them would corrupt the kernel.`);
    }
    return [spell(relaxed), spell(strict)];
  });
  const fields = names.map((name, index) => `${name}: short['${letter(index)}']`);
  writeFileSync(
    output,
    `// Written by scripts/build-wasm.mjs.
export const STRICT_OPCODES = ${JSON.stringify(pairs)};
export const WASM: string = '${text}';
export const nameExports = (short: WebAssembly.Exports): unknown => ({ memory: short['memory'], ${fields} });
`,
  );
}

if (process.argv[1] === script) await buildWasm();

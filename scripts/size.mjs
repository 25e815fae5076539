// Reports what the README's first example downloads, and what each feature adds to that.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

/** Each feature's source, by path. */
const FEATURES = {
  'Scene, props and errors': /worker\/(scene\/|stage)|shared\/(props|errors|color|limits|batch)/,
  'Handles, commands and the loop':
    /worker\/host\/(?!debug)|main\/(?!assets|input|run|layout)|shared\/(protocol|deep)/,
  comlink: /node_modules\/comlink/,
  'Layout and visibility': /main\/layout/,
  'The draw list': /render\/[\w-]+\.ts/,
  'WebGL2 renderer': /render\/webgl2/,
  'Software renderer': /render\/software/,
  'Canvas2D renderer': /render\/canvas2d/,
  'Images and loading': /assets\/[\w-]+\.ts|shared\/(asset|atlas)/,
  'Sheet formats': /assets\/formats/,
  Actions: /actions\/|main\/run/,
  'Shapes, text, tiles and panels': /looks\/(?!particles|swarm|recipe)/,
  Particles: /looks\/(particles|swarm|recipe)|shared\/emitter/,
  'Input and collisions': /interaction\/|main\/input|shared\/input/,
  Debugging: /host\/debug/,
};

const gzipped = (text) => gzipSync(text, { level: 9 }).length;

/** The first example of the README, bundled and minified as an application would be. */
export async function firstExample() {
  const [, contents] = /```ts\n([\s\S]*?)```/.exec(readFileSync('README.md', 'utf8'));
  const { outputFiles } = await build({
    stdin: { contents, loader: 'ts', resolveDir: '.' },
    alias: { spritethread: './dist/index.js' },
    bundle: true,
    splitting: true,
    minify: true,
    charset: 'utf8',
    format: 'esm',
    outdir: 'example',
    write: false,
  });
  return new Map(outputFiles.map((file) => [`/${file.path.split(/[\\/]/).pop()}`, file.text]));
}

/** A feature weighs what the two bundles lose without its code. Shared text makes the weights sum to less. */
async function weights() {
  const lost = Object.fromEntries(Object.keys(FEATURES).map((name) => [name, 0]));
  for (const entry of ['src/worker/standalone.ts', 'src/main/index.ts']) {
    const options = { entryPoints: [entry], external: ['./gif.js'], format: 'esm', metafile: true };
    const { metafile, outputFiles } = await build({ ...options, bundle: true, minify: true, write: false });
    const { contents } = outputFiles[0];
    let at = 0;
    const parts = Object.entries(Object.values(metafile.outputs)[0].inputs).map(
      ([path, { bytesInOutput }]) => {
        at += bytesInOutput;
        return [path, contents.subarray(at - bytesInOutput, at)];
      },
    );
    const sizeOf = (kept) => gzipped(Buffer.concat(kept.map(([, bytes]) => bytes)));
    for (const [name, pattern] of Object.entries(FEATURES)) {
      lost[name] += sizeOf(parts) - sizeOf(parts.filter(([path]) => !pattern.test(path)));
    }
  }
  return lost;
}

if (process.argv[1] === import.meta.filename) {
  const kB = (bytes) => (bytes / 1000).toFixed(1);
  for (const [name, text] of await firstExample()) console.log(`${name}: ${kB(gzipped(text))} kB gzipped`);
  console.log('\n| Feature | kB |\n|---|---|');
  for (const [name, bytes] of Object.entries(await weights())) console.log(`| ${name} | ${kB(bytes)} |`);
}

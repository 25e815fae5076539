import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { minify } from 'terser';

const COMLINK_NOTICE = '/*! spritethread, MIT. Includes comlink, (c) 2019 Google LLC, Apache-2.0. */';
const OMGGIF_NOTICE = '/*! Includes omggif, (c) 2013 Dean McNamee, MIT. */';

/** Drops comments and spare space from template literals marked as GLSL. Line breaks stay, for source maps. */
function squeezeGlsl(source) {
  return source.replace(/\/\* glsl \*\/\s*`[^`]*`/g, (literal) =>
    literal
      .replace(/\/\/.*/g, '')
      .replace(/^ +| +$/gm, '')
      .replace(/(^[^#\n$]*$)/gm, (line) => line.replace(/ *([=,;(){}<>?:*/&|+-]) */g, '$1')),
  );
}

async function bundle(options, { fast }) {
  const { outputFiles } = await build({
    bundle: true,
    write: false,
    outdir: 'dist',
    format: 'esm',
    target: 'es2022',
    charset: 'utf8',
    legalComments: 'none',
    sourcemap: 'external',
    minifySyntax: true,
    ...options,
    plugins: [
      ...(options.plugins ?? []),
      {
        name: 'source',
        setup: (esbuild) =>
          esbuild.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
            contents: squeezeGlsl(await readFile(path, 'utf8')),
            loader: 'ts',
          })),
      },
    ],
  });
  const texts = new Map(outputFiles.map((file) => [basename(file.path), file.text]));
  for (const [name, text] of texts) {
    if (!name.endsWith('.js')) continue;
    const { code, map } = fast
      ? { code: text, map: texts.get(`${name}.map`) }
      : await minify(text, {
          module: options.format !== 'iife',
          ecma: 2022,
          // Turning functions into inline closures would allocate in the per-frame paths.
          compress: { passes: 2, reduce_funcs: false, inline: 1 },
          sourceMap: { content: texts.get(`${name}.map`) },
        });
    texts.set(name, code);
    texts.set(`${name}.map`, map);
  }
  return texts;
}

/** The wrappers import the page's bundle and do not carry a second copy of it. */
const useBuiltIndex = {
  name: 'built-index',
  setup: (esbuild) =>
    esbuild.onResolve({ filter: /^\.\.\/index\.js$/ }, () => ({ path: './index.js', external: true })),
};

/** The files of dist/, by name, without the types. */
export async function bundlePackage({ fast = false } = {}) {
  const settings = { fast };
  const standalone = await bundle(
    { entryPoints: { 'spritethread.worker': 'src/worker/standalone.ts' }, format: 'iife' },
    settings,
  );
  const define = { WORKER_SOURCE: JSON.stringify(standalone.get('spritethread.worker.js')) };
  const gifApart = {
    name: 'gif-apart',
    setup: (esbuild) =>
      esbuild.onResolve({ filter: /^\.\/gif\.js$/ }, ({ kind, path }) =>
        kind === 'dynamic-import' ? { path, external: true } : undefined,
      ),
  };
  const others = await Promise.all([
    bundle({ entryPoints: ['src/main/index.ts'], define, plugins: [gifApart] }, settings),
    bundle({ entryPoints: ['src/main/assets/gif.ts'] }, settings),
    bundle({ entryPoints: { worker: 'src/worker/index.ts' } }, settings),
    bundle(
      {
        entryPoints: { element: 'src/main/element/index.ts', react: 'src/main/react/index.ts' },
        external: ['react'],
        plugins: [useBuiltIndex],
      },
      settings,
    ),
  ]);

  const files = new Map([standalone, ...others].flatMap((texts) => [...texts]));
  for (const [name, text] of files) {
    if (!name.endsWith('.js')) continue;
    const notice = name === 'gif.js' ? OMGGIF_NOTICE : /^(element|react)/.test(name) ? '' : COMLINK_NOTICE;
    files.set(name, `${text}\n${notice}\n//# sourceMappingURL=${name}.map\n`);
  }
  return files;
}

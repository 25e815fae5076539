import { readdirSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { buildVersion, compile } from './compile.mjs';
import { buildWorkerParts, reachedFrom } from './worker-parts.mjs';

const COMLINK_NOTICE = '/*! spritethread, MIT. Includes comlink, (c) 2019 Google LLC, Apache-2.0. */\n';
const FZSTD_NOTICE = '/*! Includes fzstd, (c) 2020 Arjun Barrett, MIT. */\n';
const NOTICES = {
  'index.js': COMLINK_NOTICE,
  'remote.js': COMLINK_NOTICE,
  'worker-core.js': COMLINK_NOTICE,
  'spritethread.worker.js': COMLINK_NOTICE + FZSTD_NOTICE,
  'worker-maps.js': FZSTD_NOTICE,
  'parts/zstd.js': FZSTD_NOTICE,
  'parts/core.js': COMLINK_NOTICE,
};

/** Leaves imports of other files of the package as imports, of the path that `pathOf` gives for them. */
const apart = (pathOf) => ({
  name: 'apart',
  resolveId(source) {
    const id = pathOf(source);
    return id ? { id, external: 'absolute' } : null;
  },
});

const ENTRIES = resolve('src/worker/entries');
const FEATURE_ENTRIES = readdirSync(ENTRIES).map((name) => basename(name, '.ts'));

/** These are imported for what running them does, which package.json denies of any source. */
const registering = {
  name: 'registering',
  transform: (_code, id) =>
    dirname(id) === ENTRIES || id === resolve('src/worker/all.ts') ? { moduleSideEffects: true } : null,
};

/** What split.ts fetches, by the name of its file. */
const SPLIT_OFF = { awaited: 'features/awaited.ts', 'cpu-renderers': 'render/cpu-renderers.ts' };

/** A file that is split off holds only what nothing else imports, or else a bundler could not leave it out. */
function chunkOf(id, context) {
  const reaches = (path) => reachedFrom(resolve('src/worker', path), context).has(id);
  // `createScene` imports such a file, so it must be easy to drop.
  if (id.startsWith(resolve('src/worker/api/headless'))) return 'headless';
  if (reaches('api/serve.ts')) return 'core';
  const files = Object.keys(SPLIT_OFF).filter((name) => reaches(SPLIT_OFF[name]));
  if (files.length === 0) return reaches('public.ts') ? 'core' : null;
  const isShared = files.length > 1 || FEATURE_ENTRIES.some((name) => reaches(`entries/${name}.ts`));
  return isShared ? 'core' : files[0];
}

/** The components are a file of their own, which a bundler drops from a page that uses only the hook. */
function reactChunkOf(id, context) {
  const reaches = (path) => reachedFrom(resolve('src/main', path), context).has(id);
  if (reaches('element/index.ts')) return null;
  if (reaches('react/use-stage.ts')) return 'react-hook';
  return reaches('react/stage.ts') ? 'react-components' : null;
}

const BUNDLES = [
  {
    input: { index: 'src/main/index.ts' },
    plugins: [
      apart((source) =>
        /^\.\/(gamepads|gif|mirror|video|pins)\.js$/.test(source)
          ? source
          : /^#/.test(source) && `./${source.slice(1)}.js`,
      ),
    ],
  },
  // One file, since Vite's default format for workers has no import().
  { input: { remote: 'src/main/remote/index.ts' }, output: { codeSplitting: false } },
  { input: { gif: 'src/main/assets/gif.ts' } },
  { input: { gamepads: 'src/main/input/gamepads.ts' } },
  { input: { pins: 'src/main/pins/pins.ts' } },
  { input: { mirror: 'src/main/access/mirror.ts' } },
  { input: { video: 'src/main/assets/video.ts' } },
  {
    input: { element: 'src/main/element/index.ts', react: 'src/main/react/index.ts' },
    external: ['react'],
    preserveEntrySignatures: 'allow-extension',
    plugins: [apart((source) => source === '../index.js' && './index.js')],
    output: {
      chunkFileNames: '[name].js',
      codeSplitting: {
        includeDependenciesRecursively: false,
        groups: [{ debugName: 'react', name: reactChunkOf }],
      },
    },
  },
  {
    // A feature that a worker imports by name must find the same registry, so all share one core.
    input: {
      worker: 'src/worker/index.ts',
      'worker-split': 'src/worker/split.ts',
      ...Object.fromEntries(FEATURE_ENTRIES.map((name) => [`worker-${name}`, `${ENTRIES}/${name}.ts`])),
    },
    preserveEntrySignatures: 'allow-extension',
    plugins: [registering],
    output: {
      chunkFileNames: 'worker-[name].js',
      codeSplitting: {
        includeDependenciesRecursively: false,
        groups: [{ debugName: 'core', name: chunkOf }],
      },
    },
  },
  {
    input: { 'worker-all': 'src/worker/all.ts' },
    plugins: [apart((source) => source.startsWith('./entries/') && source.replace('entries/', 'worker-'))],
  },
  {
    input: { 'spritethread.worker': 'src/worker/standalone.ts' },
    plugins: [registering],
    output: { format: 'iife', strict: true },
  },
];

/** The files of dist/, by path, without the types. */
export async function bundlePackage() {
  const files = new Map();
  for (const [name, script] of await buildWorkerParts()) {
    const path = `parts/${name}`;
    files.set(
      path,
      `export const version = '${buildVersion()}';\nexport const script = ${JSON.stringify(script)};\n${NOTICES[path] ?? ''}`,
    );
  }
  for (const options of BUNDLES) {
    for (const { fileName, code, map } of await compile(options)) {
      const mapLink = map ? `//# sourceMappingURL=${fileName}.map\n` : '';
      files.set(fileName, `${code.trim()}\n${NOTICES[fileName] ?? ''}${mapLink}`);
      if (map) files.set(`${fileName}.map`, map.toString());
    }
  }
  return files;
}

import { buildVersion, compile } from './compile.mjs';
import { buildWorkerParts } from './worker-parts.mjs';

const COMLINK_NOTICE = '/*! spritethread, MIT. Includes comlink, (c) 2019 Google LLC, Apache-2.0. */\n';
const NOTICES = {
  'index.js': COMLINK_NOTICE,
  'worker.js': COMLINK_NOTICE,
  'spritethread.worker.js': COMLINK_NOTICE,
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

const BUNDLES = [
  {
    input: { index: 'src/main/index.ts' },
    plugins: [
      apart((source) =>
        /^\.\/(gif|video)\.js$/.test(source) ? source : /^#/.test(source) && `./${source.slice(1)}.js`,
      ),
    ],
  },
  { input: { gif: 'src/main/assets/gif.ts' } },
  { input: { video: 'src/main/assets/video.ts' } },
  {
    input: { element: 'src/main/element/index.ts', react: 'src/main/react/index.ts' },
    external: ['react'],
    plugins: [apart((source) => source === '../index.js' && './index.js')],
  },
  { input: { worker: 'src/worker/index.ts' } },
  {
    input: { 'worker-all': 'src/worker/all.ts' },
    plugins: [apart((source) => source === './index.js' && './worker.js')],
  },
  { input: { 'spritethread.worker': 'src/worker/standalone.ts' }, output: { format: 'iife', strict: true } },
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

import { join } from 'node:path';
import { build } from 'esbuild';
import { repoRoot } from '../../browser/support/server.mjs';

/** An adapter's worker, if it starts one. */
const WORKERS = {
  comlink: 'comlink.worker',
  'pixi-offscreen': 'pixi-offscreen.worker',
  spritethread: 'spritethread.worker',
  'spritethread-page': 'spritethread.worker',
};

const bundled = new Set();

/** Bundles an adapter with its engine, tree-shaken, as a site would ship it. */
export async function bundle(adapter, { minify }) {
  if (bundled.has(adapter)) return;
  await build({
    entryPoints: [adapter, WORKERS[adapter] ?? []]
      .flat()
      .map((name) => join(repoRoot, `test/bench/engines/${name}.js`)),
    outdir: join(repoRoot, '.bench/build'),
    bundle: true,
    format: 'esm',
    minify,
    logLevel: 'error',
  });
  bundled.add(adapter);
}

import { join } from 'node:path';
import { build } from 'esbuild';
import { repoRoot } from '../../browser/support/server.mjs';

/** An adapter's worker, if it starts one. */
const WORKERS = {
  comlink: 'comlink.worker',
  'pixi-offscreen': 'pixi-offscreen.worker',
  spritethread: 'spritethread.worker',
  'spritethread-bitmap-labels': 'spritethread-bitmap-labels.worker',
  'spritethread-diagram': 'spritethread-diagram.worker',
  'spritethread-masks': 'spritethread-masks.worker',
  'spritethread-filters': 'spritethread-filters.worker',
  'spritethread-network': 'spritethread-network.worker',
  'spritethread-page': 'spritethread.worker',
};

/** A build of spritethread: the `folder` of its package.json, and an `id` that keeps its bundles apart. */
export const THIS_BUILD = { id: 'this', folder: repoRoot };

const bundled = new Set();

/** Bundles an adapter with its engine, tree-shaken, as a site would ship it. Gives its path on the server. */
export async function bundle(adapter, { id, folder }, { minify }) {
  const outdir = `/.bench/build/${id}`;
  const script = `${outdir}/${adapter}.js`;
  if (bundled.has(script)) return script;
  await build({
    entryPoints: [adapter, WORKERS[adapter] ?? []]
      .flat()
      .map((name) => join(repoRoot, `test/bench/engines/${name}.js`)),
    outdir: join(repoRoot, outdir),
    // esbuild resolves an alias from the working folder, and so through that build's own `exports`.
    absWorkingDir: folder,
    alias: { spritethread: 'spritethread' },
    bundle: true,
    format: 'esm',
    minify,
    logLevel: 'error',
  });
  bundled.add(script);
  return script;
}

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { repoRoot } from '../../browser/support/server.mjs';

const engineFile = (name) => join(repoRoot, `test/bench/engines/${name}.js`);

/** An adapter's worker has its name and `.worker`, unless it borrows another's. */
const BORROWED_WORKERS = { 'spritethread-page': 'spritethread.worker' };

/** A build of spritethread: the `folder` of its package.json, and an `id` that keeps its bundles apart. */
export const THIS_BUILD = { id: 'this', folder: repoRoot };

const bundled = new Set();

/** Bundles an adapter with its engine, tree-shaken, as a site would ship it. Gives its path on the server. */
export async function bundle(adapter, { id, folder }, { minify }) {
  const outdir = `/.bench/build/${id}`;
  const script = `${outdir}/${adapter}.js`;
  if (bundled.has(script)) return script;
  await build({
    entryPoints: [adapter, BORROWED_WORKERS[adapter] ?? `${adapter}.worker`]
      .map(engineFile)
      .filter(existsSync),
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

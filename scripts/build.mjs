// Builds dist/. With --fast it declares no types.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildWasm } from './build-wasm.mjs';
import { bundlePackage } from './bundle.mjs';

function declareTypes() {
  const { bin } = JSON.parse(readFileSync('node_modules/typescript/package.json', 'utf8'));
  const tsc = join('node_modules/typescript', bin.tsc);
  const emit = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/types'];
  for (const thread of ['main', 'worker']) {
    execFileSync(process.execPath, [tsc, '-p', `src/${thread}`, ...emit], { stdio: 'inherit' });
  }
}

const fast = process.argv.includes('--fast');

await buildWasm();
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist/parts', { recursive: true });
for (const library of ['comlink', 'fzstd'])
  copyFileSync(`node_modules/${library}/LICENSE`, `dist/${library}.LICENSE`);
if (!fast) declareTypes();
for (const [name, text] of await bundlePackage()) writeFileSync(join('dist', name), text);

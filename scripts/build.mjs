// Builds dist/. With --fast it skips the slow final minification and the type declarations.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildWasm } from './build-wasm.mjs';
import { bundlePackage } from './bundle.mjs';

const fast = process.argv.includes('--fast');

await buildWasm();
const files = await bundlePackage({ fast });
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
for (const [name, text] of files) writeFileSync(join('dist', name), text);

if (!fast) {
  const { bin } = JSON.parse(readFileSync('node_modules/typescript/package.json', 'utf8'));
  for (const thread of ['main', 'worker']) {
    const emit = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/types'];
    const tsc = join('node_modules/typescript', bin.tsc);
    execFileSync(process.execPath, [tsc, '-p', `src/${thread}`, ...emit], { stdio: 'inherit' });
  }
}

import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm, symlink } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { repoRoot } from '../../browser/support/server.mjs';

const CACHE = join(repoRoot, '.bench/commits');

/** Builds a commit with this checkout's dependencies, and keeps only the package. */
async function buildCommit(commit, folder) {
  await mkdir(CACHE, { recursive: true });
  const cwd = await mkdtemp(join(CACHE, 'building-'));
  try {
    execFileSync('git', ['archive', '--output', join(cwd, 'source.tar'), commit], { cwd: repoRoot });
    execFileSync('tar', ['-xf', 'source.tar'], { cwd });
    await symlink(join(repoRoot, 'node_modules'), join(cwd, 'node_modules'), 'junction');
    execSync('npm run build', { cwd, stdio: 'inherit' });
    // The folder appears whole or not at all, so that a build cut short is never taken from the cache.
    const staged = await mkdtemp(join(cwd, 'package-'));
    for (const name of ['package.json', 'dist']) await rename(join(cwd, name), join(staged, name));
    await rename(staged, folder);
  } finally {
    await rm(cwd, { recursive: true });
  }
}

async function fromRef(ref) {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`];
  const commit = spawnSync('git', args, { cwd: repoRoot, encoding: 'utf8' }).stdout?.trim();
  if (!commit) throw new Error(`"${ref}" is neither a git ref nor the folder of a checkout.`);
  const folder = join(CACHE, commit);
  if (!existsSync(folder)) await buildCommit(commit, folder);
  return { folder, label: `commit ${commit.slice(0, 7)}` };
}

async function fromFolder(folder) {
  const { name } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
  if (name !== 'spritethread') throw new Error(`${folder} is not a checkout of spritethread.`);
  if (!existsSync(join(folder, 'dist/index.js')))
    throw new Error(`${folder} is not built: run "npm run build" there.`);
  return { folder, label: folder };
}

/** The build that `--against` names: a checkout's folder, or else a git ref. */
export async function findBuild(name) {
  const isCheckout = existsSync(join(name, 'package.json'));
  return { id: 'other', ...(await (isCheckout ? fromFolder(resolve(name)) : fromRef(name))) };
}

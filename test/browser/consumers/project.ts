import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base } from '@playwright/test';
import { repoRoot, startServer } from '../support/server.mjs';

/** Runs a program. Its output is the result, or else the error's message. */
export function run(program, args, cwd) {
  // Under `npm test`, these would point the inner npm back at this checkout.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_(package|lifecycle|config_local_prefix)/i.test(name),
    ),
  );
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env, shell: process.platform === 'win32' }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}

export const tool = (name) => join(repoRoot, 'node_modules/.bin', name);

/** Makes an empty project in `folder`, and installs `what` there. */
export async function install(folder, what, ...flags) {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  await run('npm', ['install', '--no-audit', '--no-fund', ...flags, what], folder);
}

/** Packs a copy without its scripts, since `prepare` would rebuild dist/ under the other tests. */
async function pack(scratch) {
  const copy = join(scratch, 'copy');
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(repoRoot, 'package.json'), 'utf8'));
  for (const name of [...manifest.files, 'README.md', 'LICENSE']) {
    if (existsSync(join(repoRoot, name))) cpSync(join(repoRoot, name), join(copy, name), { recursive: true });
  }
  writeFileSync(join(copy, 'package.json'), JSON.stringify(manifest));
  return join(copy, (await run('npm', ['pack', '--silent'], copy)).trim());
}

export const test = base.extend({
  /** A folder outside the checkout. */
  scratch: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'spritethread-')));
      await use(scratch);
      rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    },
    { scope: 'worker' },
  ],
  tarball: [async ({ scratch }, use) => use(await pack(scratch)), { scope: 'worker', timeout: 120_000 }],
  /** A user's project: the installed tarball, and the folders beside this file. */
  project: [
    async ({ scratch, tarball }, use) => {
      const project = join(scratch, 'project');
      await install(project, tarball, '--offline');
      cpSync(join(repoRoot, 'test/browser/consumers'), project, { recursive: true });
      await use(project);
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  /** Starts servers that last as long as the test. */
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  serve: async ({}, use) => {
    const servers = [];
    await use(async (root, headers) => {
      servers.push(await startServer({ root, headers }));
      return servers.at(-1);
    });
    await Promise.all(servers.map((server) => server.close()));
  },
});

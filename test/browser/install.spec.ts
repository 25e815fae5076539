import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import * as esbuild from 'esbuild';
import { install, run, test, tool } from './consumers/project';
import { COLORS, sheetPng, twoFrameGif } from './support/color-sheet.mjs';
import { repoRoot } from './support/server.mjs';

/** Puts the art that app/main.js loads into a folder, and gives the folder back. */
function withArt(folder) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'sheet.png'), sheetPng());
  writeFileSync(join(folder, 'two.gif'), twoFrameGif());
  return folder;
}

/** app/main.js has used the inline worker, features that it fetched late, a worker of its own, one that feeds a stage, the GIF fallback and the element. */
async function expectAppWorks(page, url) {
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await page.goto(url);
  expect(await page.evaluate(() => window.outcome)).toEqual({
    plain: [
      [0, 0, 0, 0],
      [...COLORS[0], 255],
    ],
    lean: true,
    custom: [3, [...COLORS[1], 255]],
    fed: [...COLORS[0], 255],
    element: 10,
  });
  expect(complaints).toEqual([]);
}

test('publint finds nothing to say', async ({ tarball, scratch }) => {
  expect(await run(tool('publint'), ['run', tarball, '--strict'], scratch)).toContain('All good');
});

test('arethetypeswrong finds no problem for ES modules', async ({ tarball, scratch }) => {
  const flags = ['--profile', 'esm-only', '--no-definitely-typed', '--no-color'];
  expect(await run(tool('attw'), [tarball, ...flags], scratch)).toContain('spritethread/worker');
});

for (const [name, module, moduleResolution, lib, files] of [
  [
    'a page and its worker under bundler',
    'esnext',
    'bundler',
    'dom',
    ['page.ts', 'crossing.ts', 'events.ts'],
  ],
  ['a page and its worker under node16', 'node16', 'node16', 'dom', ['page.ts', 'crossing.ts', 'events.ts']],
  [
    'a worker with worker types alone',
    'node16',
    'node16',
    'webworker',
    ['scene.worker.ts', 'crossing.worker.ts', 'events.worker.ts', 'feed.worker.ts'],
  ],
]) {
  test(`the types of ${name} check, and wrong uses do not`, async ({ project }) => {
    const compilerOptions = {
      module,
      moduleResolution,
      target: 'es2022',
      lib: ['es2022', lib],
      types: [],
      strict: true,
      verbatimModuleSyntax: true,
      skipLibCheck: false,
      noEmit: true,
    };
    writeFileSync(join(project, 'types/tsconfig.json'), JSON.stringify({ compilerOptions, files }));
    expect(await run(tool('tsc'), ['-p', 'types'], project)).toBe('');
  });
}

test('the types of the React components check, and wrong uses do not', async ({ project }) => {
  const types = join(repoRoot, 'node_modules/@types/react');
  const compilerOptions = {
    module: 'preserve',
    target: 'es2022',
    jsx: 'react-jsx',
    types: [],
    paths: { react: [types], 'react/*': [`${types}/*`] },
    strict: true,
    exactOptionalPropertyTypes: true,
    noEmit: true,
  };
  writeFileSync(
    join(project, 'types/tsconfig.json'),
    JSON.stringify({ compilerOptions, files: ['components.tsx'] }),
  );
  expect(await run(tool('tsc'), ['-p', 'types'], project)).toBe('');
});

test('a server imports every entry point and renders the hook, and no DOM is touched', async ({
  project,
}) => {
  for (const name of ['react', 'react-dom']) {
    symlinkSync(join(repoRoot, 'node_modules', name), join(project, 'node_modules', name), 'junction');
  }
  const seen = JSON.parse(await run(process.execPath, ['server.js'], project));
  expect(seen).toEqual({ touched: [], code: 'unsupported', html: '<div>waiting</div>', x: 5 });
});

test('Vite serves it in development, under a base path', async ({ page, project }) => {
  const { createServer } = await import('vite');
  const vite = await createServer({
    root: join(project, 'app'),
    base: '/games/',
    publicDir: withArt(join(project, 'public')),
    logLevel: 'warn',
    server: { host: '127.0.0.1', port: 0, fs: { allow: [project] } },
  });
  try {
    await vite.listen();
    await expectAppWorks(page, vite.resolvedUrls.local[0]);
  } finally {
    await vite.close();
  }
});

test('Vite builds it, under a base path', async ({ page, project, serve }) => {
  const { build } = await import('vite');
  await build({
    root: join(project, 'app'),
    base: '/vite/games/',
    publicDir: withArt(join(project, 'public')),
    logLevel: 'warn',
    build: { outDir: join(project, 'vite/games'), emptyOutDir: true },
  });
  await expectAppWorks(page, `${(await serve(project)).origin}/vite/games/`);
});

/** Builds and runs the app in this folder, and gives webpack's warnings. */
async function webpackWarnings({ page, project, serve }, folder) {
  const { default: webpack } = await import('webpack');
  const path = withArt(join(project, `webpack-${folder}`));
  const config = { mode: 'production', context: project, entry: `./${folder}/main.js`, output: { path } };
  const stats = await new Promise((resolve, reject) => {
    webpack(config, (error, stats) => (error ? reject(error) : resolve(stats)));
  });
  const { errors, warnings } = stats.toJson('errors-warnings');
  expect(errors).toEqual([]);
  const html = readFileSync(join(project, 'app/index.html'), 'utf8');
  writeFileSync(join(path, 'index.html'), html.replace('type="module"', 'defer'));
  await expectAppWorks(page, `${(await serve(project)).origin}/webpack-${folder}/`);
  return warnings.map(({ message }) => message);
}

test('webpack builds it with no warning', async ({ page, project, serve }) => {
  cpSync(join(project, 'app'), join(project, 'lean'), { recursive: true });
  const worker = join(project, 'lean/scene.worker.js');
  writeFileSync(worker, readFileSync(worker, 'utf8').replace("import 'spritethread/worker/all';", ''));
  expect(await webpackWarnings({ page, project, serve }, 'lean')).toEqual([]);
});

test('webpack builds a worker with every feature, and warns only of its size', async ({
  page,
  project,
  serve,
}) => {
  const warnings = await webpackWarnings({ page, project, serve }, 'app');
  expect(warnings.filter((message) => !message.startsWith('asset size limit'))).toEqual([]);
});

for (const splitting of [false, true]) {
  test(`esbuild builds it, ${splitting ? 'with' : 'without'} splitting`, async ({ page, project, serve }) => {
    const outdir = withArt(join(project, `esbuild-${splitting}`));
    const { warnings } = await esbuild.build({
      absWorkingDir: project,
      entryPoints: ['app/main.js', 'app/scene.worker.js', 'app/feed.worker.js'],
      bundle: true,
      minify: true,
      splitting,
      format: 'esm',
      outdir,
    });
    expect(warnings).toEqual([]);
    cpSync(join(project, 'app/index.html'), join(outdir, 'index.html'));
    await expectAppWorks(page, `${(await serve(project)).origin}/esbuild-${splitting}/`);
  });
}

test('a plain module script imports it from another origin', async ({ page, project, serve }) => {
  const cdn = await serve(join(project, 'node_modules/spritethread'), { 'access-control-allow-origin': '*' });
  const site = withArt(join(project, 'plain'));
  const toCdn = (_, entry = 'index') => `'${cdn.origin}/dist/${entry.replace('/', '-')}.js'`;
  for (const name of readdirSync(join(project, 'app'))) {
    const text = readFileSync(join(project, 'app', name), 'utf8');
    writeFileSync(join(site, name), text.replace(/'spritethread(?:\/([\w/]+))?'/g, toCdn));
  }
  await expectAppWorks(page, `${(await serve(site)).origin}/`);
});

test('it installs from a git URL, which builds it', async ({ page, scratch, serve }) => {
  // npm fetches the development dependencies, and runs the whole build.
  test.setTimeout(900_000);
  const repository = join(scratch, 'repository');
  const listed = await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], repoRoot);
  for (const name of listed.split('\0')) {
    if (name && existsSync(join(repoRoot, name))) cpSync(join(repoRoot, name), join(repository, name));
  }
  const settings = [
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    '-c',
    'commit.gpgsign=false',
  ];
  for (const command of [['init'], ['add', '.'], ['commit', '-m', 'Copy']]) {
    await run('git', [...settings, ...command], repository);
  }
  const project = join(scratch, 'from-git');
  await install(project, `git+${pathToFileURL(repository)}`, '--prefer-offline');

  const dist = (root) => readdirSync(join(root, 'dist'), { recursive: true }).sort();
  expect(dist(join(project, 'node_modules/spritethread'))).toEqual(dist(repoRoot));
  cpSync(join(repoRoot, 'test/browser/consumers/app'), withArt(project), { recursive: true });
  const entryPoints = ['main.js', 'scene.worker.js', 'feed.worker.js'];
  const inPlace = { outdir: '.', allowOverwrite: true };
  await esbuild.build({ absWorkingDir: project, entryPoints, bundle: true, format: 'esm', ...inPlace });
  await expectAppWorks(page, `${(await serve(project)).origin}/`);
});

import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { FEATURE_NAMES } from '../../src/shared/features';
import { PROPS } from '../../src/shared/props';

const read = (path) => readFileSync(path, 'utf8');
const pages = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const blocksOf = (page) =>
  [...read(page).matchAll(/^```(\w*)\n([\s\S]*?)^```/gm)].map(([, language, code]) => ({ language, code }));

const PAGE_GLOBALS = `
declare const element: HTMLElement;
declare const stage: import('spritethread').Stage;
declare const ship: import('spritethread').SpriteHandle;
declare module '*?url' { const url: string; export default url; }`;

test('every code sample in the docs compiles against the built package', () => {
  const project = mkdtempSync(join(tmpdir(), 'spritethread-docs-'));
  onTestFinished(() => rmSync(project, { recursive: true }));
  mkdirSync(join(project, 'node_modules'));
  symlinkSync(resolve('.'), join(project, 'node_modules/spritethread'), 'junction');
  for (const name of ['node_modules/@types', 'node_modules/planck'])
    symlinkSync(resolve(name), join(project, name), 'junction');
  writeFileSync(join(project, 'globals.d.ts'), PAGE_GLOBALS);

  const files = { DOM: ['globals.d.ts'], WebWorker: [] };
  for (const page of pages) {
    const folder = basename(page, '.md');
    mkdirSync(join(project, folder));
    blocksOf(page).forEach(({ language, code }, index) => {
      if (!/^(ts|tsx|js)$/.test(language)) return;
      // A sample that others import names its file in its first line.
      const name =
        /^\/\/ ([\w.-]+\.ts)\n/.exec(code)?.[1] ?? `sample-${index + 1}.${language.replace('js', 'ts')}`;
      writeFileSync(join(project, folder, name), `${code}\nexport {};`);
      files[/'spritethread\/(worker|remote)'/.test(code) ? 'WebWorker' : 'DOM'].push(join(folder, name));
    });
  }

  const tsc = resolve(
    'node_modules/typescript',
    JSON.parse(read('node_modules/typescript/package.json')).bin.tsc,
  );
  for (const [lib, names] of Object.entries(files)) {
    expect(names.length).toBeGreaterThan(1);
    const compilerOptions = {
      strict: true,
      noEmit: true,
      target: 'es2022',
      module: 'preserve',
      jsx: 'react-jsx',
      types: [],
      lib: ['ES2023', lib],
    };
    writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: names }));
    const { stdout, status } = spawnSync(process.execPath, [tsc, '-p', '.'], {
      cwd: project,
      encoding: 'utf8',
    });
    expect([stdout, status]).toEqual(['', 0]);
  }
});

test('a sample that names a source file is that file', () => {
  const quotes = pages.flatMap((page) => [...read(page).matchAll(/^( *)```ts (\S+)\n([\s\S]*?)^\1```/gm)]);
  expect(quotes.length).toBeGreaterThan(0);
  for (const [, indent, path, code] of quotes)
    expect(code.replace(new RegExp(`^${indent}`, 'gm'), '')).toBe(read(path));
});

test('every link between the pages leads somewhere', () => {
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)]
      .filter(([, target]) => !existsSync(join(dirname(page), target)))
      .map(([, target]) => `${page}: ${target}`),
  );
  expect(broken).toEqual([]);
});

test('the manual names every prop, feature and error code', () => {
  const union = /type ErrorCode =([^;]+);/.exec(read('src/shared/errors.ts'))[1];
  const missing = (names, page) => names.filter((name) => !read(page).includes(`\`${name}\``));
  expect(missing(union.match(/[a-z-]+/g), 'docs/errors.md')).toEqual([]);
  expect(missing(FEATURE_NAMES, 'docs/embedding.md')).toEqual([]);
  expect(
    missing(
      PROPS.map((prop) => prop.name),
      'docs/api.md',
    ),
  ).toEqual([]);
});

test("the manual's test of a class passes", () => {
  const project = mkdtempSync(join(tmpdir(), 'spritethread-docs-'));
  onTestFinished(() => rmSync(project, { recursive: true }));
  for (const { code } of blocksOf('docs/classes.md')) {
    const name = /^\/\/ (level\.\w+\.ts)\n/.exec(code)?.[1];
    if (name) writeFileSync(join(project, name), code);
  }
  const { outputFiles } = buildSync({
    entryPoints: [join(project, 'level.test.ts')],
    alias: { 'spritethread/worker': resolve('dist/worker.js') },
    bundle: true,
    write: false,
  });
  const { stderr, status } = spawnSync(process.execPath, { input: outputFiles[0].text, encoding: 'utf8' });
  expect([stderr, status]).toEqual(['', 0]);
});

// consumers/released is a program written against version 0.1.0. If a test here fails, users' programs
// break too: change the package, not the program.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { run, test, tool } from './consumers/project';
import { ATTRIBUTES, EXPORTS, SPRITE_NAMES } from './consumers/released/names';
import { repoRoot } from './support/server.mjs';

for (const [thread, lib, files] of [
  ['page', 'dom', ['common.ts', 'page.ts']],
  ['worker', 'webworker', ['common.worker.ts', 'scene.worker.ts']],
]) {
  test(`a ${thread} written against the released types compiles`, async ({ project }) => {
    const folder = join(project, 'released');
    const common = readFileSync(join(folder, 'common.ts'), 'utf8');
    writeFileSync(
      join(folder, 'common.worker.ts'),
      common.replace("'spritethread'", "'spritethread/worker'"),
    );
    for (const exactOptionalPropertyTypes of [false, true]) {
      const compilerOptions = {
        module: 'node16',
        target: 'es2022',
        lib: ['es2022', lib],
        types: [],
        strict: true,
        exactOptionalPropertyTypes,
        noImplicitOverride: true,
        verbatimModuleSyntax: true,
        skipLibCheck: false,
        noEmit: true,
      };
      writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
      expect(await run(tool('tsc'), ['-p', 'released'], project)).toBe('');
    }
  });
}

test('the released names exist at run time, and Sprite has no others', async ({ scratch, project }) => {
  // Above the project, which other tests share and link React into.
  mkdirSync(join(scratch, 'node_modules'));
  symlinkSync(join(repoRoot, 'node_modules/react'), join(scratch, 'node_modules/react'), 'junction');
  const report = await run(process.execPath, ['released/report.js', ...Object.keys(EXPORTS)], project);
  const { exported, inherited, own, attributes } = JSON.parse(report);

  for (const [entry, names] of Object.entries(EXPORTS)) {
    expect(exported[entry], entry).toEqual(expect.arrayContaining(names));
  }
  expect(attributes).toEqual(expect.arrayContaining(ATTRIBUTES));
  expect(new Set(inherited)).toEqual(new Set(['constructor', ...SPRITE_NAMES]));
  expect(own).toEqual([]);
});

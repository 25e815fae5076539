import { spawnSync } from 'node:child_process';
import { expect, RENDERERS, test } from './support/fixtures';

const CHANGES = 25;
const FIRST_SEED = Number(process.env.SEED ?? 1);
const SEEDS = Number(process.env.SEEDS ?? 8);

for (const renderer of RENDERERS) {
  test(`whatever has happened to a scene, it shows as a fresh build of it does: ${renderer}`, async ({
    page,
  }) => {
    const path = spawnSync('fc-match', ['-f', '%{file}', 'monospace'], { encoding: 'utf8' }).stdout;
    if (path) await page.route('**/mono.ttf', (route) => route.fulfill({ path }));
    const seeds = Array.from({ length: SEEDS }, (_, i) => FIRST_SEED + i);
    const { failure, inked } = await page.evaluate(
      async ([renderer, seeds, changes, hasFont]) => {
        const { compareWithFresh } = await import('./random-scene.js');
        return compareWithFresh(
          renderer,
          seeds,
          changes,
          hasFont && (await (await fetch('mono.ttf')).blob()),
        );
      },
      [renderer, seeds, CHANGES, Boolean(path)],
    );
    expect(failure, String(failure)).toBeNull();
    expect(inked).toBeGreaterThan((SEEDS * CHANGES) / 2);
  });
}

import { CHANGES } from './support/every-feature.js';
import { test as base, expect, RENDERERS } from './support/fixtures';
import { ISOLATION, startServer } from './support/server.mjs';

// Shared memory lets the page stay blocked until the worker is done.
const test = base.extend({
  page: async ({ page }, use) => {
    const server = await startServer({ headers: ISOLATION });
    await page.goto(`${server.origin}/test/browser/support/`);
    await use(page);
    await server.close();
  },
});

/** Counts its ticks in shared memory. */
function serveCounter({ Sprite, serve }) {
  class Counter extends Sprite {
    constructor(props, memory) {
      super(props);
      this.ticks = new Int32Array(memory);
    }
    action() {
      this.x = Atomics.add(this.ticks, 0, 1) % 50;
    }
  }
  serve({ Counter });
}

test.beforeEach(({ page }) =>
  page.evaluate((setUp) => {
    window.worker = workerWith(setUp);
    window.ticks = new Int32Array(new SharedArrayBuffer(4));
    /** Lets the commands go, and then blocks. Gives whether the scene went on. */
    window.goesOn = async () => {
      for (let turn = 0; turn < 5; turn++) await null;
      const [goal, giveUp] = [ticks[0] + 20, performance.now() + 20_000];
      while (Atomics.load(ticks, 0) < goal && performance.now() < giveUp);
      return ticks[0] >= goal;
    };
  }, String(serveCounter)),
);

for (const renderer of RENDERERS) {
  test(`${renderer} draws every feature for the first time while the page is blocked`, async ({ page }) => {
    const seen = await page.evaluate(
      async (renderer) => (await import('./every-feature.js')).tourWhileBlocked(renderer),
      renderer,
    );
    expect(seen).toEqual({ drawn: CHANGES, errors: [] });
  });

  test(`${renderer} draws a text on a page that blocks as soon as it has its stage`, async ({ page }) => {
    const wentOn = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer, autoStart: true, worker });
      stage.spawn('Counter', { text: 'Loading' }, ticks.buffer);
      return goesOn();
    }, renderer);
    expect(wentOn).toBe(true);
  });

  test(`${renderer} goes on when the page blocks after a resize, or after asking for a snapshot`, async ({
    page,
  }) => {
    const seen = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer, autoStart: true, worker, width: undefined });
      stage.spawn('Counter', { fill: 'red', width: 9, height: 9 }, ticks.buffer);
      await stage.flush();
      stage.canvas.parentNode.style.width = '300px';
      // The engine's own observer is older, so it has spoken by now.
      const afterResize = await new Promise((resolve) => {
        const observer = new ResizeObserver(() => resolve(goesOn(), observer.disconnect()));
        observer.observe(stage.canvas);
      });
      const { width } = await stage.snapshot();
      stage.snapshot();
      return { afterResize, width, afterSnapshot: await goesOn() };
    }, renderer);
    expect(seen).toEqual({ afterResize: true, width: 300, afterSnapshot: true });
  });
}

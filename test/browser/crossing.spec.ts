// What crosses between the threads besides plain props: collections, a constructor's own props, users' own messages.
import { expect, test } from './support/fixtures';

test.beforeEach(async ({ page }) => {
  await page.evaluate(async () => {
    const worker = workerWith(({ Sprite, serve }) => {
      class Sighting {
        constructor(ship) {
          this.ship = ship;
        }
        describe() {}
      }
      class Ship extends Sprite {
        x = 5;
        gather() {
          const map = new Map([[this, new Set([this])]]);
          return { map: map.set('self', map), sighting: new Sighting(this), at: new Date(7) };
        }
        isIn(map, set, instance) {
          return [map.get(this) === this, set.has(this), instance.ship === this];
        }
        report() {
          return [this.x, this.oil, this.escort instanceof Ship];
        }
        addFleet(count) {
          return this.addBatch(count);
        }
        resize(batch, count) {
          batch.resize(count);
        }
      }
      class Tanker extends Ship {
        constructor({ oil, escort, ...props }) {
          super(props);
          Object.assign(this, { oil, escort });
        }
      }
      class Barge extends Ship {
        constructor(props) {
          super(props);
          this.oil = props.oil;
        }
      }
      class Tug extends Ship {
        constructor(props) {
          super({ x: 7, ...props });
          this.oil = props.oil;
        }
      }
      serve({ Ship, Tanker, Barge, Tug, Supertanker: class extends Tanker {} });
    });
    window.stage = await makeStage({ worker });
    window.errors = [];
    stage.on('error', (error) => errors.push(`${error.code}: ${error.message}`));
  });
});

test('sprites cross as handles inside maps, sets and instances, both ways', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const ship = stage.spawn('Ship');
    const { map, sighting, at } = await ship.call('gather');
    const instance = new (class {
      ship = ship;
    })();
    return {
      out: [map.get(ship)?.has(ship), map.get('self') === map, sighting.ship === ship, at.getTime()],
      in: await ship.call('isIn', new Map([[ship, ship]]), new Set([ship]), instance),
    };
  });
  expect(seen).toEqual({ out: [true, true, true, 7], in: [true, true, true] });
});

test("spawn passes a constructor's own props, and still refuses a name that nothing takes", async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const props = { x: 1, oil: 9, escort: stage.spawn('Ship') };
    const ships = [
      stage.spawn('Tanker', props),
      stage.spawn('Supertanker', props),
      stage.spawn('Barge', { oil: 2 }),
      stage.spawn('Tug', { oil: 3 }),
    ];
    const mistaken = ['Tanker', 'Barge', 'Tug'].map((name) => stage.spawn(name, { rotaton: 1 }));
    const atOnce = await Promise.all([
      failure(() => stage.spawn('Ship', { oil: 1 })),
      failure(() => stage.spawn('Tanker', { x: 'far' })),
    ]);
    return {
      reports: await Promise.all(ships.map((ship) => ship.call('report'))),
      atOnce: atOnce.map(({ code }) => code),
      errors,
      destroyed: mistaken.map((ship) => ship.destroyed),
      sprites: (await stage.stats()).sprites,
    };
  });
  expect(seen).toEqual({
    reports: [
      [1, 9, true],
      [1, 9, true],
      [5, 2, false],
      [7, 3, false],
    ],
    atOnce: ['unknown-prop', 'invalid-value'],
    errors: Array(3).fill('unknown-prop: A sprite has no prop "rotaton". Did you mean "rotation"?'),
    destroyed: [true, true, true],
    sprites: 5,
  });
});

test('a prop that is undefined is skipped, wherever props go', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const none = { x: undefined, image: undefined, text: undefined };
    const sprite = stage.add({ ...none, y: 1 }).set({ x: 3 });
    sprite.set({ ...none, alpha: 0.5 }).set({ x: undefined, y: 2 });
    sprite.run(st.sequence(st.set(none), st.tween({ x: undefined, rotation: 1 }, 10), st.spawn(none)));
    sprite.run(st.keyframes([{ x: undefined, scaleX: 2 }], 10));
    sprite.glide({ x: undefined, scaleY: 3 }, 10);
    stage.spawn('Ship', none);
    stage.addBatch(1, none).set(none).glide({ x: undefined }, 10);
    await stage.step(10);
    const unknown = await failure(() => sprite.set({ z: undefined }));
    return { dump: (await stage.dump()).split('\n'), errors, unknown: unknown.code };
  });
  expect(seen).toEqual({
    dump: ['Sprite x=3 y=2 rotation=1 scaleX=2 scaleY=3 alpha=0.5', 'Ship x=5', 'Batch(1)', 'Sprite x=3 y=2'],
    errors: [],
    unknown: 'unknown-prop',
  });
});

test("a batch's count follows the worker's, whichever thread made it or resized it", async ({ page }) => {
  const counts = await page.evaluate(async () => {
    const ship = stage.spawn('Ship');
    const counts = [];
    for (const batch of [stage.addBatch(2), await ship.call('addFleet', 2)]) {
      await ship.call('resize', batch, 7);
      counts.push(batch.count);
      // The page's resize comes later, so the news of the worker's must not undo it.
      const resized = ship.call('resize', batch, 8);
      await null;
      batch.resize(3);
      await resized;
      counts.push(batch.count);
      batch.resize(4);
      await ship.call('resize', batch, 9);
      counts.push(batch.count);
    }
    return counts;
  });
  expect(counts).toEqual([7, 3, 9, 7, 3, 9]);
});

test("a resize that is refused is taken back, and items past the worker's count get a plain error", async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const batch = stage.addBatch(4);
    const ship = stage.spawn('Ship');
    batch.resize(2_000_000);
    await stage.flush();
    const { count } = batch;
    ship.call('resize', batch, 2);
    batch.set({ y: 1, x: [1, 2, 3] });
    batch.glide({ x: [1] }, 10, 3);
    await stage.flush();
    return { count, errors };
  });
  expect(seen).toEqual({
    count: 4,
    errors: [
      expect.stringMatching(/^limit-exceeded/),
      'invalid-value: x has 3 values from 0 on, but the batch has 2 items. Resize it first.',
      'invalid-value: x has 1 values from 3 on, but the batch has 2 items. Resize it first.',
    ],
  });
});

for (const order of ['before', 'after']) {
  test(`users' own comlink and listeners share the worker, set up ${order} serve`, async ({ page }) => {
    const seen = await page.evaluate(async (order) => {
      const comlink = `${location.origin}/node_modules/comlink/dist/esm/comlink.mjs`;
      const source = `
        import { expose, wrap } from '${comlink}';
        import { serve } from '${location.origin}/dist/worker.js';
        ${order === 'after' ? 'serve();' : ''}
        let heard = 0;
        addEventListener('message', () => heard++);
        const calls = [];
        const note = () => calls.push('wrongly');
        expose({ open: (n) => n + 1, prepare: note, close: note, tally: () => [heard, calls], ask: () => wrap(self).ready(4) });
        ${order === 'before' ? 'serve();' : ''}`;
      const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
      const { expose, wrap } = await import(comlink);
      let api = null;
      const stage = await makeStage({
        worker() {
          const worker = new Worker(url, { type: 'module' });
          expose({ ready: (n) => n * 2 }, worker);
          api = wrap(worker);
          return worker;
        },
      });
      stage.add({ x: 1 });
      return [await stage.dump(), await api.open(1), await api.tally(), await api.ask(), stage.destroyed];
    }, order);
    expect(seen).toEqual(['Sprite x=1', 2, [2, []], 8, false]);
  });
}

test('thousands of commands for single items transfer one buffer, and share one listener on a signal', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const { postMessage } = Worker.prototype;
    let transferred = 0;
    Worker.prototype.postMessage = function (message, transfer) {
      transferred = Math.max(transferred, transfer.length);
      postMessage.call(this, message, transfer);
    };
    const batch = stage.addBatch(2000);
    for (let i = 0; i < 2000; i++) batch.glide({ x: [i] }, 10, i);

    const aborter = new AbortController();
    let listeners = 0;
    aborter.signal.addEventListener = function (...args) {
      listeners++;
      EventTarget.prototype.addEventListener.apply(this, args);
    };
    const runs = Array.from({ length: 2000 }, () => stage.add().run(st.wait(99), { signal: aborter.signal }));
    await stage.step(10);
    aborter.abort();
    return { transferred, listeners, results: [...new Set(await Promise.all(runs))], errors };
  });
  expect(seen).toEqual({ transferred: 1, listeners: 1, results: ['cancelled'], errors: [] });
});

test('an option that is ignored is warned of once, with the nearest name', async ({ page }) => {
  const warnings = [];
  page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()));
  await page.evaluate(async () => {
    const sprite = stage.add();
    for (let i = 0; i < 2; i++) {
      sprite.run(st.wait(1), { pause: true, signal: undefined });
      sprite.watch(['x'], () => {}, { intervall: 5 });
      stage.debug({ stat: true });
    }
    const worker = workerWith(({ serve, createScene, wait }) => {
      serve({}, { uncought: 'report' });
      createScene({ widht: 5 }).add().run(wait(1), { loop: true });
    });
    await makeStage({ worker });
  });
  await expect
    .poll(() => warnings.filter((text) => text.startsWith('spritethread')))
    .toEqual(
      [
        'run has no option "pause". Did you mean "paused"?',
        'watch has no option "intervall". Did you mean "interval"?',
        'debug has no option "stat". Did you mean "stats"?',
        'serve has no option "uncought". Did you mean "uncaught"?',
        'createScene has no option "widht". Did you mean "width"?',
        'run has no option "loop". It has "signal", "paused", "keep", "onConflict", "additive", "essential".',
      ].map((text) => `spritethread: ${text}`),
    );
});

import { chromiumLaunchOptions } from '../../scripts/browser.mjs';
import { expect, test } from './support/fixtures';

test.use({ launchOptions: chromiumLaunchOptions('--js-flags=--expose-gc') });

test('200 stages made and destroyed leave no worker, listener, observer or timer behind', async ({
  page,
}) => {
  test.slow();
  const client = await page.context().newCDPSession(page);
  const listenersOn = async (expression) => {
    const { result } = await client.send('Runtime.evaluate', { expression });
    return (await client.send('DOMDebugger.getEventListeners', { objectId: result.objectId })).listeners
      .length;
  };
  await page.evaluate(() => document.body.appendChild(document.createElement('main')) && null);
  const targets = ['window', 'document', 'document.querySelector("main")'];
  const before = await Promise.all(targets.map(listenersOn));

  const left = await page.evaluate(async () => {
    const live = new Set();
    const track = (owner, begin, end, key = (self) => self) => {
      const [realBegin, realEnd] = [owner[begin], owner[end]];
      owner[begin] = function (...args) {
        const result = realBegin.apply(this, args);
        live.add(key(this, result));
        return result;
      };
      owner[end] = function (...args) {
        live.delete(key(this, args[0]));
        return realEnd.apply(this, args);
      };
    };
    for (const { prototype } of [ResizeObserver, IntersectionObserver, MutationObserver]) {
      track(prototype, 'observe', 'disconnect');
    }
    track(Worker.prototype, 'addEventListener', 'terminate');
    track(window, 'setInterval', 'clearInterval', (_, id) => id);

    const stages = [];
    let most = 0;
    for (let cycle = 0; cycle < 200; cycle++) {
      const stage = await st.createStage(document.querySelector('main'), {
        width: 20,
        height: 20,
        timeout: 60_000,
        renderer: 'canvas2d',
      });
      stage.on('keydown', () => {});
      stage.add({ width: 9, height: 9, draggable: true }).on('click', () => {});
      await stage.flush();
      most = Math.max(most, live.size);
      await stage.destroy();
      stages.push(new WeakRef(stage));
    }
    // Any listener left on a media query or the like would keep its stage alive.
    await gc({ type: 'major', execution: 'async' });
    await gc({ type: 'major', execution: 'async' });
    const alive = stages.slice(0, -1).filter((stage) => stage.deref()).length;
    return {
      tracked: most > 2,
      live: live.size,
      alive,
      canvases: document.querySelectorAll('canvas').length,
    };
  });
  expect(left).toEqual({ tracked: true, live: 0, alive: 0, canvases: 0 });
  expect(await Promise.all(targets.map(listenersOn))).toEqual(before);
  await expect.poll(() => page.workers().length).toBe(0);
});

test('a removed sprite is collected once the page lets go of it, and not before', async ({ page }) => {
  await page.evaluate(async () => {
    const worker = workerWith(({ Sprite, serve }) => {
      const made = [];
      class Tracked extends Sprite {
        constructor(props) {
          super(props);
          made.push(new WeakRef(this));
        }
        async census() {
          await gc({ type: 'major', execution: 'async' });
          return made.map((sprite) => sprite.deref()?.x ?? null);
        }
      }
      serve({ Tracked });
    });
    window.stage = await makeStage({ worker });
    window.counter = stage.spawn('Tracked', { x: 1 });
    stage.spawn('Tracked', { x: 2 });
    stage.spawn('Tracked', { x: 3 }).remove();
    window.kept = stage.spawn('Tracked', { x: 4 });
    kept.remove();
    await stage.flush();
  });
  const census = () =>
    page.evaluate(async () => {
      await gc({ type: 'major', execution: 'async' });
      return counter.call('census');
    });
  await expect.poll(census).toEqual([1, 2, null, 4]);
  expect(await page.evaluate(() => stage.add(kept) && stage.dump())).toBe(
    'Tracked x=1\nTracked x=2\nTracked x=4',
  );
});

/** The names of the weak references in `window.refs` that still lead somewhere. */
const survivors = (page) =>
  page.evaluate(async () => {
    await gc({ type: 'major', execution: 'async' });
    return Object.keys(refs).filter((name) => refs[name].deref());
  });

for (const [name, ending, keeps, alive] of [
  ['destroyed at rest', 'destroy', 'nothing', []],
  ['destroyed with a call in flight', 'interrupt', 'nothing', []],
  ['lost with a call in flight', 'terminate', 'nothing', []],
  ['destroyed, whose error is kept', 'interrupt', 'error', []],
  ['destroyed, whose signal is kept', 'interrupt', 'signal', []],
  ['destroyed, whose worker is kept', 'interrupt', 'worker', ['worker']],
  ['destroyed, whose sprite is kept', 'interrupt', 'sprite', []],
  ['destroyed, and kept', 'interrupt', 'stage', ['stage', 'canvas']],
]) {
  for (const own of [false, true]) {
    test(`of a stage ${name}, all else is collected, with ${own ? 'its own' : 'the inline'} worker`, async ({
      page,
    }) => {
      await page.evaluate(
        async ([ending, keeps, own]) => {
          const started = [];
          const Real = Worker;
          window.Worker = new Proxy(Real, {
            construct: (_, args) => started[started.push(new Real(...args)) - 1],
          });
          const { signal } = new AbortController();
          const stage = await makeStage({
            signal,
            worker: own ? workerWith(({ serve }) => serve()) : undefined,
          });
          window.Worker = Real;
          const worker = started.pop();
          const held = {};
          const sprite = stage.add({ width: 9, height: 9 });
          const listener = Object.assign(Function(), { held });
          stage.on('error', listener);
          sprite.on('click', listener);
          sprite.watch(['x'], listener);
          sprite.run(st.wait(1000), { signal });
          await stage.flush();

          const call = ending !== 'destroy' && stage.snapshot().catch(Object);
          // The packet leaves in a microtask.
          await null;
          if (ending === 'terminate') worker.terminate();
          stage.destroy();
          window.kept = { error: await call, signal, worker, sprite, stage }[keeps];
          const all = Object.entries({ stage, canvas: stage.canvas, worker, held });
          window.refs = Object.fromEntries(all.map(([name, value]) => [name, new WeakRef(value)]));
        },
        [ending, keeps, own],
      );
      await expect.poll(() => survivors(page)).toEqual(alive);
    });
  }
}

test('a destroyed stage is collected on both threads while its shared worker goes on', async ({ page }) => {
  await page.evaluate(async () => {
    const worker = workerWith(({ Sprite, serve }) => {
      const stages = [];
      class Tracker extends Sprite {
        onEnter(stage) {
          stages.push(new WeakRef(stage));
        }
        hang() {
          return new Promise(() => {});
        }
        async census() {
          await gc({ type: 'major', execution: 'async' });
          return stages.map((stage) => stage.deref() !== undefined);
        }
      }
      serve({ Tracker });
    });
    const [first, second] = [
      await makeStage({ worker, share: true }),
      await makeStage({ worker, share: true }),
    ];
    window.tracker = first.spawn('Tracker');
    await first.flush();
    second.spawn('Tracker', { text: 'A' }).call('hang').catch(Object);
    second.add({ fill: 'red', width: 9, height: 9 }).watch(['x'], Object);
    await second.step(1);
    await second.destroy();
    await first.flush();
    window.refs = { stage: new WeakRef(second), canvas: new WeakRef(second.canvas) };
  });
  await expect.poll(() => survivors(page)).toEqual([]);
  await expect.poll(() => page.evaluate(() => tracker.call('census'))).toEqual([true, false]);
});

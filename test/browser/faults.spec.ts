import { expect, test } from './support/fixtures';

test.beforeEach(async ({ page }) => {
  await page.evaluate(() => {
    window.faultyWorker = workerWith(({ Sprite, serve }) => {
      class Saboteur extends Sprite {
        hang() {
          return new Promise(() => {});
        }
        crash() {
          setTimeout(() => {
            throw new Error('sabotage');
          });
        }
        close() {
          self.close();
        }
        spin() {
          for (;;);
        }
        reject() {
          Promise.reject(new Error('forgotten'));
        }
        flood(count) {
          for (let i = 0; i < count; i++) this.emit('noise', i);
        }
      }
      serve({ Saboteur });
    });
  });
});

for (const [fault, code] of [
  ['crash', 'worker-failed'],
  ['close', 'worker-failed'],
  ['terminate', 'worker-failed'],
  ['spin', 'worker-unresponsive'],
]) {
  test(`on a worker's ${fault}, error fires and every call rejects with ${code}`, async ({ page }) => {
    const seen = await page.evaluate(async (fault) => {
      let worker = null;
      const start = () => {
        worker = faultyWorker();
        return worker;
      };
      const stage = await makeStage({ worker: start, timeout: fault === 'spin' ? 3000 : undefined });
      const errors = [];
      stage.on('error', (error) => errors.push(error.code));
      const saboteur = stage.spawn('Saboteur');
      const pending = [() => saboteur.call('hang'), () => saboteur.run(st.wait(1000))].map(failure);
      await stage.flush();
      if (fault === 'terminate') worker.terminate();
      else failure(() => saboteur.call(fault));
      const settled = await Promise.all(pending);
      const later = await Promise.all([() => stage.flush(), () => stage.add({})].map(failure));
      await stage.destroy();
      return {
        errors,
        codes: [...settled, ...later].map((error) => error.code),
        canvases: document.querySelectorAll('canvas').length,
      };
    }, fault);
    expect(seen).toEqual({ errors: [code], codes: [code, code, code, code], canvases: 0 });
  });
}

test('a blocked page does not blame its worker', async ({ page }) => {
  const destroyed = await page.evaluate(async () => {
    const stage = await makeStage({ timeout: 2000 });
    for (const end = performance.now() + 3000; performance.now() < end; );
    await new Promise((resolve) => setTimeout(resolve, 600));
    return stage.destroyed;
  });
  expect(destroyed).toBe(false);
});

test("a worker's unhandled rejection is reported, and the stage lives on", async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage({ worker: faultyWorker });
    stage.spawn('Saboteur').call('reject');
    const { code, message } = await new Promise((resolve) => stage.on('error', resolve));
    return [code, message, (await stage.stats()).sprites];
  });
  expect(seen).toEqual(['script-error', 'A promise in the worker threw: forgotten', 1]);
});

test('a worker that cannot load rejects createStage, and the canvas can still be used', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    const workers = [
      () => new Worker('/no-such-worker.js'),
      workerWith(() => {
        throw new Error('bad start');
      }),
      () => {
        throw new Error('no worker today');
      },
    ];
    const failures = [];
    for (const worker of workers) failures.push(await failure(() => st.createStage(canvas, { worker })));
    return { failures, after: await failure(() => st.createStage(canvas)) };
  });
  expect(seen.failures.map((error) => error.code)).toEqual(Array(3).fill('worker-failed'));
  expect(seen.failures[1].message).toContain('bad start');
  expect(seen.after).toBeNull();
});

test('a worker that never calls serve rejects createStage in the end', async ({ page }) => {
  await page.clock.install();
  await page.evaluate(() => {
    window.outcome = failure(() => makeStage({ worker: workerWith(() => {}) }));
  });
  await page.clock.fastForward(20_000);
  expect(await page.evaluate(() => outcome)).toMatchObject({
    code: 'worker-failed',
    message: expect.stringContaining('serve()'),
  });
});

test('a spent canvas, one with a context and one past the size limit are each refused', async ({ page }) => {
  const codes = await page.evaluate(async () => {
    const [spent, used] = [1, 2].map(() => document.body.appendChild(document.createElement('canvas')));
    await (await st.createStage(spent)).destroy();
    used.getContext('webgl');
    const attempts = [
      () => st.createStage(spent),
      () => st.createStage(used),
      () => makeStage({ width: 100_000 }),
    ];
    return (await Promise.all(attempts.map(failure))).map((error) => error.code);
  });
  expect(codes).toEqual(['canvas-spent', 'canvas-in-use', 'limit-exceeded']);
});

test('destroy is safe twice, while loading and inside a listener', async ({ page, server }) => {
  server.routes.set('/never.png', () => {});
  const seen = await page.evaluate(async () => {
    const stage = await makeStage({ worker: faultyWorker });
    const loading = failure(() => stage.loadImage('/never.png'));
    const saboteur = stage.spawn('Saboteur');
    const run = saboteur.run(st.wait(1000));
    let heard = 0;
    saboteur.on('noise', () => {
      heard++;
      stage.destroy();
    });
    const call = await failure(() => saboteur.call('flood', 3));
    await stage.destroy();
    return [heard, call.code, (await loading).code, await run, saboteur.destroyed];
  });
  expect(seen).toEqual([1, 'destroyed', 'destroyed', 'cancelled', true]);
});

test('a signal rejects createStage before the canvas is spent, and destroys a stage that has started', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    const [early, late] = [new AbortController(), new AbortController()];
    const first = failure(() => st.createStage(canvas, { signal: early.signal }));
    early.abort();
    const stage = await st.createStage(canvas, { signal: late.signal });
    late.abort();
    return [(await first).code, stage.destroyed];
  });
  expect(seen).toEqual(['aborted', true]);
});

test('events for a page that cannot keep up stop at the limit, with one error, and results still arrive', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage({ worker: faultyWorker });
    const errors = [];
    let heard = 0;
    stage.on('error', (error) => errors.push(error.code));
    stage.on('noise', () => heard++);
    await stage.spawn('Saboteur').call('flood', 130_000);
    return { errors, heard };
  });
  expect(seen).toEqual({ errors: ['overloaded'], heard: 100_000 });
});

test("with uncaught: 'report', an error in users' own listener or timer is raised, and the stage lives on", async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const worker = workerWith(({ serve }) => {
      self.onmessage = ({ data }) => {
        const { thrown } = JSON.parse(data);
        setTimeout(() => {
          throw thrown;
        });
      };
      serve({}, { uncaught: 'report' });
    })();
    const stage = await makeStage({ worker: () => worker });
    const errors = [];
    for (const packet of ['{', '{ "thrown": "words" }']) {
      worker.postMessage(packet);
      const { code, message, cause } = await new Promise((resolve) => stage.on('error', resolve));
      errors.push([code, message, cause.name ?? cause]);
    }
    stage.add();
    return { errors, sprites: (await stage.stats()).sprites };
  });
  expect(seen).toEqual({
    errors: [
      ['script-error', expect.stringMatching(/^Code in the worker threw: .*JSON/), 'SyntaxError'],
      ['script-error', 'Code in the worker threw: "words"', 'words'],
    ],
    sprites: 1,
  });
});

test("with uncaught: 'report', a fault in the engine's own refresh still ends the stage", async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const worker = workerWith(({ Sprite, serve }) => {
      class Saboteur extends Sprite {
        action() {
          this.stage.scene.systems.push(null);
        }
      }
      serve({ Saboteur }, { uncaught: 'report' });
    });
    const stage = await makeStage({ worker, autoStart: true });
    stage.spawn('Saboteur');
    const { code } = await new Promise((resolve) => stage.on('error', resolve));
    return [code, stage.destroyed];
  });
  expect(seen).toEqual(['worker-failed', true]);
});

import { expect, test } from './support/fixtures';

test.beforeEach(async ({ page }) => {
  await page.evaluate(async () => {
    const worker = workerWith(({ Sprite, serve }) => {
      class Plane extends Sprite {
        x = 5;
        action(dt) {
          this.y += dt;
        }
      }
      class Carrier extends Sprite {
        constructor(_props, ...cargo) {
          super({ alpha: 0.5 });
          this.cargo = cargo;
        }
        launch() {
          return { planes: [this.add(new Plane())], image: this.image, cargo: this.cargo };
        }
        async echo(value) {
          return value;
        }
        holds(sprite) {
          return sprite.parent === this;
        }
        shout(data) {
          this.emit('shout', data);
        }
        scuttle() {
          this.destroy();
        }
        die() {
          this.destroy();
          this.emit('died');
        }
        linger() {
          return new Promise((resolve) => this.after(1000, resolve));
        }
        chain(length) {
          return Array.from({ length }).reduce((next) => ({ next }), null);
        }
        explode() {
          throw new RangeError('no fuel');
        }
        giveFunction() {
          return () => {};
        }
      }
      class Broken extends Sprite {
        constructor() {
          super();
          throw new Error('half built');
        }
      }
      serve({ Plane, Carrier, Broken });
    });
    window.stage = await makeStage({ worker });
    window.errors = [];
    stage.on('error', (error) => errors.push(`${error.code}: ${error.message}`));
  });
});

test("spawn's props win over a field, and apply though the constructor ignores them", async ({ page }) => {
  const seen = await page.evaluate(() =>
    Promise.all([
      stage.spawn('Plane').get(),
      stage.spawn('Plane', { x: 9 }).get(),
      stage.spawn('Carrier', { x: 7 }).get(),
    ]),
  );
  expect(seen).toMatchObject([{ x: 5 }, { x: 9 }, { x: 7, alpha: 0.5 }]);
});

test('sprites and frames cross as handles, and what a call adds acts in that tick', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const image = await stage.loadImage(imageData(3, 2, [0, 0, 0, 255]));
    const carrier = stage.spawn('Carrier', { image }, 'fuel', 2);
    const launched = carrier.call('launch');
    await stage.step(16);
    const { planes, image: echoed, cargo } = await launched;
    return {
      cargo,
      y: (await planes[0].get()).y,
      holds: await carrier.call('holds', planes[0]),
      sameHandle: (await carrier.call('echo', { deep: [planes[0]] })).deep[0] === planes[0],
      width: (await stage.add({ image: echoed }).get()).width,
    };
  });
  expect(seen).toEqual({ cargo: ['fuel', 2], y: 16, holds: true, sameHandle: true, width: 3 });
});

test('arguments are copied at the call, cycles and odd keys included', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const value = JSON.parse('{"__proto__": {"n": 1}, "n": 2}');
    value.self = value;
    value.bytes = Uint8Array.of(7);
    const result = stage.spawn('Carrier').call('echo', value);
    value.n = value.bytes[0] = 0;
    const back = await result;
    return [Object.keys(back), back.n, back.self === back, back.bytes[0]];
  });
  expect(seen).toEqual([['__proto__', 'n', 'self', 'bytes'], 2, true, 7]);
});

test('an emitted event bubbles to page listeners, which can stop it, and one that throws stops no other', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const heard = [];
    window.reportError = (error) => heard.push(error.message);
    const carrier = stage.spawn('Carrier');
    carrier.on('shout', ({ data }) => {
      if (data === 1) throw new Error('deaf');
    });
    carrier.on('shout', (event) => event.data === 2 && event.stopPropagation());
    const stop = stage.on('shout', (event) => heard.push([event.data, event.target === carrier]));
    await Promise.all([1, 2].map((data) => carrier.call('shout', data)));
    stop();
    await carrier.call('shout', 3);
    return heard;
  });
  expect(seen).toEqual(['deaf', [1, true]]);
});

test('for a sprite that the worker destroyed, commands are dropped and promises settle', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const carrier = stage.spawn('Carrier');
    const child = carrier.add({});
    const events = [];
    child.on('destroy', () => events.push('destroy'));
    carrier.call('scuttle');
    carrier.set({ x: 1 });
    const late = carrier.add({});
    const outcomes = await Promise.all([
      carrier.run(st.wait(10)),
      failure(() => carrier.get()).then((error) => error.code),
      failure(() => carrier.call('launch')).then((error) => error.code),
    ]);
    carrier.set({ x: 2 });
    const { sprites, dropped } = await stage.stats();
    return {
      outcomes,
      events,
      errors,
      sprites,
      dropped,
      destroyed: [carrier, child, late].map((each) => each.destroyed),
    };
  });
  expect(seen).toEqual({
    outcomes: ['cancelled', 'destroyed', 'destroyed'],
    events: ['destroy'],
    errors: [],
    sprites: 0,
    dropped: 6,
    destroyed: [true, true, true],
  });
});

test("a worker's error arrives with its class, code, cause and stack", async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const error = await stage
      .spawn('Carrier')
      .call('explode')
      .catch((thrown) => thrown);
    const { code, message, cause, stack } = error;
    return {
      ours: error instanceof st.SpriteThreadError,
      code,
      message,
      cause: cause instanceof RangeError,
      stack,
    };
  });
  expect(seen).toMatchObject({
    ours: true,
    code: 'script-error',
    message: 'Carrier.explode() threw: no fuel',
    cause: true,
  });
  expect(seen.stack).toMatch(/at Carrier\.explode \(blob:/);
});

test('each bad input names its cause and leaves the scene as it was', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const other = await makeStage();
    const foreignFrame = await other.loadImage(imageData(1, 1, [0, 0, 0, 0]));
    const carrier = stage.spawn('Carrier', { x: 3 });
    const gone = stage.add({});
    gone.destroy();
    gone.destroy();
    const before = await stage.dump();
    const attempts = {
      nan: () => carrier.set({ y: 1, x: Number.NaN }),
      type: () => stage.add({ visible: 'yes' }),
      colour: () => carrier.set({ tint: 'bleu' }),
      promise: () => carrier.set({ image: stage.stats() }),
      prop: () => carrier.set({ rotaton: 1 }),
      class: () => stage.spawn('Carier'),
      method: () => carrier.call('lanch'),
      noClasses: () => other.add({}).call('launch'),
      builtIn: () => carrier.call('constructor'),
      sprite: () => stage.add(other.add({})),
      frame: () => carrier.set({ image: foreignFrame }),
      itemFrame: () => stage.addBatch(1, { image: [foreignFrame] }),
      destroyed: () => gone.set({ x: 1 }),
      argument: () => carrier.call('echo', [() => {}]),
      result: () => carrier.call('giveFunction'),
      step: () => stage.step(-1),
      option: () => makeStage({ widht: 5 }),
      element: () => st.createStage(null),
    };
    const outcomes = {};
    for (const [name, attempt] of Object.entries(attempts)) {
      const error = await failure(attempt);
      outcomes[name] = `${error?.name} ${error?.code}: ${error?.message}`.replace('SpriteThreadError ', '');
    }
    return { outcomes, errors, same: before === (await stage.dump()) };
  });
  const like = expect.stringMatching;
  expect(seen).toEqual({
    same: true,
    errors: [],
    outcomes: {
      nan: 'invalid-value: x must be a finite number, not NaN.',
      type: 'invalid-value: visible must be true or false, not "yes".',
      colour: like(/^invalid-value: tint must be a CSS colour/),
      promise: like(/^invalid-value: image .*await it first/),
      prop: like(/^unknown-prop: .* Did you mean "rotation"/),
      class: like(/^unknown-class: .* Did you mean "Carrier"/),
      method: like(/^unknown-method: Carrier .* Did you mean "launch"/),
      noClasses: like(/^unknown-method: .* serves no classes/),
      builtIn: like(/^unknown-method/),
      sprite: like(/^foreign-handle/),
      frame: like(/^foreign-handle/),
      itemFrame: like(/^foreign-handle/),
      destroyed: like(/^destroyed/),
      argument: like(/^invalid-value: Only data/),
      result: like(/^invalid-value: Only data/),
      step: like(/^invalid-value: ms/),
      option: like(/^invalid-value: .* Did you mean "width"/),
      element: like(/^invalid-value: The element/),
    },
  });
});

test('a command that only the worker can refuse raises an error, and the rest of its batch applies', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const top = stage.add({});
    top.add({}).add(top);
    const broken = stage.spawn('Broken');
    top.set({ x: 4 });
    return { dump: await stage.dump(), errors, destroyed: broken.destroyed };
  });
  expect(seen).toEqual({
    dump: 'Sprite x=4\n  Sprite',
    errors: [expect.stringMatching(/^cycle/), 'script-error: new Broken() threw: half built'],
    destroyed: true,
  });
});

test("a sprite's last events reach its own handle, and a late listener still hears of its end", async ({
  page,
}) => {
  const heard = await page.evaluate(async () => {
    const heard = [];
    const carrier = stage.spawn('Carrier');
    carrier.on('died', ({ target }) => heard.push(target === carrier));
    carrier.call('die');
    carrier.on('destroy', ({ target }) => heard.push(target.destroyed));
    await stage.flush();
    return heard;
  });
  expect(heard).toEqual([true, true]);
});

test('a call settles though its sprite is destroyed under it, or its result is too deep to send', async ({
  page,
}) => {
  const codes = await page.evaluate(async () => {
    const carrier = stage.spawn('Carrier');
    const calls = [() => carrier.call('chain', 2000), () => carrier.call('linger')].map(failure);
    carrier.destroy();
    return (await Promise.all(calls)).map((error) => error.code);
  });
  expect(codes).toEqual(['limit-exceeded', 'destroyed']);
});

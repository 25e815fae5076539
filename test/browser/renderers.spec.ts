import { PNG } from 'pngjs';
import { expect, RENDERERS, test } from './support/fixtures.js';
import {
  BLENDS,
  BLUE,
  box,
  CLEAR,
  everywhere,
  expectPicture,
  GREEN,
  layers,
  pictures,
  RED,
  turned,
  WHITE,
} from './support/pictures.js';
import { spyOnContexts } from './support/spy.js';

/** Runs `script` on a stage whose worker is spied on. Its `calls()` draws, and gives the calls since the last time. */
function spied(page, options, script) {
  return page.evaluate(
    async ([options, setUp, source]) => {
      const stage = await makeStage({ ...options, worker: workerWith(setUp) });
      const spy = stage.spawn('Spy');
      const image = await stage.loadImage(imageData(4, 4, [255, 0, 0, 255]));
      const calls = async () => {
        await stage.flush();
        return spy.call('take');
      };
      await calls();
      const result = await new Function(`return ${source}`)()({ stage, image, calls });
      const errors = await spy.call('glErrors');
      if (errors.length) throw new Error(`WebGL errors: ${errors}`);
      return result;
    },
    [options, String(spyOnContexts), String(script)],
  );
}

test.describe('webgl2', () => {
  const options = { renderer: 'webgl2' };

  test('100,000 sprites of one atlas take one draw call', async ({ page }) => {
    const calls = await spied(page, options, async ({ stage, calls }) => {
      const atlas = await stage.loadGrid(imageData(4, 1, [0, 255, 0, 255]), {
        frameWidth: 1,
        frameHeight: 1,
      });
      const each = (value) => Array.from({ length: 100_000 }, (_, i) => value(i));
      stage.addBatch(100_000, {
        image: each((i) => atlas.frame(`${i % 4}`)),
        x: Float32Array.from(each((i) => i % 100)),
      });
      return calls();
    });
    expect(calls.drawArraysInstanced).toBe(1);
    expect(calls.instances).toBe(100_000);
  });

  test('clips, sampling and up to 15 textures share a draw call', async ({ page }) => {
    const [fifteen, sixteen] = await spied(page, options, async ({ stage, calls }) => {
      const addClipped = async (i) => {
        const image = await stage.loadImage(imageData(1100, 2, [i, 0, 0, 255]));
        const clip = stage.add({ y: i * 5, width: 50, height: 5, clip: true, rotation: i % 3 ? 0 : 0.1 });
        clip.add({ image, sampling: i % 2 ? 'nearest' : 'linear' });
      };
      const drawOnce = async () => {
        await calls();
        stage.camera.set({ x: (await stage.camera.get()).x + 1 });
        return calls();
      };
      for (let i = 0; i < 15; i++) await addClipped(i);
      const fifteen = await drawOnce();
      await addClipped(15);
      return [fifteen, await drawOnce()];
    });
    expect(fifteen.drawArraysInstanced).toBe(1);
    expect(sixteen.drawArraysInstanced).toBe(2);
  });

  test('shapes that alternate with images share a draw call', async ({ page }) => {
    const calls = await spied(page, options, ({ stage, image, calls }) => {
      for (let x = 0; x < 50; x++)
        stage.add({ x, width: 20, height: 9, cornerRadius: 3, fill: 'red', stroke: 'blue' }).add({ image });
      return calls();
    });
    expect(calls).toMatchObject({ drawArraysInstanced: 1, instances: 150 });
  });

  for (const cache of [false, true]) {
    test(`shapes are clipped and blended ${cache ? 'inside a cached group' : 'on the stage'}`, async ({
      page,
    }) => {
      const modes = Object.keys(BLENDS);
      const [picture] = await pictures(
        page,
        options,
        ({ stage, data: { cache, modes } }) => {
          const group = stage.add({ cache });
          const bordered = { width: 200, height: 8, fill: '#c8643299', stroke: '#0000ff', strokeWidth: 2 };
          group.add({ width: 30, height: 100, fill: '#28c878' });
          const upright = group.add({ width: 60, height: 100, clip: true });
          for (const [row, blend] of modes.entries()) upright.add({ ...bordered, x: -9, y: row * 10, blend });
          const leaning = group.add({ x: 60, y: 50, width: 30, height: 30, rotation: 0.5, clip: true });
          leaning.add({ shape: 'ellipse', x: -50, y: -50, width: 130, height: 130, fill: 'red' });
        },
        { cache, modes },
      );
      // The stroke is opaque, so the fill shows only inside it.
      const rows = modes.flatMap((blend, row) => [
        [box(0, row * 10, 60, 2), BLUE, blend],
        [box(0, row * 10 + 2, 60, 4), [200, 100, 50, 153], blend],
        [box(0, row * 10 + 6, 60, 2), BLUE, blend],
      ]);
      const under = [box(0, 0, 30, 100), [40, 200, 120, 255]];
      expectPicture(picture, layers(under, ...rows, [turned(60, 50, 30, 30, 0.5), RED]));
    });
  }

  test('a turned sprite is sampled as exactly without a clip as with one', async ({ page }) => {
    const [left, top, angle] = [40.53, -9.47, 0.6];
    const shots = await pictures(
      page,
      options,
      async ({ stage, shoot, data: [x, y, rotation] }) => {
        const image = await stage.loadImage(imageData(90, 90, (x) => [(x % 2) * 255, 0, 0, 255]));
        const parent = stage.add({ width: 100, height: 100 });
        parent.add({ image, x, y, rotation });
        await shoot();
        parent.set({ clip: true });
      },
      [left, top, angle],
    );
    const outline = turned(left, top, 90, 90, angle);
    for (const shot of shots) {
      expectPicture(shot, (x, y) => {
        const inside = outline(x, y);
        const texel = (x - left) * Math.cos(angle) + (y - top) * Math.sin(angle) - 0.5;
        return inside ? [255 * (1 - Math.abs((texel % 2) - 1)), 0, 0, 255] : inside === null ? null : CLEAR;
      });
    }
  });

  test('a new image uploads its own entry of the table of regions, and a move none', async ({ page }) => {
    const [added, moved] = await spied(page, options, async ({ stage, calls }) => {
      const sheet = await stage.loadGrid(imageData(400, 5, [0, 0, 0, 255]), {
        frameWidth: 1,
        frameHeight: 1,
      });
      const clip = stage.add({ width: 50, height: 50, clip: true });
      const sprites = Array.from({ length: 1999 }, (_, i) => clip.add({ image: sheet.frame(`${i}`) }));
      await calls();
      sprites[5].set({ image: sheet.frame('1999') });
      const added = await calls();
      sprites[5].set({ x: 1 });
      return [added, await calls()];
    });
    expect([added.tableTexels, added.texImage2D]).toEqual([2, undefined]);
    expect([moved.tableTexels, moved.texImage2D, moved.instances]).toEqual([undefined, undefined, 1999]);
  });

  test('a move uploads that sprite alone', async ({ page }) => {
    const calls = await spied(page, options, async ({ stage, image, calls }) => {
      const sprites = Array.from({ length: 1000 }, (_, i) => stage.add({ image, x: i % 90 }));
      await calls();
      sprites[100].set({ y: 9 });
      sprites[900].set({ y: 9 });
      return calls();
    });
    expect(calls).toMatchObject({ bufferSubData: 2, uploadedWords: 20 });
    expect([calls.bufferData, calls.texImage2D]).toEqual([undefined, undefined]);
  });

  test('a long run of sprites off screen is not drawn', async ({ page }) => {
    const calls = await spied(page, options, ({ stage, image, calls }) => {
      stage.add({ image });
      // Items that differ in alpha are culled here, and not by the vertex shader.
      stage.addBatch(20_000, { image, x: 500, alpha: new Float32Array(20_000).fill(0.5) });
      stage.add({ image });
      return calls();
    });
    expect(calls.instances).toBe(2);
  });

  test('unloading an image and ending a cache free their textures', async ({ page }) => {
    const [made, freed] = await spied(page, options, async ({ stage, calls }) => {
      const image = await stage.loadImage(imageData(1100, 2, [0, 0, 0, 255]));
      const group = stage.add({ cache: true });
      group.add({ image });
      const made = await calls();
      group.destroy();
      await stage.unload(image);
      return [made, await calls()];
    });
    expect(made).toMatchObject({ createTexture: 2, createBuffer: 1 });
    expect(freed).toMatchObject({ deleteTexture: 2, deleteBuffer: 1 });
  });

  // The limit is lowered because the real one may be as high as the largest image allowed.
  const setUp = ({ serve }) => {
    const { prototype } = WebGL2RenderingContext;
    const { getParameter, texImage2D } = prototype;
    prototype.getParameter = function (name) {
      return name === this.MAX_TEXTURE_SIZE ? 2048 : getParameter.call(this, name);
    };
    prototype.texImage2D = function (...args) {
      const { width, height } = args.length === 6 ? args[5] : { width: args[3], height: args[4] };
      if (Math.max(width, height) <= 2048) texImage2D.apply(this, args);
    };
    serve({});
  };

  test('an image and a cached group past the texture limit still draw', async ({ page }) => {
    const [picture] = await pictures(page, { ...options, setUp }, async ({ stage, red, green }) => {
      const halves = imageData(4000, 10, (x) => (x < 2000 ? [255, 0, 0, 255] : [0, 0, 255, 255]));
      stage.add({ image: await stage.loadImage(halves), x: -1950 });
      const group = stage.add({ x: -2950, y: 20, cache: true });
      group.add({ image: green, width: 3000 });
      group.add({ image: red, x: 3000, width: 1000 });
    });
    const model = layers(
      [box(0, 0, 50, 10), RED],
      [box(50, 0, 50, 10), BLUE],
      [box(0, 20, 50, 10), GREEN],
      [box(50, 20, 50, 10), RED],
    );
    // At half the resolution, the step between two colours is wider.
    expectPicture(picture, (x, y) => (Math.abs(x - 50) < 3 ? null : model(x, y)));
  });

  test('frames of an atlas past the texture limit keep every texel', async ({ page }) => {
    const [picture] = await pictures(page, { ...options, setUp }, async ({ stage }) => {
      const sheet = imageData(4000, 10, (x) => [(x % 2) * 255, x >> 4, 0, 255]);
      stage.add({ image: (await stage.loadGrid(sheet, { frameWidth: 50, frameHeight: 10 })).frame('70') });
    });
    const texel = (x) => [(x % 2) * 255, x >> 4, 0, 255];
    expectPicture(picture, (x, y) => (x < 50 && y < 10 ? texel(3500 + Math.floor(x)) : CLEAR), 0);
  });

  test('50 stages that share a worker all draw, with one context, until the last is destroyed', async ({
    page,
  }) => {
    await page.evaluate(async (setUp) => {
      document.body.style.cssText =
        'display: grid; grid: auto-flow 20px / repeat(10, 30px); background: #fff';
      const worker = workerWith(setUp);
      const options = { renderer: 'webgl2', share: true, worker, height: 20 };
      window.stages = await Promise.all(
        Array.from({ length: 50 }, (_, i) => makeStage({ ...options, width: 20 + (i % 3) * 5 })),
      );
      for (const [i, stage] of stages.entries()) {
        const image = await stage.loadImage(imageData(5, 5, [i * 5, 0, 0, 255]));
        stage.add({ image }).run(st.tween({ x: 10, y: 12 }, 100));
      }
      for (let tick = 0; tick < 2; tick++) await Promise.all(stages.map((stage) => stage.step(50)));
    }, String(spyOnContexts));
    const squares = Array.from({ length: 50 }, (_, i) => [
      box((i % 10) * 30 + 10, Math.floor(i / 10) * 20 + 12, 5, 5),
      [i * 5, 0, 0, 255],
    ]);
    await expect(async () => {
      const screen = PNG.sync.read(await page.screenshot({ clip: { x: 0, y: 0, width: 300, height: 100 } }));
      expectPicture(screen, layers([everywhere, WHITE], ...squares));
    }).toPass({ timeout: 20_000 });
    const [contexts, color] = await page.evaluate(async () => {
      const last = stages.pop();
      await Promise.all(stages.map((stage) => stage.destroy()));
      return [await last.spawn('Spy').call('glContexts'), pixel(await last.snapshot(), 12, 14)];
    });
    expect(contexts).toBe(1);
    expect(color).toEqual([245, 0, 0, 255]);
  });
});

test.describe('canvas2d', () => {
  const options = { renderer: 'canvas2d' };

  test('sprites on whole pixels cost one call each and no change of state', async ({ page }) => {
    const calls = await spied(page, options, ({ stage, image, calls }) => {
      for (let i = 0; i < 50; i++) stage.add({ image, x: i });
      stage.addBatch(1000, { image, x: 500 });
      return calls();
    });
    expect(calls).toEqual({ clearRect: 1, save: 1, putImageData: 1, drawImage: 50, restore: 1 });
  });

  test('sprites alike share their state and their tinted copy', async ({ page }) => {
    const [first, second] = await spied(page, options, async ({ stage, image, calls }) => {
      const clip = stage.add({ width: 50, height: 50, clip: true });
      for (let i = 0; i < 20; i++) clip.add({ image, x: i + 0.3, alpha: 0.5, blend: 'add', tint: 0x808080 });
      const first = await calls();
      clip.set({ y: 3 });
      return [first, await calls()];
    });
    expect(first.putImageData).toBe(1);
    expect(second).toMatchObject({
      drawImage: 20,
      clip: 1,
      setTransform: 1,
      globalAlpha: 1,
      globalCompositeOperation: 1,
    });
    expect(second.putImageData).toBeUndefined();
  });

  test('tinted copies are bounded', async ({ page }) => {
    const [again, afterMany] = await spied(page, options, async ({ stage, calls }) => {
      const sprite = stage.add({ image: await stage.loadImage(imageData(1024, 1024, [255, 255, 255, 255])) });
      const tint = (tint) => {
        sprite.set({ tint });
        return calls();
      };
      await tint(0);
      await tint(1);
      const again = await tint(0);
      for (let color = 2; color < 20; color++) await tint(color);
      return [again, await tint(0)];
    });
    // With its border, a new copy takes four tiles.
    expect([again.putImageData, afterMany.putImageData]).toEqual([undefined, 4]);
  });
});

for (const [renderer, drawCall] of [
  ['webgl2', 'instances'],
  ['canvas2d', 'drawImage'],
]) {
  test(`${renderer} composites a cached group again for a change inside it, never for a move`, async ({
    page,
  }) => {
    const [moved, changed] = await spied(page, { renderer }, async ({ stage, image, calls }) => {
      const group = stage.add({ cache: true });
      const children = Array.from({ length: 10 }, (_, i) => group.add({ image, x: i * 5 }));
      await calls();
      group.set({ x: 7, alpha: 0.5 });
      const moved = await calls();
      children[3].set({ alpha: 0.5 });
      return [moved, await calls()];
    });
    expect([moved[drawCall], changed[drawCall]]).toEqual([1, 11]);
  });
}

for (const renderer of RENDERERS) {
  test(`${renderer} makes no call when nothing changed`, async ({ page }) => {
    const [busy, idle] = await spied(page, { renderer }, async ({ stage, image, calls }) => {
      stage.add({ image });
      const busy = await calls();
      await stage.step(16);
      return [busy, await calls()];
    });
    expect(busy).not.toEqual({});
    expect(idle).toEqual({});
  });
}

test.describe('choosing a renderer', () => {
  /** `driver` is the name that WebGL2 gives; with none, there is no WebGL2. */
  function choose(page, { renderer = 'auto', driver = null, wasm = true }) {
    const fake = (driver, wasm) => {
      if (!wasm) self.WebAssembly = undefined;
      const { getContext } = OffscreenCanvas.prototype;
      OffscreenCanvas.prototype.getContext = function (type, options) {
        if (type !== 'webgl2') return getContext.call(this, type, options);
        return driver && getContext.call(this, type, { ...options, failIfMajorPerformanceCaveat: false });
      };
      const { getParameter } = WebGL2RenderingContext.prototype;
      const UNMASKED_RENDERER = 0x9246;
      WebGL2RenderingContext.prototype.getParameter = function (name) {
        return name === UNMASKED_RENDERER ? driver : getParameter.call(this, name);
      };
    };
    return page.evaluate(
      async ([renderer, setUp]) => {
        try {
          const stage = await makeStage({ renderer, worker: workerWith(setUp), background: '#0f0' });
          return { ...(await stage.stats()), color: pixel(await stage.snapshot(), 5, 5) };
        } catch ({ code, message }) {
          return { code, message };
        }
      },
      [renderer, `({ serve }) => { (${fake})(${JSON.stringify(driver)}, ${wasm}); serve({}); }`],
    );
  }

  for (const [name, setting, renderer, reason] of [
    ['a real GPU', { driver: 'ANGLE (Intel, Mesa Intel(R) UHD Graphics 620)' }, 'webgl2', /GPU/],
    [
      'SwiftShader',
      { driver: 'ANGLE (Google, SwiftShader driver)' },
      'software',
      /emulated by .*SwiftShader/,
    ],
    ['llvmpipe', { driver: 'llvmpipe (LLVM 15.0.6, 256 bits)' }, 'software', /emulated by llvmpipe/],
    ['WARP', { driver: 'ANGLE (Microsoft Basic Render Driver)' }, 'software', /emulated/],
    ['no WebGL2', {}, 'software', /WebGL2 is missing/],
    ['no WebGL2 and no WebAssembly', { wasm: false }, 'canvas2d', /WebGL2 is missing.*software cannot run/],
  ]) {
    test(`auto picks ${renderer} with ${name}, and says why`, async ({ page }) => {
      const rendererReason = expect.stringMatching(reason);
      expect(await choose(page, setting)).toMatchObject({ renderer, rendererReason, color: GREEN });
    });
  }

  for (const renderer of ['webgl2', 'software']) {
    test(`asking for ${renderer} where it cannot run is refused with a remedy`, async ({ page }) => {
      const message = expect.stringMatching(new RegExp(`${renderer} cannot run.*'auto'`));
      expect(await choose(page, { renderer, wasm: false })).toEqual({ code: 'unsupported', message });
    });
  }
});

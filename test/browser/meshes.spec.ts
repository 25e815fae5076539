import { readFileSync } from 'node:fs';
import { transformSync } from 'rolldown/utils';
import { expect, RENDERERS, test } from './support/fixtures';
import { BLUE, CLEAR, colorAt, expectPicture, GREEN, pictures, premultiply, RED } from './support/pictures';

test.beforeEach(({ page }) =>
  page.evaluate(() => {
    /** A grid over a rectangle, whose inner vertices are pushed about by up to `jitter` of a cell. */
    window.grid = (width, height, cells, jitter = 0) => {
      const mesh = { vertices: [], uvs: [], indices: [] };
      for (let row = 0, at = 0; row <= cells; row++) {
        for (let column = 0; column <= cells; column++, at++) {
          const push = row % cells && column % cells ? jitter : 0;
          const u = (column + push * Math.sin(at * 12.9)) / cells;
          const v = (row + push * Math.cos(at * 7.3)) / cells;
          mesh.vertices.push(u * width, v * height);
          mesh.uvs.push(u, v);
          const above = at - cells - 1;
          if (row && column) mesh.indices.push(above - 1, above, at, above - 1, at - 1, at);
        }
      }
      return mesh;
    };
    window.smooth = (width, height) =>
      imageData(width, height, (x, y) => [
        (255 * x) / width,
        (255 * y) / height,
        128 + 100 * Math.sin((x + y) / 6),
        255,
      ]);
    /** Canvas2D draws in another way once an image's bitmap has arrived. */
    window.redrawLater = async (stage, sprite) => {
      await new Promise((resume) => setTimeout(resume, 100));
      sprite.set({ zIndex: 1e-9 });
      await stage.flush();
    };
  }),
);

const sameAs = (picture) => (x, y) => premultiply(colorAt(picture, Math.floor(x), Math.floor(y)));

/** As `sameAs`, but for the pixels along a slanted outline. */
const sameInside = (picture) => (x, y) => {
  const alphas = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => sameAs(picture)(x + dx, y + dy)[3]));
  return new Set(alphas).size === 1 ? sameAs(picture)(x, y) : null;
};

for (const renderer of RENDERERS) {
  test.describe(renderer, () => {
    test('translucent triangles leave no seam and no overlap', async ({ page }) => {
      const shots = await pictures(page, { renderer }, async ({ stage, solid, shoot }) => {
        const image = await solid([255, 0, 0, 255], 80);
        const sprite = stage.add({ x: 10, y: 10, image, alpha: 0.5, mesh: grid(80, 80, 9, 0.24) });
        await shoot();
        await redrawLater(stage, sprite);
        await shoot();
        // Every edge now runs through the centres of pixels.
        sprite.set({ x: 10.5, y: 10.5, mesh: grid(80, 80, 8) });
      });
      for (const shot of shots)
        expectPicture(
          shot,
          (x, y) => (Math.min(x, y) > 10 && Math.max(x, y) < 90 ? [128, 0, 0, 128] : CLEAR),
          1,
        );
    });

    test("a triangle shows its image as the browser's canvas maps it", async ({ page }) => {
      const shots = await pictures(page, { renderer }, async ({ stage, shoot }) => {
        const image = await stage.loadImage(smooth(40, 40));
        const sprite = stage.add({
          image,
          mesh: { vertices: [5, 10, 95, 20, 25, 90], uvs: [0, 0, 1, 0, 0, 1] },
        });
        await shoot();
        await redrawLater(stage, sprite);
      });
      const reference = await page.evaluate(async () => {
        const context = new OffscreenCanvas(100, 100).getContext('2d');
        context.clip(new Path2D('M5 10L95 20L25 90z'));
        context.setTransform(90 / 40, 10 / 40, 20 / 40, 80 / 40, 5, 10);
        context.drawImage(await createImageBitmap(smooth(40, 40)), 0, 0);
        return { width: 100, data: context.getImageData(0, 0, 100, 100).data };
      });
      for (const shot of shots) expectPicture(shot, sameInside(reference), 3);
    });

    const LIKE_A_SPRITE = {
      'turned, tinted and faded': {
        x: 50,
        y: 50,
        anchorX: 0.5,
        anchorY: 0.5,
        rotation: 0.5,
        tint: '#80ff40',
        alpha: 0.6,
      },
      'stretched and flipped': { x: 5, y: 5, width: 90, height: 70, flipX: true, flipY: true },
      'enlarged with nearest sampling': { scaleX: 2, scaleY: 3, sampling: 'nearest' },
      'enlarged far past the stage': { x: -2e5, y: -2e5, scaleX: 1e4, scaleY: 1e4 },
      added: { x: 10, blend: 'add', alpha: 0.7 },
      multiplied: { x: 10, blend: 'multiply', alpha: 0.7 },
      screened: { x: 10, blend: 'screen', alpha: 0.7 },
      'in a turned clip': {
        parent: { x: 40, rotation: 0.6, width: 30, height: 25, clip: true },
        x: -10,
        y: -10,
      },
      'in a cached group': { parent: { x: 20, y: 20, cache: true, alpha: 0.8 }, x: -7, y: 5 },
    };
    test('a mesh that is not bent looks like the sprite', async ({ page }) => {
      const shots = await pictures(
        page,
        { renderer },
        async ({ stage, solid, shoot, data }) => {
          const image = await stage.loadImage(smooth(48, 40));
          const backdrop = await solid([40, 120, 200, 200], 100, 20);
          for (const { parent, ...props } of data) {
            const under = props.blend && stage.add({ image: backdrop });
            const group = stage.add(parent ?? {});
            const sprite = group.add({ image, ...props });
            await shoot();
            sprite.set({ mesh: grid(48, 40, 3, 0.2) });
            await redrawLater(stage, sprite);
            await shoot();
            group.destroy();
            under?.destroy();
          }
        },
        Object.values(LIKE_A_SPRITE),
      );
      for (const [index, name] of Object.keys(LIKE_A_SPRITE).entries())
        await test.step(name, () => expectPicture(shots[2 * index + 1], sameInside(shots[2 * index]), 3));
      expectPicture(shots.at(-1), () => CLEAR);
    });

    test('a trimmed and turned frame shows as it was drawn, with none of its neighbours', async ({
      page,
    }) => {
      const [shot] = await pictures(page, { renderer }, async ({ stage }) => {
        // Upright, the stored 40×20 is green on the left and blue on the right. The rest of the sheet is red.
        const colorOf = (x, y) => (x < 4 || x >= 24 || y < 4 || y >= 44 ? 'red' : y < 24 ? 'lime' : 'blue');
        const sheet = new OffscreenCanvas(30, 50).getContext('2d');
        for (let at = 0; at < 1500; at++) {
          sheet.fillStyle = colorOf(at % 30, Math.floor(at / 30));
          sheet.fillRect(at % 30, Math.floor(at / 30), 1, 1);
        }
        const frame = {
          frame: { x: 4, y: 4, w: 40, h: 20 },
          rotated: true,
          trimmed: true,
          spriteSourceSize: { x: 15, y: 30, w: 40, h: 20 },
          sourceSize: { w: 80, h: 60 },
        };
        const image = URL.createObjectURL(await sheet.canvas.convertToBlob());
        const json = new Blob([JSON.stringify({ frames: { one: frame }, meta: { image } })]);
        const atlas = await stage.loadAtlas(URL.createObjectURL(json));
        stage.add({ x: 10, y: 10, image: atlas.frame('one'), alpha: 0.5, mesh: grid(80, 60, 5, 0.2) });
      });
      expectPicture(
        shot,
        (x, y) =>
          x < 25 || x > 65 || y < 40 || y > 60 ? CLEAR : x < 45 ? [0, 128, 0, 128] : [0, 0, 128, 128],
        8,
      );
    });

    test('a shrunk mesh averages its image', async ({ page }) => {
      const [shot] = await pictures(page, { renderer }, async ({ stage }) => {
        const image = await stage.loadImage(imageData(400, 400, (x) => [x % 4 ? 0 : 255, 0, 0, 255]));
        stage.add({ image, mesh: grid(100, 100, 2) });
      });
      expectPicture(shot, () => [64, 0, 0, 255]);
    });

    test('vertices alone bend a mesh, also in a cache, and null gives the image back', async ({ page }) => {
      const shots = await pictures(page, { renderer }, async ({ stage, shoot }) => {
        const image = await stage.loadImage(
          imageData(20, 20, (x) => (x < 10 ? [0, 255, 0, 255] : [0, 0, 255, 255])),
        );
        const mesh = grid(20, 20, 1);
        const sprite = stage.add({ cache: true, sampling: 'nearest' }).add({ image, mesh });
        await stage.flush();
        const vertices = Float32Array.of(90, 30, 50, 30, 90, 70, 50, 70);
        sprite.set({ mesh: { vertices } });
        vertices.fill(0);
        await shoot();
        sprite.set({ mesh: null });
      });
      expectPicture(shots[0], (x, y) =>
        x < 50 || x > 90 || y < 30 || y > 70 ? CLEAR : x < 70 ? BLUE : GREEN,
      );
      expectPicture(shots[1], (x, y) => (x > 20 || y > 20 ? CLEAR : x < 10 ? GREEN : BLUE));
    });

    test('triangles that overlap are each blended, and may show one point of the image or a fill', async ({
      page,
    }) => {
      const shots = await pictures(
        page,
        { renderer, background: '#808080' },
        async ({ stage, solid, shoot }) => {
          const vertices = [-100, -100, 400, -100, -100, 400, 50, -100, 400, 50, 50, 400];
          const mesh = { vertices, uvs: vertices.map(() => 0.5) };
          const sprite = stage.add({ image: await solid([200, 0, 0, 255]), alpha: 0.4, mesh });
          for (const blend of ['normal', 'add', 'multiply', 'screen']) {
            sprite.set({ blend });
            await shoot();
          }
          sprite.set({ image: null, fill: '#c80000', blend: 'normal' });
        },
      );
      const normal = (over, under) => over + under * 0.6;
      const blends = [
        normal,
        (over, under) => Math.min(255, over + under),
        (over, under) => (over * under) / 255 + under * 0.6,
        (over, under) => over + under - (over * under) / 255,
        normal,
      ];
      blends.forEach((blend, index) => {
        const once = [80, 0, 0].map((over) => blend(over, 128));
        const twice = [80, 0, 0].map((over, channel) => blend(over, once[channel]));
        expectPicture(shots[index], (x) => [...(x < 50 ? once : twice), 255]);
      });
    });

    test('toBlob draws a mesh and a trail afresh, and leaves the stage as it was', async ({ page }) => {
      const { exported, shown } = await page.evaluate(async (renderer) => {
        const stage = await makeStage({ renderer, pixelRatio: 1 });
        stage.add({ fill: 'red', mesh: { vertices: [0, 0, 40, 0, 0, 40] } });
        const comet = stage.add({ y: 70, fill: 'blue', trail: { ms: 1e6, width: 10 } });
        comet.run(st.tween({ x: 90 }, 100));
        await stage.step(100);
        const context = new OffscreenCanvas(300, 300).getContext('2d');
        context.drawImage(await createImageBitmap(await stage.toBlob({ scale: 3 })), 0, 0);
        const probe = (image, scale) =>
          [
            [18, 18],
            [22, 22],
            [50, 73],
            [50, 77],
          ].map(([x, y]) => pixel(image, x * scale, y * scale));
        return {
          exported: probe(context.getImageData(0, 0, 300, 300), 3),
          shown: probe(await stage.snapshot(), 1),
        };
      }, renderer);
      expect([exported, shown]).toEqual(Array(2).fill([RED, CLEAR, BLUE, CLEAR]));
    });

    test("the manual's rig bends at its elbow", async ({ page }) => {
      const source = /^\/\/ arm\.ts\n([\s\S]*?)^```/m.exec(readFileSync('docs/meshes.md', 'utf8'))[1];
      const [straight, bent] = await pictures(
        page,
        { renderer },
        async ({ stage, shoot, data }) => {
          const { addArm } = await import(URL.createObjectURL(new Blob([data], { type: 'text/javascript' })));
          const image = await stage.loadImage(
            imageData(80, 10, (x) => (x < 40 ? [255, 0, 0, 255] : [0, 0, 255, 255])),
          );
          const pose = addArm(stage, image, 10, 20);
          await shoot();
          pose(Math.PI / 2, -Math.PI / 2);
        },
        transformSync('arm.ts', source).code,
      );
      expectPicture(straight, (x, y) => (x < 10 || x > 90 || y < 15 || y > 25 ? CLEAR : x < 50 ? RED : BLUE));
      expectPicture(bent, (x, y) => {
        if (x < 21 && y > 49 && y < 66) return null;
        if (x > 5 && x < 15 && y > 20 && y < 60) return RED;
        return x > 10 && x < 50 && y > 55 && y < 65 ? BLUE : CLEAR;
      });
      expect(colorAt(bent, 11, 57)[3]).toBe(255);
    });
  });
}

test('the pointer hits the triangles, wherever they lie and however they are flipped', async ({ page }) => {
  const hits = await page.evaluate(async () => {
    const stage = await makeStage();
    const image = await stage.loadImage(imageData(20, 20, [255, 0, 0, 255]));
    const sprite = stage
      .add({})
      .add({ x: 40, image, mesh: { vertices: [0, 0, 50, 0, 0, 50], uvs: [0, 0, 1, 0, 0, 1] } });
    const points = [
      [45, 5],
      [80, 5],
      [80, 40],
      [20, 5],
    ];
    const probe = () => Promise.all(points.map(async ([x, y]) => (await stage.pick(x, y)) !== null));
    const plain = await probe();
    sprite.set({ hitArea: 'bounds' });
    const bounds = await probe();
    sprite.set({ hitArea: 'shape', flipX: true });
    return { plain, bounds, flipped: await probe() };
  });
  expect(hits).toEqual({
    plain: [true, true, false, false],
    bounds: [true, true, true, false],
    flipped: [true, false, false, true],
  });
});

test('a bad mesh is refused by name, and the sprite keeps what it had', async ({ page }) => {
  const { errors, kept } = await page.evaluate(async () => {
    const stage = await makeStage();
    const errors = [];
    stage.on('error', ({ code, message }) => errors.push(`${code}: ${message}`));
    const vertices = [0, 0, 9, 0, 0, 9, 9, 9];
    const sprite = stage.add({ fill: 'red', mesh: { vertices, indices: [1, 2, 3] } });
    for (const mesh of [
      { vertices, indices: [0, 1, 4] },
      { vertices, indices: [0, 1, 1.5] },
      { vertices, indices: [0, 1] },
      { vertices: [0, 0, 9, 0, 0, 9] },
      { vertices: Float32Array.of(0, 0, 9, NaN, 0, 9, 9, 9) },
      { vertices, uvs: [0, 0, 1, 1] },
      { vertices: '0 0 1 1' },
      { vertices: new Float32Array(200_002) },
    ]) {
      sprite.set({ x: 5, mesh });
      await stage.flush();
    }
    const { x, mesh } = await sprite.get();
    return { errors, kept: { x, vertices: [...mesh.vertices], indices: [...mesh.indices] } };
  });
  expect(errors).toEqual(
    [
      /^invalid-value: .*mesh.indices\[2\] must be the index of one of the 4 vertices, not 4/,
      /^invalid-value: .*mesh.indices\[2\].*not 1.5/,
      /^invalid-value: .*length of mesh.indices must be a multiple of 3/,
      /^invalid-value: .*mesh.indices\[2\] must be the index of one of the 3 vertices/,
      /^invalid-value: .*mesh.vertices\[3\] must be a finite number, not NaN/,
      /^invalid-value: .*4 vertices, but uvs for 2/,
      /^invalid-value: .*mesh.vertices must be an array/,
      /^limit-exceeded: .*100001, past the limit of 100000/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(kept).toEqual({ x: 0, vertices: [0, 0, 9, 0, 0, 9, 9, 9], indices: [1, 2, 3] });
});

test('vertices that wait for a busy worker do not replace the mesh that they rely on', async ({ page }) => {
  const indices = await page.evaluate(async () => {
    const stage = await makeStage();
    const sprite = stage.add({ fill: 'red', mesh: { vertices: [0, 0, 1, 0, 0, 1] } });
    await stage.flush();
    // No answer can arrive between microtasks, so the page takes the worker to be behind.
    for (let x = 0; x < 100; x++) await sprite.set({ x });
    sprite.set({ mesh: { vertices: [0, 0, 9, 0, 0, 9], indices: [2, 1, 0] } });
    sprite.set({ mesh: { vertices: [0, 0, 5, 0, 0, 5] } });
    return [...((await sprite.get()).mesh.indices ?? [])];
  });
  expect(indices).toEqual([2, 1, 0]);
});

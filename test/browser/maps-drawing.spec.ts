import { expect, expectColor, RENDERERS, test } from './support/fixtures';
import { BLUE, box, colorAt, expectPicture, GREEN, layers, pictures, RED } from './support/pictures';
import { filtered, viewsOf, worldPoint } from './support/seams';

/** `sheet(colors, side)` loads an atlas of square tiles, each a colour or a function of its own x and y. */
test.beforeEach(({ page }) =>
  page.evaluate(() => {
    window.sheet = (stage, colors, width, height = width) => {
      const color = (x, y) => {
        const tile = colors[Math.floor(x / width)];
        return typeof tile === 'function' ? tile(x % width, y) : tile;
      };
      const image = imageData(width * colors.length, height, color);
      return stage.loadGrid(image, { frameWidth: width, frameHeight: height });
    };
    /** A Tiled map of one row, with cells of 10 and one tile, which is `image`. */
    window.strip = (stage, image, data, { layer, tileset } = {}) => {
      const size = { width: data.length, height: 1, tilewidth: 10, tileheight: 10 };
      const tilesets = [
        { firstgid: 1, image: 'a.png', tilewidth: image.width, tileheight: image.height, ...tileset },
      ];
      const layers = [{ ...size, type: 'tilelayer', name: 'Row', data, ...layer }];
      return stage.loadMap({ ...size, type: 'map', tilesets, layers }, { files: { 'a.png': image } });
    };
    window.rowsOf = (size, tile) =>
      Array.from({ length: size }, (_, row) =>
        Int32Array.from({ length: size }, (_, column) => tile(column, row)),
      );
  }),
);

for (const renderer of RENDERERS) {
  test.describe(renderer, () => {
    test('a map is filtered as one image, where its tiles and its chunks meet, at any zoom and turn', async ({
      page,
    }) => {
      const views = viewsOf([0.6, 1, 9.1], [0, 0.4, 4]);
      const shots = await pictures(
        page,
        { renderer },
        async ({ stage, shoot, data: views }) => {
          const atlas = await sheet(
            stage,
            [(x, y) => [x * 20, y * 20, 0, 255], (x, y) => [200, x * 20, y * 20, 255]],
            8,
          );
          const tilemap = stage.createMap({ atlas, rows: rowsOf(128, (column, row) => (column + row) % 2) });
          stage.add({ tilemap, x: -512, y: -512, alpha: 0.6 });
          for (const view of views) {
            stage.camera.set(view);
            await shoot();
          }
        },
        views,
      );
      const texel = (x, y) => {
        const [u, v] = [(x & 7) * 20, (y & 7) * 20];
        return (((x >> 3) + (y >> 3)) & 1 ? [200, u, v, 255] : [u, v, 0, 255]).map((level) => level * 0.6);
      };
      for (const [at, view] of views.entries()) expectPicture(shots[at], filtered(view, texel), 14);
    });

    test('translucent maps side by side show no seam from far or near, at an odd pixel ratio', async ({
      page,
    }) => {
      const views = viewsOf([0.11, 0.37, 0.77, 13], [0, 1]);
      const shots = await pictures(
        page,
        { renderer, pixelRatio: 1.37 },
        async ({ stage, shoot, data: views }) => {
          const atlas = await sheet(stage, [[0, 0, 255, 128]], 20);
          const tilemap = stage.createMap({ atlas, rows: rowsOf(80, () => 0) });
          for (const x of [-1600, 0]) stage.add({ tilemap, x, y: -800 });
          for (const view of views) {
            stage.camera.set(view);
            await shoot();
          }
        },
        views,
      );
      for (const [at, view] of views.entries()) {
        // Two sprites are placed apart, so a turned edge between them is exact only to a sixteenth of a pixel.
        const isOnJoin = (x, y) =>
          view.rotation && Math.abs(worldPoint(view, x / 1.37, y / 1.37)[0]) * view.zoom < 0.1;
        expectPicture(shots[at], (x, y) => (isOnJoin(x, y) ? null : [0, 0, 128, 128]));
      }
    });

    test('maps meet where coarse texels do not divide them, and so do their backgrounds', async ({
      page,
    }) => {
      const views = [0.11, 0.2, 0.24].flatMap((zoom) => [0, 1, 2, 3].map((x) => ({ x, y: x, zoom })));
      const turnedView = { x: 1.3, y: 0, zoom: 0.37, rotation: 0.4 };
      const shots = await pictures(
        page,
        { renderer },
        async ({ stage, shoot, data: { views, turnedView } }) => {
          const atlas = await sheet(stage, [[0, 0, 255, 128]], 18);
          const tiles = stage.createMap({ atlas, rows: rowsOf(27, () => 0) });
          const maps = [-486, 0].flatMap((x) => [-486, 0].map((y) => stage.add({ tilemap: tiles, x, y })));
          for (const view of views) {
            stage.camera.set(view);
            await shoot();
          }
          const size = { width: 27, height: 27, tilewidth: 18, tileheight: 18 };
          const tilemap = await stage.loadMap({
            ...size,
            type: 'map',
            backgroundcolor: '#0000ff',
            layers: [],
          });
          for (const map of maps) map.set({ tilemap, alpha: 0.5 });
          stage.camera.set(turnedView);
        },
        { views, turnedView },
      );
      const isOnJoin = (x, y) => worldPoint(turnedView, x, y).some((along) => Math.abs(along) * 0.37 < 0.1);
      expectPicture(shots.pop(), (x, y) => (isOnJoin(x, y) ? null : [0, 0, 128, 128]));
      for (const shot of shots) expectPicture(shot, () => [0, 0, 128, 128]);
    });

    for (const orientation of ['isometric', 'staggered']) {
      test(`the diamonds of a map that is ${orientation} let no background through`, async ({ page }) => {
        const views = viewsOf([0.13, 0.3, 0.71, 5.3], [0, 1]);
        const shots = await pictures(
          page,
          { renderer },
          async ({ stage, shoot, data: { views, orientation } }) => {
            // Each pixel of the plane is in exactly one of these.
            const diamond = (x, y) => [0, 0, 255, Math.abs(x - 15.5) + 2 * Math.abs(y - 7.5) < 16 ? 255 : 0];
            const size = { width: 100, height: 200, tilewidth: 32, tileheight: 16 };
            const tileset = { firstgid: 1, image: 'a.png', tilewidth: 32, tileheight: 16 };
            const layer = {
              ...size,
              type: 'tilelayer',
              name: 'Floor',
              opacity: 0.5,
              data: Array(20_000).fill(1),
            };
            const tilemap = await stage.loadMap(
              { ...size, type: 'map', orientation, staggeraxis: 'y', tilesets: [tileset], layers: [layer] },
              { files: { 'a.png': imageData(32, 16, diamond) } },
            );
            stage.add({ tilemap, anchorX: 0.5, anchorY: 0.5 });
            for (const view of views) {
              stage.camera.set(view);
              await shoot();
            }
          },
          { views, orientation },
        );
        for (const shot of shots) expectPicture(shot, () => [0, 0, 128, 128]);
      });
    }

    test('changed and animated cells show at once, in a cached group too', async ({ page }) => {
      const [first, changed, later] = await pictures(page, { renderer }, async ({ stage, shoot }) => {
        const colors = [
          [255, 0, 0, 255],
          [0, 255, 0, 255],
          [0, 0, 255, 255],
        ];
        const tiles = { 1: { animation: { frames: [1, 2], duration: 100 } } };
        const tilemap = stage.createMap({ atlas: await sheet(stage, colors, 10), rows: [[0, 0, 0]], tiles });
        stage.add({ tilemap });
        stage.add({ tilemap, y: 50, cache: true });
        await shoot();
        tilemap.setTile(0, 0, null);
        tilemap.setTile(2, 0, 1);
        await stage.step(99);
        await shoot();
        await stage.step(1);
      });
      const twice = (left, width, color) => [0, 50].map((top) => [box(left, top, width, 10), color]);
      expectPicture(first, layers(...twice(0, 30, RED)));
      expectPicture(changed, layers(...twice(10, 10, RED), ...twice(20, 10, GREEN)));
      expectPicture(later, layers(...twice(10, 10, RED), ...twice(20, 10, BLUE)));
    });

    test('with sortByY a sprite passes behind a tall tile, and behind another sprite', async ({ page }) => {
      const [behind, before, unsorted] = await pictures(
        page,
        { renderer },
        async ({ stage, shoot, red, blue }) => {
          const atlas = await sheet(stage, [[0, 255, 0, 255]], 10, 30);
          const tilemap = stage.createMap({ atlas, cellHeight: 10, rows: [[], [], [], [null, 0]] });
          const town = stage.add({ tilemap, sortByY: true });
          const walker = town.add({ image: red, x: 5, y: 39, anchorY: 1 });
          town.add({ image: blue, x: 0, y: 40, anchorY: 1 });
          await shoot();
          walker.set({ y: 41 });
          await shoot();
          walker.set({ y: 39 });
          town.set({ sortByY: false });
        },
      );
      const [tree, other] = [
        [box(10, 10, 10, 30), GREEN],
        [box(0, 30, 10, 10), BLUE],
      ];
      expectPicture(behind, layers([box(5, 29, 10, 10), RED], tree, other));
      expectPicture(before, layers(tree, other, [box(5, 31, 10, 10), RED]));
      expectPicture(unsorted, layers(tree, other, [box(5, 29, 10, 10), RED]));
    });

    test('a million cells from afar show the colours of their tiles, and their changes', async ({ page }) => {
      const [whole, changed] = await pictures(page, { renderer }, async ({ stage, shoot }) => {
        const striped = (x) => (x % 2 ? [200, 0, 0, 255] : [0, 0, 100, 255]);
        const atlas = await sheet(stage, [striped, [0, 255, 0, 255]], 16);
        const tilemap = stage.createMap({ atlas, rows: rowsOf(1000, (column) => (column < 500 ? 0 : 1)) });
        stage.add({ tilemap });
        stage.camera.set({ x: 8000, y: 8000, zoom: 1 / 200 });
        await shoot();
        tilemap.fill({ column: 700, row: 400, columns: 200, rows: 200 }, null);
      });
      expectColor(colorAt(whole, 30, 50), [100, 0, 50, 255]);
      expectColor(colorAt(whole, 74, 50), GREEN);
      expect([colorAt(whole, 5, 50)[3], colorAt(changed, 74, 50)[3]]).toEqual([0, 0]);
    });
  });
}

test('the pointer hits tiles and passes through empty cells', async ({ page }) => {
  const hits = await page.evaluate(async () => {
    const stage = await makeStage();
    const tilemap = stage.createMap({
      atlas: await sheet(stage, [[9, 9, 9, 255]], 10),
      rows: [[0, null, 0]],
    });
    const roof = stage.add({ tilemap, x: 20, scaleX: 2 });
    const picks = () => Promise.all([15, 25, 45, 65].map(async (x) => (await stage.pick(x, 5)) !== null));
    const byTiles = await picks();
    roof.set({ hitArea: 'bounds' });
    return [byTiles, await picks()];
  });
  expect(hits).toEqual([
    [false, true, false, true],
    [false, true, true, true],
  ]);
});

test('a map whose atlas is unloaded shows nothing', async ({ page }) => {
  const [, gone] = await pictures(page, {}, async ({ stage, shoot }) => {
    const atlas = await sheet(stage, [[9, 9, 9, 255]], 10);
    stage.add({ tilemap: stage.createMap({ atlas, rows: [[0]] }) });
    await shoot();
    await stage.unload(atlas);
  });
  expectPicture(gone, layers());
});

test('tiles are animated from the first tick, which may come before any draw', async ({ page }) => {
  const [shot] = await pictures(page, {}, async ({ stage }) => {
    const atlas = await sheet(
      stage,
      [
        [255, 0, 0, 255],
        [0, 0, 255, 255],
      ],
      10,
    );
    const tiles = { 0: { animation: { frames: [0, 1], duration: 100 } } };
    stage.add({ tilemap: stage.createMap({ atlas, rows: [[0]], tiles }) });
    await stage.step(150);
  });
  expectPicture(shot, layers([box(0, 0, 10, 10), BLUE]));
});

test('tiles that are stretched to their cells follow the sampling of their sprite', async ({ page }) => {
  const [smooth, crisp] = await pictures(page, {}, async ({ stage, shoot }) => {
    const image = imageData(2, 2, (x) => (x ? [0, 0, 255, 255] : [255, 0, 0, 255]));
    const map = stage.add({
      tilemap: await strip(stage, image, [1], { tileset: { tilerendersize: 'grid' } }),
    });
    await shoot();
    map.set({ sampling: 'nearest' });
  });
  expectColor(colorAt(smooth, 4, 5), [153, 0, 102, 255]);
  expectPicture(crisp, layers([box(0, 0, 5, 10), RED], [box(5, 0, 5, 10), BLUE]));
});

test('a flipped map keeps its parallax, its hits and its sorted tiles', async ({ page }) => {
  const shots = await pictures(page, {}, async ({ stage, shoot }) => {
    const layer = { parallaxx: 0 };
    const tilemap = await strip(stage, imageData(10, 10, [255, 0, 0, 255]), [1, 0, 0, 0], { layer });
    const map = stage.add({ tilemap, flipX: true });
    await shoot();
    stage.camera.set({ x: 75 });
    await shoot();
    if ((await stage.pick(45, 5))?.target !== map || (await stage.pick(55, 5)))
      throw new Error('The pointer misses.');
    map.set({ sortByY: true });
    map.add({});
  });
  // The layer's origin stays at the centre of the view, and its first cell lies to the left of that.
  for (const shot of shots) expectPicture(shot, layers([box(40, 0, 10, 10), RED]));
});

test('children that moved while their group was hidden are sorted when it shows', async ({ page }) => {
  const [shot] = (
    await pictures(page, {}, async ({ stage, shoot, red, blue }) => {
      const group = stage.add({ sortByY: true });
      const walker = group.add({ image: red });
      group.add({ image: blue, y: 2 });
      await shoot();
      group.set({ visible: false });
      for (const y of [1, 4]) {
        walker.set({ y });
        await shoot();
      }
      group.set({ visible: true });
    })
  ).slice(-1);
  expectPicture(shot, layers([box(0, 2, 10, 10), BLUE], [box(0, 4, 10, 10), RED]));
});

test('toBlob takes a map and what overhangs it, with no margin, and with parallax too', async ({ page }) => {
  const sizes = await page.evaluate(async () => {
    const stage = await makeStage();
    const tall = imageData(10, 30, [255, 0, 0, 255]);
    const sizes = [];
    for (const layer of [{}, { parallaxx: 0.5 }]) {
      const sprite = stage.add({ tilemap: await strip(stage, tall, Array(20).fill(1), { layer }) });
      const { width, height } = await createImageBitmap(await stage.toBlob({ sprite }));
      sizes.push(`${width}×${height}`);
    }
    return sizes;
  });
  expect(sizes).toEqual(['200×30', '200×30']);
});

test('a small view of a large map has an overview, rather than chunks of a million tiles', async ({
  page,
}) => {
  const [shot] = await pictures(page, {}, async ({ stage }) => {
    const atlas = await sheet(
      stage,
      [
        [255, 0, 0, 255],
        [0, 0, 255, 255],
      ],
      16,
    );
    const tiles = { 0: { animation: { frames: [0, 1], duration: 100 } } };
    stage.add({ tilemap: stage.createMap({ atlas, rows: rowsOf(1000, () => 0), tiles }) });
    stage.camera.set({ x: 8000, y: 8000, zoom: 1 / 40 });
    await stage.step(150);
  });
  // Only an overview leaves the animation at its first frame.
  expectPicture(shot, () => RED);
});

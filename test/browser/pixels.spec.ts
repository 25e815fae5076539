import { PNG } from 'pngjs';
import { expect, RENDERERS, test } from './support/fixtures.js';
import {
  BLACK,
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
  slanted,
  turned,
  WHITE,
  within,
} from './support/pictures.js';

for (const renderer of RENDERERS) {
  test.describe(renderer, () => {
    test('position, anchor, scale and size place a sprite', async ({ page }) => {
      const [picture] = await pictures(page, { renderer }, ({ stage, red, green, blue, white }) => {
        stage.add({ image: red, x: 5, y: 7 });
        stage.add({ image: green, x: 40, y: 20, anchorX: 0.5, anchorY: 1 });
        stage.add({ image: blue, x: 70, y: 30, anchorX: 0.5, anchorY: 0.5, scaleX: 2, scaleY: 3 });
        stage.add({ image: white, x: 10, y: 60, width: 33, height: 7 });
        stage.add({ image: red, x: -4, y: 95 });
        stage.add({ image: green, x: 60.25, y: 70.75 });
      });
      expect([picture.width, picture.height]).toEqual([100, 100]);
      expectPicture(
        picture,
        layers(
          [box(5, 7, 10, 10), RED],
          [box(35, 10, 10, 10), GREEN],
          [box(60, 15, 20, 30), BLUE],
          [box(10, 60, 33, 7), WHITE],
          [box(0, 95, 6, 5), RED],
          [box(60, 71, 10, 10), GREEN],
        ),
        0,
      );
    });

    test('rotation is clockwise about the anchor, and skew leans a sprite', async ({ page }) => {
      const [picture] = await pictures(page, { renderer }, ({ stage, red, green, blue, white }) => {
        stage.add({ image: red, x: 20, y: 5, width: 30, rotation: 0.5 });
        stage.add({
          image: green,
          x: 80,
          y: 20,
          width: 30,
          anchorX: 0.5,
          anchorY: 0.5,
          rotation: Math.PI / 2,
        });
        stage.add({ image: blue, x: 10, y: 60, width: 20, height: 30, skewX: 0.4 });
        stage.add({ image: white, x: 60, y: 60, width: 30, height: 20, skewY: 0.4 });
      });
      const lean = Math.tan(0.4);
      expectPicture(
        picture,
        layers(
          [turned(20, 5, 30, 10, 0.5), RED],
          [box(75, 5, 10, 30), GREEN],
          [slanted([10, 60], [20, 0], [30 * lean, 30]), BLUE],
          [slanted([60, 60], [30, 30 * lean], [0, 20]), WHITE],
        ),
      );
    });

    test('flips, negative scales and quarter turns keep every texel', async ({ page }) => {
      const [picture] = await pictures(page, { renderer }, async ({ stage }) => {
        const image = await stage.loadImage(imageData(10, 10, (x, y) => [x * 25, y * 25, 0, 255]));
        const centred = { image, y: 15, anchorX: 0.5, anchorY: 0.5 };
        stage.add({ ...centred, x: 15, flipX: true });
        stage.add({ ...centred, x: 35, flipY: true });
        stage.add({ ...centred, x: 55, scaleX: -1, scaleY: -1 });
        stage.add({ ...centred, x: 75, rotation: Math.PI / 2 });
      });
      expectPicture(picture, (x, y) => {
        const [u, v] = [(Math.floor(x) % 20) - 10, Math.floor(y) - 10];
        if (u < 0 || v < 0 || v > 9 || x > 80) return CLEAR;
        const texel = [
          [9 - u, v],
          [u, 9 - v],
          [9 - u, 9 - v],
          [v, 9 - u],
        ][Math.floor(x / 20)];
        return [texel[0] * 25, texel[1] * 25, 0, 255];
      });
    });

    test('children follow their ancestors, but not their stretch', async ({ page }) => {
      const [picture] = await pictures(page, { renderer }, ({ stage, red, green, blue }) => {
        const parent = stage.add({ image: red, x: 20, y: 10, width: 30, scaleX: 2, scaleY: 2 });
        const child = parent.add({ image: green, x: 15, y: 5, rotation: Math.PI / 2 });
        child.add({ image: blue, x: 20, y: 0, scaleX: 0.5 });
      });
      expectPicture(
        picture,
        layers([box(20, 10, 60, 20), RED], [box(30, 20, 20, 20), GREEN], [box(30, 60, 20, 10), BLUE]),
      );
    });

    test('alpha multiplies down the tree, and tint multiplies the colour', async ({ page }) => {
      const [picture] = await pictures(
        page,
        { renderer, background: '#204060' },
        async ({ stage, solid, red, green, white }) => {
          stage.add({ image: red, alpha: 0.5 }).add({ image: green, x: 5, alpha: 0.5 });
          stage.add({ image: white, x: 30, tint: 0x80ff40 });
          stage.add({ image: await solid([200, 100, 50, 128]), x: 50, tint: '#ff8000', alpha: 0.8 });
        },
      );
      expectPicture(
        picture,
        layers(
          [everywhere, [32, 64, 96, 255]],
          [box(0, 0, 10, 10), [255, 0, 0, 127.5]],
          [box(5, 0, 10, 10), [0, 255, 0, 63.75]],
          [box(30, 0, 10, 10), [128, 255, 64, 255]],
          [box(50, 0, 10, 10), [200, (100 * 128) / 255, 0, 128 * 0.8]],
        ),
      );
    });

    test('a translucent background stays translucent, frame after frame', async ({ page }) => {
      const [picture] = await pictures(
        page,
        { renderer, background: 'rgb(200 100 0 / 0.4)' },
        async ({ stage, blue }) => {
          const sprite = stage.add({ image: blue, alpha: 0.5 });
          await stage.flush();
          sprite.set({ x: 20 });
        },
      );
      expectPicture(
        picture,
        layers([everywhere, [200, 100, 0, 102]], [box(20, 0, 10, 10), [0, 0, 255, 127.5]]),
      );
    });

    test('zIndex orders siblings, and hiding a sprite hides its children', async ({ page }) => {
      const [first, second, third] = await pictures(
        page,
        { renderer },
        async ({ stage, red, green, blue, white, shoot }) => {
          const top = stage.add({ image: red, zIndex: 1 });
          const parent = stage.add({ image: green, x: 4 });
          parent.add({ image: white, y: 5, zIndex: 9 });
          stage.add({ image: blue, x: 8 });
          await shoot();
          top.set({ zIndex: -1 });
          await shoot();
          parent.set({ visible: false });
        },
      );
      const [red, green, white, blue] = [
        [box(0, 0, 10, 10), RED],
        [box(4, 0, 10, 10), GREEN],
        [box(4, 5, 10, 10), WHITE],
        [box(8, 0, 10, 10), BLUE],
      ];
      expectPicture(first, layers(green, white, blue, red), 0);
      expectPicture(second, layers(red, green, white, blue), 0);
      expectPicture(third, layers(red, blue), 0);
    });

    test('a clip cuts children to its rectangle, nests, and follows a move', async ({ page }) => {
      const shots = await pictures(page, { renderer }, async ({ stage, red, green, blue, shoot }) => {
        const big = { x: -200, y: -200, width: 500, height: 500 };
        const outer = stage.add({ x: 10, y: 10, width: 50, height: 40, clip: true });
        outer.add({ image: red, ...big });
        const inner = outer.add({ x: 30, y: 20, width: 50, height: 50, clip: true });
        inner.add({ image: green, ...big });
        outer.add({ image: blue, x: -5, y: -5, alpha: 0.5 });
        stage.add({ image: blue, x: 80, y: 80, alpha: 0.5 });
        await shoot();
        inner.set({ x: 20 });
        await shoot();
        outer.set({ clip: false });
      });
      const glass = [0, 0, 255, 127.5];
      const outside = [box(80, 80, 10, 10), glass];
      const clipped = (left) =>
        layers(
          [box(10, 10, 50, 40), RED],
          [box(left, 30, 60 - left, 20), GREEN],
          [box(10, 10, 5, 5), glass],
          outside,
        );
      expectPicture(shots[0], clipped(40));
      expectPicture(shots[1], clipped(30));
      expectPicture(
        shots[2],
        layers([everywhere, RED], [box(30, 30, 50, 50), GREEN], [box(5, 5, 10, 10), glass], outside),
      );
    });

    test('a clip turns with its sprite, inside upright and turned clips', async ({ page }) => {
      const [picture] = await pictures(page, { renderer }, ({ stage, red, green }) => {
        const big = { x: -200, y: -200, width: 500, height: 500 };
        const upright = stage.add({ width: 100, height: 70, clip: true });
        const outer = upright.add({ x: 40, y: 5, width: 60, height: 60, rotation: 0.5, clip: true });
        outer.add({ image: red, ...big });
        outer.add({ width: 90, height: 25, rotation: 0.3, clip: true }).add({ image: green, ...big });
      });
      const outer = within(box(0, 0, 100, 70), turned(40, 5, 60, 60, 0.5));
      expectPicture(picture, layers([outer, RED], [within(outer, turned(40, 5, 90, 25, 0.8)), GREEN]));
    });

    test('a cached group fades as one, moves, and shows changes inside it', async ({ page }) => {
      const shots = await pictures(page, { renderer }, async ({ stage, red, green, shoot }) => {
        const group = stage.add({ x: 10, y: 10, alpha: 0.5, cache: true });
        group.add({ image: red });
        const child = group.add({ image: green, x: 5 });
        await shoot();
        group.set({ x: 50 });
        await shoot();
        child.set({ x: 30, y: -5 });
      });
      const [red, green] = [
        [255, 0, 0, 127.5],
        [0, 255, 0, 127.5],
      ];
      expectPicture(shots[0], layers([box(10, 10, 5, 10), red], [box(15, 10, 10, 10), green]));
      expectPicture(shots[1], layers([box(50, 10, 5, 10), red], [box(55, 10, 10, 10), green]));
      expectPicture(shots[2], layers([box(50, 10, 10, 10), red], [box(80, 5, 10, 10), green]));
    });

    test('cached groups nest, hold clips, and are as sharp as the screen', async ({ page }) => {
      const shots = await pictures(
        page,
        { renderer, pixelRatio: 2 },
        async ({ stage, red, green, blue, shoot }) => {
          const outer = stage.add({ x: 10, y: 10, scaleX: 2, scaleY: 2, cache: true });
          outer.add({ image: red, width: 30, height: 30 });
          const inner = outer.add({ x: 5, y: 5, alpha: 0.5, cache: true });
          inner.add({ image: green });
          const leaf = inner.add({ x: 5, width: 8, height: 4, clip: true }).add({ image: blue });
          await shoot();
          leaf.set({ image: green });
        },
      );
      const model = (leaf) =>
        layers(
          [box(20, 20, 120, 120), RED],
          [(x, y) => box(40, 40, 40, 40)(x, y) && !box(60, 40, 32, 16)(x, y), [0, 255, 0, 127.5]],
          [box(60, 40, 32, 16), leaf],
        );
      expectPicture(shots[0], model([0, 0, 255, 127.5]));
      expectPicture(shots[1], model([0, 255, 0, 127.5]));
    });

    for (const [name, background, color] of [
      ['an opaque', '#6080a0', [96, 128, 160, 255]],
      ['a transparent', undefined, CLEAR],
    ]) {
      test(`blend modes follow their formulas on ${name} background`, async ({ page }) => {
        // Each mode lies over nothing, a translucent and an opaque stripe, itself, and the mode before it.
        const modes = Object.keys(BLENDS);
        const sprites = [
          [10, 0, 20, 100, [40, 200, 120, 255], 'normal'],
          [40, 0, 20, 100, [255, 170, 0, 102], 'normal'],
          ...modes.flatMap((blend, row) => [
            [0, row * 20, 90, 25, [200, 100, 50, 153], blend],
            [0, row * 20 + 8, 80, 6, [50, 150, 250, row % 2 ? 255 : 204], blend],
          ]),
          [70, 0, 5, 100, [250, 200, 0, 255], 'multiply'],
          [0, 50, 100, 3, [0, 0, 255, 51], 'normal'],
        ];
        const [picture] = await pictures(
          page,
          { renderer, background },
          async ({ stage, solid, data }) => {
            for (const [x, y, width, height, color, blend] of data) {
              stage.add({ image: await solid(color), x, y, width, height, blend });
            }
          },
          sprites,
        );
        const drawn = sprites.map(([x, y, width, height, color, blend]) => [
          box(x, y, width, height),
          color,
          blend,
        ]);
        expectPicture(picture, layers([everywhere, color], ...drawn));
      });
    }

    test('sampling is bilinear, or nearest on request, sprite by sprite', async ({ page }) => {
      const [picture] = await pictures(page, { renderer }, async ({ stage }) => {
        const image = await stage.loadImage(imageData(2, 2, (x, y) => [x * 255, y * 255, 0, 255]));
        stage.add({ image, scaleX: 8, scaleY: 8 });
        stage.add({ image, x: 20, scaleX: 8, scaleY: 8, sampling: 'nearest' });
        stage.add({ image, x: 40, scaleX: 8, scaleY: 8 });
      });
      const ramp = (at) => 255 * Math.min(1, Math.max(0, at / 8 - 0.5));
      const step = (at) => (at < 8 ? 0 : 255);
      expectPicture(picture, (x, y) => {
        const level = x > 20 && x < 40 ? step : ramp;
        return x < 60 && x % 20 < 16 && y < 16 ? [level(x % 20), level(y), 0, 255] : CLEAR;
      });
    });

    test('a sprite between pixels is sampled between texels', async ({ page }) => {
      const [picture] = await pictures(page, { renderer }, async ({ stage }) => {
        const image = await stage.loadImage(imageData(10, 10, (x) => [(x % 2) * 200, 0, 0, 255]));
        stage.add({ image, x: 10.3 });
      });
      expectPicture(picture, (x, y) => {
        if (!box(10, 0, 10, 10)(x, y)) return CLEAR;
        return [x < 11 ? 0 : Math.floor(x) % 2 ? 140 : 60, 0, 0, 255];
      });
    });

    test('fine stripes shrink to their average, with no moiré', async ({ page }) => {
      const [picture] = await pictures(page, { renderer }, async ({ stage }) => {
        const stripes = imageData(256, 256, (x) => (x % 4 ? [0, 0, 0, 255] : [255, 255, 255, 255]));
        const image = await stage.loadImage(stripes);
        stage.add({ image, width: 23, height: 23 });
        stage.add({ image, x: 40, scaleX: 0.125, scaleY: 0.125 });
      });
      const grey = [64, 64, 64, 255];
      // Filters differ on how they weigh the outermost stripes.
      const rim = (x, y) => y < 32 && [0, 1, 21, 22, 40, 71].includes(Math.floor(x));
      const model = layers([box(0, 0, 23, 23), grey], [box(40, 0, 32, 32), grey]);
      expectPicture(picture, (x, y) => (rim(x, y) ? null : model(x, y)));
    });

    test('neighbouring frames never bleed in, however a frame is drawn', async ({ page }) => {
      const [picture] = await pictures(page, { renderer, background: '#000' }, async ({ stage }) => {
        const middle = (x, y) => x >= 21 && x < 42 && y >= 21 && y < 42;
        const sheet = imageData(63, 63, (x, y) => (middle(x, y) ? [0, 255, 0, 255] : [255, 0, 255, 255]));
        const image = (await stage.loadGrid(sheet, { frameWidth: 21, frameHeight: 21 })).frame('4');
        stage.add({ image, x: 2.4, y: 2.6 });
        stage.add({ image, x: 30.3, y: 2.3, scaleX: 3, scaleY: 1.7 });
        stage.add({ image, x: 30, y: 45, scaleX: 1.5, scaleY: 1.5, rotation: 0.7 });
        stage.add({ image, x: 60.4, y: 50.4, scaleX: 0.55, scaleY: 0.55 });
        stage.add({ image, x: 80.4, y: 50.4, scaleX: 0.2, scaleY: 0.2 });
        stage.add({ image, x: 70.45, y: 70.55, sampling: 'nearest' });
      });
      expect(picture.data.filter((value, at) => at % 2 === 0 && value > 0)).toHaveLength(0);
      expectPicture(
        picture,
        layers(
          [everywhere, BLACK],
          [box(2.4, 2.6, 21, 21), GREEN],
          [box(30.3, 2.3, 63, 35.7), GREEN],
          [turned(30, 45, 31.5, 31.5, 0.7), GREEN],
          [box(60.4, 50.4, 11.55, 11.55), GREEN],
          [box(80.4, 50.4, 4.2, 4.2), GREEN],
          [box(70.45, 70.55, 21, 21), GREEN],
        ),
      );
    });

    test('tiles that abut between pixels leave no seam and no overlap', async ({ page }) => {
      const [picture] = await pictures(page, { renderer }, ({ stage, red }) => {
        const floor = stage.add({ x: 3.3, y: 4.5, scaleX: 1.13, scaleY: 0.95, alpha: 0.6 });
        for (let i = 0; i < 64; i++) floor.add({ image: red, x: (i % 8) * 10, y: (i >> 3) * 10 });
      });
      expectPicture(picture, layers([box(3.3, 4.5, 90.4, 76), [255, 0, 0, 153]]));
    });

    test('soft edges have no dark fringe, over white or over nothing', async ({ page }) => {
      const scene = async ({ stage }) => {
        const disc = (x, y) => (Math.hypot(x - 7.5, y - 7.5) < 6 ? [255, 255, 255, 255] : [0, 0, 0, 0]);
        const image = await stage.loadImage(imageData(16, 16, disc));
        stage.add({ image, x: 0.4, y: 0.3, scaleX: 3, scaleY: 3 });
        stage.add({ image, x: 70, y: 30, scaleX: 2, scaleY: 2, rotation: 0.6, alpha: 0.7 });
        stage.add({ image, x: 10, y: 80, scaleX: 0.3, scaleY: 0.3 });
      };
      const [overWhite] = await pictures(page, { renderer, background: '#fff' }, scene);
      expectPicture(overWhite, () => WHITE);
      const [alone] = await pictures(page, { renderer }, scene);
      const alphas = alone.data.filter((_, at) => at % 4 === 3);
      expect(alphas.filter((alpha) => alpha > 30 && alpha < 150).length).toBeGreaterThan(100);
      expectPicture(alone, (x, y) => Array(4).fill(alphas[Math.floor(y) * 100 + Math.floor(x)]));
    });

    test('sprites that move, leave the screen, return and go leave no trail', async ({ page }) => {
      const [picture] = await pictures(page, { renderer }, async ({ stage, red, green, blue }) => {
        const [mover, traveller, doomed] = [red, green, blue].map((image) => stage.add({ image }));
        for (let i = 0; i < 12; i++) {
          mover.set({ x: i * 7.3, y: i * 5.1, rotation: i });
          traveller.set({ x: i % 3 ? 50 + i : 500, y: 70 });
          doomed.set({ y: i * 8.2 });
          await stage.flush();
        }
        mover.set({ x: 80, y: 5, rotation: 0 });
        doomed.destroy();
      });
      expectPicture(picture, layers([box(80, 5, 10, 10), RED], [box(61, 70, 10, 10), GREEN]), 0);
    });

    for (const pixelRatio of [2, 1.25]) {
      test(`the picture is sharp at a pixel ratio of ${pixelRatio}`, async ({ page }) => {
        const [picture] = await pictures(
          page,
          { renderer, pixelRatio },
          async ({ stage, data }) => {
            const checks = imageData(20, 20, (x, y) => [((x + y) % 2) * 255, 0, 255, 255]);
            stage.add({
              image: await stage.loadImage(checks),
              x: 16,
              y: 16,
              width: 20 / data,
              height: 20 / data,
            });
          },
          pixelRatio,
        );
        expect([picture.width, picture.height]).toEqual([100 * pixelRatio, 100 * pixelRatio]);
        const inside = box(16 * pixelRatio, 16 * pixelRatio, 20, 20);
        expectPicture(picture, (x, y) => (inside(x, y) ? [((x + y - 1) % 2) * 255, 0, 255, 255] : CLEAR));
      });
    }

    test('a batch draws its items in index order, each with its own props', async ({ page }) => {
      const shots = await pictures(page, { renderer }, async ({ stage, red, white, shoot }) => {
        const batch = stage.addBatch(4, {
          image: [red, white, white, red],
          x: new Float32Array([0, 5, 30, 50]),
          y: 10,
          tint: new Uint32Array([0xffffff, 0x00ff00, 0x0000ff, 0xffffff]),
          alpha: new Float32Array([1, 1, 0.5, 1]),
          visible: new Uint8Array([1, 1, 1, 0]),
        });
        await shoot();
        batch.set({ y: new Float64Array([40]) }, 1);
        batch.resize(2);
      });
      const red = [box(0, 10, 10, 10), RED];
      expectPicture(
        shots[0],
        layers(red, [box(5, 10, 10, 10), GREEN], [box(30, 10, 10, 10), [0, 0, 255, 127.5]]),
      );
      expectPicture(shots[1], layers(red, [box(5, 40, 10, 10), GREEN]));
    });

    test('scattered changes among many sprites all show', async ({ page }) => {
      const [picture] = await pictures(page, { renderer }, async ({ stage, solid }) => {
        const [red, blue] = [await solid([255, 0, 0, 255], 1), await solid([0, 0, 255, 255], 1)];
        const dots = Array.from({ length: 10_000 }, (_, i) =>
          stage.add({ image: red, x: i % 100, y: Math.floor(i / 100) }),
        );
        await stage.flush();
        for (let i = 0; i < 10_000; i += 37) dots[i].set({ image: blue });
        await stage.flush();
        for (let i = 2000; i < 8000; i++) dots[i].set({ x: -50 });
        await stage.flush();
        for (let i = 0; i < 10_000; i += 1001) dots[i].set({ visible: false });
      });
      expectPicture(
        picture,
        (x, y) => {
          const i = Math.floor(y) * 100 + Math.floor(x);
          return (i >= 2000 && i < 8000) || i % 1001 === 0 ? CLEAR : i % 37 ? RED : BLUE;
        },
        0,
      );
    });

    test('the paint hook shows, and shows anew once invalidated', async ({ page }) => {
      const setUp = ({ Sprite, serve }) => {
        class Lamp extends Sprite {
          color = '#f00';
          paint(context) {
            context.fillStyle = this.color;
            context.fillRect(0, 0, 20, 10);
          }
          light(color) {
            this.color = color;
            this.invalidate();
          }
        }
        serve({ Lamp });
      };
      const shots = await pictures(page, { renderer, setUp, pixelRatio: 2 }, async ({ stage, shoot }) => {
        const lamp = stage.spawn('Lamp', { x: 10, y: 10, width: 20, height: 20, tint: 0x80ffff });
        await shoot();
        await lamp.call('light', 'rgb(0 0 255 / 0.6)');
      });
      expectPicture(shots[0], layers([box(20, 20, 40, 20), [128, 0, 0, 255]]));
      expectPicture(shots[1], layers([box(20, 20, 40, 20), [0, 0, 255, 153]]));
    });

    test('the picture is whole after the element grows and shrinks', async ({ page }) => {
      const options = { renderer, width: undefined, height: undefined, background: '#00f' };
      const shots = await pictures(page, options, async ({ stage, red, shoot }) => {
        stage.add({ image: red, x: 5, y: 5 });
        stage.add({ image: red, x: 125, y: 65 });
        for (const [width, height] of [
          [60, 40],
          [130, 70],
          [50, 90],
        ]) {
          stage.canvas.parentElement.style.cssText = `width: ${width}px; height: ${height}px`;
          while (stage.width !== width) await new Promise(requestAnimationFrame);
          await shoot();
        }
      });
      expect(shots.slice(0, 3).map(({ width, height }) => [width, height])).toEqual([
        [60, 40],
        [130, 70],
        [50, 90],
      ]);
      for (const shot of shots) {
        expectPicture(
          shot,
          layers([everywhere, BLUE], [box(5, 5, 10, 10), RED], [box(125, 65, 10, 10), RED]),
          0,
        );
      }
    });

    test('positions keep their precision far from the origin', async ({ page }) => {
      const [picture] = await pictures(page, { renderer }, ({ stage, red, green }) => {
        const world = stage.add({ x: -1e12, y: 1e10 });
        world.add({ image: red, x: 1e12 + 13, y: 7 - 1e10 });
        world.addBatch(1, {
          image: green,
          x: new Float64Array([1e12 + 41]),
          y: new Float64Array([3 - 1e10]),
        });
      });
      expectPicture(picture, layers([box(13, 7, 10, 10), RED], [box(41, 3, 10, 10), GREEN]), 0);
    });

    test('huge, flat and vanishing sprites draw what they should', async ({ page }) => {
      const [picture] = await pictures(page, { renderer }, ({ stage, red, blue }) => {
        stage.add({ image: blue, x: -5e5, y: 50, scaleX: 1e5, scaleY: 1e5 });
        stage.add({ image: red, x: 20, y: 20, scaleX: 0 });
        stage.add({ image: red, x: 40, y: 20, scaleX: 1e-9, scaleY: 1e-9, rotation: 1 });
        stage.add({ image: red, x: 1e30, y: 20, rotation: 1 });
      });
      expectPicture(picture, layers([box(0, 50, 100, 50), BLUE]), 0);
    });

    test('more textures than a draw call holds, unloaded and replaced', async ({ page }) => {
      const shots = await pictures(page, { renderer }, async ({ stage, solid, shoot }) => {
        // Too wide to share a texture.
        const load = (color) => solid(color, 1100, 2);
        const place = (image, i) => stage.add({ image, y: i * 2 });
        const images = await Promise.all(Array.from({ length: 40 }, (_, i) => load([i * 6, 255, 0, 255])));
        const sprites = images.map(place);
        await shoot();
        for (let i = 0; i < 40; i += 2) {
          sprites[i].destroy();
          await stage.unload(images[i]);
          place(await load([i * 6, 0, 255, 255]), i);
        }
      });
      const model = (replaced) => (_, y) => {
        const i = Math.floor(y / 2);
        return i >= 40 ? CLEAR : replaced && i % 2 === 0 ? [i * 6, 0, 255, 255] : [i * 6, 255, 0, 255];
      };
      expectPicture(shots[0], model(false), 0);
      expectPicture(shots[1], model(true), 0);
    });

    test('an image loaded after the first frame shows beside the earlier ones', async ({ page }) => {
      const [picture] = await pictures(page, { renderer }, async ({ stage, solid, red }) => {
        stage.add({ image: red });
        await stage.flush();
        stage.add({ image: await solid([9, 99, 199, 255]), x: 20 });
      });
      expectPicture(picture, layers([box(0, 0, 10, 10), RED], [box(20, 0, 10, 10), [9, 99, 199, 255]]), 0);
    });

    test('the screen shows what the snapshot does', async ({ page }) => {
      await page.evaluate(async (renderer) => {
        document.body.style.background = '#fff';
        const stage = await makeStage({ renderer });
        stage.add({ image: await stage.loadImage(imageData(30, 20, [255, 0, 0, 102])), x: 10, y: 5 });
        await stage.flush();
      }, renderer);
      await expect(async () => {
        const screen = PNG.sync.read(await page.locator('canvas').screenshot());
        expectPicture(screen, layers([everywhere, WHITE], [box(10, 5, 30, 20), [255, 0, 0, 102]]));
      }).toPass({ timeout: 20_000 });
    });
  });
}

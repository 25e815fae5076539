import { expect, expectColor, RENDERERS, test } from './support/fixtures';

const CLEAR = [0, 0, 0, 0];
const RED = [255, 0, 0, 255];
const BLUE = [0, 0, 255, 255];

test.beforeEach(({ page }) =>
  page.evaluate(() => {
    /** The first few pixels that are over 2 levels from `expected(x, y)`. Where that is null, anything goes. */
    window.mismatches = (image, expected) => {
      const found = [];
      for (let i = 0; i < image.width * image.height && found.length < 3; i++) {
        const [x, y] = [i % image.width, Math.floor(i / image.width)];
        const [seen, wanted] = [pixel(image, x, y), expected(x, y)];
        if (wanted?.some((value, c) => Math.abs(value - seen[c]) > 2))
          found.push(`${x},${y}: ${seen} for ${wanted}`);
      }
      return found;
    };
    /** A picture in which every pixel differs, with a clear margin of 2, 1, 1 and 3. */
    window.art = (width, height) => (x, y) =>
      x < 2 || y < 1 || x >= width - 1 || y >= height - 3
        ? [0, 0, 0, 0]
        : [(x * 23) & 255, (y * 19) & 255, 90, 255];
    /** `art` as a packer would store it: trimmed, turned clockwise, and with green neighbours. */
    window.packed = async (stage, width, height) => {
      const [w, h] = [width - 3, height - 4];
      const image = imageData(h + 4, w + 4, (x, y) =>
        x < 2 || y < 2 || x >= h + 2 || y >= w + 2 ? [0, 255, 0, 255] : art(width, height)(y, h + 2 - x),
      );
      const entry = {
        frame: { x: 2, y: 2, w, h },
        rotated: true,
        trimmed: true,
        spriteSourceSize: { x: 2, y: 1, w, h },
        sourceSize: { w: width, h: height },
      };
      return (await stage.loadAtlas({ frames: { art: entry }, meta: {} }, { image })).frame('art');
    };
  }),
);

for (const renderer of RENDERERS) {
  test.describe(renderer, () => {
    test('rectangles fill exactly their pixels, with the stroke inside, at pixel ratio 2', async ({
      page,
    }) => {
      const wrong = await page.evaluate(async (renderer) => {
        const stage = await makeStage({ renderer, pixelRatio: 2, background: 'black' });
        stage.add({ x: 5, y: 5, width: 30, height: 20, fill: '#ff800080', tint: 0x80ffff });
        stage.add({ x: 50, y: 50, width: 40, height: 30, fill: 'red', stroke: 'blue', strokeWidth: 3 });
        stage.add({ x: 5, y: 50, width: 20, height: 20, stroke: 'lime' });
        return mismatches(await stage.snapshot(), (x, y) => {
          const within = (left, top, right, bottom) =>
            x >= left * 2 && y >= top * 2 && x < right * 2 && y < bottom * 2;
          if (within(5, 5, 35, 25)) return [64, 64, 0, 255];
          if (within(53, 53, 87, 77)) return [255, 0, 0, 255];
          if (within(50, 50, 90, 80)) return [0, 0, 255, 255];
          return [0, within(5, 50, 25, 70) && !within(6, 51, 24, 69) ? 255 : 0, 0, 255];
        });
      }, renderer);
      expect(wrong).toEqual([]);
    });

    test('a circle scaled tenfold has an edge as sharp as before', async ({ page }) => {
      const wrong = await page.evaluate(async (renderer) => {
        const stage = await makeStage({ renderer });
        const circle = stage.add({
          shape: 'ellipse',
          width: 9,
          height: 9,
          anchorX: 0.5,
          anchorY: 0.5,
          fill: 'red',
        });
        await stage.flush();
        circle.set({ x: 50, y: 50, scaleX: 10, scaleY: 10, fill: 'blue', rotation: 1 });
        return mismatches(await stage.snapshot(), (x, y) => {
          const outside = Math.hypot(x - 49.5, y - 49.5) - 45;
          return outside > 2 ? [0, 0, 0, 0] : outside < -2 ? [0, 0, 255, 255] : null;
        });
      }, renderer);
      expect(wrong).toEqual([]);
    });

    test('a path keeps its origin, stretches under a steady stroke, and is hit where it is painted', async ({
      page,
    }) => {
      const seen = await page.evaluate(async (renderer) => {
        const stage = await makeStage({ renderer });
        const props = { x: 30, y: 10, fill: 'red', stroke: 'blue', strokeWidth: 4 };
        const corner = stage.add({ shape: 'M-20 10 h40 v10 h-30 v30 h-10 z', ...props });
        stage.add({ shape: 'M10 70 h20', ...props });
        const first = await stage.snapshot();
        const picked = [await stage.pick(15, 50), await stage.pick(9, 50), await stage.pick(40, 50)];
        corner.set({ anchorX: 0, x: 0, width: 84 });
        const second = await stage.snapshot();
        return {
          row: [7, 8, 11, 12, 17, 18, 21, 22].map((x) => pixel(first, x, 50)),
          line: [77, 78, 81, 82].map((y) => pixel(first, 50, y)),
          stretched: [3, 4, 19, 20, 23, 24].map((x) => pixel(second, x, 50)),
          picked: picked.map(Boolean),
        };
      }, renderer);
      expect(seen).toEqual({
        row: [CLEAR, BLUE, BLUE, RED, RED, BLUE, BLUE, CLEAR],
        line: [CLEAR, BLUE, BLUE, CLEAR],
        stretched: [BLUE, RED, RED, BLUE, BLUE, CLEAR],
        picked: [true, true, false],
      });
    });

    test('tiles of a trimmed, rotated frame repeat exactly, small or large', async ({ page }) => {
      const wrong = await page.evaluate(async (renderer) => {
        const stage = await makeStage({ renderer });
        const sprite = stage.add({ tiled: true, x: 5, y: 7, width: 90, height: 80 });
        const found = [];
        for (const [width, height, tileScale] of [
          [9, 7, 1],
          [70, 66, 1],
          [9, 7, 3],
        ]) {
          const sampling = tileScale > 1 ? 'nearest' : 'linear';
          sprite.set({
            image: await packed(stage, width, height),
            tileX: -1003,
            tileY: 11,
            tileScale,
            sampling,
          });
          const texel = (position, size) => Math.floor(position / tileScale + size * 1000) % size;
          const expected = (x, y) =>
            x < 5 || y < 7 || x >= 95 || y >= 87
              ? [0, 0, 0, 0]
              : art(width, height)(texel(x - 5 + 1003, width), texel(y - 7 - 11, height));
          found.push(...mismatches(await stage.snapshot(), expected));
        }
        return found;
      }, renderer);
      expect(wrong).toEqual([]);
    });

    test('translucent tiles and slices leave no seam at any offset, scale or angle', async ({ page }) => {
      const wrong = await page.evaluate(async (renderer) => {
        const stage = await makeStage({ renderer, width: 200, height: 200, background: 'black' });
        const image = await stage.loadImage(imageData(64, 64, [255, 255, 255, 255]));
        const sprite = stage.add({ image, alpha: 0.4, anchorX: 0.5, anchorY: 0.5 });
        const tiles = { tiled: true, width: 1e7, height: 1e7 };
        const panel = { nineSlice: [32, 32, 32, 32], width: 70, height: 70, scaleX: 5.1, scaleY: 4.5 };
        const plain = {
          tiled: false,
          nineSlice: null,
          tileX: 0,
          tileScale: 1,
          rotation: 0,
          scaleX: 1,
          scaleY: 1,
        };
        const turned = { rotation: 0.4 };
        const found = [];
        for (const props of [
          { ...tiles },
          { ...tiles, tileX: 0.3, tileScale: 0.713 },
          { ...tiles, tileScale: 1e-6 },
          { ...tiles, ...turned, width: 400, height: 400 },
          { ...panel },
          { ...panel, ...turned },
        ]) {
          sprite.set({ ...plain, x: 100.5, y: 100.5, ...props });
          const faults = mismatches(await stage.snapshot(), () => [102, 102, 102, 255]);
          if (faults.length) found.push({ props, faults });
        }
        return found;
      }, renderer);
      expect(wrong).toEqual([]);
    });

    test('a panel of a trimmed, rotated frame keeps its corners and stretches the rest', async ({ page }) => {
      const wrong = await page.evaluate(async (renderer) => {
        const stage = await makeStage({ renderer });
        const image = await packed(stage, 12, 13);
        stage.add({
          image,
          nineSlice: [4, 3, 5, 6],
          x: 10,
          y: 20,
          width: 69,
          height: 49,
          sampling: 'nearest',
        });
        // The middle is 3 by 4 texels, stretched to 60 by 40.
        const texel = (at, first, middle, stretched) =>
          at < first
            ? at
            : at < first + stretched
              ? first + Math.floor(((at - first) * middle) / stretched)
              : at - stretched + middle;
        return mismatches(await stage.snapshot(), (x, y) =>
          art(12, 13)(texel(x - 10, 4, 3, 60), texel(y - 20, 3, 4, 40)),
        );
      }, renderer);
      expect(wrong).toEqual([]);
    });

    test('text is pixel for pixel what a canvas draws at that pixel ratio, each time it changes', async ({
      page,
    }) => {
      const wrong = await page.evaluate(async (renderer) => {
        const stage = await makeStage({ renderer, pixelRatio: 1.5, background: 'white' });
        const font = 'italic 20px sans-serif';
        const sprite = stage.add({ x: 10.2, y: 20, font, fill: 'navy', stroke: 'orange', strokeWidth: 2 });
        const found = [];
        for (const text of ['fjord', 'A 😀 語', '10', '11', '']) {
          sprite.set({ text });
          const context = new OffscreenCanvas(150, 150).getContext('2d', { willReadFrequently: true });
          Object.assign(context, {
            font,
            fillStyle: 'navy',
            strokeStyle: 'orange',
            lineWidth: 4,
            lineJoin: 'round',
          });
          context.setTransform(1.5, 0, 0, 1.5, 15, 30);
          const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } =
            context.measureText(text);
          context.strokeText(text, 0, (24 + ascent - descent) / 2);
          context.fillText(text, 0, (24 + ascent - descent) / 2);
          Object.assign(context, { globalCompositeOperation: 'destination-over', fillStyle: 'white' });
          context.fillRect(-50, -50, 200, 200);
          const expected = context.getImageData(0, 0, 150, 150);
          found.push(...mismatches(await stage.snapshot(), (x, y) => pixel(expected, x, y)));
        }
        return found;
      }, renderer);
      expect(wrong).toEqual([]);
    });

    test('a paint hook draws over a copy of the image, and the image stays as it was', async ({ page }) => {
      const wrong = await page.evaluate(async (renderer) => {
        const worker = workerWith(({ Sprite, serve }) => {
          class Marked extends Sprite {
            paint(context) {
              context.fillStyle = 'white';
              context.fillRect(0, 0, 4, 4);
            }
          }
          serve({ Marked });
        });
        const stage = await makeStage({ renderer, worker });
        const image = await packed(stage, 12, 10);
        stage.spawn('Marked', { image, x: 6, y: 10, anchorX: 0.5, anchorY: 1 });
        stage.add({ image, x: 50 });
        return mismatches(await stage.snapshot(), (x, y) =>
          x < 4 && y < 4 ? [255, 255, 255, 255] : art(12, 10)(x % 50, y),
        );
      }, renderer);
      expect(wrong).toEqual([]);
    });

    test('particles are drawn with each of their images, or as a rectangle, and end with an event', async ({
      page,
    }) => {
      const seen = await page.evaluate(async (renderer) => {
        const stage = await makeStage({ renderer });
        const colors = [
          [255, 0, 0, 255],
          [0, 0, 255, 255],
        ];
        const images = await Promise.all(
          colors.map((color, i) => stage.loadImage(imageData(2 + 8 * i, 10 - 8 * i, color))),
        );
        stage.add({ x: 10, y: 20, particles: { burst: 1, speed: 100, angle: 0, colors: ['blue'] } });
        const cross = stage.add({ x: 50, y: 70, particles: { burst: 20, speed: 0, images, seed: 1 } });
        let ends = 0;
        cross.on('particlesend', () => ends++);
        await stage.step(500);
        const flying = await stage.snapshot();
        await stage.step(500);
        return {
          pixels: [
            [55, 20],
            [56, 20],
            [63, 20],
            [64, 20],
            [50, 66],
            [46, 70],
          ].map(([x, y]) => pixel(flying, x, y)),
          left: mismatches(await stage.snapshot(), () => [0, 0, 0, 0]),
          ends,
        };
      }, renderer);
      [CLEAR, BLUE, BLUE, CLEAR, RED, BLUE].forEach((color, i) => void expectColor(seen.pixels[i], color));
      expect(seen).toMatchObject({ left: [], ends: 1 });
    });
  });
}

import { expect, RENDERERS, test } from './support/fixtures';
import { BLACK, BLUE, box, CLEAR, colorAt, expectPicture, layers, pictures, RED } from './support/pictures';

const CSS_FILTERS = {
  'brightness(1.4)': 2,
  'contrast(180%)': 2,
  'grayscale(0.7)': 2,
  'hue-rotate(0.3turn)': 2,
  'invert(80%)': 2,
  'opacity(0.4)': 2,
  'saturate(2.5)': 3,
  'sepia()': 2,
  'brightness(3) brightness(0.4) hue-rotate(-50deg)': 3,
  'drop-shadow(7px -5px rgb(0 200 90 / 60%))': 2,
  // The browser's blur is three boxes, each of whole pixels. These are radii that such boxes come close to.
  'blur(1.5px)': 8,
  'blur(3.1px)': 8,
  'blur(8.25px)': 8,
  'drop-shadow(gold 4px 6px 4.1px)': 8,
  'blur(4.1px) invert(1)': 8,
  'sepia(1) drop-shadow(-6px 0 1.5px blue) drop-shadow(0 8px 4.1px red) opacity(80%)': 8,
};

test.beforeEach(({ page }) =>
  page.evaluate(() => {
    /** Ramps of colour, with a translucent band and a hole. */
    window.art = imageData(40, 36, (x, y) => {
      const alpha = Math.hypot(x - 26, y - 12) < 6 ? 0 : y > 26 ? 140 : 255;
      return [x * 6, y * 7, x < 15 ? 220 : 40, alpha];
    });
    /** The most by which a premultiplied channel differs. */
    window.difference = ({ data: a }, { data: b }) => {
      let worst = 0;
      for (let at = 0; at < a.length; at++) {
        const [ofA, ofB] = at % 4 === 3 ? [255, 255] : [a[at | 3], b[at | 3]];
        worst = Math.max(worst, Math.abs(a[at] * ofA - b[at] * ofB) / 255);
      }
      return Math.round(worst);
    };
    /** A filter on one image, or on a group that holds it. */
    window.shootFiltered = async (stage, image, filter, isGroup, place = { x: 30, y: 32 }) => {
      const sprite = stage.add({ ...place, filter, ...(!isGroup && { image }) });
      if (isGroup) sprite.add({ image });
      const picture = await stage.snapshot();
      sprite.destroy();
      return picture;
    };
  }),
);

test('the renderers agree on the extras, on long chains and at any scale', async ({ page }) => {
  const worst = await page.evaluate(async (renderers) => {
    const filters = [
      'blur(12px 0)',
      'blur(2px 30px)',
      'blur(70px)',
      'outline(1.5px white)',
      'outline(11px #0f08) drop-shadow(2.5px 3.25px 8px navy)',
      'blur(4px) color-matrix(1 0 0 0 0, 0 1 0 0 0, 0 0 1 0 0, 0 0 0 1.5 -0.2) blur(1px)',
    ];
    const shots = [];
    for (const renderer of renderers) {
      const stage = await makeStage({ renderer, pixelRatio: 2 });
      const image = await stage.loadImage(art);
      const own = [];
      for (const filter of filters)
        for (const isGroup of [false, true]) own.push(await shootFiltered(stage, image, filter, isGroup));
      shots.push(own);
      await stage.destroy();
    }
    return shots[0].map((shot, i) => [
      filters[i >> 1],
      ...shots.slice(1).map((own) => difference(shot, own[i])),
    ]);
  }, RENDERERS);
  expect(worst.filter(([, ...levels]) => Math.max(...levels) > 4)).toEqual([]);
});

/** The share of a Gaussian that lies below `x`, by summing. */
function below(x, sigma) {
  let sum = 0;
  for (let t = -6 * sigma + sigma / 200; t < Math.min(x, 6 * sigma); t += sigma / 100)
    sum += Math.exp(-((t / sigma) ** 2) / 2) / 100;
  return sum / Math.sqrt(2 * Math.PI);
}

const blurredBox = ([left, top, width, height], sigmaX, sigmaY = sigmaX) => {
  const span = (at, start, size, sigma) =>
    sigma ? below(at - start, sigma) - below(at - start - size, sigma) : +(at > start && at < start + size);
  return (x, y) => RED.map((level) => level * span(x, left, width, sigmaX) * span(y, top, height, sigmaY));
};

for (const renderer of RENDERERS) {
  test.describe(renderer, () => {
    const draw = (page, script, data) => pictures(page, { renderer }, script, data);

    test("draws each CSS function as the browser's own canvas does", async ({ page }) => {
      const wrong = await page.evaluate(
        async ([renderer, filters]) => {
          const stage = await makeStage({ renderer, pixelRatio: 1 });
          const [image, bitmap] = await Promise.all([stage.loadImage(art), createImageBitmap(art)]);
          const wrong = [];
          for (const [filter, allowed] of Object.entries(filters)) {
            const context = new OffscreenCanvas(100, 100).getContext('2d');
            context.filter = filter;
            context.drawImage(bitmap, 30, 32);
            const expected = context.getImageData(0, 0, 100, 100);
            for (const isGroup of [false, true]) {
              const worst = difference(await shootFiltered(stage, image, filter, isGroup), expected);
              if (worst > allowed) wrong.push({ filter, isGroup, worst });
            }
          }
          return wrong;
        },
        [renderer, CSS_FILTERS],
      );
      expect(wrong).toEqual([]);
    });

    test("a blur is a Gaussian along the sprite's own axes, in its own units", async ({ page }) => {
      const [round, turned] = await draw(page, async ({ stage, red, shoot }) => {
        const sprite = stage.add({ image: red, x: 30, y: 30, scaleX: 4, scaleY: 4, filter: 'blur(2px)' });
        await shoot();
        sprite.set({ x: 70, rotation: Math.PI / 2, filter: 'blur(5px 0)' });
      });
      expectPicture(round, blurredBox([30, 30, 40, 40], 8), 4);
      expectPicture(turned, blurredBox([30, 30, 40, 40], 0, 20), 4);
    });

    test('an outline is round, and as wide as it says', async ({ page }) => {
      const widths = [1, 3, 7, 24];
      const shots = await draw(
        page,
        async ({ stage, red, shoot, data }) => {
          const sprite = stage.add({ image: red, x: 45, y: 45 });
          for (const width of data) {
            sprite.set({ filter: `outline(${width}px blue)` });
            await shoot();
          }
        },
        widths,
      );
      widths.forEach((width, i) => {
        const ring = (x, y) => {
          const [across, down] = [x, y].map((at) => Math.max(0, Math.abs(at - 50) - 5));
          const depth = width - Math.hypot(across, down);
          return across * down > 0 && Math.abs(depth) < 1.5 ? null : depth > 0;
        };
        expectPicture(shots[i], layers([ring, BLUE], [box(45, 45, 10, 10), RED]));
      });
    });

    test('tint and alpha come after the filter, on an image, a shape and a group alike', async ({ page }) => {
      const [picture] = await draw(page, ({ stage, red }) => {
        const filter = 'color-matrix(0 0 0 0 0.2  1 0 0 0 0  0 0 0 1 0  0 0 0 1 0)';
        const look = { filter, tint: 0xff80ff, alpha: 0.5 };
        stage.add({ image: red, ...look });
        stage.add({ shape: 'rect', width: 10, height: 10, fill: 'red', x: 20, ...look });
        stage.add({ x: 40, ...look }).add({ image: red });
        stage.add({
          shape: 'rect',
          width: 20,
          height: 20,
          fill: 'red',
          stroke: 'black',
          strokeWidth: 5,
          x: 60,
          ...look,
        });
      });
      const ofRed = [51, 128, 255, 128];
      const frame = (x, y) => box(60, 0, 20, 20)(x, y) && !box(65, 5, 10, 10)(x, y);
      const reds = [box(0, 0, 10, 10), box(20, 0, 10, 10), box(40, 0, 10, 10), box(65, 5, 10, 10)];
      expectPicture(picture, layers(...reds.map((shape) => [shape, ofRed]), [frame, [51, 0, 255, 128]]));
    });

    test('what lies off the stage reaches onto it, and leaves nothing behind', async ({ page }) => {
      const [far, near, inside, gone] = await draw(page, async ({ stage, red, shoot }) => {
        const outer = stage.add({ x: -300 });
        const child = outer.add({ filter: 'drop-shadow(200px 0 blue)' }).add({ image: red, y: 20 });
        await shoot();
        outer.set({ x: -150 });
        await shoot();
        outer.set({ x: -900 });
        await stage.flush();
        child.set({ x: 1 });
        await stage.flush();
        child.set({ x: 710 });
        await shoot();
        child.destroy();
      });
      expectPicture(far, () => CLEAR);
      expectPicture(near, layers([box(50, 20, 10, 10), BLUE]));
      expectPicture(inside, layers([box(10, 20, 10, 10), BLUE]));
      expectPicture(gone, () => CLEAR);
    });

    test('a world far larger than any buffer is filtered where it shows, as it pans', async ({ page }) => {
      const shots = await draw(page, async ({ stage, red, shoot }) => {
        const world = stage.add({ filter: 'blur(6px)' });
        world.add({ image: red, x: 105, y: 30, width: 60, height: 40 });
        world.add({ image: red, x: 90_000, y: 90_000 });
        for (const x of [0, -20, -75]) {
          world.set({ x });
          await shoot();
        }
        world.set({ x: -170 });
      });
      [105, 85, 30, -65].forEach((left, i) => {
        expectPicture(shots[i], blurredBox([left, 30, 60, 40], 6), 4);
      });
    });

    test('nests in a cache, in another filter and around a cache, and follows each change', async ({
      page,
    }) => {
      const [first, second, third] = await draw(page, async ({ stage, red, green, shoot }) => {
        const outer = stage.add({ cache: true }).add({ filter: 'drop-shadow(0 20px red)', cache: true });
        const inner = outer.add({ image: red, filter: 'drop-shadow(20px 0 blue)' });
        await shoot();
        inner.set({ image: green, filter: 'invert(1)' });
        await shoot();
        outer.set({ filter: null });
      });
      const [at, right, under, corner] = [
        box(0, 0, 10, 10),
        box(20, 0, 10, 10),
        box(0, 20, 10, 10),
        box(20, 20, 10, 10),
      ];
      const magenta = [255, 0, 255, 255];
      expectPicture(first, layers([at, RED], [right, BLUE], [under, RED], [corner, RED]));
      expectPicture(second, layers([at, magenta], [under, RED]));
      expectPicture(third, layers([at, magenta]));
    });

    test('sprites that share a result part ways, and a flip leaves the shadow where it is', async ({
      page,
    }) => {
      const [picture] = await draw(page, async ({ stage, solid }) => {
        const image = await solid((x) => (x < 5 ? [255, 0, 0, 255] : [0, 0, 0, 0]));
        const filter = 'drop-shadow(20px 0 blue)';
        const sprites = [0, 20, 40].map((y) => stage.add({ image, y, filter }));
        await stage.flush();
        sprites[0].set({ flipX: true });
        sprites[1].set({ filter: 'drop-shadow(40px 0 blue)' });
      });
      const reds = [box(5, 0, 5, 10), box(0, 20, 5, 10), box(0, 40, 5, 10)].map((shape) => [shape, RED]);
      const blues = [box(25, 0, 5, 10), box(40, 20, 5, 10), box(20, 40, 5, 10)].map((shape) => [shape, BLUE]);
      expectPicture(picture, layers(...reds, ...blues));
    });

    test('a tween passes through the filters between', async ({ page }) => {
      const [quarter, half] = await draw(page, async ({ stage, red, shoot }) => {
        const sprite = stage.add({ image: red, x: 30, y: 30, width: 40, height: 40 });
        sprite.run(st.tween({ filter: 'blur(16px)' }, 400, 'linear'));
        await stage.step(100);
        await shoot();
        await stage.step(100);
      });
      expectPicture(quarter, blurredBox([30, 30, 40, 40], 4), 4);
      expectPicture(half, blurredBox([30, 30, 40, 40], 8), 4);
    });

    test('after any changes, a scene looks as a fresh copy of it does', async ({ page }) => {
      const wrong = await page.evaluate(async (renderer) => {
        let state = 7;
        const below = (count) => {
          state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
          return Math.floor((state / 2 ** 32) * count);
        };
        const pick = (...choices) => choices[below(choices.length)];
        const [kept, fresh] = await Promise.all([0, 1].map(() => makeStage({ renderer, pixelRatio: 1 })));
        const images = await Promise.all([kept, fresh].map((stage) => stage.loadImage(art)));
        const PARENTS = [-1, 0, 0, 1, 1, -1, 5, -1];
        const states = PARENTS.map(() => ({ x: below(30), y: below(30) }));
        const build = (stage, image) => {
          const sprites = [];
          for (const [i, parent] of PARENTS.entries())
            sprites.push((sprites[parent] ?? stage).add({ image, ...states[i] }));
          return sprites;
        };
        const filter = () => ({
          filter: pick(
            null,
            'blur(0)',
            'invert(1)',
            'blur(5px)',
            'blur(1px 0)',
            'drop-shadow(90px 5px 2px red)',
            'outline(4px)',
          ),
        });
        const changes = [
          filter,
          filter,
          () => ({ x: pick(0, 20, -70, -130, 300), y: pick(0, 10, 40) }),
          () => ({ x: below(30), y: below(30) }),
          () => ({ scaleX: pick(1, 1, 2), flipY: pick(true, false) }),
          () => ({ width: pick(40, 40, 1200) }),
          () =>
            pick({ visible: false }, { visible: true }, { visible: true }, { cache: true }, { cache: false }),
        ];
        const sprites = build(kept, images[0]);
        const wrong = [];
        for (let round = 0; round < 60; round++) {
          for (let left = 1 + below(3); left > 0; left--) {
            const [i, change] = [below(sprites.length), pick(...changes)()];
            Object.assign(states[i], change);
            sprites[i].set(change);
          }
          const copies = build(fresh, images[1]);
          const worst = difference(...(await Promise.all([kept.snapshot(), fresh.snapshot()])));
          if (worst > 3) wrong.push({ round, worst, states: JSON.stringify(states) });
          for (const copy of copies.toReversed()) copy.destroy();
        }
        return wrong;
      }, renderer);
      expect(wrong.slice(0, 2)).toEqual([]);
    });

    test('an image that is unloaded takes its results with it', async ({ page }) => {
      const [before, after] = await draw(page, async ({ stage, red, shoot }) => {
        stage.add({ image: red, filter: 'drop-shadow(20px 0 blue)' });
        stage.add({ image: red, filter: 'brightness(0)', y: 20 });
        await shoot();
        await stage.unload(red);
      });
      expectPicture(
        before,
        layers([box(0, 0, 10, 10), RED], [box(20, 0, 10, 10), BLUE], [box(0, 20, 10, 10), BLACK]),
      );
      expectPicture(after, () => CLEAR);
    });

    test('the largest radius under a deep zoom still draws', async ({ page }) => {
      const [picture] = await draw(page, async ({ stage, red }) => {
        const group = stage.add({ scaleX: 50, scaleY: 50, filter: 'blur(1px)' });
        group.add({ image: red, x: -9000, y: -9000, width: 18_000, height: 18_000 });
        await stage.flush();
        group.set({ filter: 'blur(1000px)' });
      });
      expect(colorAt(picture, 50, 50)).toEqual(RED);
    });
  });
}

test('a filter that does not parse raises an error, and the sprite keeps what it had', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const errors = [];
    stage.on('error', ({ code, message }) => errors.push({ code, message }));
    const sprite = stage.add({ filter: 'blur(2px)' });
    sprite.set({ filter: 'drop-shadow(1px 1px blurple)' });
    await stage.flush().catch(() => {});
    return { errors, filter: (await sprite.get()).filter };
  });
  expect(seen).toEqual({
    errors: [
      { code: 'invalid-value', message: expect.stringContaining('needs a CSS colour, not "blurple"') },
    ],
    filter: 'blur(2px)',
  });
});

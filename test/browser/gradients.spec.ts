import { PNG } from 'pngjs';
import { expect, expectColor, RENDERERS, test } from './support/fixtures';
import { CLEAR, colorAt, pictures, WHITE } from './support/pictures';

const [WIDTH, HEIGHT] = [120, 70];
const GRADIENTS = [
  'linear-gradient(red, blue)',
  'linear-gradient(to top right, #f80 10%, transparent 60%, rgb(0 128 255 / 0.5))',
  'linear-gradient(0.3turn, red -20%, 20%, lime 40px 70%, navy 130%)',
  'linear-gradient(to left, red, gold calc(100% - 30px), teal)',
  'linear-gradient(90deg in oklch longer hue, red, blue)',
  'linear-gradient(90deg, oklch(70% 0.1 30), lab(40 10 -40))',
  'repeating-linear-gradient(45deg, black 5px, white 20px, black 35px)',
  'radial-gradient(white, black)',
  'radial-gradient(circle closest-side at 30% 40px, red, transparent)',
  'radial-gradient(farthest-side at right 10px bottom 20%, red, lime 50%, blue)',
  'radial-gradient(closest-corner circle at top, red -10px, blue)',
  'radial-gradient(50px 20% at left, red, blue)',
  'repeating-radial-gradient(40px at 10px 10px, red, blue 50%, red)',
  'conic-gradient(from 30deg at 40% 50%, red, gold 90deg, blue 60%, red)',
  'repeating-conic-gradient(white, black 0.125turn, white 25%)',
];

/** Shows the stage above what the page makes of the same styles, and gives how far the two differ. */
async function differencesFromCss(page, renderer, cases) {
  await page.setViewportSize({ width: WIDTH * cases.length, height: 2 * HEIGHT });
  await page.evaluate(
    async ([renderer, cases, width, height]) => {
      document.body.style.cssText = 'margin: 0; background: white';
      const stage = await makeStage({ renderer, width: width * cases.length, height });
      cases.forEach(([props, css], i) => {
        stage.add({ x: i * width, width, height, ...props });
        const twin = document.body.appendChild(document.createElement('div'));
        twin.style.cssText = `position: absolute; box-sizing: border-box; ${css};
          left: ${i * width}px; top: ${height}px; width: ${width}px; height: ${height}px`;
      });
      await stage.flush();
    },
    [renderer, cases, WIDTH, HEIGHT],
  );
  let shot = null;
  // The stage's picture reaches the screen a little after the flush.
  await expect(async () => {
    shot = PNG.sync.read(await page.screenshot());
    expect(colorAt(shot, WIDTH / 2, HEIGHT / 2)).not.toEqual(WHITE);
  }).toPass({ timeout: 20_000 });
  return cases.map((_, i) => {
    const gaps = [];
    for (let y = 0; y < HEIGHT; y++) {
      for (let x = i * WIDTH; x < (i + 1) * WIDTH; x++) {
        const expected = colorAt(shot, x, y + HEIGHT);
        gaps.push(Math.max(...colorAt(shot, x, y).map((value, at) => Math.abs(value - expected[at]))));
      }
    }
    return { worst: Math.max(...gaps), mean: gaps.reduce((sum, gap) => sum + gap) / gaps.length };
  });
}

for (const renderer of RENDERERS) {
  test(`gradients are those of CSS: ${renderer}`, async ({ page }) => {
    const cases = GRADIENTS.map((fill) => [{ fill }, `background: ${fill}`]);
    const gaps = await differencesFromCss(page, renderer, cases);
    // The browser dithers its own by a level or two.
    expect(GRADIENTS.map((css, i) => [css, gaps[i]]).filter(([, { worst }]) => worst > 6)).toEqual([]);
  });

  test(`a gradient fills a shape, and runs along its stroke: ${renderer}`, async ({ page }) => {
    const [fill, stroke] = ['radial-gradient(red, blue)', 'radial-gradient(lime 40%, black)'];
    const both = `border: 12px solid transparent; background: ${fill} padding-box, ${stroke} border-box`;
    const gaps = await differencesFromCss(page, renderer, [
      [{ fill, shape: 'ellipse' }, `background: ${fill}; border-radius: 50%`],
      [{ fill, shape: 'M0 0H2L1 1Z' }, `background: ${fill}; clip-path: polygon(0 0, 100% 0, 50% 100%)`],
      [
        { fill, stroke, strokeWidth: 12, cornerRadius: 25, alpha: 0.5 },
        `${both}; background-origin: border-box; border-radius: 25px; opacity: 0.5`,
      ],
    ]);
    // Only along the edges, which each smooths in its own way.
    for (const { mean } of gaps) expect(mean).toBeLessThan(1.5);
  });
}

test('gradients of one form tween, from a colour too, and others change half way', async ({ page }) => {
  const shots = await pictures(page, {}, async ({ stage, shoot }) => {
    const pairs = [
      ['linear-gradient(90deg, red 20%, blue 20%)', 'linear-gradient(90deg, lime 60px, blue 60px)'],
      ['white', 'radial-gradient(black 10px, black)'],
      ['linear-gradient(red, red)', 'conic-gradient(blue, blue)'],
    ];
    pairs.forEach(([from, fill], row) => {
      stage.add({ y: row * 30, width: 100, height: 30, fill: from }).run(st.tween({ fill }, 100));
    });
    await stage.step(25);
    await shoot();
    await stage.step(50);
  });
  const [early, late] = shots.map((shot) => (x, y) => colorAt(shot, x, y));
  expectColor(early(29, 10), [191, 64, 0, 255]);
  expectColor(early(30, 10), [0, 0, 255, 255]);
  expectColor(late(49, 10), [64, 191, 0, 255]);
  expectColor(early(50, 45), [191, 191, 191, 255]);
  expectColor(early(50, 75), [255, 0, 0, 255]);
  expectColor(late(50, 75), [0, 0, 255, 255]);
});

test('a gradient that cannot be read is named, and the sprite keeps all that it had', async ({ page }) => {
  const { errors, state, run, corner } = await page.evaluate(async () => {
    const stage = await makeStage();
    const errors = [];
    stage.on('error', ({ code, message }) => errors.push(`${code} ${message}`));
    const sprite = stage.add({ width: 50, height: 50, cornerRadius: 20, fill: 'linear-gradient(red, blue)' });
    sprite.set({ x: 9, fill: 'linear-gradient(red, bluu 10%)' });
    const run = await failure(() => sprite.run(st.tween({ fill: 'conic-gradient(from 3px, red, blue)' }, 9)));
    const corner = [
      pixel(await stage.snapshot(), 1, 1),
      await stage.pick(1, 1),
      Boolean(await stage.pick(25, 25)),
    ];
    return { errors, state: await sprite.get(), run, corner };
  });
  expect(errors).toEqual([
    expect.stringMatching(/^invalid-value The gradient .* "bluu 10%" is not a colour/),
  ]);
  expect(state).toMatchObject({ x: 0, fill: 'linear-gradient(red, blue)' });
  expect(run.message).toMatch(/"3px" is not a number of deg/);
  expect(corner).toEqual([CLEAR, null, true]);
});

test('upright rectangles leave no seam between them', async ({ page }) => {
  const [picture] = await pictures(page, { background: 'black' }, ({ stage }) => {
    for (let i = 0; i < 3; i++)
      stage.add({ x: i * 30.3, width: 30.3, height: 20, fill: 'linear-gradient(white, white)' });
  });
  for (let x = 0; x < 91; x++) expectColor(colorAt(picture, x, 10), WHITE);
});

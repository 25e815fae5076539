import { expect, RENDERERS, test } from './support/fixtures.js';
import { colorAt, expectPicture, pictures, premultiply, turned } from './support/pictures.js';

const SIDE = 240;

/** Sprites of every kind, some of them clipped. */
function randomScene(seed) {
  let state = seed * 7919;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const between = (low, high) => low + random() * (high - low);
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  return Array.from({ length: 40 }, () => ({
    image: pick(0, 1, 2),
    clip: pick(null, null, null, {
      x: between(0, 80),
      y: between(0, 80),
      width: 130,
      height: 120,
      rotation: pick(0, 0.3),
    }),
    props: {
      x: between(-10, SIDE),
      y: between(-10, SIDE),
      width: between(16, 60),
      height: between(16, 60),
      rotation: pick(0, between(0, 2 * Math.PI)),
      alpha: pick(1, 1, between(0.2, 1)),
      tint: pick(0xffffff, Math.floor(between(0, 0xffffff))),
      blend: pick('normal', 'normal', 'normal', 'add', 'multiply', 'screen'),
    },
  }));
}

function outline({ x, y, width, height, rotation }) {
  return turned(x, y, width, height, rotation);
}

async function build({ stage, data }) {
  const images = await Promise.all(
    [
      (x, y) => [x * 8, y * 8, (x + y) % 2 ? 200 : 40, 255],
      (x, y) => [250 - x * 6, 90, y * 7, 60 + x * 4 + y * 4],
      (x, y) => [255, 128 + x * 4, 40, Math.max(0, 120 - 10 * Math.hypot(x - 11.5, y - 11.5))],
    ].map((color) => stage.loadImage(imageData(24, 24, color))),
  );
  for (const { image, clip, props } of data) {
    // The second sprite undoes the clip's transform, so that every sprite is placed in stage coordinates.
    const parent = clip
      ? stage
          .add({ ...clip, clip: true })
          .add({ rotation: -clip.rotation })
          .add({ x: -clip.x, y: -clip.y })
      : stage;
    parent.add({ ...props, image: images[image] });
  }
}

for (const seed of [1, 2, 3, 4]) {
  test(`the renderers agree on random scene ${seed}`, async ({ page }) => {
    const scene = randomScene(seed);
    const options = { width: SIDE, height: SIDE, background: seed % 2 ? '#345' : undefined };
    const shots = [];
    for (const renderer of RENDERERS)
      shots.push(...(await pictures(page, { ...options, renderer }, build, scene)));
    const outlines = scene
      .flatMap(({ clip, props }) => [clip, props])
      .filter((shape) => shape?.rotation)
      .map(outline);
    const onEdge = (x, y) => outlines.some((shape) => shape(x, y) === null);
    expect(new Set(new Uint32Array(shots[0].data.slice().buffer)).size).toBeGreaterThan(5000);
    const [webgl2, software, canvas2d] = shots;
    const like = (other) => (x, y) => (onEdge(x, y) ? null : premultiply(colorAt(other, x - 0.5, y - 0.5)));
    expectPicture(software, like(webgl2));
    // The browser's 2D blending does not round to nearest, so each further sprite on a pixel can add a level.
    const sprites = scene.map(({ props }) => outline(props));
    const tolerance = (x, y) => Math.max(2, 1 + sprites.filter((sprite) => sprite(x, y) !== false).length);
    expectPicture(canvas2d, like(webgl2), tolerance);
    expectPicture(canvas2d, like(software), tolerance);
  });
}

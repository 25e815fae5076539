// Everything that the engine paints or copies on a 2D canvas, for browsers whose read-back cannot be trusted. So it is
// checked on the screen.

const ORANGE = [200, 100, 0];
const half = (color) => color.map((level) => level / 2);

/** What must show on black, by where. The image's left half is orange, and its right half that at half alpha. */
const SPOTS = {
  'an image, left': [10, 20, ORANGE],
  'an image, right': [30, 20, half(ORANGE)],
  'a tint, left': [60, 20, [100, 100, 0]],
  'a tint, right': [80, 20, [50, 50, 0]],
  'a shrunk image, left': [102, 5, ORANGE],
  'a shrunk image, right': [108, 5, half(ORANGE)],
  tiles: [170, 20, ORANGE],
  'a panel': [5, 70, ORANGE],
  'a panel, right': [75, 70, half(ORANGE)],
  'a path': [110, 60, [0, 100, 0]],
  'beside a path': [138, 88, [0, 0, 0]],
  'a text': [158, 70, [0, 0, 255]],
  'a text in pieces': [8, 120, [255, 0, 0]],
  'a colour of another space': [110, 120, [51, 102, 153]],
  'a cached group': [160, 120, half(ORANGE)],
};

/** Runs in the test page. */
export async function show(renderer, options) {
  const stage = await makeStage({
    renderer,
    width: 200,
    height: 150,
    pixelRatio: 1,
    background: 'black',
    ...options,
  });
  const image = await stage.loadImage(imageData(40, 40, (x) => [...ORANGE, x < 20 ? 255 : 128]));
  stage.add({ image });
  stage.add({ image, x: 50.5, tint: 0x80ffff });
  stage.add({ image, x: 100, width: 10, height: 10 });
  stage.add({ image, x: 120, width: 80, height: 40, tiled: true });
  stage.add({ image, y: 50, width: 80, height: 40, nineSlice: [10, 10, 10, 10] });
  stage.add({ shape: 'M0 0h40L0 40z', x: 100, y: 50, fill: 0x00c800, alpha: 0.5 });
  stage.add({ text: '█', font: '30px monospace', fill: 'blue', x: 150, y: 50 });
  const score = stage.add({ text: '█1', font: '30px monospace', fill: 'red', y: 100 });
  stage.add({ x: 100, y: 100, width: 40, height: 40, fill: 'color(srgb-linear 0.0331 0.1329 0.3185)' });
  stage.add({ x: 150, y: 100, cache: true, alpha: 0.5 }).add({ image });
  await stage.flush();
  score.set({ text: '█22' });
  await stage.flush();
}

/** `colorAt` reads a screenshot. */
export const wrongSpots = (colorAt) =>
  Object.entries(SPOTS)
    .filter(([, [x, y, color]]) =>
      colorAt(x, y).some((level, channel) => Math.abs(level - color[channel]) > 3),
    )
    .map(([name, [x, y]]) => `${name}: ${colorAt(x, y)}`);

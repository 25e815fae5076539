// A scene with a filter of each kind, for checks that must go by a screenshot or have a blocked page.

/** On white. Each is x, y and the colour there. */
const SPOTS = [
  [20, 20, [0, 255, 255]],
  [60, 20, [255, 0, 0]],
  [60, 45, [0, 0, 255]],
  [100, 20, [255, 0, 0]],
  [87, 20, [0, 0, 0]],
  [82, 20, [255, 255, 255]],
  // One standard deviation either side of a blurred edge.
  [93, 110, [255, 215, 215]],
  [106, 110, [255, 40, 40]],
];

export async function show(renderer) {
  const stage = await makeStage({ renderer, width: 200, height: 160, background: 'white' });
  const image = await stage.loadImage(imageData(20, 20, [255, 0, 0, 255]));
  stage.add({ image, x: 10, y: 10, filter: 'invert(1)' });
  stage.add({ image, x: 50, y: 10, filter: 'drop-shadow(0 25px 1px blue)' });
  stage.add({ image, x: 90, y: 10, filter: 'outline(5px)' });
  stage.add({ x: 100, y: 70, filter: 'blur(6.5px)' }).add({ image, width: 80, height: 80 });
  await stage.flush();
}

export const wrongSpots = (colorAt) =>
  SPOTS.filter(([x, y, color]) => colorAt(x, y).some((level, at) => Math.abs(level - color[at]) > 6)).map(
    ([x, y]) => `${x}, ${y} is ${colorAt(x, y)}`,
  );

/** Runs in a worker, by way of its source. It draws its first filters once `shared[0]` is set, and counts in `shared[1]`. */
function serveFilters({ Sprite, serve }) {
  class Filters extends Sprite {
    constructor(props, image, memory) {
      super(props);
      Object.assign(this, { art: image, shared: new Int32Array(memory) });
    }
    action() {
      if (!Atomics.load(this.shared, 0)) return;
      const tick = Atomics.add(this.shared, 1, 1);
      if (tick === 0) {
        this.add({ image: this.art, filter: 'outline(2px gold) hue-rotate(1rad)' });
        this.add({ text: 'Glow', filter: 'drop-shadow(0 0 3px rebeccapurple)' });
      }
      this.add({ image: this.art, x: tick * 4, filter: `sepia(${tick}%)` });
      this.set({ filter: `blur(${tick}px)` });
    }
  }
  serve({ Filters });
}

export async function drawWhileBlocked(renderer) {
  const stage = await makeStage({ renderer, autoStart: true, worker: workerWith(serveFilters) });
  const errors = [];
  stage.on('error', ({ message }) => errors.push(message));
  const shared = new Int32Array(new SharedArrayBuffer(8));
  stage.spawn('Filters', {}, await stage.loadImage(imageData(20, 20, [255, 0, 0, 255])), shared.buffer);
  await stage.flush();
  Atomics.store(shared, 0, 1);
  const giveUp = performance.now() + 20_000;
  while (Atomics.load(shared, 1) < 20 && performance.now() < giveUp);
  const wentOn = Atomics.load(shared, 1) >= 20;
  await stage.flush();
  return { wentOn, errors };
}

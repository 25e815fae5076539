import { expect, RENDERERS, test } from './support/fixtures';
import { startServer } from './support/server.mjs';

const CHANGES = [
  'a text',
  'a painting',
  'a painting over an image',
  'a scaled shape',
  'a frame shown for the first time',
  'a shrunk frame',
  'a tint',
  'a rectangle',
  'tiles',
  'a panel',
];

/** Once the page raises a flag, makes one of the changes in each tick, and counts those that have been drawn. */
function serveChanger({ Sprite, serve }) {
  class Gauge extends Sprite {
    paint(context) {
      context.fillRect(0, 0, 5, 5);
    }
  }
  class Changer extends Sprite {
    made = 0;
    constructor(props, frames, memory) {
      super(props);
      this.shared = new Int32Array(memory);
      const text = this.add({ text: '0123456789' });
      const gauge = this.add(new Gauge({ width: 20, height: 20 }));
      const disc = this.add({ shape: 'ellipse', width: 10, height: 10 });
      this.changes = [
        () => text.set({ text: '42' }),
        () => gauge.invalidate(),
        () => gauge.set({ image: frames[0] }),
        () => disc.set({ scaleX: 3, scaleY: 3 }),
        () => this.add({ image: frames[1], rotation: 0.1 }),
        () => this.add({ image: frames[2], scaleX: 0.2, scaleY: 0.2 }),
        () => this.add({ image: frames[3], tint: 'red' }),
        () => this.add({ width: 9, height: 9, fill: 'blue' }),
        () => this.add({ image: frames[4], tiled: true, width: 90, height: 90 }),
        () => this.add({ image: frames[5], nineSlice: [4, 4, 4, 4], width: 90, height: 90 }),
      ];
    }
    action() {
      if (!Atomics.load(this.shared, 0)) return;
      Atomics.store(this.shared, 1, this.made);
      this.changes[this.made]?.();
      this.made = Math.min(this.made + 1, this.changes.length);
    }
  }
  serve({ Changer });
}

for (const renderer of RENDERERS) {
  test(`${renderer} draws new pictures while the page is blocked`, async ({ page }) => {
    // Shared memory lets the page stay blocked until the worker is done, however slow the machine.
    const server = await startServer({
      headers: {
        'cross-origin-opener-policy': 'same-origin',
        'cross-origin-embedder-policy': 'require-corp',
      },
    });
    try {
      await page.goto(`${server.origin}/test/browser/support/`);
      const { drawn, errors } = await page.evaluate(
        async ([renderer, setUp, count]) => {
          const stage = await makeStage({ renderer, autoStart: true, worker: workerWith(setUp) });
          const errors = [];
          stage.on('error', ({ message }) => errors.push(message));
          const sheet = imageData(400, 400, [0, 128, 0, 255]);
          const grid = await stage.loadGrid(sheet, { frameWidth: 40, frameHeight: 40 });
          const shared = new Int32Array(new SharedArrayBuffer(8));
          stage.spawn('Changer', {}, grid.animation().frames, shared.buffer);
          await stage.flush();

          Atomics.store(shared, 0, 1);
          const giveUp = performance.now() + 30_000;
          while (Atomics.load(shared, 1) < count && performance.now() < giveUp);
          const drawn = Atomics.load(shared, 1);
          await stage.flush();
          return { drawn, errors };
        },
        [renderer, String(serveChanger), CHANGES.length],
      );
      expect(CHANGES.slice(0, drawn)).toEqual(CHANGES);
      expect(errors).toEqual([]);
    } finally {
      await server.close();
    }
  });
}

// A scene that uses every feature, for the checks that nothing in it waits for a blocked page. A new feature belongs here.
import { attachThread } from './threads.js';

/** The changes that `Tour` makes, one after the other, each for the first time in its worker. */
export const CHANGES = [
  'a text',
  'a text whose numbers change',
  'a text in new fonts and scripts',
  'a text wider than any scratch canvas',
  'a painting',
  'a painting over an image',
  'a painting wider than any scratch canvas',
  'a scaled ellipse',
  'a bordered box',
  'a path that grows',
  'a path wider than any scratch canvas',
  'a frame shown for the first time',
  'a shrunk frame',
  'a large image, shrunk',
  'a tint',
  'a colour of another space',
  'a crowd in mixed tints',
  'tiles',
  'a panel',
  'a turned clip',
  'blends',
  'a cached group that grows',
  'particles',
  'a large batch',
  'an animation',
  'a pick by alpha',
  'collisions',
  'items that collide',
  'a gamepad',
  'gradients',
  'a filtered image',
  'a recoloured image',
  'a blur that grows',
  'a rounded mask',
  'a path as a mask',
  'a text as a mask, inverted or not',
  'a link and a curve',
  'an outline that is drawn on',
  'spans with an image, spaced and cut short',
  'a mesh that bends',
  'a trail',
  'billboards that overlap',
  'rows that enter, glide and leave',
  'a button with access',
  'controls, limits and a fit',
  'a sprite from another thread',
  'a timeline that counts and shakes',
  'a map whose tiles change',
  'a body that bounces on a solid',
  'a zoom',
  'loading an image',
];

/** Runs in a worker, by way of its source. `Tour` starts once `shared[0]` is set, and counts in `shared[1]`. */
export function serveTour({ Sprite, serve, count, from, shake, timeline, fit, play, repeat, tween, yoyo }) {
  class Gauge extends Sprite {
    paint(context) {
      context.fillRect(0, 0, 5, 5);
    }
  }
  class Tour extends Sprite {
    made = 0;
    ticks = 0;
    eachTick = [];
    constructor(props, { frames, large, memory, ticksEach }) {
      super(props);
      this.shared = new Int32Array(memory);
      this.ticksEach = ticksEach;
      const add = (props) => this.add({ x: 20, y: 20, ...props });
      const always = (sprite, change) => this.eachTick.push(() => sprite.set(change(this.ticks % 200)));
      const gauge = new Gauge({ width: 20, height: 20 });
      this.changes = [
        () => add({ text: 'Loading' }),
        () => always(add({ text: '0', stroke: 'white' }), (tick) => ({ text: `Score: ${tick * 37}` })),
        () => add({ text: 'Hello 漢字 سلام 😀', font: 'italic bold 19px serif', wrapWidth: 80 }),
        () => add({ text: 'wide '.repeat(60), font: '12px monospace' }),
        () => always(this.add(gauge), () => gauge.invalidate() ?? {}),
        () => gauge.set({ image: frames[0] }),
        () => this.add(new Gauge({ width: 1100, height: 8 })),
        () => add({ shape: 'ellipse', width: 10, height: 10, scaleX: 3, scaleY: 3 }),
        () => add({ width: 30, height: 20, fill: 'blue', stroke: 'white', cornerRadius: 5, rotation: 1 }),
        () => always(add({ stroke: 'lime' }), (tick) => ({ shape: `M0 0 L${tick + 1} 30 L0 9` })),
        () => add({ shape: 'M0 0 L1100 4 L0 8Z', fill: 'navy' }),
        () => add({ image: frames[1], rotation: 0.1 }),
        () => add({ image: frames[2], scaleX: 0.2, scaleY: 0.2 }),
        () => add({ image: large, scaleX: 0.2, scaleY: 0.2 }),
        () => add({ image: frames[3], tint: 'red' }),
        () => add({ width: 9, height: 9, fill: 'oklch(60% 0.2 140 / 0.5)' }),
        () => {
          for (let i = 0; i < 60; i++)
            add({ image: frames[6], x: i, tint: ['teal', 'gold'][i % 2], width: 9 });
        },
        () => add({ image: frames[4], tiled: true, width: 90, height: 90 }),
        () => add({ image: frames[5], nineSlice: [4, 4, 4, 4], width: 90, height: 90 }),
        () => add({ clip: true, width: 20, height: 20, rotation: 0.3 }).add({ image: frames[0] }),
        () => ['add', 'multiply', 'screen'].map((blend) => add({ image: frames[0], blend })),
        () => {
          const group = add({ cache: true, alpha: 0.5 });
          group.add({ image: frames[0] });
          always(group.add({ image: frames[1] }), (tick) => ({ x: tick }));
        },
        () => add({ particles: { rate: 50, life: 500, speed: 30 } }),
        () => {
          const x = Float32Array.from({ length: 2100 }, (_, i) => i * 50);
          this.addBatch(2100, { image: frames[7], x });
        },
        () => add({}).run(repeat(play({ frames: frames.slice(10, 20) }, { fps: 30 }))),
        () => [
          add({ image: frames[8], hitArea: 'alpha', zIndex: 1 }),
          this.after(1, () => this.stage.pick(25, 25)),
        ],
        () => [add({ image: frames[9], tags: ['a'] }), this.stage.onCollision('a', 'a', () => {})],
        () => this.addBatch(2, { image: frames[9], x: [20, 22], y: 20, tags: ['a'] }),
        () => always(add({ image: frames[9] }), () => ({ x: this.stage.gamepad().leftX })),
        () =>
          add({
            width: 60,
            height: 40,
            fill: 'linear-gradient(in oklch, red, blue)',
            stroke: 'radial-gradient(red, gold)',
          }).run(repeat(yoyo(tween({ fill: 'linear-gradient(in oklch, lime, blue)' }, 100)))),
        () => add({ image: frames[0], filter: 'outline(2px gold) hue-rotate(1rad)' }),
        () => add({ image: frames[1], filter: 'sepia(1)' }),
        () =>
          always(add({ text: 'Glow' }), (tick) => ({
            filter: `drop-shadow(0 0 ${tick / 10}px rebeccapurple)`,
          })),
        () => add({ width: 40, height: 30, cornerRadius: 10, mask: 'shape' }).add({ image: frames[0] }),
        () =>
          always(add({ shape: 'M0 0H30L0 30Z', mask: 'shape' }).add({ image: frames[0] }), (tick) => ({
            x: tick % 9,
          })),
        () => {
          const mask = add({ text: '0', font: 'bold 30px sans-serif' });
          always(mask, (tick) => ({ text: String(tick) }));
          for (const invert of [false, true])
            add({ width: 60, height: 30, fill: 'red', mask: { sprite: mask, invert } });
        },
        () => {
          const end = add({ x: 60, y: 40 });
          end.run(repeat(yoyo(tween({ x: 90 }, 100))));
          add({ line: { points: [[5, 5], end], arrow: true, dash: [6, 3] }, stroke: 'red', strokeWidth: 2 });
          add({ line: { points: [[5, 60], [30, 20], end], smooth: true }, stroke: '#00f8', strokeWidth: 4 });
        },
        () =>
          add({ shape: 'ellipse', width: 40, height: 40, stroke: 'gold', drawn: 0 }).run(
            tween({ drawn: 0.9 }, 200),
          ),
        () =>
          add({
            spans: ['Hello ', { image: frames[0], height: 12 }, { text: ' שלום', fill: 'red' }],
            letterSpacing: 2,
            wrapWidth: 60,
            maxLines: 1,
          }),
        () => {
          const mesh = { vertices: [0, 0, 30, 0, 0, 30], uvs: [0, 0, 1, 0, 0, 1], indices: [0, 1, 2] };
          always(add({ image: frames[0], mesh }), (tick) => ({
            mesh: { vertices: [0, 0, 30, tick % 9, 0, 30] },
          }));
        },
        () => add({ trail: { ms: 200, width: 6 }, stroke: 'teal' }).run(repeat(yoyo(tween({ x: 80 }, 300)))),
        () => [1, 2].map((priority) => add({ text: `Label ${priority}`, billboard: { priority } })),
        () => {
          const rows = this.stage.addCollection({
            key: (id) => id,
            props: () => ({ image: frames[0], x: this.ticks % 50 }),
            children: (id) => [{ text: `Row ${id}` }],
            glide: 50,
            enter: tween({ y: 30 }, 50),
            exit: tween({ alpha: 0 }, 50),
          });
          this.eachTick.push(() => rows.sync([0, 1 + ((this.ticks >> 1) % 9)]));
        },
        () => add({ text: 'Start', access: { role: 'button' } }),
        () => {
          const { camera } = this.stage;
          const view = this.stage.boundsOf(camera);
          camera.set({ controls: true, limits: view });
          camera.run(fit(view, 100));
        },
        // It stands still until that thread has answered.
        () => this.set({ paused: true }).emit('waiting'),
        () =>
          add({}).run(
            timeline([
              { action: count(0, 12_345, 200) },
              { action: from({ alpha: 0 }, 100, 'steps(4)'), at: '<' },
              { action: shake(4, 100) },
            ]),
          ),
        () => {
          const map = this.stage.createMap({ atlas: frames, rows: [[0, 1, 2]] });
          add({ tilemap: map });
          this.eachTick.push(() => map.setTile(1, 0, this.ticks % 9));
        },
        () => {
          const court = add({});
          court.add({ y: 30, width: 20, height: 4, solid: true });
          court.add({ image: frames[0], width: 8, height: 8, body: { gravity: 2000, bounce: 1 } });
        },
        () => this.run(yoyo(tween({ scaleX: 1.2, scaleY: 1.2 }, 100))),
        () => this.stage.loadImage(this.file).then((image) => add({ image })),
      ];
    }
    async prepare() {
      const canvas = new OffscreenCanvas(50, 50);
      canvas.getContext('2d').fillRect(0, 0, 50, 50);
      this.file = await canvas.convertToBlob();
    }
    action() {
      if (!Atomics.load(this.shared, 0)) return;
      for (const change of this.eachTick) change();
      if (this.ticks++ % this.ticksEach) return;
      Atomics.store(this.shared, 1, this.made);
      this.changes[this.made]?.();
      this.made = Math.min(this.made + 1, this.changes.length);
    }
  }
  serve({ Tour });
}

/** Runs in the test page, which must be cross-origin isolated. Gives the stage, its errors and the shared memory. */
export async function prepareTour(options, ticksEach) {
  const stage = await makeStage({ autoStart: true, worker: workerWith(serveTour), ...options });
  const errors = [];
  stage.on('error', ({ message }) => errors.push(message));
  const grid = await stage.loadGrid(imageData(400, 400, [0, 128, 0, 255]), {
    frameWidth: 40,
    frameHeight: 40,
  });
  const large = await stage.loadImage(imageData(1100, 60, [0, 90, 90, 255]));
  const shared = new Int32Array(new SharedArrayBuffer(8));
  const tour = stage.spawn(
    'Tour',
    {},
    { frames: grid.animation().frames, large, memory: shared.buffer, ticksEach },
  );
  await tour.call('prepare');
  const thread = await attachThread(stage, { tour });
  await thread(() => {
    const { stage, shared } = self;
    shared.tour.on('waiting', () => shared.tour.set({ paused: false }).add({ text: 'Live', x: 20, y: 60 }));
    return stage.flush();
  });
  return { stage, errors, shared };
}

/** Blocks the page until the worker has drawn every change, however slow the machine. Gives those that it drew. */
export async function tourWhileBlocked(renderer) {
  const { stage, errors, shared } = await prepareTour({ renderer }, 4);
  Atomics.store(shared, 0, 1);
  // A worker that waits for the page stops for good, whereas a slow one goes on counting.
  for (
    let count = 0, since = performance.now();
    count < CHANGES.length && performance.now() < since + 20_000;
  ) {
    if (Atomics.load(shared, 1) > count) [count, since] = [Atomics.load(shared, 1), performance.now()];
  }
  const drawn = CHANGES.slice(0, Atomics.load(shared, 1));
  await stage.flush();
  return { drawn, errors };
}

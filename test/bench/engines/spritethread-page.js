// spritethread driven from the page, through handles. Its worker is the built-in one, unless draws are stubbed.
import { createStage, timeline, tween } from 'spritethread';
import { FRAME_MS, Motion } from '../page/motion.js';
import { addMovingBatch, loadFrames, stageOptions, startWorker } from './spritethread-stage.js';

export async function createEngine(element, scene, options) {
  const worker = options.stubDraws ? () => startWorker(options) : undefined;
  const stage = await createStage(element, { ...stageOptions(scene, options), worker });
  const probe = options.stubDraws ? stage.spawn('Swarm') : undefined;
  const frames = await loadFrames(stage, scene.art);
  const motion = new Motion(scene);
  const layer = stage.add({ visible: !options.hidden });
  let handles = [];
  let move = () => {};
  let pageBusy = 0;

  /** Counts the page's time for `work`, with the microtask that sends its commands, and draws a frame. */
  async function frameOf(work, ms = FRAME_MS) {
    const began = performance.now();
    work();
    const drawn = stage.step(ms);
    await null;
    pageBusy += performance.now() - began;
    await drawn;
  }

  function addHandles(count, props) {
    for (let i = 0; i < count; i++) {
      const image = frames[motion.frame[i]];
      handles.push(
        layer.add({ image, x: motion.x[i], y: motion.y[i], anchorX: 0.5, anchorY: 0.5, ...props }),
      );
    }
  }

  function moveHandles() {
    for (let i = 0; i < handles.length; i++) {
      motion.move(i);
      handles[i].set({ x: motion.x[i], y: motion.y[i] });
    }
  }

  return {
    populate: (count) =>
      frameOf(() => {
        if (options.batch) {
          move = addMovingBatch(layer, scene, count, motion, frames);
        } else {
          addHandles(count);
          move = moveHandles;
        }
      }),
    /** `verb` is 'remove' or 'destroy'. Either way, the page lets go of the handles. */
    clear: (verb) =>
      frameOf(() => {
        for (const handle of handles) handle[verb]();
        handles = [];
      }),
    async moveAll(rounds) {
      for (let round = 0; round < rounds; round++) {
        moveHandles();
        await stage.flush();
      }
    },
    tween(ms) {
      for (const [i, handle] of handles.entries()) {
        handle.run(tween({ x: scene.width - motion.x[i], y: scene.height - motion.y[i] }, ms, 'easeInOut'));
      }
      move = () => {};
      return stage.flush();
    },
    timeline({ ms, gap }) {
      const steps = handles.map((target, i) => {
        const to = { x: scene.width - motion.x[i], y: scene.height - motion.y[i] };
        return { target, action: tween(to, ms, 'easeInOut'), at: i * gap };
      });
      stage.run(timeline(steps));
      move = () => {};
      return stage.flush();
    },
    emit({ scale, alpha, ...emitter }) {
      const particles = { ...emitter, max: 1e5, scaleOverLife: scale, alphaOverLife: alpha };
      layer.add({ image: frames[0], x: scene.width / 2, y: scene.height / 2, particles });
    },
    lastX: async () => (await handles.at(-1).get()).x,
    firstX: async () => (await handles[0].get()).x,
    step: () => frameOf(move),
    start: () => stage.start(),
    async stop() {
      stage.stop();
      await stage.flush();
    },
    async counters() {
      const { draws, busy } = await stage.stats();
      return { frames: draws, busy: busy + pageBusy, ...(await probe?.call('counters')) };
    },
  };
}

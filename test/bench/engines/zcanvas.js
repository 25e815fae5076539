import { Canvas, Sprite } from 'zcanvas/dist/zcanvas.mjs';
import { frameLoop } from '../page/frame-loop.js';
import { Motion } from '../page/motion.js';

/** zCanvas rounds its own sprites to whole pixels, so this one draws through a transform instead. */
class Swarm extends Sprite {
  count = 0;

  constructor(scene) {
    super({ width: scene.width, height: scene.height });
    this.scene = scene;
    this.motion = new Motion(scene);
  }

  draw(renderer) {
    const { motion, scene } = this;
    renderer.setAlpha(scene.alpha);
    for (let i = 0; i < this.count; i++) {
      motion.move(i);
      const { x, y, width, height } = scene.art.frames[motion.frame[i]];
      const cos = Math.cos(motion.rotation[i]) * motion.scale[i];
      const sin = Math.sin(motion.rotation[i]) * motion.scale[i];
      const left = motion.x[i] - (cos * width - sin * height) / 2;
      const top = motion.y[i] - (sin * width + cos * height) / 2;
      renderer.save();
      renderer.transform(cos, sin, -sin, cos, left, top);
      renderer.drawImageCropped('art', x, y, width, height, 0, 0, width, height);
      renderer.restore();
    }
    renderer.setAlpha(1);
  }
}

/** Runs in zCanvas's worker, and reports each frame as the browser is about to rasterise it. */
function reportShownFrames() {
  addEventListener('message', ({ data }) => {
    if (data.cmd === 'render') requestAnimationFrame(() => postMessage({ cmd: 'onshown' }));
  });
}

/** Calls `create`, and gives the worker that it starts `reportShownFrames` as a preamble. */
function withCountingWorker(create) {
  const { createObjectURL } = URL;
  URL.createObjectURL = (source) =>
    createObjectURL(new Blob([`(${reportShownFrames})();`, source], { type: source.type }));
  try {
    return create();
  } finally {
    URL.createObjectURL = createObjectURL;
  }
}

/**
 * Left alone, zCanvas sends frames however far its worker lags, and most are never shown. Here the page
 * prepares each frame while the worker rasterises the one before, so none is wasted and neither waits.
 */
function workerLoop(canvas, drawFrame) {
  let onShown;
  canvas.getRenderer()._wkr.addEventListener('message', ({ data }) => data.cmd === 'onshown' && onShown?.());
  let frames = 0;
  let running = false;
  let ended;
  async function step() {
    await new Promise((resolve) => {
      onShown = resolve;
      drawFrame();
    });
    frames++;
  }
  async function loop() {
    while (running) await step();
  }
  return {
    step,
    start() {
      running = true;
      ended = loop();
    },
    async stop() {
      running = false;
      await ended;
      // The worker answers once it has rasterised the last frame.
      await canvas.getResource('nothing');
    },
    counters: () => ({ frames }),
  };
}

export async function createEngine(element, scene, { worker }) {
  const create = () =>
    new Canvas({
      width: scene.width,
      height: scene.height,
      backgroundColor: scene.background,
      parentElement: element,
      autoSize: false,
      optimize: worker ? 'worker' : 'none',
    });
  const canvas = worker ? withCountingWorker(create) : create();
  await canvas.loadResource('art', scene.art.url);
  const swarm = new Swarm(scene);
  canvas.addChild(swarm);
  // Lets the frames that zCanvas asked for itself pass, before the first that counts.
  for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
  const drawFrame = () => canvas.render(performance.now());
  return {
    populate(count) {
      swarm.count = count;
    },
    ...(worker ? workerLoop(canvas, drawFrame) : frameLoop(drawFrame)),
  };
}

// What the two spritethread adapters have in common, on either thread.

export function stageOptions({ width, height, pixelRatio, background }, { renderer }) {
  return { width, height, pixelRatio, background, renderer, autoStart: false };
}

export const startWorker = ({ stubDraws }) =>
  new Worker(new URL('spritethread.worker.js', import.meta.url), {
    type: 'module',
    name: stubDraws ? 'stub-draws' : '',
  });

export async function loadFrames(stage, { url, frames }) {
  const entries = frames.map(({ x, y, width, height }, i) => ({
    filename: `f${i}`,
    frame: { x, y, w: width, h: height },
  }));
  const atlas = await stage.loadAtlas({ frames: entries, meta: {} }, { image: url });
  return entries.map(({ filename }) => atlas.frame(filename));
}

/** Adds a batch, and returns the function that moves it by a frame. */
export function addMovingBatch(parent, { alpha, turns, scales }, count, motion, frames) {
  const image = Array.from({ length: count }, (_, i) => frames[motion.frame[i]]);
  const batch = parent.addBatch(count, { image, anchorX: 0.5, anchorY: 0.5, alpha });
  const columns = { x: motion.x.subarray(0, count), y: motion.y.subarray(0, count) };
  if (turns) columns.rotation = motion.rotation.subarray(0, count);
  if (scales) columns.scaleX = columns.scaleY = motion.scale.subarray(0, count);
  return () => {
    for (let i = 0; i < count; i++) motion.move(i);
    batch.set(columns);
  };
}

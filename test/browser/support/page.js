// Globals for the code that tests run in the page.
import * as st from '/dist/index.js';

/** A stopped 100×100 stage in a fresh container at the end of the body. */
function makeStage(options = {}) {
  const container = document.body.appendChild(document.createElement('div'));
  return st.createStage(container, { width: 100, height: 100, autoStart: false, ...options });
}

/** A `worker` option whose worker calls `setUp` with the exports of spritethread/worker. */
function workerWith(setUp) {
  const source = `import * as st from '${location.origin}/dist/worker.js'; import '${location.origin}/dist/worker-all.js'; (${setUp})(st);`;
  const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  return () => new Worker(url, { type: 'module' });
}

/** ImageData whose pixel at x, y is `color`, or `color(x, y)`, as [r, g, b, a]. */
function imageData(width, height, color) {
  const image = new ImageData(width, height);
  for (let i = 0; i < width * height; i++) {
    image.data.set(typeof color === 'function' ? color(i % width, Math.floor(i / width)) : color, i * 4);
  }
  return image;
}

function pixel(image, x, y) {
  const at = (y * image.width + x) * 4;
  return [...image.data.subarray(at, at + 4)];
}

/** What `attempt` throws or rejects with, as plain data; null if it succeeds. */
async function failure(attempt) {
  try {
    await attempt();
    return null;
  } catch (error) {
    return { name: error.name, code: error.code, message: error.message };
  }
}

Object.assign(window, { st, makeStage, workerWith, imageData, pixel, failure });

// What the harness calls in a page. An engine adapter exports `createEngine(element, scene, options)`,
// which gives:
//   populate(count)  replace the sprites with the scene's first `count`
//   step()           advance and draw one frame
//   start(), stop()  do so on every animation frame; `stop` resolves when the drawing is done
//   counters()       running totals: `frames` drawn, `busy` ms of script on any thread
// Any of them may return a promise. An adapter may add methods of its own.

const nextFrame = () => new Promise(requestAnimationFrame);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Holds the page's thread. */
function block(ms) {
  const end = performance.now() + ms;
  while (performance.now() < end);
}

/** Takes `share` of the page's thread in 50 ms rounds, until the returned function is called. */
function loadPage(share) {
  let timer;
  const work = () => {
    block(50 * share);
    timer = setTimeout(work, 50 * (1 - share));
  };
  if (share) timer = setTimeout(work);
  return () => clearTimeout(timer);
}

let engine;
let scene;

async function create(script, chosenScene, options) {
  scene = chosenScene;
  const element = document.getElementById('stage');
  element.style.cssText = `width: ${scene.width}px; height: ${scene.height}px`;
  const { createEngine } = await import(script);
  engine = await createEngine(element, scene, options);
}

async function countersOver(work) {
  const before = await engine.counters();
  const began = performance.now();
  await work(before);
  const elapsed = performance.now() - began;
  const after = await engine.counters();
  const totals = Object.keys(after).map((name) => [name, after[name] - before[name]]);
  return { elapsed, ...Object.fromEntries(totals) };
}

globalThis.driver = {
  create,
  block,
  sleep,
  engine: (method, ...args) => engine[method](...args),

  /** Runs the engine's loop for `ms`, and longer if it takes that to draw so many frames. */
  async run(ms, leastFrames = 3) {
    const unload = loadPage(scene.pageLoad);
    const totals = await countersOver(async (before) => {
      await engine.start();
      await sleep(ms);
      while ((await engine.counters()).frames < before.frames + leastFrames) await sleep(50);
      await engine.stop();
    });
    unload();
    return totals;
  },

  steps: (count) =>
    countersOver(async () => {
      for (let i = 0; i < count; i++) {
        await nextFrame();
        await engine.step();
      }
      await engine.stop();
    }),

  async timeFirstFrame(...creation) {
    const began = performance.now();
    await create(...creation);
    await engine.populate(scene.count);
    await engine.step();
    await engine.stop();
    await nextFrame();
    return performance.now() - began;
  },
};

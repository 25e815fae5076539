// The engine's main paths, for browsers that Playwright does not drive. Each runs in the test page, and gives
// data that must equal `expected`. The server must have color-sheet.ts's files.
export const RED = [255, 0, 0, 255];
export const GREEN = [0, 255, 0, 255];
export const BLUE = [0, 0, 255, 255];
const NAVY = [0, 0, 128, 255];

export const pixelsOf = async (stage, ...points) => {
  const picture = await stage.snapshot();
  return points.map(([x, y]) => pixel(picture, x, y));
};

const until = async (condition) => {
  while (!(await condition())) await new Promise((resolve) => setTimeout(resolve, 30));
};

const drawsWith = (renderer) => ({
  name: `${renderer} draws an atlas, a turned clip, a cached group, a shape and text`,
  needsWebgl: renderer === 'webgl2',
  async run() {
    const stage = await makeStage({ renderer, background: 'navy' });
    const atlas = await stage.loadAtlas('/sheet.json');
    stage.add({ image: atlas.frame('walk1') });
    const clip = stage.add({ x: 50, width: 10, height: 10, clip: true, rotation: Math.PI / 2 });
    clip.add({ image: atlas.frame('walk2') });
    stage.add({ y: 30, cache: true }).add({ image: atlas.frame('jump1') });
    stage.add({ shape: 'ellipse', fill: 'red', x: 60, y: 20, width: 30, height: 30 });
    stage.add({ text: '█', font: '30px monospace', fill: '#0f0', y: 60 });
    return pixelsOf(stage, [10, 5], [45, 5], [45, 15], [10, 35], [75, 35], [61, 21], [8, 78]);
  },
  expected: [RED, GREEN, NAVY, BLUE, RED, NAVY, GREEN],
});

export const MAIN_PATHS = [
  ...['software', 'canvas2d', 'webgl2'].map(drawsWith),
  {
    name: 'the loop runs a tween to its end, and a batch follows its arrays',
    async run() {
      const stage = await makeStage({ autoStart: true });
      const image = await stage.loadImage(imageData(10, 10, RED));
      const result = await stage.add({ image }).run(st.tween({ x: 50 }, 100, 'easeOut'));
      stage.addBatch(2, { image, y: 50 }).set({ x: new Float32Array([0, 80]) });
      return [result, ...(await pixelsOf(stage, [55, 5], [85, 55]))];
    },
    expected: ['finished', RED, RED],
  },
  {
    name: 'a module worker serves a class, and its errors keep their codes',
    async run() {
      const worker = workerWith(({ Sprite, serve }) => {
        class Counter extends Sprite {
          double(count) {
            return 2 * count;
          }
        }
        serve({ Counter });
      });
      const stage = await makeStage({ worker });
      const missing = await failure(() => stage.loadImage('/missing.png'));
      return [await stage.spawn('Counter').call('double', 4), missing.code];
    },
    expected: [8, 'load-failed'],
  },
  {
    name: 'a GIF plays and an SVG is drawn',
    async run() {
      const stage = await makeStage();
      const svg =
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20"><path d="M0 0h20v20H0" fill="blue"/></svg>';
      stage.add().run(st.play(await stage.loadAnimation('/two.gif')));
      stage.add({ image: await stage.loadImage(new Blob([svg], { type: 'image/svg+xml' })), x: 50 });
      await stage.step(150);
      return pixelsOf(stage, [2, 2], [60, 10]);
    },
    expected: [GREEN, BLUE],
  },
  {
    name: 'an unsized canvas does not grow, a container is followed, and fromClient undoes a transform',
    async run() {
      document.body.innerHTML =
        '<div style="width:200px;min-height:200px;rotate:90deg"></div><canvas width="60" height="40"></canvas>';
      const [container, canvas] = document.body.children;
      const dense = await st.createStage(canvas, { pixelRatio: 2, background: 'red' });
      const turned = await st.createStage(container, { background: 'red' });
      const { x, y } = turned.fromClient(190, 30);
      container.style.minHeight = '180px';
      await until(() => turned.height === 180);
      await until(async () => (await dense.stats()).draws > 0);
      for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame);
      return [Math.round(x), Math.round(y), canvas.clientWidth, (await dense.snapshot()).width];
    },
    expected: [30, 10, 60, 120],
  },
  {
    name: '<sprite-stage> shows a frame, and its children when it cannot',
    async run() {
      await import('/dist/element.js');
      document.body.innerHTML = '<sprite-stage src="/sheet.json" frame="jump1"><p>Still</p></sprite-stage>';
      const element = document.body.firstChild;
      const shown = [...(await pixelsOf(await element.ready, [10, 5])), element.offsetWidth];
      element.addEventListener('error', (event) => event.preventDefault());
      element.setAttribute('frame', 'none');
      const { code } = await failure(() => element.ready);
      return [...shown, code, element.firstChild.offsetHeight > 0];
    },
    expected: [BLUE, 20, 'unknown-frame', true],
  },
  {
    name: 'the worker ticks and draws while the page is blocked',
    async run() {
      const stage = await makeStage({ autoStart: true });
      stage.add({ image: await stage.loadImage(imageData(10, 10, RED)) }).run(st.tween({ x: 90 }, 100_000));
      // A loaded machine may starve the worker for one spell, but not for all of them.
      for (let spell = 0; spell < 10; spell++) {
        const before = await stage.stats();
        for (const end = performance.now() + 1000; performance.now() < end; );
        if ((await stage.stats()).draws > before.draws + 15) return true;
      }
      return false;
    },
    expected: true,
  },
  {
    name: 'a policy that blocks the worker is named, and the published file passes it',
    policy: "script-src 'self'",
    async run() {
      const { code, message } = await failure(makeStage);
      const stage = await makeStage({
        background: 'red',
        worker: () => new Worker('/dist/spritethread.worker.js'),
      });
      return [code, message.includes('"worker-src blob:"'), ...(await pixelsOf(stage, [5, 5]))];
    },
    expected: ['worker-blocked', true, RED],
  },
  ...[undefined, "script-src 'self'; worker-src blob:"].map((policy) => ({
    name: `features that are not preloaded arrive${policy ? ', where a blob may not be a script' : ''}`,
    policy,
    async run() {
      const stage = await makeStage({ preload: 'none' });
      stage.add({ cache: true }).add({ image: (await stage.loadAtlas('/sheet.json')).frame('walk1') });
      return pixelsOf(stage, [10, 5]);
    },
    expected: [RED],
  })),
  {
    name: 'the inline worker passes Trusted Types',
    policy: "require-trusted-types-for 'script'; trusted-types spritethread",
    run: async () => pixelsOf(await makeStage({ background: 'red' }), [5, 5]),
    expected: [RED],
  },
];

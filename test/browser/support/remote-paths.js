// Commands from other threads, for any browser. Each path runs in the test page, on remote-server.mjs, and gives
// data that must equal `expected`. In a function that is given to a thread, `stage` and `shared` are that thread's.
import { BLUE, GREEN, pixelsOf, RED } from '../other-browsers/main-paths.js';
import { attachThread, startThread } from './threads.js';

const CLEAR = [0, 0, 0, 0];

function errorsOf(stage) {
  const codes = [];
  stage.on('error', ({ code }) => codes.push(code));
  return codes;
}

/** Lets the page's commands go, sets the second word of `flags`, and blocks until the first is set. */
async function blockUntilSet(flags) {
  for (let turn = 0; turn < 5; turn++) await null;
  Atomics.store(flags, 1, 1);
  Atomics.notify(flags, 1);
  for (const giveUp = performance.now() + 15_000; !Atomics.load(flags, 0) && performance.now() < giveUp; );
  return Atomics.load(flags, 0);
}

function serveShip({ Sprite, serve }) {
  class Ship extends Sprite {
    steer(x) {
      this.x = x;
      this.emit('steered', { json: this.toJSON() });
      return this;
    }
    flood(count) {
      for (let i = 0; i < count; i++) this.emit('drop');
    }
    never() {
      return new Promise(() => {});
    }
    hang(flags) {
      Atomics.store(flags, 1, 1);
      Atomics.notify(flags, 1);
      Atomics.wait(flags, 0, 0);
    }
    crash() {
      setTimeout(() => null.boom);
    }
    quit() {
      self.close();
    }
  }
  serve({ Ship });
}

const WORKERS = {
  'the default worker': () => undefined,
  "a worker of one's own": () => workerWith(serveShip),
  'the complete worker file': () => () => new Worker('/dist/spritethread.worker.js'),
};

const drawsIn = ([name, worker]) => ({
  name: `in ${name}, a thread adds, sets, runs, loads and fills batches, with what the page shared`,
  async run() {
    const stage = await makeStage({ worker: worker() });
    const ship = stage.add({ width: 10, height: 10, fill: 'red' });
    const atlas = await stage.loadAtlas('/sheet.json');
    const dot = await stage.loadImage(imageData(10, 10, BLUE));
    const bars = stage.addBatch(1, { image: dot, y: 90 });
    const data = { ship, atlas, art: new Map([['dot', dot]]), bars, speeds: new Float32Array([40]) };
    const thread = await attachThread(stage, data);
    const told = await thread(async () => {
      const run = shared.ship.run(st.tween({ x: shared.speeds[0] }, 100, 'linear'));
      stage.add({ image: shared.atlas.frame('walk2'), y: 20 });
      stage.add({ image: '../../../sheet.png', y: 40 });
      stage.add({ image: (await stage.loadAtlas('../../../sheet.json')).frame('jump1'), x: 60, y: 20 });
      stage.addBatch(2, { image: shared.art.get('dot'), y: 70, x: new Float32Array([0, 80]) });
      shared.bars.resize(2);
      shared.bars.set({ x: [0, 50] });
      await stage.step(100);
      return [await run, stage.width, stage.height, errors];
    });
    const pixels = await pixelsOf(stage, [5, 5], [45, 5], [5, 25], [5, 45], [65, 25], [85, 75], [55, 95]);
    return { told, pixels, count: bars.count };
  },
  expected: {
    told: ['finished', 100, 100, []],
    pixels: [CLEAR, RED, GREEN, RED, BLUE, BLUE, BLUE],
    count: 2,
  },
});

const endsBy = (name, options, end, code) => ({
  name: `${name} settles the promises of every thread`,
  async run() {
    const worker = workerWith(serveShip);
    const stage = await makeStage({ worker, ...options });
    if (options.share) await makeStage({ worker, ...options });
    errorsOf(stage);
    const ship = stage.spawn('Ship');
    const threads = [await attachThread(stage, { ship }), await attachThread(stage, { ship })];
    for (const thread of threads) {
      await thread(() => {
        self.pending = [shared.ship.call('never'), shared.ship.run(st.wait(1000)), stage.closed].map((each) =>
          each.then(
            (result) => result.code ?? result,
            ({ code }) => `rejects ${code}`,
          ),
        );
        return stage.flush();
      });
    }
    end(stage, ship);
    const outcome = async () => [
      ...(await Promise.all(pending)),
      (await failure(() => stage.add())).split(':')[0],
      shared.ship.destroyed,
      errors,
    ];
    return Promise.all(threads.map((thread) => thread(outcome)));
  },
  expected: Array(2).fill(
    code === 'destroyed'
      ? ['rejects destroyed', 'cancelled', code, code, true, []]
      : [`rejects ${code}`, `rejects ${code}`, code, code, true, [code]],
  ),
});

const leavesBy = (name, leave) => ({
  name: `a thread that ${name} leaves its sprites, and nothing pending`,
  async run() {
    const stage = await makeStage();
    const layer = stage.add();
    const aborter = new AbortController();
    let onClose;
    const closed = new Promise((resolve) => {
      onClose = resolve;
    });
    const thread = await attachThread(stage, { layer }, { onClose, signal: aborter.signal });
    await thread(async () => {
      self.box = shared.layer.add({ width: 10, height: 10, fill: 'red', tags: ['a'] });
      box.run(st.tween({ x: 50 }, 100));
      box.on('wheel', () => {});
      box.watch(['x'], () => {});
      stage.onCollision('a', 'a', () => {});
      stage.loadImage('/late.png').catch(() => {});
      await stage.flush();
    });
    const { kinds } = await wantedBy(stage);
    await leave(thread, aborter);
    await closed;
    const after = await wantedBy(stage);
    await stage.step(100);
    const pixels = await pixelsOf(stage, [5, 5], [55, 5]);
    thread.worker.terminate();
    return { wanted: [kinds > 0, after.kinds], pixels };
  },
  expected: { wanted: [true, 0], pixels: [CLEAR, RED] },
});

/** What input the page forwards, which is what some client listens for. */
const wantedBy = (stage) => stage.flush().then(() => stage.link.observer);

export const REMOTE_PATHS = [
  ...Object.entries(WORKERS).map(drawsIn),
  {
    name: 'a thread draws and hears its answers while the page is blocked',
    async run() {
      const stage = await makeStage({ autoStart: true });
      const flags = new Int32Array(new SharedArrayBuffer(8));
      const thread = await attachThread(stage, { ship: stage.add({ width: 9, height: 9, fill: 'red' }) });
      await thread((flags) => {
        setTimeout(async () => {
          Atomics.wait(flags, 1, 0);
          const { draws } = await stage.stats();
          await shared.ship.run(st.tween({ x: 42 }, 50));
          await stage.flush();
          if ((await stage.stats()).draws > draws) Atomics.store(flags, 0, (await shared.ship.get()).x);
        });
      }, flags);
      return blockUntilSet(flags);
    },
    expected: 42,
  },
  {
    name: 'with the feature preloaded, a thread attaches while the page is blocked',
    notInFirefox: "Firefox hands a new port over only in a later turn of the page's thread.",
    async run() {
      const stage = await makeStage({ autoStart: true, preload: ['remote'] });
      const flags = new Int32Array(new SharedArrayBuffer(8));
      const thread = await startThread();
      const port = stage.connect({ ship: stage.add({ x: 42 }) });
      const work = async (port, flags) => {
        const { shared } = await st.attach(port);
        Atomics.store(flags, 0, (await shared.ship.get()).x);
      };
      thread(work, port, flags);
      return blockUntilSet(flags);
    },
    expected: 42,
  },
  {
    name: "a thread keeps a collection under the page's sprite, which stays when the thread has gone",
    async run() {
      const stage = await makeStage();
      const layer = stage.add({ y: 20 });
      const thread = await attachThread(stage, { layer });
      const size = await thread(async () => {
        const fleet = stage.addCollection({
          parent: shared.layer,
          key: ({ id }) => id,
          props: ({ x, fill }) => ({ x, fill, width: 10, height: 10 }),
          glide: 100,
          exit: st.tween({ y: 50 }, 200),
        });
        fleet.sync([
          { id: 'a', x: 0, fill: 'red' },
          { id: 'b', x: 20, fill: 'blue' },
        ]);
        fleet.sync([{ id: 'a', x: 80, fill: 'red' }]);
        await stage.step(50);
        const { size } = fleet;
        await stage.close();
        return size;
      });
      const halfway = await pixelsOf(stage, [45, 25]);
      await stage.step(200);
      await stage.step(16);
      const { sprites } = await stage.stats();
      const ended = await pixelsOf(stage, [85, 25], [25, 75]);
      layer.destroy();
      return { size, halfway, ended, sprites: [sprites, (await stage.stats()).sprites] };
    },
    expected: { size: 1, halfway: [RED], ended: [RED, CLEAR], sprites: [3, 0] },
  },
  {
    name: "a thread changes a shared map, and plays a timeline on the page's sprite",
    async run() {
      const stage = await makeStage();
      const map = stage.createMap({ atlas: await stage.loadAtlas('/sheet.json'), rows: [[0, 0]] });
      const ship = stage.add({ y: 50, width: 10, height: 10, fill: 'blue' });
      const thread = await attachThread(stage, { map, ship });
      const id = await thread(async () => {
        shared.map.setTile(1, 0, 1);
        stage.run(st.timeline([{ target: shared.ship, action: st.tween({ x: 80 }, 100, 'linear') }]));
        await stage.step(50);
        return (await shared.map.getTile(0, 0)).id;
      });
      return [id, (await map.getTile(1, 0)).id, ...(await pixelsOf(stage, [45, 55]))];
    },
    expected: [0, 1, BLUE],
  },
  {
    name: 'all the clients that hold a sprite hear its events and its end, each under its own handle',
    async run() {
      const stage = await makeStage({ worker: workerWith(serveShip) });
      const ship = stage.spawn('Ship');
      const heard = [];
      for (const type of ['steered', 'destroy'])
        ship.on(type, ({ target }) => heard.push([type, target === ship]));
      const [first, second] = [await attachThread(stage, { ship }), await attachThread(stage, { ship })];
      const listen = () => {
        self.heard = [];
        // Its ids are then those that the page has given to other sprites.
        stage.add();
        shared.ship.on('steered', ({ target, data }) =>
          heard.push(target === shared.ship, data.json === target),
        );
        shared.ship.on('destroy', () => heard.push('destroy'));
        return stage.flush();
      };
      await first(listen);
      await second(listen);
      const stopsAlone = () => {
        shared.ship.on('steered', () => {})();
        return shared.ship.call('steer', 7).then((answer) => answer === shared.ship);
      };
      const answer = await first(stopsAlone);
      await second(() => {
        shared.ship.destroy();
        return stage.flush();
      });
      const tell = async () => {
        shared.ship.destroyed || shared.ship.set({ x: 1 });
        await stage.flush();
        return [heard, shared.ship.destroyed, errors];
      };
      await stage.flush();
      return { answer, page: [heard, ship.destroyed], threads: [await first(tell), await second(tell)] };
    },
    expected: {
      answer: true,
      page: [
        [
          ['steered', true],
          ['destroy', true],
        ],
        true,
      ],
      threads: Array(2).fill([[true, true, 'destroy'], true, []]),
    },
  },
  {
    name: "runs, collisions and sprites named as JSON are not mistaken for another client's",
    async run() {
      const stage = await makeStage();
      const box = { width: 10, height: 10, fill: 'red' };
      const ship = stage.add({ ...box, tags: ['a'] });
      const met = [];
      ship.run(st.tween({ x: 40 }, 100, 'linear'));
      stage.onCollision('a', 'none', () => met.push('page'));
      const thread = await attachThread(stage, { ship });
      const told = await thread(async (shipAsJson) => {
        const buoy = stage.add({ width: 10, height: 10, fill: 'blue', x: 45, tags: ['b'] });
        const met = [];
        stage.onCollision('a', 'b', (a, b) => met.push(a === shared.ship, b === buoy));
        shared.ship.run(st.tween({ y: 40 }, 100)).cancel();
        const followers = [JSON.parse(shipAsJson), JSON.parse(JSON.stringify(buoy))].map((target) => {
          const follower = stage.add();
          follower.run(st.follow(target));
          return follower;
        });
        await stage.step(100);
        await stage.step(100);
        return [met, ...(await Promise.all(followers.map(async (each) => (await each.get()).x)))];
      }, JSON.stringify(ship));
      const { x, y } = await ship.get();
      const { target } = await stage.pick(54, 5);
      return { told, met, at: [x, y], picked: (await target.get()).tags };
    },
    expected: { told: [[true, true], 40, 45], met: [], at: [40, 0], picked: ['b'] },
  },
  {
    name: "a thread that waits for a feature or an image keeps its order, and holds up nobody else's flush",
    async run() {
      const stage = await makeStage();
      const [slow, quick] = [await attachThread(stage), await attachThread(stage)];
      await slow(() => {
        stage.add({ image: '/late.png', y: 50 });
        const round = stage.add({ x: 50, width: 40, height: 40, cornerRadius: 20, mask: 'shape' });
        round.add({ width: 40, height: 40, fill: 'red' }).set({ fill: 'blue' });
        self.flushed = stage.flush();
      });
      await Promise.all(['/asked/late.png', '/asked/dist/parts/masks.js'].map((url) => fetch(url)));
      await quick(() => {
        stage.add({ width: 10, height: 10, fill: '#0f0' });
        return stage.flush();
      });
      const look = () => pixelsOf(stage, [5, 5], [5, 55], [70, 20], [51, 1]);
      const before = await look();
      await fetch('/release');
      await slow(() => flushed);
      return [before, await look()];
    },
    expected: [
      [GREEN, CLEAR, CLEAR, CLEAR],
      [GREEN, RED, BLUE, CLEAR],
    ],
  },
  {
    name: "a command's failure is its sender's alone, and the scene's own faults are everyone's",
    async run() {
      const stage = await makeStage();
      const errors = errorsOf(stage);
      const [guilty, other] = [await attachThread(stage), await attachThread(stage)];
      await guilty(() => {
        const parent = stage.add();
        parent.add().add(parent);
        stage.add({ image: '/missing.png' });
        return stage.flush();
      });
      await stage.flush();
      const tell = () => stage.flush().then(() => errors);
      return [await guilty(tell), await other(tell), errors];
    },
    expected: [['cycle', 'load-failed'], ['load-failed'], ['load-failed']],
  },
  {
    name: 'a thread that outruns the scene, or falls behind its events, is told so alone',
    async run() {
      const stage = await makeStage({ worker: workerWith(serveShip) });
      const errors = errorsOf(stage);
      const ship = stage.spawn('Ship');
      const thread = await attachThread(stage, { ship });
      const told = await thread(async () => {
        const flags = new Int32Array(new SharedArrayBuffer(8));
        let drops = 0;
        shared.ship.on('drop', () => drops++);
        await shared.ship.call('flood', 100_010);
        shared.ship.call('hang', flags);
        await null;
        Atomics.wait(flags, 1, 0);
        const batch = stage.addBatch(1_000_000, { visible: false });
        const x = new Float32Array(999_000);
        const refusal = await failure(async () => {
          for (let start = 0; start < 100; start++) await batch.set({ x }, start);
        });
        Atomics.store(flags, 0, 1);
        Atomics.notify(flags, 0);
        await stage.close();
        return [drops, errors, refusal.split(':')[0]];
      });
      return [told, errors, (await stage.stats()).sprites];
    },
    expected: [[100_000, ['overloaded'], 'overloaded'], [], 1_000_001],
  },
  leavesBy('closes', (thread) => thread(() => stage.close())),
  leavesBy('is terminated', (thread) => thread.worker.terminate()),
  leavesBy('is cut off by the page', (thread, aborter) => {
    aborter.abort();
    return thread(() => stage.closed.then(() => {}));
  }),
  {
    name: 'what a thread sends as it ends itself is applied, even behind a feature that comes late',
    async run() {
      const stage = await makeStage();
      const pixels = new Promise((resolve) => {
        const onClose = () => resolve(pixelsOf(stage, [5, 5]));
        attachThread(stage, {}, { onClose }).then((thread) =>
          thread(() => {
            stage.add({ width: 10, height: 10, mask: 'shape' }).add({ width: 10, height: 10, fill: 'red' });
            self.close();
          }),
        );
      });
      await fetch('/asked/dist/parts/masks.js');
      await new Promise((resolve) => setTimeout(resolve, 600));
      await fetch('/release');
      return pixels;
    },
    expected: [RED],
  },
  endsBy('destroy', {}, (stage) => stage.destroy(), 'destroyed'),
  endsBy('destroy in a shared worker', { share: true }, (stage) => stage.destroy(), 'destroyed'),
  endsBy('a crash', {}, (_, ship) => ship.call('crash').catch(() => {}), 'worker-failed'),
  {
    name: "a thread learns that the scene's worker is gone while the page is blocked",
    async run() {
      const stage = await makeStage({ worker: workerWith(serveShip) });
      errorsOf(stage);
      const flags = new Int32Array(new SharedArrayBuffer(8));
      const thread = await attachThread(stage, { ship: stage.spawn('Ship') });
      await thread((flags) => {
        setTimeout(async () => {
          Atomics.wait(flags, 1, 0);
          const refusal = await failure(() => shared.ship.call('quit').then(() => shared.ship.call('never')));
          Atomics.store(flags, 0, refusal.startsWith('worker-failed') ? 1 : 2);
        });
      }, flags);
      return blockUntilSet(flags);
    },
    expected: 1,
  },
  {
    name: 'a thread that outlives the page of its stage learns of it',
    async run() {
      const frame = Object.assign(document.createElement('iframe'), { src: location.href });
      await new Promise((resolve) => Object.assign(document.body.appendChild(frame), { onload: resolve }));
      const thread = await attachThread(await frame.contentWindow.makeStage());
      await thread(() => {
        self.pending = failure(() => stage.add().run(st.wait(1000)));
      });
      frame.remove();
      return thread(() => pending);
    },
    expected: "worker-failed: The stage's worker or its page is gone.",
  },
  {
    name: 'a spent port, a stage that is gone and what cannot be shared are each named, and change nothing',
    async run() {
      const [stage, other, gone] = [await makeStage(), await makeStage(), await makeStage()];
      const errors = errorsOf(stage);
      const ship = stage.add({ x: 5 });
      const dead = stage.add();
      dead.destroy();
      const before = await stage.dump();
      const image = await other.loadImage(imageData(1, 1, RED));
      const late = gone.connect();
      await gone.flush();
      await gone.destroy();
      const attempts = [
        () => stage.connect({ ship: other.add() }),
        () => stage.connect({ image }),
        () => stage.connect({ dead }),
        () => stage.connect({ tick() {} }),
        () => stage.connect({ run: ship.run(st.wait(1)) }),
        () => stage.connect({}, { onClose: 1 }),
        () => gone.connect(),
      ];
      const onPage = [];
      for (const attempt of attempts) onPage.push((await failure(attempt)).code);
      const thread = await startThread();
      const work = async (port, otherPort, late) => {
        const [{ stage, shared }, other] = [await st.attach(port), await st.attach(otherPort)];
        const { port1, port2 } = new MessageChannel();
        port2.postMessage('hello');
        const attempts = [
          () => st.attach(port),
          () => st.attach(late),
          () => st.attach(port1),
          () => st.attach({}),
          () => other.stage.add(shared.ship),
          () => stage.add().remove() ?? stage.add(other.stage.add()),
        ];
        const failures = [];
        for (const attempt of attempts) failures.push((await failure(attempt)).split('. ')[0]);
        return [...failures, (await shared.ship.get()).x];
      };
      const inThread = await thread(work, stage.connect({ ship }), other.connect(), late);
      return { onPage, inThread, errors, unchanged: before === (await stage.dump()) };
    },
    expected: {
      onPage: [
        'foreign-handle',
        'foreign-handle',
        'destroyed',
        'invalid-value',
        'invalid-value',
        'invalid-value',
        'destroyed',
      ],
      inThread: [
        'invalid-value: This port has been attached, passed on or closed already',
        'destroyed: This stage has been destroyed',
        'invalid-value: This port was closed, or is not from stage.connect()',
        'invalid-value: What attach takes must be the MessagePort that stage.connect() gave, not an object.',
        'foreign-handle: That sprite belongs to another stage',
        'foreign-handle: That sprite belongs to another stage',
        5,
      ],
      errors: [],
      unchanged: true,
    },
  },
  {
    name: "a worker of one's own that lacks the feature names the import, to the page and to the thread",
    async run() {
      const source = `import { serve } from '${location.origin}/dist/worker.js'; serve();`;
      const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
      const stage = await makeStage({ worker: () => new Worker(url, { type: 'module' }) });
      const errors = errorsOf(stage);
      const { message } = await failure(() => attachThread(stage));
      return [errors, /^unsupported.*'spritethread\/worker\/remote'/.test(message)];
    },
    expected: [['unsupported'], true],
  },
];

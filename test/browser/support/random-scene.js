// Changes a scene at random, keeping a plain model of it, and compares it with a new stage built from that model.

function serveClasses({ Sprite, serve }) {
  class Dial extends Sprite {
    paint(context) {
      context.fillStyle = 'teal';
      context.fillRect(2, 2, this.width / 2, this.height - 4);
      if (this.raise) this.raise.zIndex = this.raiseTo;
      this.raise = null;
    }
    raiseWhenPainted(sprite, zIndex) {
      this.raise = sprite;
      this.raiseTo = zIndex;
      this.invalidate();
    }
    isWaiting() {
      return Boolean(this.raise);
    }
    giveUp() {
      this.raise = null;
    }
  }
  serve({ Dial });
}

const COLORS = ['red', 'navy', 'gold', '#0a06', 'white'];
const PLACES = [-300, -12, 0, 7, 20.4, 33, 48.75, 70];
const SIZES = [null, 9, 24, 41.5];
const SCALES = [1, 1, 0.4, 1.7, -1, 0];
/** The values that each prop takes. An image is an index. */
const VALUES = {
  x: PLACES,
  y: PLACES,
  rotation: [0, 0, 0.6, Math.PI / 2],
  scaleX: SCALES,
  scaleY: SCALES,
  skewX: [0, 0, 0.3],
  alpha: [1, 1, 0.5, 0],
  anchorX: [null, 0.5, 1],
  anchorY: [null, 0.5],
  image: [null, 0, 1, 2],
  tint: ['white', 'orange', '#8ff8'],
  visible: [true, true, false],
  width: SIZES,
  height: SIZES,
  flipX: [true, false],
  flipY: [true, false],
  zIndex: [0, 1, -1, 2],
  clip: [true, false, false],
  cache: [true, false],
  blend: ['normal', 'normal', 'add', 'multiply', 'screen'],
  sampling: ['inherit', 'nearest', 'linear'],
  shape: [null, 'ellipse', 'M0 0L30 8L9 26Z'],
  fill: [null, ...COLORS, 'linear-gradient(red, #00f8)'],
  stroke: [null, ...COLORS, 'radial-gradient(lime, navy)'],
  strokeWidth: [1, 4],
  cornerRadius: [0, 6],
  text: [null, null, 'Hi', 'wide words here'],
  font: ['16px sans-serif', '13px Late, serif', '1rem serif'],
  textAlign: ['start', 'center'],
  wrapWidth: [null, 40],
  tiled: [true, false, false],
  tileX: [0, 5],
  nineSlice: [null, null, [3, 3, 3, 3]],
  particles: [null, null, null, { burst: 5, speed: 0, area: [30, 30], life: 1e9, seed: 1, space: 'local' }],
  filter: [null, 'blur(2px)', 'sepia(1)', 'drop-shadow(3px 3px 1px red)', 'outline(2px lime)'],
  mask: [null, 'shape'],
  line: [null, { points: [0, 0, 30, 9] }, { points: [0, 0, 30, 9, 5, 25], dash: [6, 3], arrow: true }],
  drawn: [1, 0.6],
  mesh: [null, null, { vertices: [0, 0, 30, 4, 6, 25], uvs: [0, 0, 1, 0, 0, 1], indices: [0, 1, 2] }],
  spans: [null, null, ['a ', { text: 'span', fill: 'red' }]],
  letterSpacing: [0, 2],
  maxLines: [null, 1],
  parallax: [1, 1, 0.5],
  fixedSize: [true, false, false],
};
const LOOKS = [
  { image: 0 },
  { image: 1, tiled: true, width: 41.5, height: 24 },
  { image: 2, nineSlice: [3, 3, 3, 3], width: 41.5, height: 24 },
  { text: 'Hi', font: '13px Late, serif' },
  { text: 'wide words here', stroke: 'gold', fill: '#0a06' },
  { shape: 'M0 0L30 8L9 26Z', fill: 'red', stroke: 'navy', strokeWidth: 4 },
  { width: 24, height: 24, fill: 'gold', stroke: 'navy', cornerRadius: 6 },
  { particles: VALUES.particles[3] },
  { cache: true },
  { image: 0, filter: VALUES.filter[3] },
  { width: 41.5, height: 41.5, cornerRadius: 9, mask: 'shape' },
  { line: VALUES.line[2], stroke: 'navy', strokeWidth: 4 },
  { image: 0, mesh: VALUES.mesh[2] },
  { cache: true, image: 1 },
  { kind: 'Dial', width: 24, height: 24 },
  { kind: 'batch' },
];
const CAMERA = { x: [50, 20, 61.3, 400], y: [50, 35], zoom: [1, 1, 0.6, 2.2], rotation: [0, 0, 0.3] };

function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  return (choices) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return choices[(state >>> 0) % choices.length];
  };
}

/** A stage, and its handle for each node of the model. */
class Rendition {
  handles = new Map();
  errors = [];

  static async open(renderer) {
    const self = new Rendition();
    self.stage = await makeStage({ renderer, pixelRatio: 1, worker: workerWith(serveClasses) });
    self.stage.on('error', ({ message }) => self.errors.push(message));
    const art = (side) => imageData(side, side, (x, y) => [x * 12, y * 12, side * 9, x + y > 3 ? 255 : 90]);
    self.images = await Promise.all([20, 8, 12].map((side) => self.stage.loadImage(art(side))));
    return self;
  }

  resolve(props) {
    return typeof props.image === 'number' ? { ...props, image: this.images[props.image] } : props;
  }

  build(node, parent) {
    const props = this.resolve(node.props);
    let handle;
    if (node.kind === 'batch') {
      handle = parent.addBatch(3, { image: this.images[1], x: new Float32Array([0, 11, 22]) });
      this.handles.set(node, handle);
      return;
    }
    if (node.kind) handle = parent.add(this.stage.spawn(node.kind, props));
    else handle = parent.add(props);
    this.handles.set(node, handle);
    for (const child of node.children) this.build(child, handle);
  }

  /** After enough ticks for what moved to come to rest. */
  async picture() {
    for (let i = 0; i < 6; i++) this.stage.step(10);
    return (await this.stage.snapshot()).data;
  }
}

/** Gives the first change after which the pictures differ, if any, and how many of those compared had ink. */
export async function compareWithFresh(renderer, seeds, changes, fontFile) {
  const [live, fresh] = await Promise.all([Rendition.open(renderer), Rendition.open(renderer)]);
  const { stage } = live;
  let inked = 0;
  for (const seed of seeds) {
    const pick = seeded(seed);
    const root = { children: [] };
    const nodes = [];
    const camera = { x: 50, y: 50, zoom: 1, rotation: 0 };
    const log = [];
    stage.camera.set(camera);
    live.handles.set(root, stage);
    const handleOf = (node) => live.handles.get(node);
    const isUnder = (node, other) => node === other || Boolean(node.parent && isUnder(node.parent, other));
    const isShown = (node) => isUnder(node, root);
    const plain = () => nodes.filter(({ kind }) => kind !== 'batch');
    const link = (node, parent) => {
      node.parent?.children.splice(node.parent.children.indexOf(node), 1);
      node.parent = parent;
      parent?.children.push(node);
    };
    const steps = async (count) => {
      for (let i = 0; i < count; i++) await stage.step(10);
    };

    const add = () => {
      const { kind, ...look } = pick(LOOKS);
      const node = {
        kind,
        props: { ...look, x: pick(PLACES.slice(1)), y: pick(PLACES.slice(1)) },
        children: [],
      };
      link(
        node,
        pick([
          root,
          root,
          ...plain().filter(({ props }) => props.cache || props.mask || props.filter),
          pick([root, ...plain()]),
        ]),
      );
      live.build(node, handleOf(node.parent));
      node.name = nodes.push(node) - 1;
      return node.name;
    };
    const set = (node) => {
      const name = pick(Object.keys(VALUES));
      node.props[name] = pick(VALUES[name]);
      // Those in flight would outlive their emitter.
      if (name === 'particles') handleOf(node).set({ particles: null });
      handleOf(node).set(live.resolve({ [name]: node.props[name] }));
      return [name, node.props[name]];
    };
    const moveCamera = () => {
      const name = pick(Object.keys(CAMERA));
      camera[name] = pick(CAMERA[name]);
      stage.camera.set(camera);
      return camera;
    };
    const reparent = (node) => {
      link(node, pick([root, null, ...plain().filter((other) => !isUnder(other, node))]));
      if (node.parent) handleOf(node.parent).add(handleOf(node));
      else handleOf(node).remove();
      return node.parent === root ? 'stage' : node.parent?.name;
    };
    const glide = async (node) => {
      if (!isShown(node)) return null;
      const name = pick(['x', 'scaleX', 'rotation']);
      node.props[name] = pick(VALUES[name]);
      handleOf(node).run(st.tween({ [name]: node.props[name] }, 40));
      await steps(4);
      return [name, node.props[name]];
    };
    const yoyo = async (node) => {
      if (!isShown(node)) return null;
      const to = st.tween({ [pick(['width', 'height', 'anchorX'])]: 2 }, 10);
      handleOf(node).run(st.yoyo(pick([to, st.sequence(to, st.wait(5))])));
      await steps(3);
      return to;
    };
    const zoomWhilePaused = async (node) => {
      await steps(1);
      handleOf(node).set({ paused: true });
      camera.zoom = pick(CAMERA.zoom);
      stage.camera.run(st.tween({ zoom: camera.zoom }, 40));
      await steps(4);
      return camera.zoom;
    };
    const restackInPaint = async (node) => {
      const dial = handleOf(pick([node, ...nodes.filter(({ kind }) => kind === 'Dial')]));
      if (!nodes.some((each) => each.kind === 'Dial' && handleOf(each) === dial)) return null;
      const zIndex = pick(VALUES.zIndex);
      await dial.call('raiseWhenPainted', handleOf(node), zIndex);
      await stage.flush();
      if (await dial.call('isWaiting')) await dial.call('giveUp');
      else node.props.zIndex = zIndex;
      return zIndex;
    };
    const verbs = [
      add,
      set,
      set,
      set,
      set,
      set,
      moveCamera,
      reparent,
      glide,
      yoyo,
      zoomWhilePaused,
      restackInPaint,
    ];

    while (nodes.length < 8 || plain().length === 0) log.push(JSON.stringify(add()));
    for (let change = 0; change < changes; change++) {
      if (fontFile && seed === seeds[0] && change === changes >> 1)
        await Promise.all([live, fresh].map((each) => each.stage.loadFont('Late', fontFile)));
      await stage.step(10);
      const node = pick(plain());
      for (let more = pick([1, 1, 3]); more > 0; more--) {
        const verb = more > 1 ? set : pick(verbs);
        log.push(`${verb.name} ${node.name} ${JSON.stringify(await verb(node))}`);
      }

      fresh.stage.camera.set(camera);
      for (const child of root.children) fresh.build(child, fresh.stage);
      const [actual, expected] = await Promise.all([live.picture(), fresh.picture()]);
      for (const child of root.children) fresh.handles.get(child).destroy();
      handleOf(node).set({ paused: false });

      const premultiplied = (data, at) => (at % 4 === 3 ? data[at] : (data[at] * data[at | 3]) / 255);
      const gaps = Array.from(actual, (_, at) =>
        Math.abs(premultiplied(actual, at) - premultiplied(expected, at)),
      );
      const differing = gaps.filter((gap) => gap > 3);
      // A canvas smooths edges in sixteenths, so the last digit of a matrix can tip one pixel.
      const isTipped =
        renderer === 'canvas2d' && differing.length <= 4 && differing.every((gap) => gap <= 16);
      const errors = [...live.errors, ...fresh.errors];
      if ((differing.length > 0 && !isTipped) || errors.length > 0) {
        const scene = JSON.stringify(root, (key, value) => (key === 'parent' ? undefined : value));
        const failure = [
          `seed ${seed}: ${differing.length} channels differ after`,
          ...log.slice(-3),
          ...errors,
        ];
        return { failure: [...failure, JSON.stringify(camera), scene].join('\n'), inked, actual, expected };
      }
      if (expected.some(Boolean)) inked++;
    }
    for (const node of nodes) handleOf(node).destroy();
  }
  return { failure: null, inked };
}

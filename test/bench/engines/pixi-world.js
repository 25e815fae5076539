// PixiJS Sprites in scenes with further `props`, or with a `tour`. The world is a render group, whose transform the
// GPU applies, so a pan rewrites nothing and submits every sprite. With `cull`, it submits only those in view.
import { Assets, Container, Culler, EventBoundary, Rectangle, Sprite, Texture, WebGLRenderer } from 'pixi.js';
import 'pixi.js/events';
import { frameLoop } from '../page/frame-loop.js';
import { Motion } from '../page/motion.js';
import { stubDraws } from '../page/stub-draws.js';
import { Tour } from '../page/tour.js';

export async function createEngine(element, scene, { cull = false }) {
  const { width, height, art, props = {} } = scene;
  stubDraws();
  const renderer = new WebGLRenderer();
  const eventFeatures = { move: false, globalMove: false, click: false, wheel: false };
  await renderer.init({ width, height, background: scene.background, antialias: false, eventFeatures });
  element.append(renderer.canvas);
  const { source } = await Assets.load(art.url);
  const textures = art.frames.map(
    (frame) => new Texture({ source, frame: new Rectangle(frame.x, frame.y, frame.width, frame.height) }),
  );
  const motion = new Motion({ ...scene, ...scene.world });
  const tour = scene.tour && new Tour(scene);
  const root = new Container();
  const world = root.addChild(new Container({ isRenderGroup: true }));
  const boundary = new EventBoundary(root);

  function populate(count) {
    for (let i = 0; i < count; i++) {
      const sprite = new Sprite({ texture: textures[motion.frame[i]], anchor: 0.5, cullable: cull });
      sprite.position.set(motion.x[i], motion.y[i]);
      if (props.width) sprite.setSize(props.width, props.height);
      if (props.flipX) sprite.scale.x *= -1;
      if (props.blend) sprite.blendMode = props.blend;
      if (tour?.picks) sprite.eventMode = 'static';
      world.addChild(sprite);
    }
  }

  function moveAll() {
    const sprites = world.children;
    for (let i = 0; i < sprites.length; i++) {
      motion.move(i);
      sprites[i].position.set(motion.x[i], motion.y[i]);
      sprites[i].rotation = motion.rotation[i];
    }
  }

  function followTour() {
    tour.advance();
    const { x, y, zoom } = tour.view;
    world.scale.set(zoom);
    world.position.set(width / 2 - x * zoom, height / 2 - y * zoom);
    if (cull) Culler.shared.cull(root, renderer.screen);
  }

  const loop = frameLoop(() => {
    if (tour) followTour();
    else moveAll();
    renderer.render(root);
    tour?.pickAll((x, y) => boundary.hitTest(x, y));
  }, renderer.gl);
  return { populate, ...loop, counters: () => ({ ...loop.counters(), hits: tour?.hits ?? 0 }) };
}

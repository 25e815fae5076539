import { Sprite, serve } from 'spritethread/worker';
import 'spritethread/worker/timelines';
import { Motion } from '../page/motion.js';
import { stubbed, stubDraws } from '../page/stub-draws.js';
import { Tour } from '../page/tour.js';
import { addMovingBatch, loadFrames } from './spritethread-stage.js';

if (self.name === 'stub-draws') stubDraws();

/** The WebGL context made last is the one that draws; any before it were probes. */
let gl;
const { getContext } = OffscreenCanvas.prototype;
OffscreenCanvas.prototype.getContext = function (type, settings) {
  const context = getContext.call(this, type, settings);
  if (type === 'webgl2') gl = context;
  return context;
};

/** The engine also draws from a timer when animation frames are late, and such a draw may never be shown. */
let animationFrames = 0;
const requestFrame = requestAnimationFrame;
self.requestAnimationFrame = (callback) =>
  requestFrame((time) => {
    animationFrames++;
    callback(time);
  });

let motion;

class Mover extends Sprite {
  index = 0;

  action() {
    const i = this.index;
    motion.move(i);
    this.x = motion.x[i];
    this.y = motion.y[i];
    if (motion.turns) this.rotation = motion.rotation[i];
    if (motion.scales) this.scaleX = this.scaleY = motion.scale[i];
  }
}

class BatchMover extends Sprite {
  moveBatch = () => {};

  action() {
    this.moveBatch();
  }
}

/** Takes the camera on a scene's tour, and makes the changes and the picks that go with it. */
class Guide extends Sprite {
  constructor(scene, sprites, addSprite) {
    super();
    Object.assign(this, { tour: new Tour(scene), sprites, addSprite });
  }

  action() {
    const { tour, sprites, stage } = this;
    tour.advance();
    if (tour.speed > 0 || tour.frame === 1) stage.camera.set(tour.view);
    for (let left = tour.changes; left > 0; left--) {
      const [replaced, restacked] = [tour.choose(), tour.choose()];
      sprites[replaced].destroy();
      sprites[replaced] = this.addSprite(replaced);
      sprites[restacked].zIndex = left % 3;
    }
    tour.pickAll((x, y) => stage.pick(x, y));
  }
}

class Swarm extends Sprite {
  collisions = 0;
  hovers = 0;

  async load(scene) {
    this.benchScene = scene;
    this.artFrames = await loadFrames(this.stage, scene.art);
    motion = new Motion({ ...scene, ...scene.world });
  }

  replaceLayer(layer) {
    this.layer?.destroy();
    this.layer = layer;
    this.add(layer);
    return layer;
  }

  /** `moving` of the sprites act, spread evenly from back to front; the others are plain sprites. */
  fillWithSprites(count, moving = count) {
    const layer = this.replaceLayer(new Sprite());
    const { alpha, props: further, tour } = this.benchScene;
    const addSprite = (i) => {
      const image = this.artFrames[motion.frame[i]];
      const props = { image, x: motion.x[i], y: motion.y[i], anchorX: 0.5, anchorY: 0.5, alpha, ...further };
      const moves = (i + 1) % (count / moving) === 0;
      return layer.add(moves ? Object.assign(new Mover(props), { index: i }) : new Sprite(props));
    };
    const sprites = Array.from({ length: count }, (_, i) => addSprite(i));
    if (tour) this.guide = this.add(new Guide(this.benchScene, sprites, addSprite));
    if (tour?.hovers) layer.on('pointerover', () => this.hovers++);
  }

  fillWithBatch(count) {
    const layer = this.replaceLayer(new BatchMover());
    layer.moveBatch = addMovingBatch(layer, this.benchScene, count, motion, this.artFrames);
  }

  collide() {
    // One batch has both tags, so its items meet each other.
    const tagsOf = (i) => (this.layer instanceof BatchMover ? ['odd', 'even'] : [i % 2 ? 'odd' : 'even']);
    for (const [i, sprite] of this.layer.children.entries()) sprite.tags = tagsOf(i);
    this.stage.onCollision('odd', 'even', () => this.collisions++);
  }

  collisionCount() {
    return this.collisions;
  }

  finishDrawing() {
    if (gl && !gl.isContextLost()) gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }

  counters() {
    return { animationFrames, vertices: stubbed.vertices, hits: this.hovers + (this.guide?.tour.hits ?? 0) };
  }
}

serve({ Swarm });

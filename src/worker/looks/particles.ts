import type { Emitter } from '../../shared/emitter.js';
import type { Pen } from '../render/pen.js';
import { dispatch } from '../scene/events.js';
import { localMatrix } from '../scene/geometry.js';
import { repaint } from '../scene/look.js';
import { Matrix } from '../scene/matrix.js';
import { Flag, type Node } from '../scene/node.js';
import type { Scene } from '../scene/scene.js';
import { destroy } from '../scene/tree.js';
import { BaseLook } from './base.js';
import { solidFrame } from './pictures.js';
import { Recipe } from './recipe.js';
import { Swarm } from './swarm.js';
import { IDENTITY } from './view.js';

const step = new Matrix();
const inverse = new Matrix();

/** Decides when and where particles are born. Those alive stay when the node gets another emitter. */
export class ParticlesLook extends BaseLook {
  readonly #swarm = new Swarm();
  #emitter: Emitter = {};
  #asked: Emitter | null = null;
  #recipe: Recipe | undefined;
  /** The emitter's own time, as this tick began and as it ends. */
  #before = 0;
  #elapsed = 0;
  /** Bursts, and particles of the steady stream, so far. */
  #bursts = 0;
  #drops = 0;
  /** How much of a drop the emitters before this one had gathered, so that replacing one keeps the rate. */
  #carried = 0;
  #done = false;
  /** Where the emitter was as this tick began, and is as it ends. */
  readonly #from = new Matrix();
  readonly #to = new Matrix();
  #slots = 0;

  override update(): void {
    const emitter = this.node.extras.particles as Emitter;
    if (emitter === this.#asked) return;
    this.#asked = emitter;
    const recipe = new Recipe(emitter);
    // An action may replace the emitter in the middle of a tick, which the old one still sees out.
    if (this.#elapsed > this.#before) this.#emit();
    this.#recipe = recipe;
    if ((emitter.space ?? 'parent') !== (this.#emitter.space ?? 'parent')) this.#swarm.clear();
    this.#carried +=
      (Math.min(this.#elapsed, this.#duration) * (this.#emitter.rate ?? 0)) / 1000 - this.#drops;
    this.#emitter = emitter;
    this.#before = this.#elapsed = this.#bursts = this.#drops = 0;
    this.#done = false;
  }

  advance(dt: number): boolean {
    if (this.#done || !this.#recipe) return false;
    const scene = this.node.home as Scene;
    if (scene.reducedMotion) {
      if (this.#duration === Infinity) return false;
      this.#swarm.clear();
      repaint(this.node);
      this.#finish();
      return false;
    }
    if (this.#elapsed === 0) this.#locate(this.#to);
    this.#elapsed += dt;
    this.#swarm.now += dt;
    // By then the node's runs and its action have moved it.
    scene.afterActing(this.#endTick);
    return true;
  }

  draw(pen: Pen): void {
    const { node } = this;
    const { size } = this.#swarm;
    const { matrix } = pen.space;
    // A steady number of slots spares the siblings that follow from being moved in each frame.
    if (size > this.#slots || size < this.#slots >> 2) this.#slots = size + (size >> 2);
    const end = pen.cursor + this.#slots;
    pen.reserve(this.#slots);
    matrix.multiply(matrix, this.#locate(inverse).invert());
    this.#swarm.draw(pen, node.frame ?? (node.flags & Flag.Loading ? null : solidFrame()));
    pen.skipTo(end);
  }

  get #duration(): number {
    const { rate, burst, every, duration } = this.#emitter;
    return rate || (burst && every) ? (duration ?? Infinity) : 0;
  }

  /** From the node's picture to the space that its particles stay in. */
  #locate(out: Matrix): Matrix {
    const { space } = this.#emitter;
    const { flipX, flipY } = this.node.extras;
    if (space === 'local') return out.multiply(IDENTITY, IDENTITY);
    out.set(flipX ? -1 : 1, 0, 0, flipY ? -1 : 1, 0, 0);
    for (let node: Node = this.node; node.parent; node = node.parent) {
      out.multiply(localMatrix(node, step), out);
      if (space !== 'world') break;
    }
    return out;
  }

  readonly #endTick = (): void => {
    // The node's own action may have put an end to this look.
    if (this.node.look !== this || this.node.destroyed) return;
    const swarm = this.#swarm;
    this.#emit();
    if (swarm.size > 0) repaint(this.node);
    swarm.dropDead();
    if (this.#elapsed >= this.#duration && swarm.size === 0) this.#finish();
  };

  /** Bears the particles of the time from `#before` to `#elapsed`. */
  #emit(): void {
    const { rate = 0, every = Infinity, max = 10_000 } = this.#emitter;
    const burst = Math.floor(Math.min(this.#emitter.burst ?? 0, max));
    const duration = this.#duration;
    const until = Math.min(this.#elapsed, duration);
    const gap = 1000 / rate;
    this.#from.multiply(IDENTITY, this.#to);
    this.#locate(this.#to);

    // However long the step, those that would be dead or crowded out by now are never born.
    const horizon = this.#elapsed - (this.#recipe as Recipe).longestLife;
    const drops = Math.floor(until / gap + this.#carried + 1e-9);
    const bursts = burst && Math.min(Math.floor(until / every) + 1, Math.ceil(duration / every) || 1);
    this.#drops = Math.max(this.#drops, Math.floor(horizon / gap), drops - Math.ceil(max));
    this.#bursts = Math.max(this.#bursts, Math.floor(horizon / every), bursts - Math.ceil(max / burst));
    while (this.#drops < drops || this.#bursts < bursts) {
      const dropTime = this.#drops < drops ? (this.#drops + 1 - this.#carried) * gap : Infinity;
      const burstTime = this.#bursts < bursts ? this.#bursts && this.#bursts * every : Infinity;
      this.#swarm.birth = Math.min(dropTime, burstTime, this.#elapsed);
      if (dropTime < burstTime) this.#bear(this.#drops++ * 2, 1, max | 0);
      else this.#bear(this.#bursts++ * burst * 2 + 1, burst, max | 0);
    }
    this.#before = this.#elapsed;
  }

  /** Adds particles at the emitter's time `swarm.birth`, where it then was. The stream has the even ids. */
  #bear(id: number, count: number, max: number): void {
    const swarm = this.#swarm;
    const { origin } = swarm;
    const from = this.#from;
    const to = this.#to;
    const back = (this.#elapsed - swarm.birth) / (this.#elapsed - this.#before) || 0;
    origin.a = to.a + (from.a - to.a) * back;
    origin.b = to.b + (from.b - to.b) * back;
    origin.c = to.c + (from.c - to.c) * back;
    origin.d = to.d + (from.d - to.d) * back;
    origin.x = to.x + (from.x - to.x) * back;
    origin.y = to.y + (from.y - to.y) * back;
    swarm.birth = swarm.now - (this.#elapsed - swarm.birth);
    for (let i = 0; i < count; i++) swarm.add(this.#recipe as Recipe, id + i * 2, max);
  }

  #finish(): void {
    const { autoDestroy } = this.#emitter;
    this.#done = true;
    dispatch(this.node, 'particlesend');
    if (autoDestroy) destroy(this.node);
  }
}

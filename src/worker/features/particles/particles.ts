import type { Emitter } from '../../../shared/emitter.js';
import { BaseLook } from '../../render/looks/base-look.js';
import { solidFrame } from '../../render/looks/shared-frames.js';
import { Dependence, type Pen } from '../../render/pen.js';
import { dispatch } from '../../scene/events.js';
import { repaint } from '../../scene/look.js';
import { IDENTITY, Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { localMatrix } from '../../scene/placement.js';
import type { Scene } from '../../scene/scene.js';
import { destroy } from '../../scene/tree.js';
import { type Blended, fixedStep } from '../interpolation/blended.js';
import { EmitterSettings } from './emitter-settings.js';
import { ParticlePool } from './particle-pool.js';

/** About two years. The sums of a longer step would have no digits left for milliseconds. */
const LONGEST_STEP = 2 ** 36;

const step = new Matrix();
const inverse = new Matrix();

/** Decides when and where particles are born. Those alive stay when the node gets another emitter. */
export class ParticlesLook extends BaseLook implements Blended {
  readonly overhang = Infinity;
  readonly #pool = new ParticlePool();
  #emitter: Emitter = {};
  #asked: Emitter | null = null;
  #settings: EmitterSettings | undefined;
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
  /** The length of the latest tick. */
  #dt = 0;

  override update(): void {
    const emitter = this.node.extras.particles as Emitter;
    if (emitter === this.#asked) return;
    this.#asked = emitter;
    const settings = new EmitterSettings(emitter);
    // An action may replace the emitter in the middle of a tick, which the old one still sees out.
    if (this.#elapsed > this.#before) this.#emit();
    this.#settings = settings;
    if ((emitter.space ?? 'parent') !== (this.#emitter.space ?? 'parent')) this.#pool.clear();
    this.#carried +=
      (Math.min(this.#elapsed, this.#duration) * (this.#emitter.rate ?? 0)) / 1000 - this.#drops;
    this.#emitter = emitter;
    this.#before = this.#elapsed = this.#bursts = this.#drops = 0;
    this.#done = false;
  }

  advance(dt: number): boolean {
    if (this.#done || !this.#settings) return false;
    const scene = this.node.home as Scene;
    if (scene.reducedMotion) {
      if (this.#duration === Infinity) return false;
      this.#pool.clear();
      repaint(this.node);
      this.#finish();
      return false;
    }
    if (this.#elapsed === 0) this.#locate(this.#to);
    if (this.#elapsed + dt < this.#duration || this.#duration === Infinity) dt = Math.min(dt, LONGEST_STEP);
    this.#elapsed += dt;
    this.#dt = dt;
    this.#pool.beginTick(dt);
    // By then the node's runs and its action have moved it.
    scene.afterActing(this.#endTick);
    return true;
  }

  endStep(): boolean {
    return this.node.look === this;
  }

  /** Particles are a formula of time, so this is exact. */
  blend(phase: number): void {
    this.#pool.lag = this.#dt * Math.max(0, 1 - phase);
    repaint(this.node);
  }

  restore(): void {
    this.blend(1);
  }

  draw(pen: Pen): void {
    const { node } = this;
    const size = this.#pool.shown;
    const { matrix } = pen.space;
    // A steady number of slots spares the siblings that follow from being moved in each draw.
    if (size > this.#slots || size < this.#slots >> 2) this.#slots = size + (size >> 2);
    const end = pen.cursor + this.#slots;
    pen.reserve(this.#slots);
    const space = this.#emitter.space ?? 'parent';
    if (space === 'world' || (space === 'parent' && node.group?.layer)) pen.dependence |= Dependence.Place;
    matrix.multiply(matrix, this.#locate(inverse).invert());
    this.#pool.draw(pen, node.frame ?? (node.flags & Flag.Loading ? null : solidFrame()));
    pen.skipTo(end);
  }

  get #duration(): number {
    const { rate, burst, every, duration } = this.#emitter;
    return rate || (burst && every) ? (duration ?? Infinity) : 0;
  }

  /** From the node's look to the space that its particles stay in. */
  #locate(out: Matrix): Matrix {
    const { space } = this.#emitter;
    const { flipX, flipY } = this.node.extras;
    if (space === 'local') return out.copy(IDENTITY);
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
    const pool = this.#pool;
    this.#emit();
    if (pool.size > 0) {
      repaint(this.node);
      fixedStep.blended?.push(this);
    }
    pool.dropDead();
    if (this.#elapsed >= this.#duration && pool.size === 0) this.#finish();
  };

  /** Bears the particles of the time from `#before` to `#elapsed`. */
  #emit(): void {
    const { rate = 0, every = Infinity, max = 10_000 } = this.#emitter;
    const burst = Math.floor(Math.min(this.#emitter.burst ?? 0, max));
    const duration = this.#duration;
    const until = Math.min(this.#elapsed, duration);
    const gap = 1000 / rate;
    this.#from.copy(this.#to);
    this.#locate(this.#to);

    // However long the step, those that would be dead or crowded out by now are never born.
    const horizon = this.#elapsed - (this.#settings as EmitterSettings).longestLife;
    const drops = Math.floor(until / gap + this.#carried + 1e-9);
    const bursts = burst && Math.min(Math.floor(until / every) + 1, Math.ceil(duration / every) || 1);
    this.#drops = Math.max(this.#drops, Math.floor(horizon / gap), drops - Math.ceil(max));
    this.#bursts = Math.max(this.#bursts, Math.floor(horizon / every), bursts - Math.ceil(max / burst));
    // Counted down, since adding 1 to a large enough total changes nothing.
    let dropsLeft = Math.min(drops - this.#drops, Math.ceil(max));
    let burstsLeft = Math.min(bursts - this.#bursts, Math.ceil(max));
    while (dropsLeft > 0 || burstsLeft > 0) {
      const dropTime = dropsLeft > 0 ? (this.#drops + 1 - this.#carried) * gap : Infinity;
      const burstTime = burstsLeft > 0 ? this.#bursts && this.#bursts * every : Infinity;
      this.#pool.birth = Math.min(dropTime, burstTime, this.#elapsed);
      if (dropTime < burstTime || !(burstsLeft > 0)) {
        dropsLeft--;
        this.#bear(this.#drops++ * 2, 1, max | 0);
      } else {
        burstsLeft--;
        this.#bear(this.#bursts++ * burst * 2 + 1, burst, max | 0);
      }
    }
    this.#before = this.#elapsed;
  }

  /** Adds particles at the emitter's time `pool.birth`, where it then was. The stream has the even ids. */
  #bear(id: number, count: number, max: number): void {
    const pool = this.#pool;
    const { origin } = pool;
    const from = this.#from;
    const to = this.#to;
    const back = (this.#elapsed - pool.birth) / (this.#elapsed - this.#before) || 0;
    origin.a = to.a + (from.a - to.a) * back;
    origin.b = to.b + (from.b - to.b) * back;
    origin.c = to.c + (from.c - to.c) * back;
    origin.d = to.d + (from.d - to.d) * back;
    origin.x = to.x + (from.x - to.x) * back;
    origin.y = to.y + (from.y - to.y) * back;
    pool.birth = pool.now - (this.#elapsed - pool.birth);
    for (let i = 0; i < count; i++) pool.add(this.#settings as EmitterSettings, id + i * 2, max);
  }

  #finish(): void {
    const { autoDestroy } = this.#emitter;
    this.#done = true;
    dispatch(this.node, 'particlesend');
    if (autoDestroy) destroy(this.node);
  }
}

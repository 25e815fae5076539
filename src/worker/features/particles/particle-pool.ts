import { packColor } from '../../../shared/color.js';
import { Column } from '../../../shared/props.js';
import type { Frame } from '../../assets/frame.js';
import { multiplyColors } from '../../render/looks/tint.js';
import type { Pen } from '../../render/pen.js';
import { Matrix } from '../../scene/matrix.js';
import { Node } from '../../scene/node.js';
import { placeQuad } from '../../scene/placement.js';
import { ROW_MASK } from '../../scene/rows.js';
import { type EmitterSettings, Field, SHADES, sample } from './emitter-settings.js';

/** These stand in for a few particles at a time. */
const standIns: Node[] = [];
const RUN = 64;

function createStandIn(): Node {
  const node = new Node();
  node.block[node.row + Column.AnchorX] = node.block[node.row + Column.AnchorY] = 0.5;
  return node;
}

/**
 * Particles in order of birth. Each keeps only how it was born, and is placed by a formula of its age, so
 * nothing is integrated and the size of a step cannot matter.
 */
export class ParticlePool {
  /** The milliseconds that have passed for these particles. */
  now = 0;
  /** How long before `now` they are drawn, between two fixed steps. */
  lag = 0;
  /** When the next particle is born, and from the emitter's space to the pool's at that moment. */
  birth = 0;
  readonly origin = new Matrix();

  #fields = new Float64Array(0);
  /** A particle lives out the settings that it was born under. */
  readonly #settingsOf: EmitterSettings[] = [];
  #first = 0;
  #end = 0;
  /** How many, just before the first, died in the latest tick. They still show in the course of it. */
  #justDied = 0;

  /** The span from the oldest living particle to the newest, some of which may have died. */
  get size(): number {
    return this.#end - this.#first;
  }

  /** The most that `draw` may show. */
  get shown(): number {
    return this.size + (this.lag > 0 ? this.#justDied : 0);
  }

  clear(): void {
    this.#first = this.#end;
    this.#justDied = 0;
  }

  beginTick(dt: number): void {
    // With none left the clock can start over, which gives it back the digits that a long step took.
    this.now = this.size > 0 ? this.now + dt : dt;
    this.#justDied = 0;
  }

  add(settings: EmitterSettings, id: number, max: number): void {
    if (this.#end * Field.Count === this.#fields.length) this.#makeRoom();
    const fields = this.#fields;
    const at = this.#end * Field.Count;
    this.#settingsOf[this.#end++] = settings;
    this.#first = Math.max(this.#first, this.#end - max);
    settings.roll(id, fields, at);

    const { a, b, c, d, x, y } = this.origin;
    const speed = fields[at + Field.VelocityX];
    const cos = Math.cos(fields[at + Field.VelocityY]);
    const sin = Math.sin(fields[at + Field.VelocityY]);
    const u = fields[at + Field.X] + cos * fields[at + Field.Birth];
    const v = fields[at + Field.Y] + sin * fields[at + Field.Birth];
    fields[at + Field.X] = a * u + c * v + x;
    fields[at + Field.Y] = b * u + d * v + y;
    fields[at + Field.VelocityX] = (a * cos + c * sin) * speed;
    fields[at + Field.VelocityY] = (b * cos + d * sin) * speed;
    fields[at + Field.Rotation] += Math.atan2(b, a);
    fields[at + Field.Scale] *= Math.sqrt(Math.abs(a * d - b * c));
    fields[at + Field.Birth] = this.birth;
  }

  dropDead(): void {
    const fields = this.#fields;
    for (; this.#first < this.#end; this.#first++, this.#justDied++) {
      const at = this.#first * Field.Count;
      if (this.now - fields[at + Field.Birth] < fields[at + Field.Life]) return;
    }
  }

  /** Takes up to `shown` slots, which must have been reserved. */
  draw(pen: Pen, defaultImage: Frame | null): void {
    const fields = this.#fields;
    const settingsOf = this.#settingsOf;
    const now = this.now - this.lag;
    while (standIns.length < RUN) standIns.push(createStandIn());
    let waiting = 0;
    const tint = packColor(pen.tint);
    for (let index = this.#end - this.shown, end = this.#end; index < end; index++) {
      const at = index * Field.Count;
      const age = now - fields[at + Field.Birth];
      const progress = age / fields[at + Field.Life];
      if (!(progress < 1 && age >= 0)) continue;
      const settings = settingsOf[index];
      const { drag, images } = settings;
      const item = standIns[waiting++];
      const { block } = item;
      const row = item.row & ROW_MASK;
      const seconds = age / 1000;
      // The integrals over age of what is left of the first velocity, and of the velocity that gravity adds.
      let coasted = seconds;
      let fallen = (seconds * seconds) / 2;
      if (drag > 1e-4) {
        coasted = (1 - Math.exp(-drag * seconds)) / drag;
        fallen = (seconds - coasted) / drag;
      }
      block[row + Column.X] =
        fields[at + Field.X] + fields[at + Field.VelocityX] * coasted + settings.gravityX * fallen;
      block[row + Column.Y] =
        fields[at + Field.Y] + fields[at + Field.VelocityY] * coasted + settings.gravityY * fallen;
      block[row + Column.Rotation] = fields[at + Field.Rotation] + fields[at + Field.Spin] * seconds;
      block[row + Column.ScaleX] = block[row + Column.ScaleY] =
        fields[at + Field.Scale] * sample(settings.scales, progress);
      block[row + Column.Alpha] = sample(settings.alphas, progress);
      const shade = settings.shades[(progress * (SHADES - 1) + 0.5) | 0];
      item.tint = multiplyColors(multiplyColors(settings.colors[fields[at + Field.Color] | 0], shade), tint);
      item.frame = images.length > 0 ? images[fields[at + Field.Image] | 0] : defaultImage;
      item.stamp = pen.stamp;
      placeQuad(item);
      if (waiting < RUN) continue;
      pen.quads(standIns, 0, waiting);
      waiting = 0;
    }
    pen.quads(standIns, 0, waiting);
  }

  /** Moves the particles to the front, of a larger array if they fill over half of this one. */
  #makeRoom(): void {
    const { size } = this;
    const old = this.#fields;
    const wanted = (size * 2 + 16) * Field.Count;
    if (wanted > old.length) this.#fields = new Float64Array(Math.ceil(size * 2.5 + 16) * Field.Count);
    this.#fields.set(old.subarray(this.#first * Field.Count));
    this.#settingsOf.copyWithin(0, this.#first, this.#end);
    this.#first = 0;
    this.#end = size;
  }
}

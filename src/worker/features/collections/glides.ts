import { Column, PROPS, type Prop } from '../../../shared/props.js';
import type { Node } from '../../scene/node.js';
import { writeNumber } from '../../scene/props.js';
import { TIME_EPSILON } from '../../scene/timers.js';
import type { Runner } from '../actions/runner.js';
import { keptValue } from './kept-value.js';

/** With more samples than this waiting, time runs faster in proportion, so that a quick feed is never left behind. */
const MOST_AT_PACE = 8;
/** Past this many, as on a stopped stage, the oldest is jumped to. */
const MOST_WAITING = 64;

const enum At {
  Prop,
  Target,
  /** The milliseconds that are left. */
  Left,
  Size,
}

/** Where props go together, by their index. */
export type Sample = Map<number, number>;

/** Whether the prop can pass from the value that it has to this one. */
export function canGlide(node: Node, prop: Prop, value: unknown): value is number {
  if (typeof value !== 'number') return false;
  if (prop.index <= Column.Alpha) return true;
  const isSmooth = prop.min < Infinity && prop.name !== 'zIndex' && prop.name !== 'maxLines';
  return isSmooth && keptValue(node, prop) !== null;
}

/** The numbers of one node on their way to the data's. A run for each would be built anew for every sample. */
export class Glides {
  /** Never shortened, so that a sample allocates nothing. */
  readonly #numbers = [0.5];
  #length = 0;
  #waiting: Sample[] | null = null;

  /** `sampleMs` is the time that each queued sample takes. */
  constructor(
    private readonly node: Node,
    private readonly sampleMs: number,
  ) {}

  get active(): boolean {
    return this.#length > 0 || this.#waiting !== null;
  }

  start(index: number, target: number, ms: number): void {
    const at = this.#placeOf(index);
    if (at === this.#length) this.#length += At.Size;
    this.#numbers[at + At.Prop] = index;
    this.#numbers[at + At.Target] = target;
    this.#numbers[at + At.Left] = ms;
    if (index !== Column.Rotation) return;
    // A heading turns the short way round, and still ends on the data's own number.
    const turns = Math.round((target - this.node.rotation) / (2 * Math.PI));
    if (turns) writeNumber(this.node, PROPS[index], this.node.rotation + 2 * Math.PI * turns);
  }

  enqueue(sample: Sample): void {
    this.#waiting ??= [];
    if (this.#waiting.push(sample) > MOST_WAITING) this.#move(Infinity);
    if (this.#length === 0) this.#startNext();
  }

  /** Leaves the prop where it is, and takes it out of the samples that wait. */
  stop(index: number): void {
    const at = this.#placeOf(index);
    if (at < this.#length) this.#drop(at);
    if (this.#waiting) for (const sample of this.#waiting) sample.delete(index);
  }

  advance(dt: number): void {
    let left = this.#waiting ? dt * Math.max(1, this.#waiting.length / MOST_AT_PACE) : dt;
    while (this.#waiting) {
      let slice = 0;
      for (let at = 0; at < this.#length; at += At.Size) slice = Math.max(slice, this.#numbers[at + At.Left]);
      if (slice > left + TIME_EPSILON) break;
      this.#move(slice);
      left -= slice;
      this.#startNext();
    }
    if (left > 0) this.#move(left);
  }

  finish(): void {
    if (this.active) this.advance(Number.MAX_VALUE);
  }

  /** The last value that the prop is on its way to. */
  targetOf(index: number): number | undefined {
    const at = this.#placeOf(index);
    const queued = this.#waiting?.findLast((sample) => sample.has(index))?.get(index);
    return queued ?? (at < this.#length ? this.#numbers[at + At.Target] : undefined);
  }

  /** Stops the props that are moving and that a run holds. */
  stopHeld(runner: Runner): void {
    for (let at = this.#length - At.Size; at >= 0; at -= At.Size) {
      const index = this.#numbers[at + At.Prop] | 0;
      if (runner.slotOf(PROPS[index]).holder) this.stop(index);
    }
  }

  #startNext(): void {
    const waiting = this.#waiting as Sample[];
    for (const [index, target] of waiting.shift() as Sample) this.start(index, target, this.sampleMs);
    if (waiting.length === 0) this.#waiting = null;
  }

  #move(ms: number): void {
    const { node } = this;
    const numbers = this.#numbers;
    for (let at = this.#length - At.Size; at >= 0; at -= At.Size) {
      const index = numbers[at + At.Prop] | 0;
      const target = numbers[at + At.Target];
      const left = numbers[at + At.Left] - ms;
      const share = left > TIME_EPSILON ? left / numbers[at + At.Left] : 0;
      if (index <= Column.Alpha) {
        node.touch();
        node.block[node.row + index] = node.block[node.row + index] * share + target * (1 - share);
      } else {
        const value = (keptValue(node, PROPS[index]) as number | null) ?? target;
        writeNumber(node, PROPS[index], value * share + target * (1 - share));
      }
      numbers[at + At.Left] = left;
      if (share === 0) this.#drop(at);
    }
  }

  /** `length` if the prop is not gliding. */
  #placeOf(index: number): number {
    let at = 0;
    while (at < this.#length && this.#numbers[at + At.Prop] !== index) at += At.Size;
    return at;
  }

  #drop(at: number): void {
    this.#length -= At.Size;
    for (let i = 0; i < At.Size; i++) this.#numbers[at + i] = this.#numbers[this.#length + i];
  }
}

import type { Point } from '../../../shared/events.js';
import { Column, PROPS } from '../../../shared/props.js';
import type { Node } from '../../scene/node.js';
import { writeNumber } from '../../scene/props.js';
import type { System } from '../../scene/scene.js';
import { runnerOf } from '../actions/runner.js';
import type { Slot } from '../actions/slot.js';

/**
 * Takes the shakes out of a scene while its sprites act, and puts them back for the draw. So `x += 1`, `x = 5` and a
 * `follow` all work on where a sprite really is.
 */
class Tremors implements System {
  readonly active: Tremor[] = [];

  beforeActions(): void {
    for (let i = 0; i < this.active.length; i++) this.active[i].lift();
  }

  afterActions(): void {
    const { active } = this;
    let kept = 0;
    for (let i = 0; i < active.length; i++) if (active[i].show()) active[kept++] = active[i];
    active.length = kept;
  }
}

class Axis {
  readonly #slot: Slot;
  /** The value without the shake and with it. Subtracting would leave a rounding error behind. */
  #still = 0;
  #shown = 0;

  constructor(node: Node, column: Column) {
    this.#slot = runnerOf(node).slotOf(PROPS[column]);
  }

  shiftTo(offset: number): void {
    const slot = this.#slot;
    const { node, prop, shaken } = slot;
    if (offset === shaken) return;
    const value = node.block[node.row + prop.index];
    if (shaken === 0 || value !== this.#shown) this.#still = value - shaken;
    this.#shown = this.#still + offset;
    slot.shaken = offset;
    slot.holder?.motion.timeline.leaveShortCut();
    writeNumber(node, prop, this.#shown);
  }
}

/** The sum of the shakes of one node. */
export class Tremor {
  readonly #offsets: Point[] = [];
  readonly #node: Node;
  readonly #x: Axis;
  readonly #y: Axis;
  #listed = false;

  constructor(node: Node) {
    this.#node = node;
    this.#x = new Axis(node, Column.X);
    this.#y = new Axis(node, Column.Y);
  }

  /** Adds an offset, or takes note that it has changed. */
  put(offset: Point): void {
    const scene = this.#node.home;
    if (!this.#offsets.includes(offset)) this.#offsets.push(offset);
    if (scene && !this.#listed) {
      this.#listed = true;
      scene.system(Tremors).active.push(this);
    }
    if (!scene?.acting) this.#apply();
  }

  remove(offset: Point): void {
    const index = this.#offsets.indexOf(offset);
    if (index < 0) return;
    this.#offsets.splice(index, 1);
    if (!this.#node.home?.acting) this.#apply();
  }

  lift(): void {
    this.#x.shiftTo(0);
    this.#y.shiftTo(0);
  }

  /** Returns whether it still shakes. */
  show(): boolean {
    if (this.#node.destroyed) this.#offsets.length = 0;
    this.#apply();
    this.#listed = this.#offsets.length > 0;
    return this.#listed;
  }

  #apply(): void {
    let x = 0;
    let y = 0;
    for (let i = 0; i < this.#offsets.length; i++) {
      x += this.#offsets[i].x;
      y += this.#offsets[i].y;
    }
    this.#x.shiftTo(x);
    this.#y.shiftTo(y);
  }
}

const tremors = new WeakMap<Node, Tremor>();

export function tremorOf(node: Node): Tremor {
  if (!tremors.has(node)) tremors.set(node, new Tremor(node));
  return tremors.get(node) as Tremor;
}

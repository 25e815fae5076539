import { Column } from '../../../shared/props.js';
import type { Smoother } from '../../host/loop.js';
import { changeWatch, Flag, type Node } from '../../scene/node.js';
import { type Blended, fixedStep, longestStride, shortTurn } from './blended.js';
import { CameraZoom } from './camera-zoom.js';

/** The props up to `alpha` are blended. */
const FIELDS = Column.Alpha + 1;

/**
 * Lets a fixed-step scene be drawn between its last two steps, so that it is smooth on a screen of any rate.
 * Only what a step changed is recorded, and a change from outside a step shows at once.
 */
export class Interpolation implements Smoother {
  readonly #nodes: Node[] = [];
  /** Each node's values before the last step, and after it. */
  #before = new Float64Array(64 * FIELDS);
  #after = new Float64Array(64 * FIELDS);
  readonly #blended: Blended[] = [];
  #zoom: CameraZoom | undefined;

  get active(): boolean {
    return this.#nodes.length + this.#blended.length > 0;
  }

  beginStep(): void {
    // These are still marked as changed from the last draw, so no first change would announce them.
    for (let i = 0; i < this.#nodes.length; i++) save(this.#nodes[i], this.#before, i * FIELDS);
    for (let i = 0; i < this.#blended.length; i++) this.#record(this.#blended[i].node);
    this.#blended.length = 0;
    this.#zoom?.beginStep();
    changeWatch.before = this.#record;
    fixedStep.blended = this.#blended;
  }

  endStep(): void {
    const nodes = this.#nodes;
    const before = this.#before;
    const after = this.#after;
    changeWatch.before = fixedStep.blended = null;
    this.#endBlended();
    this.#zoom?.endStep();
    let kept = 0;
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i];
      // A sprite that is new, or has a new parent, has no earlier place to come from.
      const isNew = node.parent !== null && node.start < 0;
      if (isNew || jumped(node, before, i * FIELDS) || !node.scene || matches(node, before, i * FIELDS)) {
        node.flags &= ~Flag.Interpolated;
        continue;
      }
      if (kept < i) before.copyWithin(kept * FIELDS, i * FIELDS, (i + 1) * FIELDS);
      save(node, after, kept * FIELDS);
      nodes[kept++] = node;
    }
    if (kept < nodes.length) nodes.length = kept;
  }

  /** Puts the nodes `phase` of the way through the last step. `restore` must follow the draw. */
  blend(phase: number): void {
    const nodes = this.#nodes;
    const before = this.#before;
    const after = this.#after;
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i];
      const at = i * FIELDS;
      if (!matches(node, after, at)) {
        save(node, before, at);
        save(node, after, at);
      }
      node.touch();
      for (let column = 0; column < FIELDS; column++) {
        let change = after[at + column] - before[at + column];
        if (column === Column.Rotation) change = shortTurn(change);
        node.block[node.row + column] -= change * (1 - phase);
      }
    }
    for (let i = 0; i < this.#blended.length; i++) this.#blended[i].blend(phase);
    this.#zoom?.blend(phase);
  }

  restore(): void {
    const nodes = this.#nodes;
    const after = this.#after;
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i];
      node.touch();
      for (let column = 0; column < FIELDS; column++)
        node.block[node.row + column] = after[i * FIELDS + column];
    }
    for (let i = 0; i < this.#blended.length; i++) this.#blended[i].restore();
    this.#zoom?.restore();
  }

  clear(): void {
    for (const node of this.#nodes) node.flags &= ~Flag.Interpolated;
    this.#nodes.length = this.#blended.length = 0;
  }

  #endBlended(): void {
    const blended = this.#blended;
    let kept = 0;
    for (let i = 0; i < blended.length; i++) {
      const { node } = blended[i];
      if (blended[i].endStep() && node.scene && node.start >= 0) blended[kept++] = blended[i];
    }
    if (kept < blended.length) blended.length = kept;
  }

  readonly #record = (node: Node): void => {
    if (node.flags & Flag.Interpolated) return;
    node.flags |= Flag.Interpolated;
    if (!this.#zoom && node === node.home?.camera) {
      this.#zoom = new CameraZoom(node);
      this.#zoom.beginStep();
    }
    const at = (this.#nodes.push(node) - 1) * FIELDS;
    if (at === this.#before.length) {
      const before = new Float64Array(at * 2);
      before.set(this.#before);
      this.#before = before;
      this.#after = new Float64Array(at * 2);
    }
    save(node, this.#before, at);
  };
}

function save({ block, row }: Node, values: Float64Array, at: number): void {
  for (let column = 0; column < FIELDS; column++) values[at + column] = block[row + column];
}

function jumped(node: Node, before: Float64Array, at: number): boolean {
  return (
    Math.abs(node.x - before[at + Column.X]) > longestStride(node, 'width') ||
    Math.abs(node.y - before[at + Column.Y]) > longestStride(node, 'height')
  );
}

function matches({ block, row }: Node, values: Float64Array, at: number): boolean {
  for (let column = 0; column < FIELDS; column++)
    if (values[at + column] !== block[row + column]) return false;
  return true;
}

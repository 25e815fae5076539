import type { Smoother } from '../../host/loop.js';
import { changeWatch, Flag, type Node } from '../../scene/node.js';

const FIELDS = 6;

/**
 * Lets a fixed-step scene be drawn between its last two steps, so that it is smooth on a screen of any rate.
 * Only what a step changed is recorded, and a change from outside a step shows at once.
 */
export class Interpolation implements Smoother {
  private readonly nodes: Node[] = [];
  /** Each node's values before the last step, and after it. */
  private before = new Float64Array(64 * FIELDS);
  private after = new Float64Array(64 * FIELDS);

  get active(): boolean {
    return this.nodes.length > 0;
  }

  beginStep(): void {
    // These are still marked as changed from the last draw, so no first change would announce them.
    for (let i = 0; i < this.nodes.length; i++) save(this.nodes[i], this.before, i * FIELDS);
    changeWatch.before = this.record;
  }

  endStep(): void {
    const { nodes, before, after } = this;
    changeWatch.before = null;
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
    const { nodes, before, after } = this;
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i];
      const at = i * FIELDS;
      if (!matches(node, after, at)) {
        save(node, before, at);
        save(node, after, at);
      }
      const back = 1 - phase;
      const turn = after[at + 2] - before[at + 2];
      node.touch();
      node.x -= (after[at] - before[at]) * back;
      node.y -= (after[at + 1] - before[at + 1]) * back;
      // The short way round, for an angle that wrapped.
      node.rotation -= (turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI))) * back;
      node.scaleX -= (after[at + 3] - before[at + 3]) * back;
      node.scaleY -= (after[at + 4] - before[at + 4]) * back;
      node.alpha -= (after[at + 5] - before[at + 5]) * back;
    }
  }

  restore(): void {
    const { nodes, after } = this;
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i];
      const at = i * FIELDS;
      node.touch();
      node.x = after[at];
      node.y = after[at + 1];
      node.rotation = after[at + 2];
      node.scaleX = after[at + 3];
      node.scaleY = after[at + 4];
      node.alpha = after[at + 5];
    }
  }

  clear(): void {
    for (const node of this.nodes) node.flags &= ~Flag.Interpolated;
    this.nodes.length = 0;
  }

  private readonly record = (node: Node): void => {
    if (node.flags & Flag.Interpolated) return;
    node.flags |= Flag.Interpolated;
    const at = (this.nodes.push(node) - 1) * FIELDS;
    if (at === this.before.length) {
      const before = new Float64Array(at * 2);
      before.set(this.before);
      this.before = before;
      this.after = new Float64Array(at * 2);
    }
    save(node, this.before, at);
  };
}

function save(node: Node, values: Float64Array, at: number): void {
  values[at] = node.x;
  values[at + 1] = node.y;
  values[at + 2] = node.rotation;
  values[at + 3] = node.scaleX;
  values[at + 4] = node.scaleY;
  values[at + 5] = node.alpha;
}

/** Half the stage in one step is a wrap-around or a respawn, which must not be seen to travel. */
function jumped({ x, y, home }: Node, before: Float64Array, at: number): boolean {
  return (
    home !== null &&
    (Math.abs(x - before[at]) > home.width / 2 || Math.abs(y - before[at + 1]) > home.height / 2)
  );
}

function matches(node: Node, values: Float64Array, at: number): boolean {
  return (
    values[at] === node.x &&
    values[at + 1] === node.y &&
    values[at + 2] === node.rotation &&
    values[at + 3] === node.scaleX &&
    values[at + 4] === node.scaleY &&
    values[at + 5] === node.alpha
  );
}

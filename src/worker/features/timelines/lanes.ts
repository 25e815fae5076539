import type { Action } from '../../../shared/actions/index.js';
import type { Due } from '../../scene/due-queue.js';
import type { Node } from '../../scene/node.js';
import type { Ease } from '../actions/easing.js';
import { MAX_PACKED_SIZE, packTween, playhead, playPacked } from '../actions/packed-tween.js';
import { Timeline } from '../actions/timeline.js';

/** One sprite's part in a timeline. */
export class Lane extends Timeline implements Due {
  place = -1;
  /** Its row among the moving lanes; -1 while it is still. */
  row = -1;
  readonly #moving: MovingLanes;

  constructor(
    node: Node,
    action: Action,
    outer: Timeline,
    readonly serial: number,
    moving: MovingLanes,
  ) {
    super(node, action, outer);
    this.#moving = moving;
  }

  override leaveShortCut(): void {
    this.#moving.unpack(this);
  }
}

/** The lanes that are in the middle of a step, a row each. Those with one plain tween are played from its numbers. */
export class MovingLanes {
  time = 0;
  readonly #lanes: Lane[] = [];
  /** Null where the row is not packed. */
  readonly #nodes: (Node | null)[] = [];
  readonly #eases: (Ease | null)[] = [];
  readonly #numbers = [0.5];

  /** Takes note of a lane's steps, after a turn or a return to its start. */
  review(lane: Lane): void {
    const { moving } = lane;
    const numbers = this.#numbers;
    if (!moving) {
      this.#remove(lane);
      return;
    }
    if (lane.row < 0) lane.row = this.#lanes.push(lane) - 1;
    const base = lane.row * MAX_PACKED_SIZE;
    while (numbers.length < base + MAX_PACKED_SIZE) numbers.push(0);
    const isPacked = packTween(moving, numbers, base);
    this.#nodes[lane.row] = isPacked ? lane.node : null;
    this.#eases[lane.row] = isPacked ? moving.ease : null;
  }

  unpack({ row }: Lane): void {
    if (row >= 0) this.#nodes[row] = null;
  }

  /** Writes the props for `time`, which is before each lane's next turn. */
  move(): void {
    const lanes = this.#lanes;
    const nodes = this.#nodes;
    for (let row = 0; row < lanes.length; row++) {
      const node = nodes[row];
      if (node) {
        playhead.time = this.time;
        playPacked(node, this.#eases[row], this.#numbers, row * MAX_PACKED_SIZE);
      } else if (!lanes[row].cancelled) {
        lanes[row].time = this.time;
        lanes[row].move();
      }
    }
  }

  #remove(lane: Lane): void {
    const { row } = lane;
    if (row < 0) return;
    const last = this.#lanes.pop() as Lane;
    const numbers = this.#numbers;
    const from = last.row * MAX_PACKED_SIZE;
    for (let i = 0; i < MAX_PACKED_SIZE; i++) numbers[row * MAX_PACKED_SIZE + i] = numbers[from + i];
    this.#nodes[row] = this.#nodes[last.row];
    this.#eases[row] = this.#eases[last.row];
    if (last !== lane) this.#lanes[row] = last;
    last.row = row;
    lane.row = -1;
  }
}

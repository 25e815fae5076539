import type { ActionOf } from '../../../shared/actions/index.js';
import { Column } from '../../../shared/props.js';
import { sceneOf } from '../../scene/ancestry.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { stageMatrix } from '../../scene/placement.js';
import type { Scene } from '../../scene/scene.js';
import { Motion } from '../actions/motion.js';
import type { Runner } from '../actions/runner.js';
import type { Timeline } from '../actions/timeline.js';
import type { Track } from '../actions/track.js';
import { pointerOf } from '../input/queries.js';
import { nodeNamed } from './reference.js';

/** Its `x` and `y` are where the target is. */
const aim = new Matrix();
const space = new Matrix();
const probe = new Matrix();
const chain: Follow[] = [];

/** A track's target is its offset, and its `from` is where it last aimed. */
export class Follow extends Motion {
  /** Null for the pointer; undefined for a sprite that is gone. */
  readonly #target: Node | null | undefined;
  readonly #lag: number;
  /** The `elapsed` that it has closed in up to, and whether it saw its target then. */
  #chased = 0;
  #seen = false;
  #waiting = false;

  constructor(timeline: Timeline, { target, lag, offsetX, offsetY, ms }: ActionOf<'follow'>) {
    super(timeline, ms ?? Infinity, { x: offsetX ?? 0, y: offsetY ?? 0 });
    this.#target = target === 'pointer' ? null : nodeNamed(target, timeline.node);
    this.#lag = lag ?? 0;
  }

  override update(): void {
    const scene = sceneOf(this.timeline.node);
    // The target may not have had its turn yet.
    if (!scene?.acting || this.over) this.#chase();
    else if (!this.#waiting) {
      this.#waiting = true;
      scene.afterActing(this.#chase);
    }
  }

  protected override begin(): void {
    this.#chased = 0;
    this.#seen = false;
  }

  /** A target that follows something itself must get there first. A chain may be too long for the stack. */
  readonly #chase = (): void => {
    const base = chain.length;
    for (let next: Follow | null = this; next; next = next.#waitingLeader()) {
      next.#waiting = false;
      chain.push(next);
    }
    while (chain.length > base) (chain.pop() as Follow).#closeIn();
  };

  #waitingLeader(): Follow | null {
    const leader = (this.#target?.runs as Runner | null)?.slotOf((this.tracks as Track).prop).holder?.motion;
    return leader instanceof Follow && leader.#waiting ? leader : null;
  }

  #closeIn(): void {
    const { timeline } = this;
    const target = this.#target;
    const { node } = timeline;
    const scene = sceneOf(node);
    const x = this.tracks as Track;
    if (!scene || !(x.live || x.next?.live)) return;
    if (target === undefined || target?.destroyed) timeline.cancel();
    const isReduced = timeline.run.isReducedOn(scene);
    const lag = isReduced ? 0 : this.#lag;
    // Other endless runs sleep under reduced motion.
    if (isReduced && timeline.run.playing) node.wake();
    const dt = Math.max(0, this.elapsed - this.#chased);
    // A target that acts is taken to have moved steadily through the tick. Any other has jumped before it.
    const isSteady = this.#seen && dt > 0 && acts(target, scene);
    this.#chased = this.elapsed;
    this.#seen = !timeline.cancelled && locate(scene, node, target);
    if (!this.#seen) return;
    for (let track: Track | null = x; track !== null; track = track.next) {
      const now = track.isDirect ? (track === x ? node.x : node.y) : (track.read() as number);
      const goal = (track === x ? aim.x : aim.y) + track.to;
      const before = isSteady ? track.from : goal;
      const trail = isSteady ? ((goal - before) * lag) / dt : 0;
      const gap = lag > 0 ? (now - before + trail) * Math.exp(-dt / lag) - trail : 0;
      track.from = goal;
      // Arriving lets the stage stop drawing.
      track.value = Math.abs(gap) < 1e-4 ? goal : goal + gap;
      if (track.value !== now && !isHeldAtLimit(scene, track, now)) track.write();
    }
  }
}

/** Whether the camera's limits would only put it back where it is. A write would then cost a draw for nothing. */
function isHeldAtLimit(scene: Scene, track: Track, now: number): boolean {
  const { camera, limitCamera } = scene;
  if (track.node !== camera || !limitCamera) return false;
  const shown = camera.block[camera.row + track.prop.index];
  return limitCamera(track.prop.index, shown + (track.value - now)) === shown;
}

function acts(node: Node | null | undefined, scene: Scene): boolean {
  if (!node) return false;
  const ran = (node.runs as Runner | null)?.tick === scene.tick;
  return ran || (node.flags & Flag.HasAction) !== 0 || acts(node.parent, scene);
}

/** Puts in `aim` the `x` and `y` that would place `node` on the target. Returns whether there are any. */
function locate(scene: Scene, node: Node, target: Node | null | undefined): boolean {
  const at = target ? stageMatrix(target, aim) : pointerOf(scene);
  if (!at || (target && !target.scene)) return false;
  aim.x = at.x;
  aim.y = at.y;
  if (node === scene.camera) stageMatrix(scene.root, space);
  else {
    // The parent's matrix would leave out the node's own parallax and transform hook, so try positions instead.
    const { x, y } = node;
    matrixAt(node, 0, 0, space);
    space.a = matrixAt(node, 1, 0, probe).x - space.x;
    space.b = probe.y - space.y;
    space.c = matrixAt(node, 0, 1, probe).x - space.x;
    space.d = probe.y - space.y;
    node.block[node.row + Column.X] = x;
    node.block[node.row + Column.Y] = y;
    node.flags &= ~Flag.Placed;
  }
  aim.multiply(space.invert(), aim);
  return Number.isFinite(aim.x + aim.y);
}

/** Moves the node unseen, and gives its matrix there. */
function matrixAt(node: Node, x: number, y: number, out: Matrix): Matrix {
  node.block[node.row + Column.X] = x;
  node.block[node.row + Column.Y] = y;
  node.flags &= ~Flag.Placed;
  return stageMatrix(node, out);
}

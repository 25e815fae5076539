import type { Action, Run, RunOptions } from '../../shared/actions/index.js';
import type { FrameHandle } from '../../shared/assets.js';
import type { BatchProps } from '../../shared/batch.js';
import type { Batch } from '../api/batch.js';
import type { Frame } from '../assets/frame.js';
import type { Node } from './node.js';
import type { Scene } from './scene.js';

export interface Hit {
  readonly node: Node;
  /** Which item, in a batch. */
  readonly index: number | undefined;
}

/** A feature's part in one scene's tick. It joins `scene.systems` when the scene first needs it. */
export interface System {
  /** Step 2 of a tick; it also runs, with no time passing, when input reaches a stage that is not ticking. */
  deliverInput?(): void;
  /** The end of step 3. Structural changes are still queued. */
  afterActions?(): void;
  /** After the draw, before the report. */
  afterDraw?(): void;
  /** True while it needs another tick although no sprite does. */
  readonly busy?: boolean;
}

/** What the scene's API offers but features provide. Each feature fills in its own when it registers. */
export interface Services {
  frameOf(handle: FrameHandle): Frame;
  createBatch(count: number, props?: BatchProps): Batch;
  run(node: Node, action: Action, options?: RunOptions): Run;
  /** Moves numeric props to `to` at an even pace, with nothing to await. */
  glide(node: Node, to: object, ms: number): void;
  /** The topmost sprite at a point of the stage. */
  pick(scene: Scene, x: number, y: number): Hit | null;
  overlaps(a: Node, b: Node): boolean;
  overlapping(node: Node, tag: string): Node[];
  /** Calls `listener` when a sprite tagged `a` and one tagged `b` begin to overlap. Returns how to stop. */
  onCollision(scene: Scene, a: string, b: string, listener: (a: Node, b: Node) => void): () => void;
  /** Asking starts the page forwarding what is needed to answer. `key` is a key or a code. */
  isKeyDown(scene: Scene, key: string): boolean;
  /** Where the primary pointer last was, in stage coordinates; null before it is known. Also starts forwarding. */
  pointer(scene: Scene): Readonly<{ x: number; y: number; down: boolean }> | null;
}

export const services = {} as Services;

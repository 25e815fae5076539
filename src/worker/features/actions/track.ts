import { offsetOf } from '../../../shared/actions/notation.js';
import { MAX, type Prop, propOf } from '../../../shared/props.js';
import { features } from '../../registry/registry.js';
import { isAutomatic } from '../../scene/geometry.js';
import type { Node } from '../../scene/node.js';
import { accept, readProp, writeNumber } from '../../scene/props.js';
import type { Motion } from './motion.js';
import { runnerOf } from './runner.js';
import type { Slot } from './slot.js';

/** One prop's part in a motion. */
export class Track {
  /** Whether it holds its slot. */
  live = false;
  readonly node: Node;
  readonly prop: Prop;
  /** The ends, for a numeric prop. */
  from = 0;
  to = 0;
  /** What `write` writes. */
  value = 0;
  /** Units per millisecond, now and at the start, where the motion knows them. */
  velocity = 0;
  launch = 0;
  /** The prop's value at the start, whatever its type. It is null for a size or an anchor that was automatic. */
  origin: unknown = null;
  readonly target: unknown;
  /** Set if the prop's feature mixes `origin` and `target`. */
  mix: ((progress: number) => unknown) | undefined;
  /** NaN unless the target is relative. */
  readonly #offset: number;
  readonly #slot: Slot;

  constructor(
    readonly motion: Motion,
    name: string,
    target: unknown,
    readonly next: Track | null,
  ) {
    this.node = motion.timeline.node;
    this.prop = propOf(name);
    this.#slot = runnerOf(this.node).slotOf(this.prop);
    this.target = accept(this.node, this.prop, target);
    this.#offset = this.prop.min < Infinity ? offsetOf(target) : NaN;
  }

  /** The value to end on, exactly as it was asked for. */
  get end(): unknown {
    return Number.isNaN(this.#offset) ? this.target : Math.max(this.prop.min, Math.min(MAX, this.to));
  }

  /** Takes the prop and its start value, unless a newer run has it. Either way the older run is cancelled. */
  claim(): void {
    const slot = this.#slot;
    const { timeline } = this.motion;
    const { holder } = slot;
    if (!timeline.alive) return;
    if (holder && !holder.motion.over) {
      const rival = holder.motion.timeline;
      if (rival.run !== timeline.run) (rival.run.serial < timeline.run.serial ? rival : timeline).cancel();
      if (!timeline.alive) return;
    }
    // A replay finds nothing to take over from, and must set off as it did the first time.
    if (holder || !timeline.run.quiet) this.launch = holder?.velocity ?? 0;
    holder?.release();
    slot.holder = this;
    this.live = true;
    const handler = features.propHandlers[this.prop.index];
    const value = handler?.read
      ? this.node.extras[this.prop.name as 'filter']
      : readProp(this.node, this.prop);
    this.mix = this.motion.duration > 0 ? handler?.mixer?.(value, this.target) : undefined;
    this.origin = isAutomatic(this.node, this.prop) ? null : value;
    timeline.remember(slot, this.origin);
    if (typeof value === 'number') {
      this.from = value;
      this.to = typeof this.target === 'number' ? this.target : this.from + this.#offset;
    }
  }

  release(): void {
    if (this.live) this.#slot.holder = null;
    this.live = false;
  }

  /** Springs and some easings overshoot, but a width cannot be negative. */
  write(): void {
    const { prop, value } = this;
    if (this.live) writeNumber(this.node, prop, value > prop.min ? Math.min(value, MAX) : prop.min);
  }
}

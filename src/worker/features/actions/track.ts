import { offsetOf } from '../../../shared/actions/notation.js';
import { MAX, type Prop } from '../../../shared/props.js';
import { features } from '../../registry/registry.js';
import type { Node } from '../../scene/node.js';
import { accept, writeNumber } from '../../scene/props.js';
import { timelinesFor } from './extension.js';
import type { Motion } from './motion.js';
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
  readonly slot: Slot;
  /** What additive runs had added when its run was made. What they add later goes on top of what it writes. */
  readonly #addedBefore: number;

  constructor(
    readonly motion: Motion,
    slot: Slot,
    target: unknown,
    readonly next: Track | null,
  ) {
    const { run, settings } = motion.timeline;
    this.node = slot.node;
    this.prop = slot.prop;
    this.slot =
      settings.additive && this.prop.min < Infinity ? timelinesFor('additive').additiveSlot(run, slot) : slot;
    this.#addedBefore = this.slot.added;
    this.target = accept(this.node, this.prop, target);
    this.#offset = this.prop.min < Infinity ? offsetOf(target) : NaN;
  }

  /** The value to end on, exactly as it was asked for. */
  get end(): unknown {
    return Number.isNaN(this.#offset) ? this.target : Math.max(this.prop.min, Math.min(MAX, this.to));
  }

  /** Whether what it writes goes into the node's row as it is. */
  get isDirect(): boolean {
    return this.slot.isColumn && this.#shift === 0;
  }

  get #shift(): number {
    return this.slot.added - this.#addedBefore + this.slot.shaken;
  }

  /** Takes the prop and its start value, unless a newer run has it. Either way the older run loses. */
  claim(): void {
    const { slot } = this;
    const { timeline } = this.motion;
    const { holder } = slot;
    if (!timeline.alive) return;
    if (holder && !holder.motion.over && holder.motion.timeline.run !== timeline.run) {
      const loser = holder.motion.timeline.run.serial < timeline.run.serial ? holder : this;
      loser.lose();
      if (loser === this || !timeline.alive) return;
    }
    // A replay finds nothing to take over from, and must set off as it did the first time.
    if (holder || !timeline.run.quiet) this.launch = holder?.velocity ?? 0;
    holder?.release();
    const { abandoned } = slot;
    const last = holder ?? (abandoned && abandoned.track.read() === abandoned.value ? abandoned.track : null);
    last?.motion.handOver(last, this);
    slot.abandoned = null;
    slot.holder = this;
    this.live = true;
    const value = this.read();
    this.mix =
      this.motion.duration > 0
        ? features.propHandlers[this.prop.index]?.mixer?.(value, this.target)
        : undefined;
    this.origin = slot.isAutomatic ? null : value;
    timeline.remember(slot, typeof this.origin === 'number' ? this.origin - this.#addedBefore : this.origin);
    if (typeof value === 'number') {
      this.from = value;
      this.to = typeof this.target === 'number' ? this.target : this.from + this.#offset;
    }
  }

  /** Something newer has the prop. */
  lose(): void {
    const { timeline } = this.motion;
    if (timeline.settings.onConflict === 'yield') this.release();
    else timeline.cancel();
  }

  release(): void {
    if (!this.live) return;
    this.slot.holder = null;
    this.live = false;
    this.motion.timeline.leaveShortCut();
  }

  /** The prop, less what shakes and additive runs put on top of this run. */
  read(): unknown {
    const value = this.slot.read();
    return typeof value === 'number' ? value - this.#shift : value;
  }

  /** Writes a value of any type. */
  put(value: unknown): void {
    this.slot.writeShifted(value, this.#shift);
  }

  /** Springs and some easings overshoot, but a width cannot be negative. */
  write(): void {
    if (!this.live) return;
    const { prop, value } = this;
    const inRange = value > prop.min ? Math.min(value, MAX) : prop.min;
    if (this.isDirect) writeNumber(this.node, prop, inRange);
    else this.put(inRange);
  }
}

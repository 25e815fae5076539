import { Slot } from '../actions/slot.js';

/** An additive run's own copy of a number. The run holds and writes this, and each change is added to the real one. */
class AdditiveSlot extends Slot {
  readonly #real: Slot;
  /** The number when the run first read it. */
  #start: number | undefined;
  #added = 0;
  /** The real number as this left it, and what that was without this. Summing the changes would gather error. */
  #left = NaN;
  #base = 0;

  constructor(real: Slot) {
    super(real.node, real.prop);
    this.#real = real;
  }

  override get isAutomatic(): boolean {
    return false;
  }

  override read(): number {
    this.#start ??= this.#readReal();
    return this.#start + this.#added;
  }

  override write(value: unknown): void {
    const real = this.#real;
    // Null asks for a size to be automatic again, which is no amount to add.
    if (typeof value !== 'number') return;
    const added = value - (this.#start as number);
    if (this.#readReal() !== this.#left) this.#base = this.#readReal() - this.#added;
    real.added += added - this.#added;
    this.#added = added;
    real.holder?.motion.timeline.leaveShortCut();
    real.write(Math.max(this.prop.min, this.#base + added + real.shaken));
    this.#left = this.#readReal();
  }

  #readReal(): number {
    return Number(this.#real.read()) - this.#real.shaken;
  }
}

const slotsByRun = new WeakMap<object, Map<Slot, Slot>>();

export function additiveSlot(run: object, real: Slot): Slot {
  const slots = slotsByRun.get(run) ?? new Map<Slot, Slot>();
  const slot = slots.get(real) ?? new AdditiveSlot(real);
  slotsByRun.set(run, slots.set(real, slot));
  return slot;
}

import type { FocusCause, MirrorFields } from '../../../shared/access.js';
import { dispatch } from '../../scene/events.js';
import type { Node } from '../../scene/node.js';
import type { Entry } from './entry.js';
import { adjusted, DIRECTIONS, neighbourOf, useOf } from './keys.js';
import { nudge, raiseOn, reveal } from './operate.js';
import type { Outline } from './outline.js';

const DRAG_STEP = 10;

/** Which sprite has the focus, and what keys do to it. */
export class Focus {
  current: Entry | null = null;
  cause: FocusCause = 'keyboard';
  /** The one that had it last. */
  latest: Entry | null = null;
  /** The same for each set, which is where Tab comes back to. */
  readonly #latestIn = new WeakMap<Node, Entry>();
  /** For each sprite that took it by `autofocus`, innermost last, the one that is to have it back. */
  #loans: { readonly taker: Entry; readonly lender: Entry | null }[] = [];
  /** Of the latest key, while arrow keys drag the sprite. */
  #dragging: MirrorFields | null = null;
  readonly #outline: Outline;

  constructor(outline: Outline) {
    this.#outline = outline;
  }

  moveTo(entry: Entry | null, cause: FocusCause = 'keyboard'): void {
    const left = this.current;
    if (entry === left) return;
    this.drop();
    this.current = entry;
    this.cause = cause;
    if (left && !left.node.destroyed) dispatch(left.node, 'blur');
    if (!entry) return;
    this.latest = entry;
    if (entry.set) this.#latestIn.set(entry.set, entry);
    dispatch(entry.node, 'focus');
  }

  /** As `moveTo`, for a user who may not have the sprite in view. */
  goTo(entry: Entry, cause?: FocusCause): void {
    if (entry !== this.current) this.#reveal(entry);
    this.moveTo(entry, cause);
  }

  autofocus(taker: Entry): void {
    this.#loans = this.#loans.filter((loan) => loan.taker !== taker && loan.taker.node.scene);
    this.#loans.push({ taker, lender: this.current });
    this.goTo(taker, 'autofocus');
  }

  press(key: string, fields: MirrorFields): void {
    const entry = this.current;
    if (!this.#outline.has(entry)) return;
    const use = useOf(entry, key, fields.shiftKey);
    if (use === 'click') this.click(entry, fields);
    else if (use === 'drag') this.#drag(entry, key, fields);
    else if (use === 'adjust') {
      const data = adjusted(entry, key);
      if (data !== entry.access.value) dispatch(entry.node, 'change', { data });
    } else if (use === 'move') {
      const next = neighbourOf(entry, key, this.#outline.entries);
      if (!this.#outline.has(next) || next === entry) return;
      this.goTo(next);
      // As among the DOM's radio buttons.
      if (next.access.role === 'radio') this.click(next, fields);
    }
  }

  click({ node, disabled }: Entry, fields: MirrorFields): void {
    if (!disabled) raiseOn(node, 'click', fields);
  }

  /** Ends a drag. */
  drop(): void {
    const fields = this.#dragging;
    this.#dragging = null;
    if (fields && this.current) raiseOn(this.current.node, 'dragend', fields);
  }

  /** If the sprite has gone from the outline, which was `before`, another takes over: as a rule, the nearest. */
  recover(before: readonly Entry[]): void {
    const lost = this.current;
    const outline = this.#outline;
    if (!lost || (outline.has(lost) && lost.focusable)) return;
    let lender: Entry | null | undefined;
    const isOpen = (entry?: Entry): boolean => outline.has(entry) && entry.reachable;
    while (this.#loans.length > 0 && !isOpen(this.#loans.at(-1)?.taker)) lender = this.#loans.pop()?.lender;
    this.markTabStops();
    const place = before.indexOf(lost);
    const nearestFirst = [
      ...before.slice(place + 1),
      ...before.slice(0, place).reverse(),
      ...outline.entries,
    ];
    const heirs = nearestFirst.filter(isOpen);
    const sibling = heirs.find(({ parent, set }) =>
      set ? set === lost.set : !lost.set && parent === lost.parent,
    );
    const heir = heirs.find((entry) => entry === lender) ?? sibling ?? heirs.find((entry) => entry.isTabStop);
    // An heir to a sprite that the pointer chose shows no ring either.
    this.moveTo(heir ?? null, this.cause === 'pointer' ? 'pointer' : 'keyboard');
  }

  markTabStops(): void {
    const stops = this.#stopsOfSets();
    for (const entry of this.#outline.entries)
      entry.isTabStop = entry.set ? stops.get(entry.set) === entry : entry.reachable;
  }

  /** The one entry of each set that Tab leads to: the last that had the focus, else the chosen one, else the first. */
  #stopsOfSets(): Map<Node, Entry> {
    const stops = new Map<Node, Entry>();
    const claimOf = (entry: Entry): number => {
      if (entry === this.#latestIn.get(entry.set as Node)) return 2;
      const { selected, checked, role } = entry.access;
      return selected || (checked && role === 'radio') ? 1 : 0;
    };
    for (const entry of this.#outline.entries) {
      if (!entry.set || !(entry.reachable || entry === this.current)) continue;
      const stop = stops.get(entry.set);
      if (!stop || claimOf(entry) > claimOf(stop)) stops.set(entry.set, entry);
    }
    return stops;
  }

  #drag(entry: Entry, key: string, fields: MirrorFields): void {
    const { node, access } = entry;
    const { step = DRAG_STEP } = access;
    const [across, down] = DIRECTIONS[key] as readonly [number, number];
    if (!this.#dragging) raiseOn(node, 'dragstart', fields);
    this.#dragging = fields;
    nudge(node, across * step, down * step);
    raiseOn(node, 'drag', fields);
    this.#reveal(entry);
  }

  #reveal({ node }: Entry): void {
    if (this.#outline.canPanTo(node)) reveal(node, this.#outline.view);
  }
}

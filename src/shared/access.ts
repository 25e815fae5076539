// The `access` prop, and what the worker and the page's mirror tell one another of it.

import type { PointerFields } from './input.js';

/** What assistive technology is told of a sprite. The states are ARIA's. */
export interface Access {
  /** An ARIA role. By default a draggable sprite is a button, and any other is text, a group or an image. */
  role?: string;
  /** Its name, or what a live region says. By default the sprite's own text, or for a control its descendants'. */
  label?: string;
  description?: string;
  /** Has changes of its label read out. `true` is `'polite'`. */
  live?: boolean | 'off' | 'polite' | 'assertive';
  checked?: boolean | 'mixed';
  pressed?: boolean | 'mixed';
  selected?: boolean;
  expanded?: boolean;
  current?: boolean;
  /** The keyboard passes over it and its descendants. */
  disabled?: boolean;
  value?: number;
  min?: number;
  max?: number;
  /** Read in place of `value`. */
  valueText?: string;
  /** Of a heading or a tree's item. */
  level?: number;
  /** How far an arrow key drags it, in stage units (10), or how much one changes its `value` (1). */
  step?: number;
  /** Its place in reading and Tab order among its siblings, lowest first. Equals keep the order of the tree. */
  order?: number;
  /** By default controls, draggable sprites and a collection's rows take the focus. */
  focusable?: boolean;
  /** It takes the focus whenever it appears. */
  autofocus?: boolean;
}

/** A rectangle of the stage. */
export type Area = [left: number, top: number, right: number, bottom: number];

/** One element of the mirror. */
export interface MirrorItem {
  readonly id: number;
  /** The item that it is inside, or 0. */
  readonly parent: number;
  readonly area: Area;
  readonly attributes: Record<string, string>;
  readonly text: string;
  /** The keys that work it, with `Shift+` before those that need that. */
  readonly keys: readonly string[];
}

/** A pointer's focus has no ring, and only `autofocus` takes it from another control of the page. */
export type FocusCause = 'keyboard' | 'pointer' | 'autofocus';

/** The whole mirror, in reading order. */
export interface MirrorState {
  readonly items: readonly MirrorItem[];
  /** The item that should have the focus, or 0. */
  readonly focused: number;
  readonly cause: FocusCause;
  /** How many of the page's changes of focus this follows. */
  readonly heard: number;
}

/** What happens to the mirror on the page. */
export type MirrorInput =
  | { readonly type: 'focus' | 'blur'; readonly id: number }
  | { readonly type: 'click'; readonly id: number; readonly fields: MirrorFields }
  | { readonly type: 'keydown' | 'keyup'; readonly key: string; readonly fields: MirrorFields }
  /** The part of the stage that the canvas's box shows. */
  | { readonly type: 'crop'; readonly area: Area };

/** What only the page knows of an event. */
export type MirrorFields = Pick<
  PointerFields,
  'clientX' | 'clientY' | 'altKey' | 'ctrlKey' | 'metaKey' | 'shiftKey'
>;

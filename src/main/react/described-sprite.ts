import { Effect, PROPS_BY_NAME, type Prop } from '../../shared/props.js';
import { isSame } from '../../shared/same-value.js';
import { type Action, type Props, type Run, type SpriteHandle, sequence, set, tween } from '../index.js';
import { isListenerProp } from './listener-props.js';
import type { Description, Transition } from './props.js';

type Values = Record<string, unknown>;

const COMPONENT_PROPS = ['children', 'run', 'transition', 'exit'];

/** A render that changes one prop must not cancel what moves the others. */
export const YIELDING = { onConflict: 'yield' } as const;

/** Those of a component's props that go to its sprite. The handle refuses any that it does not know. */
export function spritePropsOf(description: Description): Props {
  const props: Values = {};
  for (const name in description) {
    const value = (description as Values)[name];
    const isForSprite = PROPS_BY_NAME.has(name) || !(COMPONENT_PROPS.includes(name) || isListenerProp(name));
    if (isForSprite && value !== undefined) props[name] = value;
  }
  return props;
}

/** Keeps a sprite as each render describes it, and sends only what differs from the render before. */
export class DescribedSprite {
  readonly handle: SpriteHandle;
  #sent: Values;
  #action: Action | null = null;
  #run: Run | null = null;
  readonly #defaults: (() => Values) | undefined;

  /** `sent` is what the sprite was made with. `defaults` gives those that are not the same for every sprite. */
  constructor(handle: SpriteHandle, sent: Props, defaults?: () => Values) {
    this.handle = handle;
    this.#sent = sent;
    this.#defaults = defaults;
  }

  update(description: Description): void {
    if (this.handle.destroyed) return;
    this.#write(spritePropsOf(description), description.transition || undefined);
    const action = description.run || null;
    if (isSame(action, this.#action)) return;
    this.#run?.cancel();
    this.#run = action && this.handle.run(action, YIELDING);
    this.#action = action;
  }

  #write(props: Values, transition: Transition | undefined): void {
    const { handle } = this;
    const sent = this.#sent;
    const atOnce: Values = {};
    const gradual: Values = {};
    for (const name in { ...sent, ...props }) {
      if (isSame(props[name], sent[name])) continue;
      const prop = PROPS_BY_NAME.get(name);
      const value = name in props ? props[name] : (this.#defaults?.()[name] ?? prop?.initial);
      if (prop && keepsTooMuch(prop, sent[name], value)) handle.set({ [name]: null });
      if (transition && name === 'filter' && value === null) fadeFilter(handle, transition);
      else if (transition && prop && canTween(prop, sent[name] ?? prop.initial, value)) gradual[name] = value;
      else atOnce[name] = value;
    }
    if (!isEmpty(atOnce)) handle.set(atOnce);
    if (transition && !isEmpty(gradual)) handle.run(tweenFor(gradual, transition), YIELDING);
    this.#sent = props;
  }
}

const isEmpty = (values: Values): boolean => Object.keys(values).length === 0;

function tweenFor(values: Values, transition: Transition): Action {
  const { ms, easing } = typeof transition === 'number' ? { ms: transition, easing: undefined } : transition;
  return tween(values, ms, easing ?? 'easeOut');
}

/** It does not yield, so a filter that comes meanwhile cancels the last step too. */
function fadeFilter(handle: SpriteHandle, transition: Transition): void {
  handle.run(sequence(tweenFor({ filter: 'none' }, transition), set({ filter: null })));
}

function canTween({ name, effect, min }: Prop, from: unknown, to: unknown): boolean {
  // A filter has a value for none, which the others that may be null lack.
  if (name === 'filter') return true;
  if (from === null || to === null || effect & Effect.Unseen) return false;
  return (min < Infinity && typeof to === 'number') || (effect & (Effect.Color | Effect.Mixed)) !== 0;
}

/** Whether the new value would inherit a field that the render has dropped. */
function keepsTooMuch({ effect }: Prop, before: unknown, after: unknown): boolean {
  if (!(effect & Effect.Partial && before && after)) return false;
  return Object.entries(before).some(
    ([name, field]) => field !== undefined && (after as Values)[name] === undefined,
  );
}

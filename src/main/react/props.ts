// What the components take. Nothing here exists at run time.

import type { Action, Easing, EventMap, Props, SpriteEvent, SpriteHandle } from '../index.js';
import type { ReactNode } from './react-types.js';

type FirstWord = 'pointer' | 'drag' | 'key' | 'gamepad' | 'context' | 'particles' | 'box';

/** An event's name as React writes it, such as `PointerDown`. */
type InWords<Type extends string> = Type extends 'dblclick'
  ? 'DoubleClick'
  : Type extends `${FirstWord}${infer Rest}`
    ? Type extends `${infer First extends FirstWord}${Rest}`
      ? `${Capitalize<First>}${Capitalize<Rest>}`
      : never
    : Capitalize<Type>;

/** `EventMap` leaves these two names to programs that emit them with data of their own. */
type Events = EventMap<SpriteHandle> & Record<'change' | 'frame', SpriteEvent<SpriteHandle, number>>;

/** A method's parameter may be narrowed, which lets a listener name the type of its data. */
type EmittedListener = { hear(event: SpriteEvent<SpriteHandle>): void }['hear'];

export type ListenerProps = {
  [Type in keyof Events as `on${InWords<Type>}`]?: ((event: Events[Type]) => void) | undefined;
} & {
  /** Listeners for what is emitted, by the event's exact name. */
  on?: Readonly<Record<string, EmittedListener | undefined>> | undefined;
};

/** Milliseconds, alone or with an easing. */
export type Transition = number | { readonly ms: number; readonly easing?: Easing | undefined };

type Optional<Value> = Value | false | null | undefined;

/** A sprite's props, where `undefined` is the same as leaving one out, and what moves it. */
export type Description = { [Name in keyof Props]?: Props[Name] | undefined } & {
  /** Plays from the mount, and afresh whenever its value changes. */
  run?: Optional<Action>;
  /** How changed numbers, colours and filters get to their new values. By default at once. */
  transition?: Optional<Transition>;
};

export type SpriteProps = Description &
  ListenerProps & {
    /** Plays after the unmount. The sprite is destroyed at its end. */
    exit?: Optional<Action>;
    children?: ReactNode;
  };

// How the types of a worker's classes look from the page. Nothing here exists at run time.
import type { FrameHandle } from '../../shared/assets.js';
import type { SpriteHandle } from './sprite-handle.js';

/** What `serve` returns: the worker's classes by name. */
export type ServedClasses = Record<string, abstract new (...args: never[]) => unknown>;

/** Stands for a worker whose types were not given, so that any name and arguments pass. */
export type UntypedClasses = Record<string, new (props: unknown, ...args: unknown[]) => UntypedSprite>;
type UntypedSprite = Record<string, (...args: unknown[]) => unknown>;

interface WorkerSprite {
  readonly $builtIn: unknown;
}

/** A value of the worker as the page passes or receives it: sprites and frames are handles. */
export type OnPage<Value, Classes extends ServedClasses> = unknown extends Value
  ? Value
  : Value extends WorkerSprite
    ? SpriteHandle<Value, Classes>
    : Value extends FrameHandle
      ? FrameHandle
      : Value extends Record<string, unknown> | readonly unknown[]
        ? { [Key in keyof Value]: OnPage<Value[Key], Classes> }
        : Value;

/** As `OnPage`, but a handle of any class passes for a sprite, since a plain one does not say its class. */
type Argument<Value> = unknown extends Value
  ? Value
  : Value extends WorkerSprite
    ? Pick<SpriteHandle, 'destroyed' | 'toJSON'>
    : Value extends FrameHandle
      ? FrameHandle
      : Value extends Record<string, unknown> | readonly unknown[]
        ? { [Key in keyof Value]: Argument<Value[Key]> }
        : Value;

type Arguments<List> = Extract<{ [Index in keyof List]: Argument<List[Index]> }, unknown[]>;

/** The methods that a class adds to `Sprite`. */
export type MethodName<Instance> = string &
  Exclude<
    {
      [Key in keyof Instance]: Instance[Key] extends (...args: never[]) => unknown ? Key : never;
    }[keyof Instance],
    Instance extends WorkerSprite ? Instance['$builtIn'] : never
  >;

export type MethodArguments<Method> = Method extends (...args: infer List) => unknown
  ? Arguments<List>
  : never;

export type MethodResult<Method, Classes extends ServedClasses> = Method extends (
  ...args: never[]
) => infer Result
  ? OnPage<Awaited<Result>, Classes>
  : never;

/** What a class's constructor takes after its props. */
export type SpawnArguments<Class> = Class extends abstract new (
  props: never,
  ...args: infer List
) => unknown
  ? Arguments<List>
  : never;

export type InstanceOf<Class> = Class extends abstract new (
  ...args: never[]
) => infer Instance
  ? Instance
  : never;

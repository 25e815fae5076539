// How the types of a worker's classes look from the page. Nothing here exists at run time.
import type { FrameHandle, Loaded } from '../../shared/assets.js';
import type { DeclaredBy, EventData } from '../../shared/declared-events.js';
import type { SpriteEvent } from '../../shared/events.js';
import type { Props } from '../../shared/props.js';
import type { SpriteHandle } from './sprite-handle.js';

type AnyClass = abstract new (...args: never[]) => unknown;
type AnyFunction = (...args: never[]) => unknown;

/** What `serve` returns: the worker's classes by name. */
export type ServedClasses = Record<string, AnyClass>;

/** Stands for a worker whose types were not given, so that any name and arguments pass. */
export type UntypedClasses = ServedClasses;
type UntypedClass = new (props: unknown, ...args: unknown[]) => UntypedSprite;
type UntypedSprite = Record<string, (...args: unknown[]) => unknown>;

export type ClassNamed<
  Classes extends ServedClasses,
  Name extends keyof Classes,
> = AnyClass extends Classes[Name] ? UntypedClass : Classes[Name];

interface WorkerSprite {
  readonly $builtIn: unknown;
}

/** It is nothing without its methods. Its frames and animations cross. */
interface WorkerAtlas extends Loaded {
  readonly frame: AnyFunction;
}

type PlatformName =
  | 'AudioData'
  | 'Blob'
  | 'DOMMatrixReadOnly'
  | 'DOMPointReadOnly'
  | 'DOMQuad'
  | 'DOMRectReadOnly'
  | 'EncodedAudioChunk'
  | 'EncodedVideoChunk'
  | 'FileList'
  | 'FileSystemHandle'
  | 'ImageBitmap'
  | 'ImageData'
  | 'VideoFrame';

type Platform<Name extends string> = Name extends keyof typeof globalThis
  ? (typeof globalThis)[Name] extends { prototype: infer Instance }
    ? Instance
    : never
  : never;

/** What crosses between the threads as it is, methods and all. */
type Cloned =
  | string
  | number
  | bigint
  | boolean
  | null
  | undefined
  | Date
  | RegExp
  | ArrayBufferLike
  | ArrayBufferView
  | Platform<PlatformName>;

/** What cannot cross at all. */
type Bound = AnyFunction | AnyClass | symbol | PromiseLike<unknown>;

/** The key, unless it is that of a method. */
type DataKey<Value, Key extends keyof Value> = unknown extends Value[Key]
  ? Key
  : [Value[Key]] extends [never]
    ? Key
    : Value[Key] extends AnyFunction
      ? never
      : Key;

/** A value of the worker as the page receives it: sprites and frames are handles, and instances lose their methods. */
export type OnPage<Value, Classes extends ServedClasses> = unknown extends Value
  ? Value
  : Value extends WorkerSprite
    ? SpriteHandle<Value, Classes>
    : Value extends FrameHandle
      ? FrameHandle
      : Value extends Cloned
        ? Value
        : Value extends Bound
          ? never
          : Value extends ReadonlyMap<infer Key, infer Item>
            ? Map<OnPage<Key, Classes>, OnPage<Item, Classes>>
            : Value extends ReadonlySet<infer Item>
              ? Set<OnPage<Item, Classes>>
              : Value extends readonly unknown[]
                ? ListOnPage<Value, Classes>
                : Value extends object
                  ? { [Key in keyof Value as DataKey<Value, Key>]: OnPage<Value[Key], Classes> }
                  : Value;

/** An array is written out, since a mapped one would be expanded at once, and a recursive one for ever. */
type ListOnPage<List extends readonly unknown[], Classes extends ServedClasses> = List[number][] extends List
  ? OnPage<List[number], Classes>[]
  : { [Index in keyof List]: OnPage<List[Index], Classes> };

/** What the page passes for a value. A handle of any class passes for a sprite, since a plain one does not say its class. */
type Argument<Value> = unknown extends Value
  ? Value
  : Value extends WorkerSprite
    ? Pick<SpriteHandle, 'destroyed' | 'toJSON'>
    : Value extends FrameHandle
      ? FrameHandle
      : Value extends Cloned
        ? Value
        : Value extends Bound | WorkerAtlas
          ? never
          : Value extends ReadonlyMap<infer Key, infer Item>
            ? ReadonlyMap<Argument<Key>, Argument<Item>>
            : Value extends ReadonlySet<infer Item>
              ? ReadonlySet<Argument<Item>>
              : Value extends readonly unknown[]
                ? ListArgument<Value>
                : Value extends Record<string, unknown>
                  ? { [Key in keyof Value]: Argument<Value[Key]> }
                  : Value extends object
                    ? Fields<Value>
                    : Value;

type ListArgument<List extends readonly unknown[]> = List[number][] extends List
  ? readonly Argument<List[number]>[]
  : { [Index in keyof List]: Argument<List[Index]> };

/**
 * For an interface or a class, where the compiler cannot tell a callback from a method. An instance passes, since its
 * methods stay behind, and a literal with a function does not, since that is an excess property.
 */
type Fields<Value> = keyof FieldsOf<Value> extends never ? { [Key in keyof Value]: never } : FieldsOf<Value>;
type FieldsOf<Value> = { [Key in keyof Value as DataKey<Value, Key>]: Argument<Value[Key]> };

type Arguments<List> = Extract<{ [Index in keyof List]: Argument<List[Index]> }, unknown[]>;

/** The methods that a class adds to `Sprite`. */
export type MethodName<Instance> = string &
  Exclude<
    { [Key in keyof Instance]: Instance[Key] extends AnyFunction ? Key : never }[keyof Instance],
    Instance extends WorkerSprite ? Instance['$builtIn'] : never
  >;

/** The numbers that a class declares; any name where its type was not given. */
export type FieldName<Instance> = string extends keyof Instance
  ? string
  : string & { [Key in keyof Instance]: Instance[Key] extends number ? Key : never }[keyof Instance];

export type MethodArguments<Method> = Method extends (...args: infer List) => unknown
  ? Arguments<List>
  : never;

export type MethodResult<Method, Classes extends ServedClasses> = Method extends (
  ...args: never[]
) => infer Result
  ? OnPage<Awaited<Result>, Classes>
  : never;

/** What a class's constructor takes. Its props are those of any sprite, and whatever it asks for besides. */
export type SpawnArguments<Class> = Class extends abstract new (
  props: infer Own,
  ...args: infer List
) => unknown
  ? Props extends SpawnProps<Own>
    ? [props?: SpawnProps<Own>, ...args: Arguments<List>]
    : [props: SpawnProps<Own>, ...args: Arguments<List>]
  : never;

type SpawnProps<Own> = [Extract<Own, object>] extends [never]
  ? Props
  : Props & Argument<Extract<Own, object>>;

export type InstanceOf<Class> = Class extends abstract new (
  ...args: never[]
) => infer Instance
  ? Instance
  : never;

/** Events bubble, so the stage hears those of every class. */
export type StageEvents<Classes extends ServedClasses> = DeclaredBy<InstanceOf<Classes[keyof Classes]>>;

/** A declared event as the page's listeners get it. */
export type EventOnPage<Events, Name, Classes extends ServedClasses> = SpriteEvent<
  SpriteHandle,
  OnPage<EventData<Events, Name>, Classes>
>;

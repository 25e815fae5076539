// Each check gives what is broken, so that the compiler's message names it.

export declare function ok<Broken extends never>(...none: Broken[]): void;
/** Any value of this type. */
export declare function a<Type>(): Type;
/** A result that may get narrower, but not wider. */
export declare function gives<Released>(value: Released): void;

export type Fits<Given, Wanted> = [Given] extends [Wanted] ? never : Given;
export type Same<One, Other> = Fits<One, Other> | Fits<Other, One>;

/** For what a program passes: the fields that are gone, narrower or newly required. */
export type Takes<Actual, Released> =
  | Exclude<keyof Released, keyof Actual>
  | {
      [Key in keyof Released & keyof Actual]: Released[Key] extends Actual[Key] ? never : Key;
    }[keyof Released & keyof Actual]
  | Fits<Released, Actual>;

/**
 * For what a program reads or calls: the members that are gone, give more or take less. Write methods as
 * properties, since the compiler lets the arguments of a method vary both ways.
 */
export type Has<Actual, Released> = {
  [Key in keyof Released]-?: Key extends keyof Actual
    ? [Changed<Actual[Key], Released[Key]>] extends [never]
      ? never
      : Key
    : Key;
}[keyof Released];

type Changed<Actual, Released> =
  | (0 extends 1 & Actual ? 'any' : Fits<Actual, Released>)
  // A function that drops an argument or an option is still assignable, but calls to it do not compile.
  | (Released extends (...args: infer List) => unknown
      ? Fits<List, Arguments<Actual>> | Exclude<Options<List[number]>, Options<Arguments<Actual>[number]>>
      : never);

/** Unlike `Parameters`, it lets a function gain overloads. */
type Arguments<Method> = Method extends {
  (...args: infer A): unknown;
  (...args: infer B): unknown;
  (...args: infer C): unknown;
  (...args: infer D): unknown;
}
  ? A | B | C | D
  : never;

type Options<Type> = Type extends object
  ? { [Key in keyof Type & string]: undefined extends Type[Key] ? Key : never }[keyof Type & string]
  : never;

// The events that users' classes declare. Nothing here exists at run time.

/**
 * The key under which the compiler finds a class's events; a name would be taken from its subclasses. One adds to its
 * base's with `declare readonly [EVENTS]: Base[typeof EVENTS] & { … }`.
 */
export declare const EVENTS: unique symbol;

/**
 * `on` and `emit` read the events from their `this`. Were those in their signatures, a sprite that declares some would
 * not pass for a plain `Sprite`.
 */
export interface Declaring<Events> {
  readonly [EVENTS]: Events;
}

/** What a class has that declares none, and may therefore emit anything. */
export type Undeclared = Record<never, never>;

/** The data of each event that an instance's class declares, by name. */
export type DeclaredBy<Instance> = Instance extends Declaring<infer Events> ? Events : Undeclared;

/** An index signature names no event. */
export type EventName<Events> = Events extends unknown
  ? string extends keyof Events
    ? never
    : keyof Events & string
  : never;

/** Of a union, the data that any member declares under this name. */
export type EventData<Events, Name> = Events extends unknown
  ? Events[Name & EventName<Events> & keyof Events]
  : never;

/** The arguments of `emit`. Data that may be undefined may be left out. */
export type Emission<Events> = [EventName<Events>] extends [never]
  ? [name: string, data?: unknown]
  : {
      [Name in keyof Events & string]: undefined extends Events[Name]
        ? [name: Name, data?: Events[Name]]
        : [name: Name, data: Events[Name]];
    }[keyof Events & string];

// A program that uses only the hook compiles without React's types, so the declarations must not insist on them.
// Only a comment of this form reaches a declaration file.
// biome-ignore-all lint/suspicious/noTsIgnore: there is an error only where React's types are missing.

/** @ts-ignore */
export type ReactNode = import('react').ReactNode;
/** @ts-ignore */
export type CSSProperties = import('react').CSSProperties;
/** @ts-ignore */
export type RefProp<Handle> = import('react').RefAttributes<Handle>;
/** @ts-ignore */
export type Component<Props> = import('react').ForwardRefExoticComponent<Props>;

/** Compiles only if `Actual` is `Expected` exactly, and so not `any`. */
export declare function is<Expected>(): <Actual>(
  value: Actual,
  ...wrong: 0 extends 1 & Actual ? [never] : [Actual, Expected] extends [Expected, Actual] ? [] : [never]
) => void;

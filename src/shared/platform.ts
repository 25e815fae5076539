/** An instance of a platform class, where the thread that is being compiled has it. */
export type Platform<Name extends string, Otherwise = unknown> =
  typeof globalThis extends Record<Name, { prototype: infer T }> ? T : Otherwise;

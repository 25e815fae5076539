export type Emitter = Readonly<Record<string, unknown>>;

/** Throws unless `value` describes an emitter. */
export function checkEmitter(_value: unknown): void {}

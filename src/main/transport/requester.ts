export interface RequestOptions {
  /** The id of the sprite that it concerns; by default the stage's root. */
  target?: number;
  transfer?: Transferable[];
  /** Rejects the request with `aborted`, and tells the worker to stop. */
  signal?: AbortSignal | undefined;
  onProgress?: ((value: never) => void) | undefined;
}

/**
 * A stage's way of reaching its worker's named commands, in order with everything else that it sends.
 * Arguments are copied at the call. Frames and sprites, however deep in arguments or results, cross as handles.
 */
export interface Requester {
  /** Fires when the stage is destroyed or its worker lost. Its reason is the error to reject with. */
  readonly ended: AbortSignal;
  /** Never throws. Rejects with `destroyed` if the target or the stage is gone. */
  request<Result>(name: string, args?: unknown[], options?: RequestOptions): Promise<Result>;
}

export interface Sender extends Requester {
  /** A command with no answer. It is dropped if its target is gone; if it fails, the stage raises `error`. */
  send(name: string, args?: unknown[], options?: Pick<RequestOptions, 'target' | 'transfer'>): void;
  /** As `request`, but what the page can tell is wrong (a foreign handle, a full queue) throws at the call. */
  begin<Result>(name: string, args?: unknown[], options?: RequestOptions): Promise<Result>;
}

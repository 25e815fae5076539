export interface RequestOptions {
  transfer?: Transferable[];
  /** Rejects the request with `aborted`, and tells the worker to stop. */
  signal?: AbortSignal | undefined;
  onProgress?: ((value: never) => void) | undefined;
}

/** A stage's way of asking its worker for something, in order with its other commands. */
export interface Requester {
  /** Frames and sprites, however deep in the arguments or the result, cross as handles. */
  request<Result>(name: string, args?: unknown[], options?: RequestOptions): Promise<Result>;
}

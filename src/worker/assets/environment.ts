/** What the assets of a worker need from its host, which fills this in before anything loads. */
export const environment = {
  /** Calls one of the page's `pageAnswers`, for what only a page can do. Rejects if the page's side throws. */
  askPage: (_name: string, ..._args: unknown[]): Promise<unknown> => Promise.resolve(),
  /** Recomposes every scene, because a frame or font was unloaded or now has other pixels. */
  imagesChanged(): void {},
  /** Makes `flush` and `snapshot` wait for work that will change the picture. */
  holdFlush(_work: Promise<unknown>): void {},
};

/** What a handler of a request from the page is given, before the page's own arguments. */
export interface RequestContext {
  /** Fires when the page aborts the request or its stage is destroyed. */
  readonly signal: AbortSignal;
  /** Reaches the page's `onProgress`; only the latest value since the last report is sent. */
  progress(value: unknown): void;
}

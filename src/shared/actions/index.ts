export interface Action {
  readonly type: string;
}
export type RunResult = 'finished' | 'cancelled';
export interface RunOptions {
  signal?: { readonly aborted: boolean };
  paused?: boolean;
}
export interface Run extends PromiseLike<RunResult> {}

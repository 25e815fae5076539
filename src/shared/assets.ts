/** Frames in playing order. `F` is the frame type of the thread that holds it. */
export interface Animation<F> {
  readonly frames: readonly F[];
  /** Milliseconds for each frame, where the file gives timing. */
  readonly durations?: readonly number[];
  /** How many times the file asks to be played, where it says so; 0 is endless. */
  readonly plays?: number;
}

/** A frame as the page holds it, and as it crosses between the threads: plain, JSON-safe data. */
export interface FrameHandle {
  /** Identifies the frame, and `$worker` the worker that holds its pixels. */
  readonly $frame: number;
  readonly $worker: number;
  readonly name: string;
  /** The untrimmed size, in stage units. */
  readonly width: number;
  readonly height: number;
}

// A stage began to observe its canvas before these do, so it always knows of a change first.
import type { Stage } from 'spritethread';

type Watched = Pick<Stage, 'canvas' | 'width' | 'height'>;

/** Calls back when the stage has a new size, as after a phone is turned. */
export function onResize(stage: Watched, signal: AbortSignal, callback: () => void): void {
  let { width, height } = stage;
  const observer = new ResizeObserver(() => {
    if (stage.width === width && stage.height === height) return;
    ({ width, height } = stage);
    callback();
  });
  observer.observe(stage.canvas);
  signal.addEventListener('abort', () => observer.disconnect());
}

/** Calls back when the stage pauses or resumes, because of a scroll or a change of tab. */
export function onHideOrShow(stage: Watched, signal: AbortSignal, callback: () => void): void {
  const observer = new IntersectionObserver(callback);
  observer.observe(stage.canvas);
  signal.addEventListener('abort', () => observer.disconnect());
  document.addEventListener('visibilitychange', callback, { signal });
}

import type { Frame } from '../../assets/frame.js';
import { loadedFrames, workerToken } from '../../assets/frame.js';
import type { LoadScope } from './load-scope.js';

/** Lets handles name these frames until the scope lets go. */
export function keepFrames(scope: LoadScope, frames: Frame[]): void {
  for (const frame of frames) loadedFrames.set(frame.$frame, frame);
  scope.onRelease(() => {
    for (const frame of frames) {
      loadedFrames.delete(frame.$frame);
      frame.unload();
    }
    scope.host.imagesChanged();
  });
}

/** Whether an asset id names a loaded frame that cannot be unloaded by itself. */
export function isPart(id: string): boolean {
  return loadedFrames.get(Number(id.split(`${workerToken}/`)[1]))?.alone === false;
}

let lastAssetId = 0;

export function newAssetId(): string {
  return `${workerToken}:${++lastAssetId}`;
}

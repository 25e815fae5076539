import type { Frame } from '../../assets/frame.js';
import { loadedFrames, workerToken } from '../../assets/frame.js';
import type { LoadScope } from '../../assets/load-scope.js';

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

/** The loaded frame that an asset id names, if it names one. */
export function frameWithId(id: string): Frame | undefined {
  return loadedFrames.get(Number(id.split(`${workerToken}/`)[1]));
}

let lastAssetId = 0;

export function newAssetId(): string {
  return `${workerToken}:${++lastAssetId}`;
}

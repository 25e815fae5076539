// What gestures do to the camera. Points and distances are on the stage, so a turned camera needs nothing special.
import type { Point } from '../../../shared/events.js';
import type { Prop } from '../../../shared/props.js';
import type { Controls } from '../../../shared/viewport.js';
import { restingValue, setAccepted } from '../../scene/props.js';
import type { Scene } from '../../scene/scene.js';
import type { Runner } from '../actions/runner.js';
import { clamp, X, Y, ZOOM, zoomToCover } from './limits.js';

/** Where the controls give no range. */
export const WIDEST_ZOOM = [1e-3, 1e3] as const;

export const controlsOf = ({ camera }: Scene): Controls | null => camera.extras.controls as Controls | null;

/** Moves the picture by this much. Like a drag, it takes the position over from any run. */
export function panBy(scene: Scene, across: number, down: number): void {
  if (across === 0 && down === 0) return;
  const { camera } = scene;
  const cos = Math.cos(camera.rotation) / camera.extras.zoom;
  const sin = Math.sin(camera.rotation) / camera.extras.zoom;
  setAccepted(camera, X, restingPlace(scene, X) - (cos * across - sin * down));
  setAccepted(camera, Y, restingPlace(scene, Y) - (sin * across + cos * down));
  scene.confineCamera?.();
}

/** Zooms as near to `wanted` as the controls allow, and keeps what is at `pivot` there. */
export function zoomAbout(scene: Scene, wanted: number, pivot?: Point): void {
  const { camera } = scene;
  const { zoom: before, limits } = camera.extras;
  const [min, max] = controlsOf(scene)?.zoom ?? [
    limits ? zoomToCover(scene, limits) : WIDEST_ZOOM[0],
    WIDEST_ZOOM[1],
  ];
  // A camera that code has put outside the range does not jump into it.
  const zoom = clamp(wanted, Math.min(min, before), Math.max(max, before));
  if (zoom === before) return;
  setAccepted(camera, ZOOM, zoom);
  if (pivot && !isFollowing(scene)) {
    const drift = 1 - zoom / before;
    panBy(scene, (pivot.x - scene.width / 2) * drift, (pivot.y - scene.height / 2) * drift);
  }
  scene.confineCamera?.();
}

/** The camera's `x` or `y`, less any shake. */
export function restingPlace({ camera }: Scene, prop: Prop): number {
  return restingValue(camera, prop.index);
}

/** An endless run, such as a `follow`, has the position. A zoom leaves it that. */
function isFollowing({ camera }: Scene): boolean {
  return (camera.runs as Runner | null)?.slotOf(X).holder?.motion.duration === Infinity;
}

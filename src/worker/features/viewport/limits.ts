import { type Prop, propOf } from '../../../shared/props.js';
import type { Rectangle } from '../../../shared/viewport.js';
import { writeNumber } from '../../scene/props.js';
import type { Scene } from '../../scene/scene.js';
import type { Runner } from '../actions/runner.js';

export const X = propOf('x');
export const Y = propOf('y');
export const ZOOM = propOf('zoom');

export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

/** The sides of the upright rectangle around the view, which may be turned, at a zoom of 1. */
export const viewWidth = ({ camera, width, height }: Scene): number =>
  Math.abs(Math.cos(camera.rotation)) * width + Math.abs(Math.sin(camera.rotation)) * height;
export const viewHeight = ({ camera, width, height }: Scene): number =>
  Math.abs(Math.sin(camera.rotation)) * width + Math.abs(Math.cos(camera.rotation)) * height;

/** The nearest to `centre` that keeps a view of that `span` inside. One that is too large is centred. */
function within(centre: number, span: number, start: number, length: number): number {
  return span < length ? clamp(centre, start + span / 2, start + length - span / 2) : start + length / 2;
}

export function limitedX(scene: Scene, x: number, zoom: number): number {
  const { limits } = scene.camera.extras;
  return limits ? within(x, viewWidth(scene) / zoom, limits.x, limits.width) : x;
}

export function limitedY(scene: Scene, y: number, zoom: number): number {
  const { limits } = scene.camera.extras;
  return limits ? within(y, viewHeight(scene) / zoom, limits.y, limits.height) : y;
}

/** The least zoom at which the view lies inside the rectangle. */
export const zoomToCover = (scene: Scene, { width, height }: Rectangle): number =>
  Math.max(viewWidth(scene) / width, viewHeight(scene) / height);

/** Moves the camera back inside its limits. Runs keep their props, so a `follow` goes on. */
export function confine(scene: Scene): void {
  confineAxis(scene, X, limitedX);
  confineAxis(scene, Y, limitedY);
}

function confineAxis(scene: Scene, prop: Prop, limited: typeof limitedX): void {
  const { camera } = scene;
  const { zoom } = camera.extras;
  const value = camera.block[camera.row + prop.index];
  const inside = limited(scene, value, zoom);
  if (inside === value) return;
  // What is cut off comes out of a shake first, or that would leave it behind.
  const slot = (camera.runs as Runner | null)?.slotOf(prop);
  if (slot) slot.shaken = inside - limited(scene, value - slot.shaken, zoom);
  writeNumber(camera, prop, inside);
}

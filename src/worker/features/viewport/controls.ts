import { type Input, Kind, wheelKindOf } from '../../../shared/input.js';
import type { Controls } from '../../../shared/viewport.js';
import type { Scene } from '../../scene/scene.js';
import type { Gestures } from '../input/input.js';
import type { Pointer } from '../input/pointer.js';
import { inputOf } from '../input/queries.js';
import { controlsOf, panBy, zoomAbout } from './camera-moves.js';
import { Coast } from './coast.js';
import { Drags } from './drags.js';
import { clamp } from './limits.js';

/** The pixels in a unit of each `deltaMode`: a pixel, a line and a page. */
const WHEEL_UNITS = [1, 32, 400];
/** Scrolling this many pixels doubles or halves the zoom. */
const WHEEL_OCTAVE = 360;
/** A trackpad tells of a pinch as a wheel with Ctrl, in hundredths of the logarithm of its scale. */
const PINCH_UNIT = 100;
/** A real wheel with Ctrl sends far larger steps than that. */
const LARGEST_PINCH = 25;

/** An arrow key pans by this share of the stage's shorter side, or by three times that with Shift. */
const KEY_STEP = 1 / 8;
const KEY_LAG = 60;
const KEY_ZOOM = Math.SQRT2;
const ARROWS: Record<string, [across: number, down: number] | undefined> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Turns a scene's input into moves of its camera. */
class CameraControls implements Gestures {
  kinds = 0;
  readonly #drags: Drags;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#drags = new Drags(scene);
  }

  get cursor(): string {
    return this.#drags.cursor;
  }

  /** Setting the same gestures again, as a render may, interrupts none of them. */
  update(): void {
    const scene = this.#scene;
    const controls = controlsOf(scene);
    const kinds = controls ? kindsOf(controls) : 0;
    if (kinds !== this.kinds) {
      this.#drags.cancel();
      scene.system(Coast).stopped();
    }
    this.kinds = kinds;
  }

  hear(input: Input, pointer?: Pointer): void {
    const controls = controlsOf(this.#scene);
    if (!controls) return;
    const { type } = input;
    if (type === 'wheel') this.#turnWheel(input);
    else if (type === 'keydown') this.#pressKey(input);
    else if (type === 'pointermove') this.#drags.move(input, controls);
    else if (type === 'pointerup' || type === 'pointercancel') this.#drags.release(input, controls);
    else if (type === 'pointerdown') {
      this.#scene.system(Coast).stopped();
      this.#drags.press(input, pointer as Pointer, controls);
    }
  }

  #turnWheel({ fields }: Input): void {
    const scene = this.#scene;
    const kind = wheelKindOf(fields) & this.kinds;
    const { zoom } = scene.camera.extras;
    const across = fields.deltaX * WHEEL_UNITS[fields.deltaMode];
    const down = fields.deltaY * WHEEL_UNITS[fields.deltaMode];
    if (kind === Kind.Pinch)
      zoomAbout(scene, zoom * Math.exp(-clamp(down, -LARGEST_PINCH, LARGEST_PINCH) / PINCH_UNIT), fields);
    else if (kind === Kind.WheelZoom) zoomAbout(scene, zoom * 2 ** (-down / WHEEL_OCTAVE), fields);
    else if (kind === Kind.WheelPan) panBy(scene, -across, -down);
  }

  #pressKey({ fields: { key, shiftKey }, steers }: Input): void {
    if (!steers || !(this.kinds & Kind.Steering)) return;
    const scene = this.#scene;
    const arrow = ARROWS[key];
    if (!arrow) {
      zoomAbout(scene, scene.camera.extras.zoom * (key === '-' || key === '_' ? 1 / KEY_ZOOM : KEY_ZOOM));
      return;
    }
    const step = Math.min(scene.width, scene.height) * KEY_STEP * (shiftKey ? 3 : 1);
    const [across, down] = arrow.map((sign) => sign * step);
    if (!scene.system(Coast).push(across, down, KEY_LAG)) panBy(scene, across, down);
  }
}

export function updateControls(scene: Scene): void {
  const input = inputOf(scene);
  input.gestures ??= new CameraControls(scene);
  (input.gestures as CameraControls).update();
}

function kindsOf({ pan, select, wheel, pinch, keys }: Controls): number {
  let kinds = 0;
  if (pan || select) kinds |= Kind.Pointer | Kind.Drag | Kind.Swipe;
  if (pinch) kinds |= Kind.Pointer | Kind.Wheel | Kind.Pinch;
  if (wheel) kinds |= Kind.Wheel | (wheel === 'pan' ? Kind.WheelPan : Kind.WheelZoom);
  if (keys) kinds |= Kind.Key | Kind.Steering;
  return kinds;
}

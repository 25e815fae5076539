import { checkIsObject, checkNumber, checkType } from '../../../shared/checks.js';
import { isColor } from '../../../shared/color.js';
import { fail, invalid, show, unknown } from '../../../shared/errors.js';
import type { Controls, Rectangle } from '../../../shared/viewport.js';
import type { Node } from '../../scene/node.js';

const SWITCHES = ['pan', 'pinch', 'keys', 'inertia', 'select'];
const OPTIONS = [...SWITCHES, 'wheel', 'zoom', 'selectColor'];
const USUAL: Controls = Object.freeze({ pan: true, wheel: true, pinch: true, keys: true });

export function checkIsCamera(what: string, node: Node): void {
  if (node !== node.home?.camera) fail('invalid-value', `${what} is only for the camera. Use stage.camera.`);
}

/** Gives a copy. `least` is what its sides must reach. */
export function checkedRectangle(what: string, given: unknown, least?: number): Readonly<Rectangle> {
  if (typeof given !== 'object' || !given || Array.isArray(given))
    invalid(what, '{ x, y, width, height }', given);
  const { x, y, width, height } = given as Rectangle;
  checkNumber(`${what}.x`, x);
  checkNumber(`${what}.y`, y);
  checkNumber(`${what}.width`, width, least);
  checkNumber(`${what}.height`, height, least);
  return Object.freeze({ x, y, width, height });
}

/** Gives a copy, or what `true` and `false` stand for. */
export function checkedControls(given: unknown): Controls | null {
  if (typeof given === 'boolean') return given ? USUAL : null;
  checkIsObject('controls', given);
  for (const [name, value] of Object.entries(given)) {
    if (!OPTIONS.includes(name)) unknown('invalid-value', 'controls', 'option', name, OPTIONS);
    if (value !== undefined && SWITCHES.includes(name)) checkType(`controls.${name}`, value, 'boolean');
  }
  const { wheel = false, selectColor = 0, zoom } = given;
  if (wheel !== 'pan' && typeof wheel !== 'boolean') invalid('controls.wheel', 'true, false or "pan"', wheel);
  if (!isColor(selectColor)) invalid('controls.selectColor', 'a CSS colour or 0xRRGGBB', selectColor);
  return Object.freeze(zoom === undefined ? { ...given } : { ...given, zoom: checkedRange(zoom) });
}

function checkedRange(range: unknown): readonly [number, number] {
  if (!Array.isArray(range) || range.length !== 2) invalid('controls.zoom', '[min, max]', range);
  const [min, max] = range;
  if (!(Number.isFinite(min) && typeof max === 'number' && min > 0 && min <= max)) {
    const shown = `[${show(min)}, ${show(max)}]`;
    fail('invalid-value', `controls.zoom must be [min, max] with 0 < min <= max, not ${shown}.`);
  }
  return Object.freeze([min, max] as const);
}

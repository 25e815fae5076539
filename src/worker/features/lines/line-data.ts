import { checkNumber, checkType } from '../../../shared/checks.js';
import type { Line, LinePoint } from '../../../shared/drawing/line.js';
import { fail, invalid, show } from '../../../shared/errors.js';
import { checkLimit } from '../../../shared/limits.js';
import { warnOfUnknownOptions } from '../../../shared/warnings.js';
import { hitSlack } from '../../scene/look.js';
import { Node } from '../../scene/node.js';
import { destroy } from '../../scene/tree.js';
import { nodeNamed } from '../motion/reference.js';

export type Cap = NonNullable<Line['cap']>;
export type Join = NonNullable<Line['join']>;

const MOST_POINTS = 100_000;
const MOST_DASHES = 64;
/** Keeps every length finite, at any scale that can be seen. */
export const FARTHEST = 1e15;
const OPTIONS = ['points', 'closed', 'smooth', 'cap', 'join', 'dash', 'arrow', 'inset', 'fixedWidth'];
const NONE: readonly never[] = [];

/** The `line` prop, checked and copied. */
export class LineData {
  /** x, y, x, y and so on, with zeros for a sprite. */
  readonly coordinates: readonly number[];
  /** For each point, the sprite that it is or else null. Empty if none is a sprite. */
  readonly sprites: readonly (Node | null)[] = NONE;
  readonly closed: boolean;
  readonly smooth: boolean;
  readonly fixedWidth: boolean;
  readonly cap: Cap;
  readonly join: Join;
  /** An even number of lengths, none for a solid line. */
  readonly dash: readonly number[];
  readonly arrowAtStart: boolean;
  readonly arrowAtEnd: boolean;
  readonly insetAtStart: number;
  readonly insetAtEnd: number;

  readonly #options: Omit<Line, 'points'>;
  readonly #isFlat: boolean;

  constructor(line: Line, owner: Node) {
    hitSlack.isTaken = true;
    warnOfUnknownOptions('A line', line, OPTIONS);
    const { points, ...options } = line;
    this.closed = flag('closed', line.closed);
    this.smooth = flag('smooth', line.smooth);
    this.fixedWidth = flag('fixedWidth', line.fixedWidth);
    this.cap = choice('cap', line.cap, ['butt', 'round', 'square']);
    this.join = choice('join', line.join, ['round', 'miter', 'bevel']);
    const arrow = choice('arrow', line.arrow, [false, true, 'start', 'end', 'both']);
    this.arrowAtStart = arrow === 'start' || arrow === 'both';
    this.arrowAtEnd = arrow !== false && arrow !== 'start';
    this.dash = dashOf(line.dash);
    [this.insetAtStart, this.insetAtEnd] = insetsOf(line.inset ?? 0);
    if (line.dash) options.dash = [...line.dash];
    if (Array.isArray(line.inset)) options.inset = [this.insetAtStart, this.insetAtEnd];
    this.#options = options;

    const isTyped = ArrayBuffer.isView(points) && 'length' in points;
    if (!isTyped && !Array.isArray(points)) invalid('line.points', 'an array or a typed array', points);
    this.#isFlat = isTyped || typeof points[0] === 'number';
    const count = this.#isFlat ? points.length / 2 : points.length;
    checkLimit('The number of points on a line', count, MOST_POINTS, 'Leave some out, or use several lines.');
    if (this.#isFlat) this.coordinates = copyFlat(points as ArrayLike<number>);
    else {
      const listed = Array.from(points as readonly LinePoint[], (point, i) => pointOf(point, i, owner));
      this.coordinates = listed.flatMap((point) => (point instanceof Node ? [0, 0] : point));
      if (listed.some((point) => point instanceof Node))
        this.sprites = listed.map((point) => (point instanceof Node ? point : null));
    }
  }

  /** As it was given, but with no typed array, so that it survives JSON. */
  read(present: (node: Node) => unknown): object {
    const { coordinates, sprites } = this;
    const pointAt = (_: unknown, i: number): unknown =>
      sprites[i] ? present(sprites[i]) : coordinates.slice(2 * i, 2 * i + 2);
    return {
      ...this.#options,
      points: this.#isFlat ? [...coordinates] : Array.from({ length: coordinates.length / 2 }, pointAt),
    };
  }
}

function flag(name: string, value = false): boolean {
  checkType(`line.${name}`, value, 'boolean');
  return value;
}

/** The first is the default. */
function choice<const Value>(name: string, value: unknown, choices: Value[]): Value {
  if (value === undefined) return choices[0];
  if (!choices.includes(value as Value)) invalid(`line.${name}`, choices.map(show).join(' or '), value);
  return value as Value;
}

function dashOf(dash: readonly number[] = NONE): readonly number[] {
  if (!Array.isArray(dash)) invalid('line.dash', 'an array of lengths', dash);
  checkLimit('The number of lengths in line.dash', dash.length, MOST_DASHES, 'Use a shorter pattern.');
  for (let i = 0; i < dash.length; i++) checkNumber(`line.dash[${i}]`, dash[i], 0);
  const lengths = dash.length % 2 ? [...dash, ...dash] : [...dash];
  return lengths.some((length, i) => i % 2 && length > 0) ? lengths : NONE;
}

function insetsOf(inset: NonNullable<Line['inset']>): [start: number, end: number] {
  const [start, end] = Array.isArray(inset) ? inset : [inset, inset];
  checkNumber('line.inset', start, 0);
  checkNumber('line.inset', end, 0);
  return [start, end];
}

const isCoordinate = (value: unknown): boolean => typeof value === 'number' && Math.abs(value) <= FARTHEST;

function refuseCoordinate(index: number, axis: number, value: unknown): never {
  invalid(`The ${'xy'[axis]} of point ${index} of a line`, 'a finite number within ±1e15', value);
}

function copyFlat(points: ArrayLike<number>): number[] {
  if (points.length % 2) {
    fail('invalid-value', `line.points has ${points.length} numbers. It needs an x and a y for each point.`);
  }
  const copy = new Array<number>(points.length);
  for (let i = 0; i < points.length; i++) {
    if (!isCoordinate(points[i])) refuseCoordinate(i >> 1, i & 1, points[i]);
    copy[i] = points[i];
  }
  return copy;
}

function pointOf(point: LinePoint, index: number, owner: Node): Node | number[] {
  if (Array.isArray(point) && point.length === 2) {
    for (const axis of [0, 1]) if (!isCoordinate(point[axis])) refuseCoordinate(index, axis, point[axis]);
    return [...point];
  }
  const isSprite =
    typeof point === 'object' && point !== null && ('destroyed' in point || '$sprite' in point);
  if (!isSprite) invalid(`Point ${index} of a line`, '[x, y] or a sprite', point);
  return nodeNamed(point, owner) ?? destroyedNode();
}

function destroyedNode(): Node {
  const node = new Node();
  destroy(node);
  return node;
}

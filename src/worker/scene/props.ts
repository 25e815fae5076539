import { cssColor } from '../../shared/color.js';
import type { Props } from '../../shared/props.js';
import {
  Column,
  Effect,
  NAMED_PROP_COUNT,
  PROPS,
  type Prop,
  propOf,
  type SpriteState,
} from '../../shared/props.js';
import type { Frame } from '../assets/frame.js';
import { frameOf, loadedFrames, workerToken } from '../assets/frame.js';
import { features } from '../registry/registry.js';
import { markInteractive } from './events.js';
import { anchorXOf, anchorYOf, Box, boxOf } from './geometry.js';
import { lookOf, repaint } from './look.js';
import { DEFAULT_EXTRAS, Flag, type Node } from './node.js';
import { noteStyle, simplify } from './plain.js';

type Fields = Record<string, unknown>;

const box = new Box();
const wantedUrls = new WeakMap<Node, string>();

const itself = (node: Node): Node => node;

export function readProp(node: Node, prop: Prop, present: (node: Node) => unknown = itself): unknown {
  const { name } = prop;
  if (name === 'image') return node.frame;
  if (name === 'anchorX') return anchorXOf(node);
  if (name === 'anchorY') return anchorYOf(node);
  if (name === 'width' || name === 'height') return boxOf(node, box)[name];
  if (prop.index <= Column.Alpha) return node.block[node.row + prop.index];
  const value = ((prop.index < Column.FirstExtra ? node : node.extras) as unknown as Fields)[name];
  const handler = value === null ? undefined : features.propHandlers[prop.index];
  if (handler?.read) return handler.read(value, present);
  // A tween passes through translucent colours in their packed form, which is not for users' eyes.
  return prop.effect & Effect.Color && (value as number) > 0xffffff ? cssColor(value as number) : value;
}

export function readProps(node: Node, present?: (node: Node) => unknown): SpriteState {
  if (node.extras.line || node.extras.limits) node.scene?.prepareQuery();
  const told = PROPS.filter(
    ({ index, name, initial }) => index < NAMED_PROP_COUNT || (node.extras as Fields)[name] !== initial,
  );
  return Object.fromEntries(told.map((prop) => [prop.name, readProp(node, prop, present)])) as SpriteState;
}

/** Writes an accepted value and leaves runs alone, as a run itself does. A colour may be packed. */
export function writeProp(node: Node, prop: Prop, value: unknown): void {
  const { name, effect } = prop;
  if (name === 'image') {
    writeImage(node, value as Frame | string | null);
    return;
  }
  if (prop.index < Column.FirstExtra) {
    if (effect & Effect.Look) repaint(node);
    else node.touch();
    if (prop.index <= Column.AnchorY) node.block[node.row + prop.index] = (value as number | null) ?? NaN;
    else (node as unknown as Fields)[name] = value;
    return;
  }
  const handler = features.propHandlers[prop.index];
  const before = (node.extras as Fields)[name];
  // Objects are copied, so setting the same emitter again starts it again.
  const copy = typeof value === 'object' && value !== null && !handler ? copyOf(value) : value;
  if (before === copy) return;
  if (node.extras === DEFAULT_EXTRAS) node.extras = { ...DEFAULT_EXTRAS };
  const isComplex = !(effect & (Effect.Unseen | Effect.Plain));
  if (isComplex) node.makeComplex();
  if (effect & Effect.Look) repaint(node);
  else node.touch();
  (node.extras as Fields)[name] = copy;
  if (effect & Effect.Plain) noteStyle(node);
  if (effect & Effect.Input) markInteractive(node);
  if (effect & Effect.Timed) {
    lookOf(node);
    node.wake();
  }
  handler?.changed?.(node, before);
  if (name === 'zIndex') restack(node);
  else if (name === 'paused') node.wake();
  if (isComplex && copy === prop.initial) simplify(node);
}

/** A draw that is under way has its order already, so it must not take this change as seen. */
export function restack(node: Node): void {
  const waiting = node.scene?.restackedInDraw;
  if (waiting) waiting.push(node);
  else {
    node.touch(Flag.Restacked);
    node.parent?.group?.restack(node);
  }
}

const copyOf = (value: object): object => (Array.isArray(value) ? Object.freeze([...value]) : { ...value });

/** As `writeProp`, for a number. The common props take a path that is small enough to inline, so boxes nothing. */
export function writeNumber(node: Node, prop: Prop, value: number): void {
  const { index } = prop;
  if (index > Column.Alpha) {
    writeProp(node, prop, value);
    return;
  }
  node.touch();
  node.block[node.row + index] = value;
}

/** A node's `x` or `y` less any shake, which is what to add to: a write takes the shake out. */
export const restingValue = ({ block, row, runs }: Node, column: number): number =>
  block[row + column] - (runs?.shakeIn(column) ?? 0);

/** A write from outside: it takes the prop over from any run. */
export function setProp(node: Node, prop: Prop, value: unknown): void {
  features.requireProp(prop, value);
  setAccepted(node, prop, accept(node, prop, value));
}

export function setAccepted(node: Node, prop: Prop, value: unknown): void {
  node.runs?.takeOver(prop);
  writeProp(node, prop, value);
}

/** Takes props that have been checked. If a feature or a frame is missing, or a value is refused, it sets none. */
export function assignProps(node: Node, props: Props): void {
  features.requireProps(props);
  let accepted = props as Fields;
  for (const name in props) {
    const given = (props as Fields)[name];
    const value = given === undefined ? given : accept(node, propOf(name), given);
    if (value === given) continue;
    if (accepted === props) accepted = { ...props };
    accepted[name] = value;
  }
  for (const name in accepted)
    if (accepted[name] !== undefined) setAccepted(node, propOf(name), accepted[name]);
}

/** What a node keeps of a value that has passed the checks of both threads. Throws if its feature refuses it. */
export function accept(node: Node, prop: Prop, value: unknown): unknown {
  if (value === null) return null;
  if (prop.index === Column.Image) return typeof value === 'object' ? imageOf(value as Frame) : value;
  const handler = features.propHandlers[prop.index];
  return handler ? handler.accept(value, node) : value;
}

/** A frame that was read from a sprite which named it by URL may since have been let go. It is then fetched again. */
function imageOf(frame: Frame): Frame | string {
  return frame.url && frame.$worker === workerToken && !loadedFrames.has(frame.$frame)
    ? frame.url
    : frameOf(frame);
}

/** A node that is given a URL keeps its old image until that has loaded. */
export function writeImage(node: Node, image: Frame | string | null): void {
  const wasNamed = hasNamedImage(node);
  node.flags &= ~Flag.Loading;
  if (typeof image === 'string') {
    node.flags |= Flag.Loading;
    wantedUrls.set(node, image);
  } else if (image !== node.frame) {
    repaint(node);
    node.frame = image;
  }
  if (wasNamed || hasNamedImage(node)) node.home?.host.trackImage?.(node);
}

/** Whether it has or waits for an image that was named by URL. */
export function hasNamedImage({ flags, frame }: Node): boolean {
  return (flags & Flag.Loading) !== 0 || (frame !== null && frame.url !== null);
}

/** The URL that a node waits for, if any. */
export function wantedUrlOf(node: Node): string | undefined {
  return node.flags & Flag.Loading && !node.destroyed ? wantedUrls.get(node) : undefined;
}

/** The node has come on the stage, or left it. */
export function tellHandlersOfCrossing(node: Node): void {
  const { trackedProps, propHandlers } = features;
  for (let i = 0; i < trackedProps.length; i++) {
    const { name, index, initial } = trackedProps[i];
    if ((node.extras as Fields)[name] !== initial) propHandlers[index]?.crossed?.(node);
  }
}

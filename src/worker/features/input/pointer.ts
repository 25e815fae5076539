import type { Point } from '../../../shared/events.js';
import type { Input } from '../../../shared/input.js';
import { dispatch, notify, SceneEvent } from '../../scene/events.js';
import { Matrix } from '../../scene/matrix.js';
import { DEFAULT_EXTRAS, Flag, Node } from '../../scene/node.js';
import { stageMatrix } from '../../scene/placement.js';
import { assignProps } from '../../scene/props.js';
import type { Scene } from '../../scene/scene.js';
import { isLive, itemsOf, lift, pathOf, spaceOf, subjectOf, TracedHit } from './hits.js';
import type { Hit } from './pick.js';
import { pick } from './pick.js';

const matrix = new Matrix();

const siblingExtras = { ...DEFAULT_EXTRAS };
const sibling = Object.assign(new Node(), { flags: Flag.OnStage, extras: siblingExtras });

/** One mouse, pen or finger: what it hovers over, presses and drags. */
export class Pointer {
  /** The latest that the page has sent. */
  input!: Input;
  #hovered: TracedHit | null = null;
  /** It gets the pointer's events until the release. */
  #pressed: Hit | null = null;
  /** The press may yet be a click. */
  #clicking = false;
  /** What the latest release clicked. */
  #clicked: Hit | null = null;
  #grabbed: TracedHit | null = null;
  /** From the pointer to the position of `grabbed`. */
  #grip: Point = { x: 0, y: 0 };
  #dragging = false;
  /** Where the drag last put it. A listener that moves it elsewhere has the last word. */
  #placed: Point = this.#grip;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  get cursor(): string | null | undefined {
    const path = this.#dragging ? pathOf(this.#pressed?.node) : this.#hovered?.path;
    return path?.find((node) => node.extras.cursor)?.extras.cursor;
  }

  /** Its press may drag a sprite, or does. */
  get holdsSprite(): boolean {
    return this.#grabbed !== null;
  }

  /** It is off the stage, and holds nothing. */
  get idle(): boolean {
    return !this.#hovered && !this.#pressed;
  }

  handle(input: Input): void {
    const { type, fields } = input;
    const ends = type === 'pointerup' || type === 'pointercancel';
    // A cancelled pointer has no position.
    if (type !== 'pointercancel' || !this.input) this.input = input;
    if (input.swiped) this.forgoClick();
    if (input.pulled && !this.#dragging && type !== 'pointercancel' && isLive(this.#grabbed)) {
      this.#dragging = true;
      this.forgoClick();
      this.#raise('dragstart', this.#grabbed);
    }
    this.drag();
    const hit = this.#find();
    this.#hover(hit);

    if (type === 'pointerdown') this.#release();
    const pressed = this.#pressed;
    const clicking = this.#clicking;
    const isCaptured = isLive(pressed) && pressed.node.parent;
    if (!input.silent) this.#raise(type, (isCaptured && pressed) || hit || this.#backdrop);
    if (type === 'pointerdown' && fields.button === 0 && isLive(hit)) this.#press(hit);
    if (!ends) return;

    this.#release();
    if (type === 'pointerup' && clicking && isLive(pressed) && hit) {
      const shared = pathOf(pressed.node).find((node) => pathOf(hit.node).includes(node));
      this.#clicked = shared ? lift(pressed, shared) : null;
      this.#raise('click', this.#clicked);
    }
    if (fields.pointerType === 'touch') this.#hover(null);
  }

  /** For an event that has a position, and no bearing on hovers or presses. */
  raiseAt(input: Input): void {
    this.input = input;
    this.#raise(input.type, this.#find() ?? this.#backdrop);
  }

  forgoClick(): void {
    this.#clicking = false;
  }

  /** The latest release ended a double click, which counts if it was a click. */
  repeatClick(): void {
    if (isLive(this.#clicked)) this.#raise('dblclick', this.#clicked);
  }

  /** The scene has changed under the pointer. */
  refresh(): void {
    this.#hover(this.#find());
  }

  /** Keeps what is dragged under the pointer, whichever of the two, or the camera, has moved. */
  drag(): void {
    const grabbed = this.#grabbed;
    const grip = this.#grip;
    const placed = this.#placed;
    if (!this.#dragging || !isLive(grabbed)) return;
    grabbed.retrace();
    const at = this.#placeOf(grabbed);
    const x = at.x + grip.x;
    const y = at.y + grip.y;
    if ((placed.x === x && placed.y === y) || !Number.isFinite(x + y)) return;
    this.#placed = { x, y };
    if (grabbed.index === undefined) assignProps(grabbed.node, this.#placed);
    else itemsOf(grabbed).set({ x: [x], y: [y] }, grabbed.index);
    this.#raise('drag', grabbed);
  }

  #press(hit: Hit): void {
    const node = pathOf(hit.node).find((each) => each.extras.draggable);
    this.#pressed = hit;
    this.#clicking = true;
    if (!node) return;
    this.#grabbed = new TracedHit(lift(hit, node));
    const at = this.#placeOf(this.#grabbed);
    const { x, y } = subjectOf(this.#grabbed);
    this.#placed = { x, y };
    this.#grip = { x: x - at.x, y: y - at.y };
  }

  #release(): void {
    const grabbed = this.#grabbed;
    grabbed?.retrace();
    if (grabbed && this.#dragging) this.#raiseAlong('dragend', grabbed, grabbed.path);
    this.#pressed = this.#grabbed = this.#clicked = null;
    this.#dragging = this.#clicking = false;
  }

  get #backdrop(): Hit {
    return { node: this.#scene.root, index: undefined };
  }

  /** What is under the pointer: a sprite, else the root, or null if it is off the stage. */
  #find(): Hit | null {
    const { input } = this;
    const scene = this.#scene;
    const { x, y } = input.fields;
    if (input.away || !(x >= 0 && y >= 0 && x < scene.width && y < scene.height)) return null;
    return pick(scene, x, y) ?? this.#backdrop;
  }

  #hover(hit: Hit | null): void {
    const left = this.#hovered;
    if (hit?.node === left?.node && hit?.index === left?.index && !left?.displaced) {
      left?.retrace();
      return;
    }
    const entered = hit && new TracedHit(hit);
    this.#hovered = entered;
    const cross = (type: string, end: TracedHit, nodes: readonly Node[], other: TracedHit | null): void => {
      for (const node of nodes) {
        const at = lift(end, node);
        // The items of a batch are entered and left one by one.
        if (at.index !== undefined || !other?.path.includes(node)) this.#raiseAlong(type, at, [node]);
      }
    };
    if (left) {
      this.#raiseAlong('pointerout', left, left.path);
      cross('pointerleave', left, left.path, entered);
    }
    if (entered) {
      this.#raise('pointerover', entered);
      cross('pointerenter', entered, [...entered.path].reverse(), left);
    }
  }

  /** The pointer, in the space that the position of what was hit is given in. */
  #placeOf({ node, index }: Hit): Point {
    // A sibling at the origin has that space for its own, parallax included.
    sibling.home = this.#scene;
    sibling.parent = index === undefined ? node.parent : node;
    siblingExtras.parallax = node.extras.parallax;
    stageMatrix(sibling, matrix);
    sibling.home = sibling.parent = null;
    return this.#through(matrix);
  }

  #through(toStage: Matrix): Point {
    return toStage.invert().apply(this.input.fields.x, this.input.fields.y);
  }

  #raise(type: string, hit: Hit | null): void {
    if (hit && !hit.node.destroyed) dispatch(hit.node, type, this.#fieldsFor(hit));
  }

  /** Tells those of `path` that have not been destroyed, whatever has become of what was hit. */
  #raiseAlong(type: string, hit: Hit, path: readonly Node[]): void {
    let event: SceneEvent | undefined;
    for (const node of path) {
      if (node.destroyed || !node.listeners?.has(type) || event?.stopped) continue;
      event ??= new SceneEvent(type, hit.node, this.#fieldsFor(hit));
      notify(node, event);
    }
  }

  #fieldsFor(hit: Hit): object {
    const world = this.#through(stageMatrix(this.#scene.root, matrix));
    const lastKnown = hit instanceof TracedHit ? hit.toStage : undefined;
    const local = this.#through(lastKnown && !isLive(hit) ? matrix.copy(lastKnown) : spaceOf(hit, matrix));
    const place = { localX: local.x, localY: local.y, worldX: world.x, worldY: world.y, index: hit.index };
    return { ...this.input.fields, ...place };
  }
}

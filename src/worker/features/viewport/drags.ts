import type { Point } from '../../../shared/events.js';
import type { Input } from '../../../shared/input.js';
import type { Controls, Rectangle } from '../../../shared/viewport.js';
import { dispatch } from '../../scene/events.js';
import type { Scene } from '../../scene/scene.js';
import type { Pointer } from '../input/pointer.js';
import { panBy, zoomAbout } from './camera-moves.js';
import { Coast } from './coast.js';
import { Flick } from './flick.js';
import { Marquee } from './marquee.js';
import { pickAll } from './pick-all.js';

/** A flick goes as far as it would in this many milliseconds at its first speed. */
const INERTIA = 250;

/** A pointer that is down on anything but a draggable sprite, and where it last acted. */
interface Contact extends Point {
  readonly pointer: Pointer;
  readonly isFinger: boolean;
}

/** A worker with users' code has a stage that gives `Sprite`s, as their listeners expect. */
interface Picker {
  pickAll(box: Rectangle): unknown;
}

/** What one or two pointers do between their press and their release: pan, pinch or select. */
export class Drags {
  #doing: 'pan' | 'select' | null = null;
  /** Until it has travelled, a press may yet be a click. */
  #begun = false;
  readonly #contacts = new Map<number, Contact>();
  #flick: Flick | null = null;
  #marquee: Marquee | null = null;
  /** The zoom for each unit between the fingers. Fingers are told of in turn, so steps would drift at a limit. */
  #zoomPerSpread = 0;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  get cursor(): string {
    return !this.#begun || !this.#doing ? '' : this.#doing === 'pan' ? 'grabbing' : 'crosshair';
  }

  press({ fields, time = 0 }: Input, pointer: Pointer, { pan, pinch, select }: Controls): void {
    const contacts = this.#contacts;
    const isFinger = fields.pointerType === 'touch';
    const [first] = contacts.values();
    if (fields.button !== 0 || pointer.holdsSprite) return;
    if (first && !(isFinger && first.isFinger && pinch && contacts.size === 1)) return;
    const contact = { x: fields.x, y: fields.y, pointer, isFinger };
    contacts.set(fields.pointerId, contact);
    this.#endMarquee();
    this.#begun = first !== undefined;
    this.#flick = first ? null : new Flick();
    // A busy browser may tell of all a quick flick's moves as one.
    this.#flick?.note(fields, time);
    this.#doing = !first && select && (!pan || fields.shiftKey) ? 'select' : pan ? 'pan' : null;
    if (!first) return;
    for (const each of contacts.values()) each.pointer.forgoClick();
    this.#zoomPerSpread = this.#scene.camera.extras.zoom / spreadOf(first, contact);
  }

  move({ fields, pulled, time = 0 }: Input, controls: Controls): void {
    const contact = this.#contacts.get(fields.pointerId);
    if (!contact) return;
    this.#flick?.note(fields, time);
    if (!this.#begun && !(pulled && this.#doing)) return;
    this.#begun = true;
    contact.pointer.forgoClick();
    if (this.#doing === 'select') {
      this.#marquee ??= new Marquee(this.#scene, contact, controls.selectColor);
      this.#marquee.stretchTo(fields);
      return;
    }
    const scene = this.#scene;
    // The point between two fingers moves half as far as one of them.
    const { size } = this.#contacts;
    if (this.#doing) panBy(scene, (fields.x - contact.x) / size, (fields.y - contact.y) / size);
    contact.x = fields.x;
    contact.y = fields.y;
    if (size === 1) return;
    const [a, b] = this.#contacts.values();
    zoomAbout(scene, this.#zoomPerSpread * spreadOf(a, b), { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
  }

  release(input: Input, controls: Controls): void {
    const { fields } = input;
    if (!this.#contacts.has(fields.pointerId)) return;
    // A cancelled pointer has no position, and finishes nothing.
    const isMeant = input.type === 'pointerup';
    if (isMeant) this.move(input, controls);
    const box = this.#marquee?.box;
    const velocity =
      this.#begun && this.#doing === 'pan' && controls.inertia !== false && this.#flick?.velocity;
    this.#contacts.delete(fields.pointerId);
    if (this.#contacts.size === 0) this.cancel();
    if (!isMeant) return;
    const scene = this.#scene;
    if (velocity) scene.system(Coast).push(velocity.x * INERTIA, velocity.y * INERTIA, INERTIA);
    if (!box) return;
    const { altKey, ctrlKey, metaKey, shiftKey } = fields;
    const hits = (scene.stage as Picker | null)?.pickAll(box) ?? pickAll(scene, box);
    dispatch(scene.root, 'boxselect', { ...box, hits, altKey, ctrlKey, metaKey, shiftKey });
  }

  cancel(): void {
    this.#contacts.clear();
    this.#endMarquee();
    this.#begun = false;
  }

  #endMarquee(): void {
    this.#marquee?.remove();
    this.#marquee = null;
  }
}

const spreadOf = (a: Point, b: Point): number => Math.max(1, Math.hypot(a.x - b.x, a.y - b.y));

import type { MirrorInput, MirrorItem, MirrorState } from '../../../shared/access.js';
import { listen } from '../../scene/events.js';
import type { Node } from '../../scene/node.js';
import type { Scene, System } from '../../scene/scene.js';
import { nodeBehind } from '../../scene/script.js';
import { withChangesQueued } from '../../scene/tree.js';
import { describe } from './describe.js';
import type { Entry } from './entry.js';
import { excerptOf } from './excerpt.js';
import { extentOf } from './extent.js';
import { Focus } from './focus.js';
import { Outline } from './outline.js';

/** The least milliseconds between two states. Each item adds one, and so do this many sprites that have `access`. */
const SHORTEST_REST = 50;
const SPRITES_PER_MS = 25;

/** Keeps the page's mirror told of one scene, and acts on what happens to it there. */
export class AccessSystem implements System {
  /** Hears of the focused sprite after every draw that changes it, so that its ring keeps up. */
  tellFocused: ((item: MirrorItem) => void) | undefined;
  #tell: ((state: MirrorState) => void) | undefined;
  readonly #outline: Outline;
  readonly #focus: Focus;
  readonly #queue: MirrorInput[] = [];
  /** Those that the page has, by id. */
  #mirrored = new Map<number, Entry>();
  #heard = 0;
  #seenVersion = -1;
  #stale = true;
  /** The user is waiting, so the next state does not wait for the rest to end. */
  #urgent = false;
  #rest: ReturnType<typeof setTimeout> | undefined;
  #toldState = '';
  #toldFocused = '';
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#outline = new Outline(scene);
    this.#focus = new Focus(this.#outline);
    listen(scene.root, 'pointerup', ({ target }) => target && this.#followPointer(nodeBehind(target)));
  }

  /** Tells of the mirror now, and whenever it changes. */
  watch(tell: (state: MirrorState) => void): void {
    this.#tell = tell;
    this.#toldState = '';
    withChangesQueued(() => this.deliverInput());
    this.#publish();
  }

  interactiveChanged(node: Node): void {
    this.#outline.update(node);
  }

  receive(input: MirrorInput): void {
    this.#queue.push(input);
  }

  deliverInput(): void {
    if (this.#queue.length > 0) for (const input of this.#queue.splice(0)) this.#deliver(input);
  }

  afterDraw(): void {
    const scene = this.#scene;
    const changed = this.#seenVersion !== scene.version;
    // The version stands still from a scene's first change until its draw.
    this.#seenVersion = scene.changed ? -1 : scene.version;
    this.#stale ||= changed;
    if (this.#urgent || (this.#stale && !this.#rest) || (changed && this.#mayLoseFocus())) this.#publish();
    else if (changed) this.#publishFocused();
  }

  flushed(): void {
    if (this.#stale) this.#publish();
  }

  release(): void {
    clearTimeout(this.#rest);
  }

  #deliver(input: MirrorInput): void {
    const focus = this.#focus;
    const before = focus.current;
    const entry = 'id' in input ? this.#mirrored.get(input.id) : undefined;
    switch (input.type) {
      case 'focus':
      case 'blur':
        this.#heard++;
        if (input.type === 'focus' && this.#outline.has(entry)) focus.goTo(entry);
        else if (input.type === 'focus' || entry === before) focus.moveTo(null);
        this.#urgent = true;
        break;
      case 'click':
        if (this.#outline.has(entry)) focus.click(entry, input.fields);
        break;
      case 'keydown':
        // A listener may have changed what the last key found.
        if (this.#stale || this.#scene.changed) this.#survey();
        focus.press(input.key, input.fields);
        this.#urgent ||= focus.current !== before;
        break;
      case 'keyup':
        focus.drop();
        break;
      case 'crop': {
        const [left, top, right, bottom] = input.area;
        this.#outline.crop = { left, top, right, bottom };
        this.#urgent = true;
      }
    }
  }

  /** As in the DOM, the keyboard goes on from the control that a pointer last used. */
  #followPointer(node: Node | null | undefined): void {
    if (!node) return;
    const entry = this.#outline.entryOf(node);
    if (!this.#outline.has(entry) || !entry.reachable) {
      this.#followPointer(node.parent);
      return;
    }
    this.#focus.moveTo(entry, 'pointer');
    this.#urgent = true;
  }

  #survey(): void {
    const focus = this.#focus;
    const before = this.#outline.entries;
    this.#scene.prepareQuery();
    const eager = this.#outline
      .make(focus.current)
      .find((entry) => entry.access.autofocus && entry.reachable);
    withChangesQueued(() => (eager ? focus.autofocus(eager) : focus.recover(before)));
  }

  #publish(): void {
    const outline = this.#outline;
    const focus = this.#focus;
    this.#stale = this.#urgent = false;
    this.#survey();
    focus.markTabStops();
    const entries = excerptOf(outline.top, outline.entries, outline.has(focus.latest) ? focus.latest : null);
    this.#mirrored = new Map(entries.map((entry) => [entry.id, entry]));
    const state: MirrorState = {
      items: entries.map((entry) => describe(entry, outline.view)),
      focused: focus.current?.id ?? 0,
      cause: focus.cause,
      heard: this.#heard,
    };
    // A scene whose other sprites move leaves the page alone.
    const told = JSON.stringify(state);
    if (told !== this.#toldState) {
      this.#tell?.(state);
      this.#toldFocused = '';
    }
    this.#toldState = told;
    this.#publishFocused();
    this.#restFor(SHORTEST_REST + entries.length + outline.size / SPRITES_PER_MS);
  }

  /** Told of that by itself, the page would drop the focus before it knew the heir. */
  #mayLoseFocus(): boolean {
    const entry = this.#focus.current;
    const access = entry?.node.extras.access;
    if (!entry || !access) return false;
    entry.access = access;
    return !entry.focusable;
  }

  #publishFocused(): void {
    const entry = this.#focus.current;
    if (!this.#outline.has(entry) || !entry.node.extras.access) return;
    entry.access = entry.node.extras.access;
    extentOf(entry.node, entry.bounds);
    const item = describe(entry, this.#outline.view);
    const told = JSON.stringify(item);
    if (told !== this.#toldFocused) this.tellFocused?.(item);
    this.#toldFocused = told;
  }

  #restFor(ms: number): void {
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => {
      this.#rest = undefined;
      // The stage may have gone idle since its last change.
      if (this.#stale) this.#scene.host.wake();
    }, ms);
  }
}

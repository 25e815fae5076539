// Fetched when a stage first has a sprite with `access`. It is a bundle of its own, so it imports only types from
// outside this folder.

import type { MirrorFields, MirrorInput, MirrorItem, MirrorState } from '../../shared/access.js';
import type { Layout } from '../layout/layout.js';
import type { Link } from '../transport/link.js';
import { Frame } from './frame.js';
import { showRing, type Twin } from './twin.js';
import { Twins } from './twins.js';

/** One stage's sprites in the page's accessibility tree. The worker decides which has the focus. */
export class Mirror {
  /** Resolves once it has the sprites that called for it, or the stage has ended. */
  readonly ready: Promise<unknown>;
  readonly #frame: Frame;
  readonly #twins: Twins;
  /** How many changes of focus the worker has been told of. */
  #told = 0;
  /** The focus is moving because of the worker, which needs no telling. */
  #applying = false;
  #crop = '';
  readonly #link: Link;
  readonly #canvas: HTMLCanvasElement;

  constructor(link: Link, layout: Layout) {
    this.#link = link;
    this.#canvas = layout.canvas;
    this.#frame = new Frame(layout);
    this.#twins = new Twins(this.#frame);
    const { element } = this.#frame;
    for (const type of ['focusin', 'focusout'] as const)
      element.addEventListener(type, (event) => this.#onFocus(event));
    for (const type of ['keydown', 'keyup'] as const)
      element.addEventListener(type, (event) => this.#onKey(event));
    element.addEventListener('click', (event) => {
      const twin = this.#twins.of((event.target as Element).closest('div'));
      if (twin) this.#send({ type: 'click', id: twin.item.id, fields: fieldsOf(event, twin) });
    });

    this.#align();
    const stopFollowing = layout.owner.follow((window, signal) =>
      this.#frame.observe(window, signal, () => this.#realign()),
    );
    link.ended.addEventListener('abort', () => {
      stopFollowing();
      this.#frame.remove();
    });
    link.subscribe('watchFocused', [], { onProgress: (item) => this.#follow(item) });
    this.ready = new Promise((resolve) => {
      link.ended.addEventListener('abort', resolve);
      link.subscribe('watchMirror', [], { onProgress: (state) => resolve(this.#apply(state)) });
    });
  }

  /** The element of the mirror that has the focus. */
  get #focused(): HTMLElement | null {
    const { element } = this.#frame;
    const { activeElement } = element.getRootNode() as Document;
    return element.contains(activeElement ?? null) ? (activeElement as HTMLElement) : null;
  }

  #apply({ items, focused, cause, heard }: MirrorState): void {
    const before = this.#focused;
    this.#applying = true;
    this.#align();
    this.#twins.update(items, before);
    // A worker that has yet to hear of the user's last move must not undo it.
    const wanted = heard === this.#told ? this.#twins.get(focused)?.element : undefined;
    if (wanted && wanted !== before && (before || cause === 'autofocus' || this.#isFocusFree())) {
      wanted.focus({ preventScroll: cause === 'pointer' });
      // The browser cannot tell that a pointer was behind this.
      if (cause === 'pointer') showRing(wanted, false);
    } else if (before?.isConnected) before.focus({ preventScroll: true });
    if (before && !this.#focused) this.#holdFocus();
    this.#applying = false;
    if (wanted && wanted !== this.#focused) this.#tellFocus('blur', focused);
  }

  #follow(item: MirrorItem): void {
    const twin = this.#twins.get(item.id);
    if (twin?.item.parent !== item.parent) return;
    twin.describe(item);
    this.#twins.place(twin);
  }

  /** Whether the user is not at work in some other control of the page. */
  #isFocusFree(): boolean {
    const canvas = this.#canvas;
    const { activeElement, body } = canvas.ownerDocument;
    return activeElement === body || canvas.matches(':focus') || !!activeElement?.contains(canvas);
  }

  /** With no sprite left to take it, the focus stays on the stage, so that Tab goes on from there. */
  #holdFocus(): void {
    const { element } = this.#frame;
    Object.assign(element, { tabIndex: -1, role: 'group', ariaLabel: this.#canvas.ariaLabel });
    element.focus({ preventScroll: true });
  }

  #onFocus({ type, target, relatedTarget }: FocusEvent): void {
    const element = target as HTMLElement;
    const twin = this.#twins.of(element);
    showRing(element, type === 'focusin' && element.matches(':focus-visible'));
    if (!twin && type === 'focusout' && element !== this.#focused)
      for (const name of ['tabindex', 'role', 'aria-label']) element.removeAttribute(name);
    if (!twin || this.#applying) return;
    if (type === 'focusin') {
      this.#frame.scrollIntoView();
      this.#realign();
      this.#tellFocus('focus', twin.item.id);
    } else if (!this.#twins.of(relatedTarget)) this.#tellFocus('blur', twin.item.id);
  }

  #onKey(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    const twin = this.#twins.of(event.target);
    if (!twin) return;
    if (event.type === 'keyup') {
      if (key.startsWith('Arrow')) this.#send({ type: 'keyup', key, fields: fieldsOf(event, twin) });
      return;
    }
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
    if (!isShortcut) showRing(twin.element, true);
    const activates = key === 'Enter' || key === ' ';
    const name = shiftKey && !activates ? `Shift+${key}` : key;
    if ((isShortcut && !activates) || !twin.item.keys.includes(name)) return;
    event.preventDefault();
    if (!(activates && event.repeat)) this.#send({ type: 'keydown', key, fields: fieldsOf(event, twin) });
  }

  #tellFocus(type: 'focus' | 'blur', id: number): void {
    this.#told++;
    this.#send({ type, id });
  }

  #align(): void {
    this.#frame.align();
    const { area } = this.#frame;
    // A canvas that has never had a box shows nothing, yet crops nothing either.
    if (`${area}` !== this.#crop && area[2] > area[0]) this.#send({ type: 'crop', area });
    this.#crop = `${area}`;
  }

  #realign(): void {
    this.#align();
    this.#twins.placeAll();
  }

  #send(input: MirrorInput): void {
    this.#link.send('mirrorInput', [input], { urgent: true, essential: true });
  }
}

function fieldsOf(
  { altKey, ctrlKey, metaKey, shiftKey }: KeyboardEvent | MouseEvent,
  twin: Twin,
): MirrorFields {
  const { x, y, width, height } = twin.element.getBoundingClientRect();
  return { clientX: x + width / 2, clientY: y + height / 2, altKey, ctrlKey, metaKey, shiftKey };
}

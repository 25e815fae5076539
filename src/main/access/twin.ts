import type { MirrorItem } from '../../shared/access.js';

/** Inline, so that it needs nothing of a Content Security Policy, and outweighs the page's rules for any `div`. */
export const BARE =
  'position:absolute;left:0;top:0;display:block;box-sizing:border-box;margin:0;padding:0;border:0;min-width:0;min-height:0;max-width:none;max-height:none;background:none;outline:none;transition:none;pointer-events:none;';
const UNSEEN = 'width:100%;height:100%;overflow:hidden;opacity:0;white-space:pre;user-select:none';

/** Two tones show on any picture. Forced colours keep the outline, and drop the shadow. */
const RING = 'var(--sprite-focus-ring,2px solid #101010)';
const HALO = 'var(--sprite-focus-halo,0 0 0 6px #fff)';

const pixels = (length: number): string => `${Math.round(length * 16) / 16}px`;

/** The element that stands for one sprite. */
export class Twin {
  readonly element: HTMLElement;
  item!: MirrorItem;
  readonly #text: HTMLElement;
  /** As last written. */
  #translate = '';
  #size = '';

  constructor(document: Document) {
    this.element = document.createElement('div');
    this.element.style.cssText = BARE;
    this.#text = document.createElement('span');
  }

  /** The first of its descendants' twins. */
  get firstChild(): Element | null {
    return this.#text.parentNode ? this.#text.nextElementSibling : this.element.firstElementChild;
  }

  /** Writes only what has changed, since a screen reader may read out any write. */
  describe(item: MirrorItem): void {
    const { element } = this;
    const { attributes: old = {}, text: oldText = '' } = this.item ?? {};
    const { attributes, text } = item;
    this.item = item;
    for (const name in old) if (!(name in attributes)) element.removeAttribute(name);
    for (const name in attributes)
      if (attributes[name] !== old[name]) element.setAttribute(name, attributes[name]);
    if (text === oldText) return;
    this.#text.textContent = text;
    if (this.#text.parentNode) return;
    this.#text.style.cssText = BARE + UNSEEN;
    element.prepend(this.#text);
  }

  /** In CSS pixels, from the corner of its parent. */
  place(left: number, top: number, width: number, height: number): void {
    const { style } = this.element;
    // Unlike `left` and `top`, this lays nothing out, and counts as no layout shift.
    const translate = `${pixels(left)} ${pixels(top)}`;
    const size = `${pixels(width)} ${pixels(height)}`;
    if (translate !== this.#translate) style.translate = translate;
    if (size !== this.#size) [style.width, style.height] = size.split(' ');
    this.#translate = translate;
    this.#size = size;
  }
}

export function showRing({ style }: HTMLElement, shows: boolean): void {
  style.outline = shows ? RING : 'none';
  style.outlineOffset = shows ? '2px' : '';
  style.boxShadow = shows ? HALO : '';
}

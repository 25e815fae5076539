// React tells a component neither where it stands among its siblings, nor whether it has been unmounted or only hidden.
// It does keep the DOM true to both. So each sprite has an empty element as its marker, and the markers are read once
// after a commit.

import type { SpriteHandle, SpriteThreadError, Stage } from '../index.js';
import { childrenToMove, withStragglers } from './child-order.js';
import type { MountedSprite } from './mounted-sprite.js';

/** The stage or a sprite. */
export interface Parent {
  readonly tree: SpriteTree;
  readonly marker: Element | null;
  /** In the order that the worker has them. */
  children: Set<MountedSprite>;
  /** What to add children to; null if that is destroyed. */
  open(): Pick<SpriteHandle, 'add'> | null;
}

/** The sprites of one `<Stage>`. */
export class SpriteTree implements Parent {
  readonly tree = this;
  readonly marker: Element;
  children = new Set<MountedSprite>();
  readonly #stage: Stage;
  readonly #report: (error: SpriteThreadError) => void;
  readonly #byMarker = new WeakMap<Node, MountedSprite>();
  /** Their effects have been undone: by an unmount, by Suspense, or for a moment by StrictMode. */
  readonly #withdrawn = new Set<MountedSprite>();
  readonly #unordered = new Set<Parent>();
  readonly #observer = new MutationObserver((records) => this.#settle(records));
  #scheduled = false;

  constructor(stage: Stage, marker: Element, report: (error: SpriteThreadError) => void) {
    this.#stage = stage;
    this.marker = marker;
    this.#report = report;
  }

  open(): Stage | null {
    return this.#stage.destroyed ? null : this.#stage;
  }

  /** Memoised components move with no render or effect of their own. Returns how to stop. */
  watchMarkers(): () => void {
    this.#observer.observe(this.marker, { childList: true, subtree: true });
    return () => this.#observer.disconnect();
  }

  /** Returns how to undo it. */
  attach(sprite: MountedSprite, marker: Element): () => void {
    sprite.marker = marker;
    this.#byMarker.set(marker, sprite);
    this.#withdrawn.delete(sprite);
    this.#unordered.add(sprite.parent);
    this.#schedule();
    return () => {
      this.#withdrawn.add(sprite);
      this.#schedule();
    };
  }

  /** This comes before the commit's first command, so what it sends is in the same packet and the same frame. */
  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    queueMicrotask(() => {
      this.#scheduled = false;
      this.#settle(this.#observer.takeRecords());
    });
  }

  #settle(records: MutationRecord[]): void {
    if (this.#stage.destroyed) return;
    for (const { target, addedNodes } of records)
      if (addedNodes.length > 0) this.#unordered.add(this.#parentAt(target));
    for (const sprite of this.#withdrawn)
      this.#retire(sprite).catch((error) => this.#stage.destroyed || this.#report(error));
    for (const parent of this.#unordered) this.#reorder(parent);
    this.#unordered.clear();
  }

  /** One that is only hidden stays among the withdrawn, since its unmount will run no effect. */
  async #retire(sprite: MountedSprite): Promise<void> {
    if (!this.#isUnmounted(sprite)) return sprite.hide();
    this.#withdrawn.delete(sprite);
    sprite.stopListening();
    if (!this.#isUnmounted(sprite.parent)) await sprite.leave();
  }

  #isUnmounted(sprite: Parent): boolean {
    const { marker } = sprite;
    if (sprite === this) return false;
    // React may drop a memo, and the marker then goes to a new sprite.
    return (
      !marker ||
      this.#byMarker.get(marker) !== sprite ||
      !(marker.isConnected || this.marker.contains(marker))
    );
  }

  #parentAt(node: Node | null): Parent {
    return node && node !== this.marker
      ? (this.#byMarker.get(node) ?? this.#parentAt(node.parentNode))
      : this;
  }

  #reorder(parent: Parent): void {
    const { children, marker } = parent;
    const target = children.size > 1 && marker && parent.open();
    if (!target) return;
    const marked = [...this.#markedIn(marker)].filter((child) => children.has(child));
    const wanted = withStragglers(children, marked);
    for (const { handle } of childrenToMove(children, wanted))
      if (handle && !handle.destroyed) target.add(handle);
    parent.children = new Set(wanted);
  }

  *#markedIn(element: Element): Generator<MountedSprite> {
    for (let child = element.firstElementChild; child; child = child.nextElementSibling) {
      const sprite = this.#byMarker.get(child);
      if (sprite) yield sprite;
      else yield* this.#markedIn(child);
    }
  }
}

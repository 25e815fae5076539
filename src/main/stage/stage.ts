import { checkNumber } from '../../shared/checks.js';
import { invalid, SpriteThreadError } from '../../shared/errors.js';
import type { Point } from '../../shared/events.js';
import { checkSettings, type StageSettings } from '../../shared/stage-settings.js';
import type { ServedClasses, UntypedClasses } from '../handles/remote-types.js';
import { type AnyHandle, isHandle } from '../handles/sprite-handle.js';
import type { Layout } from '../layout/layout.js';
import { startPin } from '../pins/index.js';
import type { Link } from '../transport/link.js';
import { BaseStage } from './base-stage.js';
import { type ConnectOptions, connectThread } from './connect-thread.js';

/** A canvas whose scene runs in a worker. `createStage` makes one. */
export class Stage<Classes extends ServedClasses = UntypedClasses> extends BaseStage<Classes> {
  readonly #layout: Layout;

  /** @internal */
  constructor(link: Link, layout: Layout) {
    super(link);
    this.#layout = layout;
  }

  get canvas(): HTMLCanvasElement {
    return this.#layout.canvas;
  }

  get width(): number {
    return this.#layout.view.width;
  }

  get height(): number {
    return this.#layout.view.height;
  }

  /** A point such as a DOM event's `clientX`, `clientY`, in stage coordinates. */
  fromClient(x: number, y: number): Point {
    checkNumber('x', x);
    checkNumber('y', y);
    return this.#layout.fromClient(x, y);
  }

  /** The inverse of `fromClient`. */
  toClient(x: number, y: number): Point {
    checkNumber('x', x);
    checkNumber('y', y);
    const point = this.#layout.clientMatrix().transformPoint({ x, y });
    return { x: point.x || 0, y: point.y || 0 };
  }

  /** Keeps an element's top-left corner on a sprite's anchor. Returns how to stop. */
  pin(element: HTMLElement, sprite: AnyHandle): () => void {
    if (!isHandle(sprite)) invalid('What to pin to', 'a sprite', sprite);
    this.link.assertOwns(sprite);
    const pinning = new AbortController();
    this.fetching = startPin(this.#layout, element, sprite, pinning.signal);
    return () => pinning.abort();
  }

  /** Changes these options of a running stage. */
  override set(settings: StageSettings): void {
    this.link.assertOpen();
    checkSettings(settings, 'background', 'label');
    const { background, label } = settings;
    super.set({ background });
    if (label !== undefined) this.canvas.ariaLabel = label ?? this.#layout.defaultLabel;
  }

  /**
   * A port for another thread, which gives it to `attach` from `spritethread/remote` and then commands the scene
   * directly. It gets a copy of `shared`, which may hold sprites, loaded assets and plain data.
   */
  connect(shared: unknown = {}, options: ConnectOptions = {}): MessagePort {
    return connectThread(this.link, shared, options);
  }

  /** Ends the stage, and its worker unless another stage shares it. Pending calls reject with `destroyed`. */
  async destroy(): Promise<void> {
    this.link.close(new SpriteThreadError('destroyed', 'This stage has been destroyed. Create a new one.'));
    this.#layout.destroy();
  }
}

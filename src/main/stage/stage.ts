import { checkNumber } from '../../shared/checks.js';
import { SpriteThreadError } from '../../shared/errors.js';
import type { Point } from '../../shared/events.js';
import type { ServedClasses, UntypedClasses } from '../handles/remote-types.js';
import type { Layout } from '../layout/layout.js';
import type { Link } from '../transport/link.js';
import { BaseStage } from './base-stage.js';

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

  /** Ends the stage, and its worker unless another stage shares it. Pending calls reject with `destroyed`. */
  async destroy(): Promise<void> {
    this.link.close(new SpriteThreadError('destroyed', 'This stage has been destroyed. Create a new one.'));
    this.#layout.destroy();
  }
}

import { Flag, type Node } from '../../scene/node.js';

/** Keeps the zoom in step with a camera that is shown on its way. Otherwise the point zoomed about would shake. */
export class CameraZoom {
  #before = 1;
  #after = 1;
  #isBlended = false;

  constructor(private readonly camera: Node) {}

  beginStep(): void {
    this.#before = this.camera.extras.zoom;
  }

  endStep(): void {
    this.#after = this.camera.extras.zoom;
  }

  blend(phase: number): void {
    const { flags, extras } = this.camera;
    // A change from outside a step shows at once.
    if (extras.zoom !== this.#after) this.#before = this.#after = extras.zoom;
    this.#isBlended = (flags & Flag.Interpolated) !== 0 && this.#before !== this.#after;
    // The size of the view changes as evenly as its centre does.
    if (this.#isBlended) this.#show(1 / ((1 - phase) / this.#before + phase / this.#after));
  }

  restore(): void {
    if (this.#isBlended) this.#show(this.#after);
  }

  /** The camera is marked as changed along with its position. */
  #show(zoom: number): void {
    (this.camera.extras as { zoom: number }).zoom = zoom;
  }
}

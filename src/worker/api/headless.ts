import type { SpriteThreadError } from '../../shared/errors.js';
import { checkNumber } from '../../shared/props.js';
import { registerFeatures } from '../features.js';
import { registerSpriteRuns } from './runs.js';
import { Stage } from './stage.js';

/** A stage with no canvas and no page, for testing sprites under Node. */
export class HeadlessStage extends Stage {
  readonly #errors: SpriteThreadError[];

  /** @internal */
  constructor(width: number, height: number) {
    const errors: SpriteThreadError[] = [];
    const ignore = (): undefined => undefined;
    const host = { wake: ignore, destroyed: ignore, reference: ignore, nodeById: ignore, loadImage: ignore };
    super({ ...host, raise: (error) => errors.push(error) }, 'about:blank');
    this.#errors = errors;
    this.scene.resize(width, height);
  }

  /** One tick of exactly `ms`. Afterwards it throws the first error that would have gone to the page, if any. */
  step(ms: number): void {
    checkNumber('ms', ms, 0);
    this.scene.advance(ms);
    const [error] = this.#errors.splice(0);
    if (error) throw error;
  }
}

export function createScene({
  width = 800,
  height = 600,
}: {
  width?: number;
  height?: number;
} = {}): HeadlessStage {
  checkNumber('width', width, 0);
  checkNumber('height', height, 0);
  registerFeatures();
  registerSpriteRuns();
  return new HeadlessStage(width, height);
}

import { checkNumber } from '../../shared/checks.js';
import type { Undeclared } from '../../shared/declared-events.js';
import type { SpriteThreadError } from '../../shared/errors.js';
import { fail } from '../../shared/errors.js';
import { warnOfUnknownOptions } from '../../shared/warnings.js';
import { Loader } from '../features/images/loader.js';
import { Scene } from '../scene/scene.js';
import { addScriptFeatures } from './script-features.js';
import { Stage } from './stage.js';

/** A stage with no canvas and no page, for testing sprites under Node. */
export class HeadlessStage<Events extends object = Undeclared> extends Stage<Events> {
  readonly #errors: SpriteThreadError[];

  /** @internal */
  constructor(width: number, height: number) {
    const errors: SpriteThreadError[] = [];
    const ignore = (): undefined => undefined;
    const host = { wake: ignore, destroyed: ignore, reference: ignore, nodeById: ignore };
    const askPage = () => fail('unsupported', 'Only a page can decode this file, and createScene has none.');
    const loader = new Loader({ askPage, imagesChanged: ignore, holdFlush: ignore }, 'about:blank');
    super(new Scene({ ...host, raise: (error) => errors.push(error) }), loader);
    this.scene.stage = this;
    this.#errors = errors;
    this.scene.resize(width, height);
  }

  /** One tick of exactly `ms`. Afterwards it throws the first error that would have gone to the page, if any. */
  step(ms: number): void {
    checkNumber('ms', ms, 0);
    this.scene.advance(ms);
    this.scene.prepareQuery();
    const [error] = this.#errors.splice(0);
    if (error) throw error;
  }
}

export function createScene<Events extends object = Undeclared>(
  options: { width?: number; height?: number } = {},
): HeadlessStage<Events> {
  warnOfUnknownOptions('createScene', options, ['width', 'height']);
  const { width = 800, height = 600 } = options;
  checkNumber('width', width, 0);
  checkNumber('height', height, 0);
  addScriptFeatures();
  return new HeadlessStage(width, height);
}

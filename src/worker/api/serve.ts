import { checkIsObject } from '../../shared/checks.js';
import { invalid } from '../../shared/errors.js';
import { loaderOf } from '../features/images/feature.js';
import { startHost } from '../host/host.js';
import type { Session } from '../host/session.js';
import { features } from '../registry/registry.js';
import { classesFeature, type SpriteClass, servedClasses } from './class-commands.js';
import { addScriptFeatures } from './script-features.js';
import { Sprite, spriteOf } from './sprite.js';
import { Stage } from './stage.js';

let serving = false;

/**
 * Starts the engine in this worker, and lets the page spawn these classes by name. Call it once. Outside a
 * worker it starts nothing, so a test under Node may import the same file.
 */
export function serve<Classes extends Record<string, SpriteClass>>(
  classes: Classes = {} as Classes,
): Classes {
  checkIsObject('What serve() is given', classes);
  for (const [name, Class] of Object.entries(classes)) {
    if (Class !== Sprite && !(Class?.prototype instanceof Sprite))
      invalid(name, 'a subclass of Sprite', Class);
    servedClasses.set(name, Class);
  }
  if (serving || typeof DedicatedWorkerGlobalScope === 'undefined') return classes;
  serving = true;
  addScriptFeatures();
  features.add([], classesFeature);
  const createStage = (session: Session): Stage => new Stage(session.scene, loaderOf(session));
  startHost({ scripting: { classNames: [...servedClasses.keys()], createStage, spriteOf } });
  return classes;
}

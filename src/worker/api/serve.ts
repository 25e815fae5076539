import { checkIsObject } from '../../shared/checks.js';
import { MarkedEndpoint } from '../../shared/endpoint.js';
import { invalid } from '../../shared/errors.js';
import { warnOfUnknownOptions } from '../../shared/warnings.js';
import { loaderOf } from '../features/images/feature.js';
import { startHost } from '../host/host.js';
import { refuseOldPage } from '../host/old-page.js';
import type { Session } from '../host/session.js';
import { features } from '../registry/registry.js';
import { classesFeature, servedClasses } from './class-commands.js';
import { hasOwnConstructor, type SpriteClass } from './construct.js';
import { addScriptFeatures } from './script-features.js';
import { Sprite, spriteOf } from './sprite.js';
import { Stage } from './stage.js';

export interface ServeOptions {
  /**
   * What an error does that your code throws outside the engine's calls, as in `onmessage` or `setTimeout`. By
   * default it ends the worker; `'report'` raises it on the stage, which goes on.
   */
  uncaught?: 'crash' | 'report' | undefined;
}

// It listens from the import on, so that it comes before users' listeners and keeps its messages from them.
const endpoint = typeof DedicatedWorkerGlobalScope === 'undefined' ? undefined : new MarkedEndpoint(self);
let serving = false;

/**
 * Starts the engine in this worker, and lets the page spawn these classes by name. Call it once. Outside a
 * worker it starts nothing, so a test under Node may import the same file.
 */
export function serve<Classes extends Record<string, SpriteClass>>(
  classes: Classes = {} as Classes,
  options: ServeOptions = {},
): Classes {
  checkIsObject('What serve() is given', classes);
  checkIsObject('options', options as unknown);
  warnOfUnknownOptions('serve', options, ['uncaught']);
  const { uncaught = 'crash' } = options;
  if (uncaught !== 'crash' && uncaught !== 'report') invalid('uncaught', '"crash" or "report"', uncaught);
  for (const [name, Class] of Object.entries(classes)) {
    if (Class !== Sprite && !(Class?.prototype instanceof Sprite))
      invalid(name, 'a subclass of Sprite', Class);
    servedClasses.set(name, Class);
  }
  if (serving || !endpoint) return classes;
  serving = true;
  addScriptFeatures();
  features.add([], classesFeature);
  const createStage = (session: Session): Stage => new Stage(session.scene, loaderOf(session));
  const classNames = [...servedClasses.keys()];
  const greeted = startHost({
    endpoint,
    scripting: { classNames, createStage, spriteOf },
    constructorNames: classNames.filter((name) => hasOwnConstructor(servedClasses.get(name) as SpriteClass)),
    reportsUncaught: uncaught === 'report',
  });
  refuseOldPage(greeted);
  return classes;
}

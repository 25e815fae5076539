import { invalid } from '../../shared/errors.js';
import { checkIsObject } from '../../shared/props.js';
import { startEngine } from '../engine.js';
import { commands } from '../host/commands.js';
import { classCommands, type SpriteClass, servedClasses } from './class-commands.js';
import { Sprite } from './sprite.js';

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
  Object.assign(commands, classCommands);
  startEngine([...servedClasses.keys()]);
  return classes;
}

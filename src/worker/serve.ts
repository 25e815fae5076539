import { invalid } from '../shared/errors.js';
import { checkIsObject } from '../shared/props.js';
import { assetRequests } from './assets/index.js';
import { registerFeatures } from './features.js';
import { commands } from './host/commands.js';
import { debug, dump } from './host/debug.js';
import { renderers, startHost } from './host/host.js';
import { type SpriteClass, servedClasses } from './host/sprite-commands.js';
import { watch } from './host/watch.js';
import { createCanvas2dRenderer } from './render/canvas2d/index.js';
import { createSoftwareRenderer } from './render/software/index.js';
import { createWebgl2Renderer } from './render/webgl2/index.js';
import { Sprite } from './scene/sprite.js';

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
  registerFeatures();
  renderers.webgl2 = createWebgl2Renderer;
  renderers.software = createSoftwareRenderer;
  renderers.canvas2d = createCanvas2dRenderer;
  Object.assign(commands, { watch, debug, dump });
  for (const [name, handle] of Object.entries(assetRequests)) {
    commands[name] = (context, ...args) => handle(context.scene.stage, context, ...args);
  }
  startHost();
  return classes;
}

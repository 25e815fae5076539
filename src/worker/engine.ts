import { assetRequests } from './assets/index.js';
import { debug, dump } from './features/debug/overlay.js';
import { registerFeatures } from './features.js';
import { commands } from './host/commands.js';
import { renderers, startHost } from './host/host.js';
import { watch } from './host/watch.js';
import { createCanvas2dRenderer } from './render/canvas2d/index.js';
import { createSoftwareRenderer } from './render/software/index.js';
import { createWebgl2Renderer } from './render/webgl2/index.js';

/** Puts the features and the renderers together, and starts serving the page. */
export function startEngine(classNames: string[]): void {
  registerFeatures();
  renderers.webgl2 = createWebgl2Renderer;
  renderers.software = createSoftwareRenderer;
  renderers.canvas2d = createCanvas2dRenderer;
  Object.assign(commands, { watch, debug, dump });
  for (const [name, handle] of Object.entries(assetRequests)) {
    commands[name] = (context, ...args) => handle(context.scene.stage, context, ...args);
  }
  startHost(classNames);
}

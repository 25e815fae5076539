// PixiJS can run in a worker too, which is its best answer to a busy page.
import { transfer, wrap } from 'comlink';

export function createEngine(element, scene, options) {
  const canvas = element.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'width: 100%; height: 100%';
  const offscreen = canvas.transferControlToOffscreen();
  const create = wrap(new Worker(new URL('pixi-offscreen.worker.js', import.meta.url), { type: 'module' }));
  return create(transfer(offscreen, [offscreen]), scene, options);
}

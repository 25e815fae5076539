import type { Stats } from 'spritethread';
import { byId } from '../../site/dom.js';

/** A stage's running totals, and the time on the worker's clock. */
export type Sample = Stats & { time: number };

// `busy` is the worker's own time. Only our compositor has drawn by its end.
const SCOPE = {
  software: 'Work is the actions and all of the drawing.',
  webgl2: 'Work leaves out the drawing, which WebGL2 does later.',
  canvas2d: 'Work leaves out any drawing that Canvas2D does later.',
};

export function clearFigures(): void {
  for (const id of ['drawn', 'fps', 'busy', 'using'])
    byId(id).textContent = '–';
  byId('scope').textContent = '';
}

/** Shows what happened between two samples. One alone gives no rates. */
export function showFigures(now: Sample, before: Sample = now): void {
  const frames = now.draws - before.draws;
  const fps = (1000 * frames) / (now.time - before.time);
  const busy = (now.busy - before.busy) / frames;
  byId('drawn').textContent = (now.sprites - 1).toLocaleString('en');
  byId('fps').textContent = frames ? fps.toFixed(0) : '–';
  byId('busy').textContent = frames ? `${busy.toFixed(1)} ms` : '–';
  byId('using').textContent = now.renderer;
  byId('scope').textContent = SCOPE[now.renderer];
}

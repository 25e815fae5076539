// The passes as drawing on 2D contexts, for where privacy settings falsify any pixels that are read. A context rounds
// after each tap and cannot keep the larger of two alphas, so this is less exact than the other ways, and leaves
// what it can to the context's own filter.
import { warnOnce } from '../../../../shared/warnings.js';
import { drawPart, painted } from '../../../assets/scratch-canvas.js';
import type { Bitmap } from '../../../assets/texture.js';
import type { ColorStep } from '../css/filter.js';
import { serialize, serializeColor } from '../css/functions.js';
import { type Pass, type Plan, type Plane, Store } from '../plan.js';
import { FULL_WEIGHT } from '../taps.js';

type Context = OffscreenCanvasRenderingContext2D;

export function runOnContexts({ passes }: Plan, input: Bitmap): Bitmap {
  const stores: Bitmap[] = [];
  stores[Store.Input] = input;
  const hasFilter = 'filter' in OffscreenCanvasRenderingContext2D.prototype;
  for (let index = 0; index < passes.length; index++) {
    const pass = passes[index];
    const { operation, from } = pass;
    const radius = hasFilter && operation.kind === 'sum' && operation.roundBlur;
    const { left, top, width, height, store } = radius ? passes[++index].to : pass.to;
    const image = painted(width, height, (context) => {
      context.translate(-left, -top);
      if (radius) {
        context.filter = `blur(${radius}px)`;
        drawPart(context, stores[from.store], 0, 0, from.width, from.height, from.left, from.top);
      } else paint(context, pass, stores);
    });
    (stores[store] as ImageBitmap | undefined)?.close?.();
    stores[store] = image;
  }
  for (const scratch of stores.slice(0, Store.Input)) (scratch as ImageBitmap | undefined)?.close?.();
  return stores[Store.Output];
}

function paint(context: Context, { operation, from, to, reads }: Pass, stores: Bitmap[]): void {
  const draw = (on: Context, { store, left, top, width, height }: Plane, x = 0, y = 0): void =>
    drawPart(on, stores[store], 0, 0, width, height, left - x, top - y);
  if (operation.kind === 'resample') {
    // With the clear texels around it, or its edges would be repeated.
    const padded = painted(reads.width, reads.height, (copy) => draw(copy, from, reads.left, reads.top));
    context.transform(1 / operation.scaleX, 0, 0, 1 / operation.scaleY, operation.shiftX, operation.shiftY);
    drawPart(context, padded, 0, 0, reads.width, reads.height, reads.left, reads.top);
    (padded as ImageBitmap).close?.();
  } else if (operation.kind === 'color') {
    setColorFilter(context, operation);
    draw(context, from);
  } else if (operation.kind === 'underlay') {
    draw(context, from);
    context.globalCompositeOperation = 'source-in';
    context.fillStyle = serializeColor(operation.color);
    context.fillRect(to.left, to.top, to.width, to.height);
    context.globalCompositeOperation = 'source-over';
    draw(context, operation.front);
  } else {
    const { taps } = operation;
    if (operation.kind === 'sum') context.globalCompositeOperation = 'lighter';
    for (let at = 0; at < taps.length; at += 3) {
      context.globalAlpha = taps[at + 2] / FULL_WEIGHT;
      draw(context, from, taps[at], taps[at + 1]);
    }
  }
}

function setColorFilter(context: Context, { functions }: ColorStep): void {
  const known = functions.filter(({ name }) => 'filter' in context && name !== 'color-matrix');
  context.filter = serialize(known);
  if (known.length < functions.length)
    warnOnce(
      "A filter is drawn without some of its colour functions: the browser's privacy settings keep the canvas2d renderer from reading pixels.",
    );
}

import { State } from '../../../render/draw-list.js';
import type { Pen } from '../../../render/pen.js';
import { Bounds, type Edges } from '../../../scene/bounds.js';
import { Matrix } from '../../../scene/matrix.js';
import type { Chunk } from './chunk.js';
import { enterLayer } from './part.js';
import type { Survey } from './survey.js';
import type { TilePainter } from './tile-painter.js';
import { walkCells } from './walk-cells.js';

const toPixels = new Matrix();
const inverse = new Matrix();
const area = new Bounds();

/**
 * Writes the tiles that show in a chunk. `rim` is the texels that the whole picture has, within its `bounds`. A gutter
 * outside gets the mirror image of what is inside, so that the picture ends as sharply as any image, and meets the next.
 */
export function paintChunk(
  chunk: Chunk,
  surveys: readonly Survey[],
  rim: Edges,
  bounds: Edges,
  painter: TilePainter,
): void {
  const pen = chunk.beginList();
  const { left, top, right, bottom } = chunk.texels;
  const perUnit = 2 ** -chunk.level;
  for (let down = top === rim.top ? -1 : 0; down <= (bottom === rim.bottom ? 1 : 0); down++) {
    for (let across = left === rim.left ? -1 : 0; across <= (right === rim.right ? 1 : 0); across++) {
      toPixels.a = across ? -perUnit : perUnit;
      toPixels.d = down ? -perUnit : perUnit;
      toPixels.x = (across ? 2 * perUnit * (across < 0 ? bounds.left : bounds.right) : 0) + 1 - left;
      toPixels.y = (down ? 2 * perUnit * (down < 0 ? bounds.top : bounds.bottom) : 0) + 1 - top;
      for (let i = 0; i < surveys.length; i++) paintLayer(pen, surveys[i], painter, chunk);
    }
  }
  chunk.endList();
}

function paintLayer(pen: Pen, survey: Survey, painter: TilePainter, { level, isCrisp }: Chunk): void {
  const { space } = pen;
  const { layer } = survey;
  space.matrix.copy(toPixels);
  space.alpha = 1;
  pen.tint = 0xffffff;
  // Tiles that interlock by their clear corners would each be smoothed there, and let the background through.
  const interlocks = !layer.grid.isOrthogonal && level >= 0;
  space.state = isCrisp || interlocks ? State.Nearest : 0;
  enterLayer(pen, layer);
  painter.begin(pen);
  walkCells(survey, area.clear().includeUnder(inverse.copy(space.matrix).invert(), space.clip), painter);
  painter.end();
}

import type { BlobOptions } from '../../../shared/drawing/blob.js';
import { fail, invalid, show } from '../../../shared/errors.js';
import { checkLimit, Limit } from '../../../shared/limits.js';
import { warnOfUnknownOptions } from '../../../shared/warnings.js';
import { pageThread } from '../../assets/page-thread.js';
import { readBack } from '../../assets/read-back.js';
import { blankContext } from '../../assets/scratch-canvas.js';
import type { CommandContext } from '../../host/commands.js';
import { stageCommands } from '../../host/stage-commands.js';
import { Bounds } from '../../scene/bounds.js';
import { Box, boxOf } from '../../scene/geometry.js';
import { Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';
import { boundsOfSubtree, stageMatrix } from '../../scene/placement.js';
import type { Scene } from '../../scene/scene.js';
import { nodeOf } from '../../scene/script.js';
import { drawInTiles, type Subject, type Tile } from './tiles.js';

const OPTIONS = ['scale', 'type', 'quality', 'sprite'];
/** Keeps a rounding error from adding a row of pixels. */
const HAIR = 1e-6;
/** A draw at a new scale may ask for larger SVGs or for shaders, and is then made again with them. */
const MOST_DRAWS = 3;

/** In the node's own space. Of what has neither bounds nor an extent, such as an emitter, it is what lies on the stage. */
function areaOf(scene: Scene, node: Node | null): Bounds {
  const stage = new Bounds().copy({ left: 0, top: 0, right: scene.width, bottom: scene.height });
  if (!node) return stage;
  if (!node.scene)
    fail(node.destroyed ? 'destroyed' : 'not-on-stage', 'toBlob needs a sprite that is on the stage.');
  const own = new Bounds().copy(boundsOfSubtree(node));
  if (!own.endless) return own;
  const extent = node.look?.extent;
  return extent
    ? own.clear().includeUnder(new Matrix().stretchOver(boxOf(node, new Box())), extent)
    : own.clear().includeUnder(stageMatrix(node, new Matrix()).invert(), stage);
}

function subjectOf(scene: Scene, node: Node | null, scale: number): Subject {
  const { left, top, right, bottom, empty } = areaOf(scene, node);
  const width = Math.ceil((right - left) * scale - HAIR);
  const height = Math.ceil((bottom - top) * scale - HAIR);
  if (empty || !(width > 0 && height > 0))
    fail('invalid-value', `toBlob has nothing to draw: the ${node ? 'sprite' : 'stage'} has no size.`);
  checkLimit("The longer side of toBlob's picture", Math.max(width, height), Limit.Side, 'Lower its scale.');
  checkLimit("The number of pixels in toBlob's picture", width * height, Limit.Pixels, 'Lower its scale.');
  return { node, width, height, matrix: new Matrix().set(scale, 0, 0, scale, -left * scale, -top * scale) };
}

export async function toBlob(context: CommandContext, options: BlobOptions): Promise<Blob> {
  const { session, scene } = context;
  warnOfUnknownOptions('toBlob', options, OPTIONS);
  const { scale = 1, type = 'image/png', quality, sprite } = options;
  if (!(Number.isFinite(scale) && scale > 0)) invalid('scale', 'a finite number above 0', scale);
  if (quality !== undefined && !(quality >= 0 && quality <= 1)) invalid('quality', 'from 0 to 1', quality);
  if (!/^image\/[a-z]+$/.test(type)) invalid('type', 'an image type, such as "image/png"', type);
  if (readBack.falsified)
    fail('unsupported', "The browser's privacy settings keep toBlob from reading the picture.");
  const node = sprite === undefined ? null : nodeOf(sprite);

  // With nothing to wait for, it is the scene as this command finds it.
  const flushing = stageCommands.flush(context);
  if (flushing) await flushing;
  let subject!: Subject;
  let tiles: Tile[] = [];
  const isGone = (): boolean => session.loop.closed || (tiles.length > 0 && node?.scene === null);
  for (let draws = 1; !isGone(); draws++) {
    subject = subjectOf(scene, node, scale);
    const drawing = drawInTiles(session.display, scene, subject);
    const lacking = draws < MOST_DRAWS ? [...session.loading] : [];
    [tiles] = await Promise.all([drawing, ...lacking]);
    if (lacking.length === 0) break;
  }
  if (session.loop.closed) fail('destroyed', 'The stage was destroyed.');
  // A new canvas would hold the whole scene for as long as the page is blocked.
  if (pageThread.holdsNewCanvases) await session.assets.askPage('ping');
  const picture = blankContext(subject.width, subject.height);
  for (const { pixels, x, y } of tiles) picture.putImageData(pixels, x, y);
  const blob = await picture.canvas.convertToBlob(quality === undefined ? { type } : { type, quality });
  if (blob.type !== type) fail('unsupported', `This browser cannot write ${show(type)}. Use "image/png".`);
  return blob;
}

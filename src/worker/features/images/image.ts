import { fail } from '../../../shared/errors.js';
import { checkPixels } from '../../../shared/limits.js';
import { Frame } from '../../assets/frame.js';
import type { LoadScope } from '../../assets/load-scope.js';
import { pageThread } from '../../assets/page-thread.js';
import { imagePages } from '../../assets/pages.js';
import { divideByAlpha, readBack } from '../../assets/read-back.js';
import { blankContext } from '../../assets/scratch-canvas.js';
import { Region } from '../../assets/texture.js';
import { fileName, type LoadedFile, labelOf, loadFile } from './file.js';
import { declaredSize, isCutOff } from './formats/image-header.js';
import { explain, type Kind, sniff } from './formats/sniff.js';
import { prepareSvg } from './formats/svg.js';
import { decodeText } from './formats/text.js';
import { keepFrames } from './keep-frames.js';
import { VectorFrame } from './vector.js';

/** A decoded image, which any number of frames and atlases can share. */
export interface DecodedImage {
  readonly region: Region;
  /** The markup, if it is an SVG. */
  readonly svg?: string | undefined;
}

export function loadImage(scope: LoadScope, source: unknown): Promise<Frame> {
  return scope.share('image', source, async (scope) => {
    const { region, svg } = await decodeImage(scope, source);
    const { texture, x, y, width, height } = region;
    const name = fileName(labelOf(source));
    const frame = svg
      ? new VectorFrame(name, width, height, svg, scope.host)
      : new Frame(name, width, height);
    frame.region = new Region(texture, x, y, width, height);
    frame.alone = true;
    keepFrames(scope, [frame]);
    return frame;
  });
}

/**
 * `premultiplied` says that the file's colours were multiplied by alpha before it was saved. Map editors show
 * colours `asStored`, whatever gamma or profile the file names.
 */
export function decodeImage(
  scope: LoadScope,
  source: unknown,
  premultiplied = false,
  asStored = false,
): Promise<DecodedImage> {
  return scope.share(`decoded ${premultiplied} ${asStored}`, source, async (scope) => {
    const label = labelOf(source);
    let drawable = source as ImageBitmapSource;
    let kind: Kind | undefined;
    let svg: string | undefined;
    if (typeof (Object(source).width ?? Object(source).displayWidth) !== 'number') {
      const file = await loadFile(scope, source);
      kind = checkImage(file);
      const measured = scope.host.measureImage?.(file.bytes, label);
      if (measured) {
        scope.onRelease(() => measured.release());
        return { region: measured };
      }
      if (kind === 'svg') svg = prepareSvg(decodeText(file.bytes));
      else drawable = new Blob([file.bytes]);
    }
    const bitmap = await (svg
      ? scope.host.askPage('rasterizeSvg', svg, 1, label)
      : createImageBitmap(drawable, {
          premultiplyAlpha: premultiplied ? 'none' : 'premultiply',
          colorSpaceConversion: asStored ? 'none' : 'default',
        }).catch((error) => badImage(label, kind, error)));
    checkPixels(label, bitmap.width, bitmap.height);
    const divides = premultiplied && !readBack.falsified;
    const region = imagePages.store(
      divides ? await pageThread.whenFree(() => unpremultiply(bitmap)) : bitmap,
    );
    scope.onRelease(() => region.release());
    return { region, svg };
  });
}

/** Refuses what can be refused without decoding. */
export function checkImage({ bytes, label }: LoadedFile): Kind {
  const kind = sniff(bytes);
  checkPixels(label, ...declaredSize(bytes, kind));
  if (isCutOff(bytes, kind)) badImage(label, kind);
  return kind;
}

export function badImage(label: string, kind: Kind | undefined, cause?: unknown): never {
  const problem =
    kind === 'html' || kind === 'empty' || kind === 'font'
      ? `${explain(kind)}, not an image`
      : 'empty, cut off, damaged or in a format that this browser cannot decode';
  fail('bad-image', `${label} is ${problem}. Check the file.`, cause);
}

function unpremultiply(bitmap: ImageBitmap): ImageData {
  const { width, height } = bitmap;
  // A canvas multiplies by alpha once more, which in 8 bits would cost faint pixels their colour.
  const context = blankContext(width, height, { colorType: 'float16' });
  context.drawImage(bitmap, 0, 0);
  const image = context.getImageData(0, 0, width, height);
  divideByAlpha(image.data);
  return image;
}

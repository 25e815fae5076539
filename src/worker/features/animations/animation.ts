import type { Animation, Loaded } from '../../../shared/assets.js';
import { checkAnimationSize, type DecodedAnimation } from '../../../shared/decoded-animation.js';
import { fail, SpriteThreadError } from '../../../shared/errors.js';
import { Frame } from '../../assets/frame.js';
import type { LoadScope } from '../../assets/load-scope.js';
import { imagePages } from '../../assets/pages.js';
import { fileName, type LoadedFile, loadFile } from '../images/file.js';
import { headOf, type Kind } from '../images/formats/sniff.js';
import { badImage, checkImage, loadImage } from '../images/image.js';
import { keepFrames, newAssetId } from '../images/keep-frames.js';

/** A GIF, APNG, WebP or AVIF as frames. A still image gives one. */
export function loadAnimation(scope: LoadScope, source: unknown): Promise<Animation<Frame> & Loaded> {
  return scope.share('animation', source, async (scope) => {
    const file = await loadFile(scope, source);
    const kind = checkImage(file);
    if (!mayMove(file.bytes, kind)) return { $asset: newAssetId(), frames: [await loadImage(scope, source)] };
    const { images, delays, plays } = await decode(scope, file, kind);
    const frames = images.map((image, at) => {
      const frame = new Frame(`${fileName(file.label)} ${at}`, image.width, image.height);
      frame.region = imagePages.store(image);
      return frame;
    });
    keepFrames(scope, frames);
    // Browsers show the shortest delays for 100 ms, and files are made to look right in browsers.
    const durations = delays.map((delay) => (delay > 10 ? delay : 100));
    return { $asset: newAssetId(), frames, durations, plays };
  });
}

function mayMove(bytes: Uint8Array, kind: Kind): boolean {
  const head = headOf(bytes, 16);
  if (kind === 'png') return /acTL|IDAT/.exec(new TextDecoder('latin1').decode(bytes))?.[0] === 'acTL';
  if (kind === 'webp') return head.endsWith('X') && (bytes[20] & 2) > 0;
  return kind === 'gif' || head.includes('ftypavis');
}

async function decode(
  scope: LoadScope,
  { bytes, label }: LoadedFile,
  kind: Kind,
): Promise<DecodedAnimation<ImageBitmap>> {
  const type = `image/${kind}`;
  if (typeof ImageDecoder === 'undefined' || !(await ImageDecoder.isTypeSupported(type))) {
    if (kind === 'gif') return scope.host.askPage('decodeGif', bytes, label);
    fail(
      'unsupported',
      `${label} is an animated ${kind}, which needs ImageDecoder. This browser lacks it, or the page is not on HTTPS. Use a GIF or an atlas.`,
    );
  }
  const decoder = new ImageDecoder({ data: bytes, type });
  try {
    scope.onRelease(() => decoder.close());
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const { frameCount, repetitionCount } = decoder.tracks.selectedTrack as ImageTrack;
    const decoded: DecodedAnimation<ImageBitmap> = {
      images: [],
      delays: [],
      plays: (repetitionCount + 1) | 0,
    };
    do {
      const { image } = await decoder.decode({ frameIndex: decoded.images.length });
      try {
        checkAnimationSize(label, frameCount, image.displayWidth, image.displayHeight);
        decoded.delays.push((image.duration ?? 0) / 1000);
        decoded.images.push(await createImageBitmap(image, { premultiplyAlpha: 'premultiply' }));
      } finally {
        image.close();
      }
    } while (decoded.images.length < frameCount);
    return decoded;
  } catch (error) {
    if (error instanceof SpriteThreadError) throw error;
    return badImage(label, kind, error);
  } finally {
    decoder.close();
  }
}

import type { Frame } from '../../assets/frame.js';
import { drawPart, type Painting, painted } from '../../assets/scratch-canvas.js';
import type { Bitmap, Region } from '../../assets/texture.js';

/** Texels of `region`, one of the frame's levels, for one unit of the frame's width. */
export function densityOf(frame: Frame, region: Region): number {
  return (frame.turns & 1 ? region.height : region.width) / (frame.trimWidth * frame.width);
}

/** The smallest of the frame's levels that has a texel for each device pixel, or else the largest. */
export function regionAt(frame: Frame, scale: number): Region | null {
  const level = frame.region ? Math.floor(Math.log2(densityOf(frame, frame.region) / scale) + 1e-6) : 0;
  return frame.level(level, level);
}

/** A copy of one of the frame's levels as it was before packing: upright and untrimmed. */
export function unpack(frame: Frame, { texture, x, y, width, height }: Region): Painting {
  const { turns } = frame;
  const across = turns & 1 ? height : width;
  const down = turns & 1 ? width : height;
  const fullWidth = Math.round(across / frame.trimWidth);
  const fullHeight = Math.round(down / frame.trimHeight);
  return painted(fullWidth, fullHeight, (context) => {
    context.imageSmoothingEnabled = false;
    context.translate(
      Math.round(frame.trimX * fullWidth) + across / 2,
      Math.round(frame.trimY * fullHeight) + down / 2,
    );
    context.rotate((-turns * Math.PI) / 2);
    context.translate(-width / 2, -height / 2);
    drawPart(context, texture.source as Bitmap, x, y, width, height);
  });
}

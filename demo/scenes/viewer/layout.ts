import type { Frame, Props, SpriteHandle } from 'spritethread';
import { DUSK } from '../../art/index.js';

/** Centres any of these frames in a square. Tiny art keeps crisp pixels. */
export function fitInto(
  frames: readonly Frame[],
  side: number,
  maxScale: number,
): Props {
  const largest = frames.reduce(
    (most, { width, height }) => Math.max(most, width, height),
    1,
  );
  const scale = Math.min(side / largest, maxScale);
  const sampling = scale >= 8 ? 'nearest' : 'linear';
  return { anchorX: 0.5, anchorY: 0.5, scaleX: scale, scaleY: scale, sampling };
}

/** Lays every frame out in a grid of the given size. */
export function addContactSheet(
  parent: SpriteHandle,
  frames: readonly Frame[],
  { width, height }: { width: number; height: number },
  onPick: (frame: Frame) => void,
): void {
  let columns = Math.max(
    4,
    Math.ceil(Math.sqrt((frames.length * width) / height)),
  );
  while (Math.ceil(frames.length / columns) * (width / columns) > height)
    columns++;
  const pitch = width / columns;
  const top = (height - Math.ceil(frames.length / columns) * pitch) / 2;
  const tile = {
    width: 0.92 * pitch,
    height: 0.92 * pitch,
    anchorX: 0.5,
    anchorY: 0.5,
    cornerRadius: pitch / 10,
  };

  frames.forEach((image, i) => {
    const x = ((i % columns) + 0.5) * pitch;
    const y = top + (Math.floor(i / columns) + 0.5) * pitch;
    const cell = parent.add({
      ...tile,
      x,
      y,
      fill: '#0e0f2d',
      stroke: DUSK,
      cursor: 'pointer',
    });
    cell.add({ image, ...fitInto([image], 0.76 * pitch, 3) });
    cell.on('click', () => onPick(image));
  });
}

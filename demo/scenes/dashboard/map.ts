import {
  type Atlas,
  repeat,
  type Stage,
  sequence,
  set,
  tween,
} from 'spritethread';
import { CREAM, DUSK, NIGHT } from '../../art/index.js';
import { PORTS } from './feed.js';

/** Land rises around each port, with a ragged coast. */
function isLand(x: number, y: number): boolean {
  const rise = PORTS.reduce(
    (sum, port) =>
      sum + Math.exp(-55 * ((x - port.x) ** 2 + (y - port.y) ** 2)),
    0,
  );
  return (
    rise + 0.16 * Math.sin(23 * x + 9 * y) * Math.sin(19 * y - 7 * x) > 0.3
  );
}

export function addMap(stage: Stage, art: Atlas): { destroy(): void }[] {
  const { width, height } = stage;
  const dots: { x: number[]; y: number[] } = { x: [], y: [] };
  for (let y = 5; y < height; y += 10) {
    for (let x = 5; x < width; x += 10) {
      if (!isLand(x / width, y / height)) continue;
      dots.x.push(x);
      dots.y.push(y);
    }
  }
  const land = stage.addBatch(dots.x.length, {
    ...dots,
    image: art.frame('dot'),
    tint: DUSK,
    zIndex: -1,
    pointerEvents: false,
  });

  const circle = { shape: 'ellipse', anchorX: 0.5, anchorY: 0.5 };
  const ping = sequence(
    set({ scaleX: 0.2, scaleY: 0.2, alpha: 1 }),
    tween({ scaleX: 1, scaleY: 1, alpha: 0 }, 2200, 'easeOut'),
  );
  const ports = PORTS.map(({ name, x, y }) => {
    const port = stage.add({
      x: x * width,
      y: y * height,
      zIndex: 1,
      pointerEvents: false,
    });
    port
      .add({ ...circle, width: 56, height: 56, stroke: CREAM, strokeWidth: 2 })
      .run(repeat(ping));
    port.add({
      ...circle,
      width: 16,
      height: 16,
      fill: CREAM,
      stroke: NIGHT,
      strokeWidth: 3,
    });
    const font = 'bold 13px system-ui, sans-serif';
    port.add({
      text: name,
      font,
      y: 10,
      anchorX: 0.5,
      fill: CREAM,
      stroke: NIGHT,
      strokeWidth: 4,
    });
    return port;
  });
  return [land, ...ports];
}

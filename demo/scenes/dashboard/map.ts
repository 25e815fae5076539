import {
  type Atlas,
  repeat,
  type Stage,
  sequence,
  set,
  tween,
} from 'spritethread';
import { CREAM, DUSK, NIGHT } from '../../art/index.js';
import { PORTS, pointOn, ROUTES, WORLD } from './geography.js';

/** Land rises around each port, with a ragged coast. */
function isLand(x: number, y: number): boolean {
  const rise = PORTS.reduce(
    (sum, port) =>
      sum + Math.exp(-((x - port.x) ** 2 + (y - port.y) ** 2) / 9000),
    0,
  );
  const coast = Math.sin(x / 43 + y / 70) * Math.sin(y / 33 - x / 140);
  return rise + 0.16 * coast > 0.3;
}

function addLand(stage: Stage, art: Atlas): void {
  const dots: { x: number[]; y: number[] } = { x: [], y: [] };
  for (let y = 6; y < WORLD.height; y += 12) {
    for (let x = 6; x < WORLD.width; x += 12) {
      if (!isLand(x, y)) continue;
      dots.x.push(x);
      dots.y.push(y);
    }
  }
  const look = { image: art.frame('dot'), tint: DUSK, pointerEvents: false };
  stage.addBatch(dots.x.length, { ...dots, ...look });
}

function addRoutes(stage: Stage): void {
  const routes = stage.add({ pointerEvents: false });
  for (const route of ROUTES) {
    const points = Array.from({ length: 17 }, (_, i) => pointOn(route, i / 16));
    routes.add({
      line: { points: points.flatMap(({ x, y }) => [x, y]), fixedWidth: true },
      stroke: '#4b4f9a',
    });
  }
}

function addPorts(stage: Stage): void {
  const circle = { shape: 'ellipse', anchorX: 0.5, anchorY: 0.5 };
  const outline = { fill: CREAM, stroke: NIGHT, strokeWidth: 3 };
  const ping = sequence(
    set({ scaleX: 0.2, scaleY: 0.2, alpha: 1 }),
    tween({ scaleX: 1, scaleY: 1, alpha: 0 }, 2200, 'easeOut'),
  );
  const ports = stage.add({ zIndex: 1, pointerEvents: false });
  for (const { name, x, y } of PORTS) {
    const port = ports.add({ x, y, billboard: {} });
    port
      .add({ ...circle, width: 48, height: 48, stroke: CREAM, strokeWidth: 2 })
      .run(repeat(ping));
    port.add({ ...circle, ...outline, width: 14, height: 14 });
    port.add({
      ...outline,
      text: name,
      font: 'bold 13px system-ui, sans-serif',
      anchorX: 0.5,
      billboard: { offsetY: 9, priority: 3 },
    });
  }
}

export function addMap(stage: Stage, art: Atlas): void {
  addLand(stage, art);
  addRoutes(stage);
  addPorts(stage);
}

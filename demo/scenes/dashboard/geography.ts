// Made-up ports, and the routes between them.
export const WORLD = { x: 0, y: 0, width: 1000, height: 620 };

export interface Point {
  x: number;
  y: number;
}

export const PORTS = [
  { name: 'Bobbin', x: 130, y: 160 },
  { name: 'Selvedge', x: 400, y: 100 },
  { name: 'Thimble', x: 830, y: 120 },
  { name: 'Spindle', x: 540, y: 300 },
  { name: 'Weft', x: 870, y: 400 },
  { name: 'Skein', x: 620, y: 520 },
  { name: 'Twill', x: 180, y: 470 },
];

export type Port = (typeof PORTS)[number];

/** Each is flown one way, and has a twin that bends to the other side. */
export const ROUTES = '01 03 06 12 13 23 24 34 35 36 45 56'
  .split(' ')
  .flatMap(([one, other]) => [
    { from: PORTS[Number(one)], to: PORTS[Number(other)] },
    { from: PORTS[Number(other)], to: PORTS[Number(one)] },
  ]);

export type Route = (typeof ROUTES)[number];

/** `progress` runs from 0 at one port to 1 at the other. */
export function pointOn({ from, to }: Route, progress: number): Point {
  const bend = 0.36 * progress * (1 - progress);
  return {
    x: from.x + (to.x - from.x) * progress + (to.y - from.y) * bend,
    y: from.y + (to.y - from.y) * progress - (to.x - from.x) * bend,
  };
}

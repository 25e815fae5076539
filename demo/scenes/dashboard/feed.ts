// Stands in for a server: flights between made-up ports, in a map of 1 by 1.
export const FLIGHTS = 4000;

export const PORTS = [
  { name: 'Bobbin', x: 0.12, y: 0.24 },
  { name: 'Selvedge', x: 0.4, y: 0.13 },
  { name: 'Thimble', x: 0.84, y: 0.17 },
  { name: 'Spindle', x: 0.55, y: 0.47 },
  { name: 'Weft', x: 0.89, y: 0.64 },
  { name: 'Skein', x: 0.63, y: 0.86 },
  { name: 'Twill', x: 0.18, y: 0.76 },
];

export type Port = (typeof PORTS)[number];

function portOtherThan(port?: Port): Port {
  const others = PORTS.filter((other) => other !== port);
  return others[Math.floor(Math.random() ** 1.4 * others.length)];
}

export class Flight {
  from = portOtherThan();
  to = portOtherThan(this.from);
  progress = Math.random();
  late = Math.random() < 0.1;
  readonly bend = 0.14 + 0.07 * Math.random();
  readonly speed = (0.6 + Math.random()) / 40_000;
  x = 0;
  y = 0;

  /** Flies on, and tells whether it has landed and set off again. */
  advance(ms: number): boolean {
    this.progress +=
      (ms * this.speed) /
      Math.hypot(this.to.x - this.from.x, this.to.y - this.from.y);
    const landed = this.progress >= 1;
    if (landed) {
      [this.from, this.to] = [this.to, portOtherThan(this.to)];
      this.progress %= 1;
      this.late = Math.random() < 0.1;
    }
    const { from, to, progress } = this;
    const arc = this.bend * Math.sin(Math.PI * progress) * 0.6;
    this.x = from.x + (to.x - from.x) * progress + (to.y - from.y) * arc;
    this.y = from.y + (to.y - from.y) * progress - (to.x - from.x) * arc;
    return landed;
  }
}

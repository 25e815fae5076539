import { type Port, pointOn, ROUTES, type Route } from './geography.js';

const anyOf = <Item>(items: Item[]): Item =>
  items[Math.floor(Math.random() * items.length)];

export class Flight {
  route: Route = anyOf(ROUTES);
  progress = Math.random();
  isLate = Math.random() < 0.1;
  /** In units of the map a millisecond. */
  readonly speed = (8 + 14 * Math.random()) / 1000;

  constructor(readonly name: string) {}

  get duration(): number {
    const { from, to } = this.route;
    return Math.hypot(to.x - from.x, to.y - from.y) / this.speed;
  }

  get pose(): { x: number; y: number; rotation: number } {
    const { x, y } = pointOn(this.route, this.progress);
    const ahead = pointOn(this.route, this.progress + 0.01);
    return { x, y, rotation: Math.atan2(ahead.y - y, ahead.x - x) };
  }

  /**
   * Flies on, and tells whether it has landed. The sample before that one
   * is at the port itself, so that the picture gets there too.
   */
  advance(ms: number): boolean {
    const hasLanded = this.progress === 1;
    if (hasLanded) this.leave(this.route.to);
    this.progress = Math.min(1, this.progress + ms / this.duration);
    return hasLanded;
  }

  leave(port: Port): void {
    this.route = anyOf(ROUTES.filter(({ from }) => from === port));
    this.progress = 0;
    this.isLate = Math.random() < 0.1;
  }
}

import { type Animation, type Atlas, type Frame, type Props, Sprite, serve } from 'spritethread/worker';

interface Found {
  ship: Ship;
  image?: Frame;
  next: Found | null;
}

interface Orders {
  speed: number;
  onArrive: () => void;
}

export class Vector {
  x = 0;
  length(): number {
    return Math.abs(this.x);
  }
}

export type Id = string & { readonly brand: 'id' };
export type Json = number | string | Json[] | { [key: string]: Json };
type Keepsakes = { id: Id; at: Date; bytes: Uint8Array; file: Blob; pair: [number, string]; json: Json };

export declare class Ship extends Sprite {
  find(): Found;
  escort(found: Found): void;
  byName(): Map<string, Ship>;
  fleet(): ReadonlySet<Ship>;
  lead(ships: Map<string, Sprite>): void;
  play(animation: Animation): void;
  dress(atlas: Atlas): void;
  heading(): Vector;
  steer(heading: Vector): void;
  keep(keepsakes: Keepsakes): Promise<Keepsakes>;
  each(visit: (ship: Ship) => void): void;
  sail(speed: number, options?: { onArrive?: () => void }): void;
  obey(orders: Orders): void;
  await(listener: Pick<Orders, 'onArrive'>): void;
  subscribe(): () => void;
}

export declare class Tanker extends Sprite {
  constructor(props: Props & { oil: number; escort?: Ship }, port?: string);
}

export declare class Buoy extends Sprite {
  constructor(props?: { depth?: number });
}

export declare class Rock extends Sprite {
  constructor();
}

export const sprites = serve({ Ship, Tanker, Buoy, Rock }, { uncaught: 'report' });
// @ts-expect-error No such choice.
serve({}, { uncaught: 'ignore' });

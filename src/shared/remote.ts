// How a thread that is not the page joins a stage.

import type { Notice, WireError } from './protocol.js';

/**
 * The first message on a port that `connect` gave. Any later one is the `WireError` that ends the connection, which
 * only the page can send once the scene's worker is dead.
 */
export interface Invitation<Port> {
  /** The page's build. */
  spritethread: string;
  /** Leads straight to the scene. */
  port: Port;
  stage: number;
  client: number;
  token: number;
  classNames: string[];
  constructorNames: string[];
  baseUrl: string;
}

/** What a connected thread exposes to the scene through comlink. */
export interface RemoteApi {
  report(notices: Notice[]): void;
  stopped(error: WireError): void;
}

export interface Welcome {
  shared: unknown;
  /** The Web Lock that the scene's worker holds while it lives, if the two threads see the same locks. */
  lock: string | undefined;
}

export interface StageSize {
  width: number;
  height: number;
}

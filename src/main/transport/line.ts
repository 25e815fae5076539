import type { Remote } from 'comlink';
import type { SpriteThreadError } from '../../shared/errors.js';
import type { HostApi, Notice } from '../../shared/protocol.js';

/** A stage, to its line. */
export interface Receiver {
  receive(notices: Notice[]): void;
  /** The worker is gone for good. */
  lost(error: SpriteThreadError): void;
}

/** What a link needs of its way to the worker: the page's connection, or the port of another thread. */
export interface Line {
  readonly host: Pick<Remote<HostApi<never>>, 'apply'>;
  /** Marks the worker's frames. */
  readonly token: number;
  readonly classNames: string[];
  /** Of those, the classes whose constructors may take props that sprites do not have. */
  readonly constructorNames: string[];
  /** What relative URLs resolve against. */
  readonly baseUrl: string;
  join(stage: number, receiver: Receiver): void;
  leave(stage: number): void;
  fail(...reason: ConstructorParameters<typeof SpriteThreadError>): void;
}

import { expose, wrap } from 'comlink';
import { SpriteThreadError } from '../../shared/errors.js';
import { errorFromWire, type WireError } from '../../shared/protocol.js';
import type { Invitation, RemoteApi } from '../../shared/remote.js';
import type { Line, Receiver } from '../transport/line.js';

/** A connected thread's way to the scene. The page's port is kept only to hear of the stage's end. */
export class PortLine implements Line {
  readonly host: Line['host'];
  readonly token: number;
  readonly classNames: string[];
  readonly constructorNames: string[];
  readonly baseUrl: string;
  readonly #scene: MessagePort;
  readonly #page: MessagePort;
  #receiver: Receiver | undefined;

  constructor(invitation: Invitation<MessagePort>, page: MessagePort) {
    this.token = invitation.token;
    this.classNames = invitation.classNames;
    this.constructorNames = invitation.constructorNames;
    this.baseUrl = invitation.baseUrl;
    this.#scene = invitation.port;
    this.#page = page;
    this.host = wrap(this.#scene);
    const api: RemoteApi = {
      report: (notices) => this.#receiver?.receive(notices),
      stopped: (error) => this.#stopped(error),
    };
    expose(api, this.#scene);
    this.#scene.onmessageerror = () => this.fail('worker-failed', 'A message from the scene was unreadable.');
    page.onmessage = ({ data }) => this.#stopped(data);
  }

  join(_stage: number, receiver: Receiver): void {
    this.#receiver = receiver;
  }

  leave(): void {
    this.#receiver = undefined;
    this.#scene.close();
    this.#page.close();
  }

  fail(...reason: ConstructorParameters<typeof SpriteThreadError>): void {
    this.#receiver?.lost(new SpriteThreadError(...reason));
  }

  #stopped(error: WireError): void {
    if (error.code === 'aborted')
      this.fail('destroyed', 'The page has cut this thread off. Attach to a new port.');
    else this.#receiver?.lost(errorFromWire(error));
  }
}

import { SpriteThreadError } from '../../../shared/errors.js';
import type { Feature } from '../../registry/feature.js';
import { RemoteClient } from './remote-client.js';
import { watchSize } from './watch-size.js';

/** Commands from other threads. The page sends `connect`, and the thread that it connects sends the rest. */
export const remoteFeature: Feature = {
  commands: {
    connect({ session, signal }, port, id, shared) {
      const client = new RemoteClient(session, id, port, shared);
      signal.addEventListener('abort', () => client.close());
      return new Promise((resolve) => client.ended.addEventListener('abort', () => resolve()));
    },
    attach: ({ client }, lock) => (client as RemoteClient).welcome(lock),
    detach: ({ client }) =>
      (client as RemoteClient).dismiss(
        new SpriteThreadError('destroyed', 'This thread has closed its connection. Attach to a new port.'),
      ),
    watchSize,
  },
};

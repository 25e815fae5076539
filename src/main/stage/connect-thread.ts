import { RunHandle } from '../../shared/actions/run.js';
import type { Signal } from '../../shared/assets.js';
import { Atlas } from '../../shared/atlas.js';
import { checkIsObject, checkType } from '../../shared/checks.js';
import { KeyedRows } from '../../shared/collections/keyed-rows.js';
import { deepCopy } from '../../shared/deep-copy.js';
import { fail } from '../../shared/errors.js';
import { isTilemap } from '../../shared/maps/is-tilemap.js';
import { errorToWire } from '../../shared/protocol.js';
import type { Invitation } from '../../shared/remote.js';
import { buildVersion } from '../../shared/version.js';
import { warnOfUnknownOptions } from '../../shared/warnings.js';
import { callSafely } from '../handles/listeners.js';
import { isHandle } from '../handles/sprite-handle.js';
import type { Link } from '../transport/link.js';

export interface ConnectOptions {
  /** Cuts the thread off. */
  signal?: Signal | undefined;
  /** Called when the connection has ended, for any reason but the stage's own end. */
  onClose?: (() => void) | undefined;
}

/** The link sees to sprites, frames and maps. An atlas would lose its methods, so the thread makes it anew. */
function standIn(object: object): unknown {
  if (object instanceof KeyedRows || object instanceof RunHandle)
    fail('invalid-value', 'A collection or a run stays with its thread. Share a sprite, and make it there.');
  if (object instanceof Atlas) return { $atlas: object.data };
  return isHandle(object) || isTilemap(object) ? object : undefined;
}

/** @internal Gives the scene one end of a channel, and returns a port on which the other waits for `attach`. */
export function connectThread(link: Link, shared: unknown, options: ConnectOptions): MessagePort {
  link.assertOpen();
  checkIsObject('options', options as unknown);
  warnOfUnknownOptions('connect', options, ['signal', 'onClose']);
  const { signal, onClose = () => {} } = options;
  checkType('onClose', onClose, 'function');
  if (signal) checkType('signal.addEventListener', signal.addEventListener, 'function');

  const { port1: sceneEnd, port2: port } = new MessageChannel();
  const { port1: pageEnd, port2: given } = new MessageChannel();
  const client = link.uniqueId();
  const connected = link.begin('connect', [sceneEnd, client, deepCopy(shared, standIn, true)], {
    signal,
    transfer: [sceneEnd],
  });
  link.isShared = true;
  const { token, classNames, constructorNames, baseUrl } = link.connection;
  const invitation: Invitation<MessagePort> = {
    spritethread: buildVersion(),
    port,
    stage: link.id,
    client,
    token,
    classNames,
    constructorNames,
    baseUrl,
  };
  pageEnd.postMessage(invitation, [port]);
  // The thread closes this channel. Firefox would drop what a port has not yet read if this end did.
  connected
    .catch((error) => {
      pageEnd.postMessage(errorToWire(error, ''));
      link.raiseUnlessGone(error);
    })
    .then(() => link.closed || callSafely(onClose, undefined));
  return given;
}

import { expect, onTestFinished, test } from 'vitest';
import { tween } from '../../src/shared/actions/public';
import { IDS_PER_CLIENT } from '../../src/shared/protocol';
import { Playback } from '../../src/worker/features/actions/playback';
import { RemoteClient } from '../../src/worker/features/remote/remote-client';
import { Node } from '../../src/worker/scene/node';
import { move } from '../../src/worker/scene/tree';
import { openSession } from './support/session';

test('a client that goes is forgotten, with its handles and the runs that only it could resume', () => {
  const { session } = openSession();
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port2.close());
  const client = new RemoteClient(session, 2, port1, {});
  const node = new Node();
  move(node, session.scene.root);
  client.handles.reference(node);
  const start = (clientId, to, paused) => {
    const run = new Playback(node, tween(to, 100), clientId * IDS_PER_CLIENT + 1);
    run.start(paused);
    return run;
  };
  const runs = [start(2, { x: 1 }, true), start(2, { y: 1 }, false), start(0, { alpha: 0 }, true)];
  client.close();
  expect(runs.map(({ cancelled }) => cancelled)).toEqual([true, false, false]);
  expect([session.clients, client.handles.all(), node.destroyed]).toEqual([[session.page], [], false]);
});

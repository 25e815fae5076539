// The DevTools protocol for a page and its workers, which Playwright offers for the page alone.

/** Gives a `send(method, params)` for a worker, tunnelled through its page's session. */
async function attachToWorker(session, targetId) {
  const { sessionId } = await session.send('Target.attachToTarget', { targetId, flatten: false });
  const pending = new Map();
  let nextId = 0;
  session.on('Target.receivedMessageFromTarget', (event) => {
    if (event.sessionId !== sessionId) return;
    const reply = JSON.parse(event.message);
    pending.get(reply.id)?.(reply);
    pending.delete(reply.id);
  });
  return async (method, params) => {
    const id = ++nextId;
    const replied = new Promise((resolve) => pending.set(id, resolve));
    await session.send('Target.sendMessageToTarget', {
      sessionId,
      message: JSON.stringify({ id, method, params }),
    });
    const { result, error } = await replied;
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  };
}

/** `[page, ...workers]`, each a `send` function. */
export async function attachToThreads(session) {
  const { targetInfo: page } = await session.send('Target.getTargetInfo');
  const { targetInfos } = await session.send('Target.getTargets');
  const workers = targetInfos.filter(
    ({ type, browserContextId }) => type === 'worker' && browserContextId === page.browserContextId,
  );
  return [
    (method, params) => session.send(method, params),
    ...(await Promise.all(workers.map(({ targetId }) => attachToWorker(session, targetId)))),
  ];
}

async function webAssemblyBytes(send) {
  const objectGroup = 'memories';
  const { result } = await send('Runtime.evaluate', {
    expression: 'WebAssembly.Memory.prototype',
    objectGroup,
  });
  const { objects } = await send('Runtime.queryObjects', { prototypeObjectId: result.objectId, objectGroup });
  const total = await send('Runtime.callFunctionOn', {
    objectId: objects.objectId,
    functionDeclaration:
      'function () { return this.reduce((sum, { buffer }) => sum + buffer.byteLength, 0); }',
  });
  await send('Runtime.releaseObjectGroup', { objectGroup });
  return total.result.value;
}

/** What a thread holds after a collection: objects, typed arrays and WebAssembly memory. */
export async function liveBytes(send) {
  const webAssembly = await webAssemblyBytes(send);
  await send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await send('Runtime.getHeapUsage');
  return usedSize + backingStorageSize + webAssembly;
}

const totalSize = ({ selfSize, children }) =>
  children.reduce((sum, child) => sum + totalSize(child), selfSize);

/** The bytes that these threads allocate on their heaps during `work`, collected or not. */
export async function allocatedBytes(threads, work) {
  for (const send of threads) {
    await send('HeapProfiler.startSampling', {
      samplingInterval: 64,
      includeObjectsCollectedByMajorGC: true,
      includeObjectsCollectedByMinorGC: true,
    });
  }
  await work();
  const results = await Promise.all(threads.map((send) => send('HeapProfiler.stopSampling')));
  return results.reduce((sum, { profile }) => sum + totalSize(profile.head), 0);
}

// For the test page: starts users' workers, and runs code in them.

/** Gives a function that runs a function in a new worker. It has the `worker`. */
export async function startThread() {
  const worker = new Worker('/test/browser/support/thread.js', { type: 'module' });
  const run = (work, ...args) =>
    new Promise((resolve, reject) => {
      const { port1, port2: reply } = new MessageChannel();
      port1.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.value));
      const ports = args.filter((each) => String(each) === '[object MessagePort]');
      worker.postMessage({ source: String(work), args, reply }, [reply, ...ports]);
    });
  await run(() => {});
  return Object.assign(run, { worker });
}

/** A thread that has attached, with `stage`, `shared` and the `errors` of its stage as globals. */
export async function attachThread(stage, shared, options) {
  const thread = await startThread();
  await thread(
    async (port) => {
      Object.assign(self, await st.attach(port), { errors: [] });
      stage.on('error', ({ code }) => errors.push(code));
    },
    stage.connect(shared, options),
  );
  return thread;
}

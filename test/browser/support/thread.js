// A user's worker, as tests drive it: it runs the functions that it is sent, with these globals.
import * as st from '/dist/remote.js';

/** The code and message of what `attempt` throws or rejects with; null if it succeeds. */
async function failure(attempt) {
  try {
    await attempt();
    return null;
  } catch ({ code, message }) {
    return `${code}: ${message}`;
  }
}

Object.assign(self, { st, failure });

self.onmessage = async ({ data: { source, args, reply } }) => {
  try {
    reply.postMessage({ value: await new Function(`return (${source})`)()(...args) });
  } catch (error) {
    reply.postMessage({ error: `${error.code}: ${error.message}` });
  }
};

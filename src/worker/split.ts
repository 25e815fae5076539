// `spritethread/worker` for webpack, which splits a worker's code with no settings, and warns of a file over 250 kB.
// Other bundlers may refuse an `import()` in a worker, so they get index.ts.
import { fail } from '../shared/errors.js';
import { serve as serveClasses } from './api/serve.js';
import { features } from './registry/registry.js';

export * from './public.js';

async function fetchCpuRenderers(): Promise<() => Promise<void>> {
  const { addCpuRenderers } = await import('./render/cpu-renderers.js').catch((error) =>
    fail(
      'load-failed',
      'The renderers for a machine with no GPU could not be fetched. Check the network, and that every file of the build is served.',
      error,
    ),
  );
  return async () => addCpuRenderers();
}

export const serve: typeof serveClasses = (classes, options) => {
  features.splitOff.software = features.splitOff.canvas2d = fetchCpuRenderers;
  return serveClasses(classes, options);
};

// `spritethread/worker` for webpack, which splits a worker's code with no settings, and warns of a file over 250 kB.
// Other bundlers may refuse an `import()` in a worker, so they get index.ts.
import { fail } from '../shared/errors.js';
import { serve as serveClasses } from './api/serve.js';
import { features } from './registry/registry.js';

export * from './public.js';

const failToFetch = (what: string) => (error: unknown) =>
  fail(
    'load-failed',
    `${what} could not be fetched. Check the network, and that every file of the build is served.`,
    error,
  );

async function fetchAwaitedFeatures(): Promise<() => Promise<void>> {
  const { addAwaitedFeatures } = await import('./features/awaited.js').catch(
    failToFetch("The worker's code for WebGL2 and atlases"),
  );
  return async () => addAwaitedFeatures();
}

async function fetchCpuRenderers(): Promise<() => Promise<void>> {
  const [{ addCpuRenderers }] = await Promise.all([
    import('./render/cpu-renderers.js').catch(failToFetch('The renderers for a machine with no GPU')),
    // These come with any renderer, since a later fetch might wait for a blocked page.
    features.load('atlases'),
  ]);
  return async () => addCpuRenderers();
}

export const serve: typeof serveClasses = (classes, options) => {
  features.splitOff.webgl2 = features.splitOff.atlases = fetchAwaitedFeatures;
  features.splitOff.software = features.splitOff.canvas2d = fetchCpuRenderers;
  return serveClasses(classes, options);
};

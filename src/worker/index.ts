import { serve as serveClasses } from './api/serve.js';
import { addAwaitedFeatures } from './features/awaited.js';
import { addCpuRenderers } from './render/cpu-renderers.js';

export * from './public.js';

export const serve: typeof serveClasses = (classes, options) => {
  addAwaitedFeatures();
  addCpuRenderers();
  return serveClasses(classes, options);
};

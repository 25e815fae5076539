import { serve as serveClasses } from './api/serve.js';
import { addCpuRenderers } from './render/cpu-renderers.js';

export * from './public.js';

export const serve: typeof serveClasses = (classes, options) => {
  addCpuRenderers();
  return serveClasses(classes, options);
};

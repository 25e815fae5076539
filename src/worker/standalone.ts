// The default worker as one complete file, for a page to serve from its own origin.

import './all.js';
import { addAwaitedFeatures } from './features/awaited.js';
import { addBuiltInFeatures } from './features/built-in.js';
import { startHost } from './host/host.js';
import { refuseOldPage } from './host/old-page.js';
import { addCpuRenderers } from './render/cpu-renderers.js';

if (typeof DedicatedWorkerGlobalScope !== 'undefined') {
  addBuiltInFeatures();
  addAwaitedFeatures();
  addCpuRenderers();
  refuseOldPage(startHost());
}

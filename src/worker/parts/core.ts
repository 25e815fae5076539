// The first part of the worker that a stage gets when the page brings none. The build makes each file of this folder
// a script. Those that the page has fetched follow in the same blob, and the rest come when needed.
import { actionsFeature } from '../features/actions/feature.js';
import { inputFeature } from '../features/input/feature.js';
import { shapesFeature } from '../features/shapes/feature.js';
import { startHost } from '../host/host.js';
import { features } from '../registry/registry.js';

async function run(script: string): Promise<void> {
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  await import(url).finally(() => URL.revokeObjectURL(url));
}

features.add([], actionsFeature, inputFeature, shapesFeature);
queueMicrotask(() => startHost({ runPart: run }));

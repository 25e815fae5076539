// The first part of the worker that a stage gets when the page brings none. The build makes each file of this folder
// a script. Those that the page has fetched follow in the same blob, and the rest come when needed.
import { scriptUrl } from '../../shared/script-url.js';
import { actionsFeature } from '../features/actions/feature.js';
import { inputFeature } from '../features/input/feature.js';
import { shapesFeature } from '../features/shapes/feature.js';
import { startHost } from '../host/host.js';
import { features } from '../registry/registry.js';

function run(script: string): void {
  const url = scriptUrl([script]);
  try {
    importScripts(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

/** A policy may let a blob start a worker, but not run as a script in one. */
function canRun(): boolean {
  try {
    run('');
    return true;
  } catch {
    return false;
  }
}

features.add([], actionsFeature, inputFeature, shapesFeature);
queueMicrotask(() => startHost({ parts: { canRun, run } }));

// The worker that a stage gets when the page brings none of its own.
import { startEngine } from './engine.js';

if (typeof DedicatedWorkerGlobalScope !== 'undefined') startEngine([]);

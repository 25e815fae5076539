import { expose, proxy } from 'comlink';
import { DOMAdapter, WebWorkerAdapter } from 'pixi.js';
import { createOnCanvas } from './pixi.js';

DOMAdapter.set(WebWorkerAdapter);
expose(async (canvas, scene, options) => proxy(await createOnCanvas(canvas, scene, options)));

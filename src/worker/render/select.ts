import { fail } from '../../shared/errors.js';
import type { Renderer, RendererFactory, RendererOptions } from './renderer.js';

export type RendererName = 'webgl2' | 'software' | 'canvas2d';

export interface Selection {
  renderer: Renderer;
  name: RendererName;
  reason: string;
}

const EMULATORS = /swiftshader|llvmpipe|softpipe|lavapipe|software|basic render/i;

/** Why `auto` passes WebGL2 over: empty on a real GPU, undefined until probed. */
let gpuFault: string | undefined;

function probeGpu(): string {
  // A canvas keeps its first context for life, so probe on a scratch one.
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2', {
    failIfMajorPerformanceCaveat: true,
    antialias: false,
    depth: false,
  });
  if (!gl) return 'WebGL2 is missing or emulated';
  // Firefox names the driver in RENDERER, and warns of the extension that the others need for it.
  let driver = `${gl.getParameter(gl.RENDERER)}`;
  const debug = /webkit/i.test(driver) && gl.getExtension('WEBGL_debug_renderer_info');
  if (debug) driver = gl.getParameter(debug.UNMASKED_RENDERER_WEBGL);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return EMULATORS.test(driver) ? `WebGL2 is emulated by ${driver}` : '';
}

/** Makes the renderer that is wanted; for `auto`, the fastest one that works here. */
export async function selectRenderer(
  factories: Record<RendererName, RendererFactory>,
  wanted: RendererName | 'auto',
  canvas: OffscreenCanvas,
  options: RendererOptions,
): Promise<Selection> {
  const auto = wanted === 'auto';
  const names: RendererName[] = auto ? ['webgl2', 'software', 'canvas2d'] : [wanted];
  const faults: string[] = [];
  if (auto) {
    gpuFault ??= probeGpu();
    if (gpuFault) {
      faults.push(gpuFault);
      names.shift();
    }
  }
  let cause: unknown;
  for (const name of names) {
    try {
      const renderer = await factories[name](canvas, options);
      const reason = auto ? faults.join('; ') || 'WebGL2 runs on a GPU' : 'the renderer option names it';
      return { renderer, name, reason };
    } catch (error) {
      cause = error;
      faults.push(`${name} cannot run here (${(error as Error).message})`);
    }
  }
  const remedy = auto ? 'Show a still picture instead.' : "Use renderer: 'auto' to get one that can.";
  fail('unsupported', `${faults.join('; ')}. ${remedy}`, cause);
}

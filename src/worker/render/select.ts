import type { SpriteThreadError } from '../../shared/errors.js';
import { fail } from '../../shared/errors.js';
import type { RendererChoice, RendererName } from '../../shared/protocol.js';
import { features } from '../registry/registry.js';
import type { Renderer, RendererKind, RendererOptions } from './renderer.js';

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

/** Fetches the renderer that is wanted, or for `auto` the fastest that works here, as far as that needs no canvas. */
export async function prepareRenderer(wanted: RendererName | 'auto'): Promise<RendererChoice> {
  const auto = wanted === 'auto';
  const choice: RendererChoice = {
    auto,
    names: auto ? ['webgl2', 'software', 'canvas2d'] : [wanted],
    faults: [],
  };
  if (auto) {
    gpuFault ??= probeGpu();
    if (gpuFault) passOver(choice, gpuFault);
  }
  await firstThatWorks(choice, (kind) => kind.prepare?.());
  return choice;
}

export async function selectRenderer(
  choice: RendererChoice,
  canvas: OffscreenCanvas,
  options: RendererOptions,
): Promise<Selection> {
  const renderer = await firstThatWorks(choice, (kind) => kind.create(canvas, options));
  const reason = choice.auto
    ? choice.faults.join('; ') || 'WebGL2 runs on a GPU'
    : 'the renderer option names it';
  return { renderer, name: choice.names[0], reason };
}

function passOver({ names, faults }: RendererChoice, fault: string): void {
  names.shift();
  faults.push(fault);
}

/** Leaves the renderer that worked first in `choice`. */
async function firstThatWorks<Result>(
  choice: RendererChoice,
  attempt: (kind: RendererKind) => Result,
): Promise<Awaited<Result>> {
  for (;;) {
    const [name] = choice.names;
    try {
      await features.load(name);
      return await attempt(features.renderers[name] as RendererKind);
    } catch (error) {
      const { code, message } = error as SpriteThreadError;
      passOver(choice, `${name} cannot run here (${message})`);
      if (choice.names.length > 0) continue;
      if (code === 'load-failed') throw error;
      const remedy = choice.auto
        ? 'Show a still picture instead.'
        : "Use renderer: 'auto' to get one that can.";
      fail('unsupported', `${choice.faults.join('; ')}. ${remedy}`, error);
    }
  }
}

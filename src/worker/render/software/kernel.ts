import { KERNELS, RELAXED_BYTES } from './wasm.generated.js';

/** A place in the kernel's memory. */
export type Address = number;

/** What assembly/index.ts exports. */
export interface Kernel {
  readonly memory: WebAssembly.Memory;
  allocate(bytes: number): Address;
  free(address: Address): void;

  storeImage(
    region: number,
    width: number,
    height: number,
    gutter: number,
    repaints: boolean,
    source: Address,
    sourcePitch: number,
    straight: boolean,
  ): void;
  releaseImage(region: number): void;
  expireImages(): void;

  createSurface(width: number, height: number, slots: number, forCanvas: boolean): Address;
  destroySurface(surface: Address): void;
  itemsOf(surface: Address): Address;
  pixelsOf(surface: Address): Address;
  clearClips(surface: Address): void;
  addClip(surface: Address, left: number, top: number, right: number, bottom: number): void;
  addTurn(surface: Address, clip: number, ...matrix: [number, number, number, number, number, number]): void;
  roundLastTurn(
    surface: Address,
    clip: number,
    halfWidth: number,
    halfHeight: number,
    radiusX: number,
    radiusY: number,
  ): void;
  setCount(surface: Address, count: number): void;
  takeItems(surface: Address, start: number, end: number): void;
  damageAll(surface: Address): void;
  composite(surface: Address, background: number, blended: boolean): void;
}

/** The rows of a canvas that the kernel paints at a time. */
export const BAND_HEIGHT = 32;

/** A rectangle of the band is ready, and the band's first row belongs at `bandTop`. */
export type Present = (bandTop: number, x: number, y: number, width: number, height: number) => void;

/** Rejects where WebAssembly or its SIMD is missing, or a policy forbids it. */
export async function compileKernel(): Promise<WebAssembly.Module> {
  const deflated = new Response(Uint8Array.from(atob(KERNELS), (letter) => letter.charCodeAt(0))).body;
  const both = await new Response(deflated?.pipeThrough(new DecompressionStream('deflate'))).arrayBuffer();
  const relaxed = both.slice(0, RELAXED_BYTES);
  return new WebAssembly.Module(WebAssembly.validate(relaxed) ? relaxed : both.slice(RELAXED_BYTES));
}

export function startKernel(
  module: WebAssembly.Module,
  host: { prepare(region: number): void; present: Present },
): Kernel {
  return new WebAssembly.Instance(module, { host }).exports as unknown as Kernel;
}

import { STRICT_OPCODES, WASM } from './wasm.generated.js';

/** A place in the kernel's memory. */
export type Address = number;

/** What assembly/index.ts exports. */
export interface Kernel {
  readonly memory: WebAssembly.Memory;
  allocate(bytes: number): Address;
  free(address: Address): void;

  storePicture(
    region: number,
    width: number,
    height: number,
    repaints: boolean,
    source: Address,
    sourcePitch: number,
    straight: boolean,
  ): void;
  releasePicture(region: number): void;
  expirePictures(): void;

  createSurface(width: number, height: number, slots: number): Address;
  destroySurface(surface: Address): void;
  itemsOf(surface: Address): Address;
  pixelsOf(surface: Address): Address;
  clearClips(surface: Address): void;
  addClip(surface: Address, left: number, top: number, right: number, bottom: number): void;
  addTurn(surface: Address, clip: number, ...matrix: [number, number, number, number, number, number]): void;
  setCount(surface: Address, count: number): void;
  takeItems(surface: Address, start: number, end: number): void;
  damageAll(surface: Address): void;
  composite(surface: Address, background: number, blended: boolean, straight: boolean): void;
}

export type Present = (x: number, y: number, width: number, height: number) => void;

/** Throws where WebAssembly or its SIMD is missing, or a policy forbids it. */
export function loadKernel(host: { prepare(region: number): void; present: Present }): Kernel {
  let bytes = decode(WASM);
  if (!WebAssembly.validate(bytes)) {
    // No relaxed SIMD here. Its two instructions have slower twins that give the same results.
    bytes = decode(STRICT_OPCODES.reduce((hex, [relaxed, strict]) => hex.replaceAll(relaxed, strict), WASM));
  }
  return new WebAssembly.Instance(new WebAssembly.Module(bytes), { host }).exports as unknown as Kernel;
}

function decode(hex: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

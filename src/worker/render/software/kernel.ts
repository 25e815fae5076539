import { nameExports, STRICT_OPCODES, WASM } from './wasm.generated.js';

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

  createSurface(width: number, height: number, slots: number, forCanvas: boolean): Address;
  destroySurface(surface: Address): void;
  itemsOf(surface: Address): Address;
  pixelsOf(surface: Address): Address;
  clearClips(surface: Address): void;
  addClip(surface: Address, left: number, top: number, right: number, bottom: number): void;
  addTurn(surface: Address, clip: number, ...matrix: [number, number, number, number, number, number]): void;
  setCount(surface: Address, count: number): void;
  takeItems(surface: Address, start: number, end: number): void;
  damageAll(surface: Address): void;
  composite(surface: Address, background: number, blended: boolean): void;
}

/** The rows of a canvas that the kernel paints at a time. */
export const BAND_HEIGHT = 32;

/** A rectangle of the band is ready, and the band's first row belongs at `bandTop`. */
export type Present = (bandTop: number, x: number, y: number, width: number, height: number) => void;

// keep-names: host prepare present
/** Throws where WebAssembly or its SIMD is missing, or a policy forbids it. */
export function loadKernel(host: { prepare(region: number): void; present: Present }): Kernel {
  let bytes = decode(WASM);
  if (!WebAssembly.validate(bytes)) {
    // No relaxed SIMD here. Each instruction that the kernel uses has a slower twin that serves as well.
    bytes = decode(
      STRICT_OPCODES.reduce((text, [relaxed, strict]) => text.replaceAll(relaxed, strict), WASM),
    );
  }
  return nameExports(new WebAssembly.Instance(new WebAssembly.Module(bytes), { host }).exports) as Kernel;
}

/** The first 256 symbols of the text stand for the bytes 0 to 255, and the rest spell the module. */
function decode(text: string): Uint8Array<ArrayBuffer> {
  const symbols = text.match(/[#@~]?./g) as string[];
  const bytes = new Map(symbols.splice(0, 256).map((symbol, byte) => [symbol, byte]));
  return new Uint8Array(symbols.map((symbol) => bytes.get(symbol) as number));
}

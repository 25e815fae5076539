import type { Address, Kernel } from '../../../render/software/kernel.js';
import { MATRIX_SIZE } from '../css/color-matrices.js';
import { FilterLimit } from '../css/functions.js';
import { firstSampleX, firstSampleY, type Pass, type Plan, type Plane, Store } from '../plan.js';
import { FIXED_ONE, packRgba } from './fixed-point.js';

type Job = [from: Address, fromPitch: number, to: Address, toPitch: number, width: number, height: number];

/** What assembly/index.ts exports. */
export interface FilterKernel {
  crop(...job: [...Job, left: number, top: number, columns: number, rows: number]): void;
  halve(...job: Job): void;
  resample(...job: [...Job, startX: number, startY: number, stepX: number, stepY: number]): void;
  gatherSum(...job: [...Job, taps: Address, count: number]): void;
  gatherMax(...job: [...Job, taps: Address, count: number]): void;
  recolor(...job: [...Job, matrices: Address, count: number]): void;
  underlay(...job: [...Job, front: Address, frontPitch: number, color: number]): void;
}

interface Pixels {
  readonly pixels: Address;
  /** Pixels from one row to the next. */
  readonly stride: number;
}

/** Passes work on this many pixels at a time. */
const STEP = 8;

/** Pixels in the kernel's memory: its own, or a part of another picture's. */
export class Picture implements Pixels {
  pixels: Address = 0;
  stride = 0;
  #block: Address = 0;
  readonly #kernel: Kernel;

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  allocate({ width, height }: Plane): this {
    this.free();
    this.stride = Math.ceil(width / STEP) * STEP;
    this.pixels = this.#block = this.#kernel.allocate((this.stride * height + 2 * STEP) * 4);
    return this;
  }

  free(): void {
    this.#kernel.free(this.#block);
    this.#block = 0;
  }
}

/** Runs a plan in WebAssembly. Between plans it holds no pixels. */
export class SimdPasses {
  readonly #kernel: Kernel;
  readonly #code: FilterKernel;
  readonly #scratch: Picture[];
  /** By `Store`. */
  readonly #stores: Pixels[];
  readonly #source: Picture;
  readonly #front: Picture;
  /** Holds a pass's taps or matrices. */
  readonly #table: Address;
  #words = new Int32Array(0);
  #floats = new Float32Array(0);

  constructor(kernel: Kernel, code: FilterKernel) {
    this.#kernel = kernel;
    this.#code = code;
    this.#source = new Picture(kernel);
    this.#front = new Picture(kernel);
    const stores = Array.from({ length: Store.Input }, () => new Picture(kernel));
    this.#scratch = [...stores, this.#source, this.#front];
    this.#stores = stores;
    this.#table = kernel.allocate(FilterLimit.Functions * MATRIX_SIZE * 4);
  }

  run({ passes }: Plan, input: Pixels, output: Picture): void {
    this.#stores[Store.Input] = input;
    this.#stores[Store.Output] = output;
    try {
      for (let index = 0; index < passes.length; index++) this.#run(passes[index]);
    } finally {
      for (let index = 0; index < this.#scratch.length; index++) this.#scratch[index].free();
    }
  }

  #run(pass: Pass): void {
    const code = this.#code;
    const { operation, reads, to: plane } = pass;
    const { width, height } = plane;
    const { pixels: from, stride } = this.#view(pass.from, reads, this.#source);
    const target = (this.#stores[plane.store] as Picture).allocate(plane);
    const to = target.pixels;
    const fromPitch = stride * 4;
    const toPitch = target.stride * 4;
    if (operation.kind === 'resample') {
      const { scaleX, scaleY } = operation;
      const x = Math.floor(firstSampleX(pass, operation) * FIXED_ONE);
      const y = Math.floor(firstSampleY(pass, operation) * FIXED_ONE);
      if (scaleX === 2 && scaleY === 2) code.halve(from, fromPitch, to, toPitch, width, height);
      else
        code.resample(
          from,
          fromPitch,
          to,
          toPitch,
          width,
          height,
          x,
          y,
          scaleX * FIXED_ONE,
          scaleY * FIXED_ONE,
        );
    } else if (operation.kind === 'underlay') {
      const front = this.#view(operation.front, plane, this.#front);
      const color = packRgba(operation.color);
      code.underlay(from, fromPitch, to, toPitch, width, height, front.pixels, front.stride * 4, color);
    } else if (operation.kind === 'color') {
      this.#viewTable();
      this.#floats.set(operation.matrices);
      code.recolor(from, fromPitch, to, toPitch, width, height, this.#table, operation.functions.length);
    } else {
      const { taps } = operation;
      const count = taps.length / 3;
      this.#viewTable();
      for (let tap = 0; tap < count; tap++) {
        const x = taps[tap * 3] + plane.left - reads.left;
        const y = taps[tap * 3 + 1] + plane.top - reads.top;
        this.#words[tap * 2] = y * fromPitch + x * 4;
        this.#words[tap * 2 + 1] = taps[tap * 3 + 2];
      }
      const gather = operation.kind === 'sum' ? code.gatherSum : code.gatherMax;
      gather(from, fromPitch, to, toPitch, width, height, this.#table, count);
    }
  }

  /** Points `view` at an area of a plane, or at a copy with clear edges where the area reaches outside. */
  #view(plane: Plane, area: Plane, view: Picture): Picture {
    const { pixels, stride } = this.#stores[plane.store];
    const left = area.left - plane.left;
    const top = area.top - plane.top;
    if (plane.contains(area)) {
      view.pixels = pixels + (top * stride + left) * 4;
      view.stride = stride;
    } else {
      const { width, height } = area;
      view.allocate(area);
      this.#code.crop(
        pixels,
        stride * 4,
        view.pixels,
        view.stride * 4,
        width,
        height,
        left,
        top,
        plane.width,
        plane.height,
      );
    }
    return view;
  }

  /** Growing the memory empties every view of it. */
  #viewTable(): void {
    if (this.#words.length > 0) return;
    this.#words = new Int32Array(this.#kernel.memory.buffer, this.#table);
    this.#floats = new Float32Array(this.#kernel.memory.buffer, this.#table);
  }
}

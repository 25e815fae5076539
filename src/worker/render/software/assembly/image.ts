import { alphaSwizzle } from './channels';
import { allocate, free, reserve } from './heap';
import { prepare } from './host';
import { swizzle } from './relaxed';

/** A quad at the edge of an item reads up to four texels past the first or the last. */
const SLACK = 16;
const FOR_EVER: u32 = u32.MAX_VALUE;

const enum Core {
  Unknown,
  Small,
  Large,
}

/** A region's premultiplied texels, inside a border so that sampling need not clamp: its gutter, or its edges repeated. */
@unmanaged
export class Image {
  width: i32;
  height: i32;
  gutter: i32;
  /** Differs for every set of texels ever stored. */
  serial: u32;
  /** The last epoch in which the texels are known to be current. */
  freshUntil: u32;
  opaque: bool;
  /** The least and the most u, v, u + v and u − v of an octagon around all that is not transparent, in texels. */
  least: v128;
  most: v128;
  /** Likewise, of an octagon in which every sample is opaque. See `hasCore`. */
  coreLeast: v128;
  coreMost: v128;
  core: Core;

  get isClear(): bool {
    return f32x4.extract_lane(this.least, 0) > f32x4.extract_lane(this.most, 0);
  }

  /** The address of the border's top left corner. */
  get texels(): usize {
    return changetype<usize>(this) + offsetof<Image>() + SLACK;
  }

  /** For each row, counting the border: the 16-bit start and end of a run of opaque texels. */
  get opaqueRuns(): usize {
    return this.texels + this.pitch * (this.height + 2) + SLACK;
  }

  /** Bytes from one row to the next. */
  get pitch(): i32 {
    return (this.width + 2) * 4;
  }
}

/** The address of each region's image, or 0. */
let table: usize = 0;
let tableLength: u32 = 0;
let epoch: u32 = 0;
let lastSerial: u32 = 0;

// @inline
export function imageOf(region: u32): Image | null {
  return changetype<Image | null>(region < tableLength ? load<usize>(table + region * 4) : 0);
}

// @inline
export function freshImageOf(region: u32): Image | null {
  const image = imageOf(region);
  if (image && image.freshUntil >= epoch) return image;
  if (image) image.freshUntil = epoch;
  prepare(region);
  return imageOf(region);
}

/** Has every image that can be repainted checked once more, when an item next names it. */
export function expireImages(): void {
  epoch++;
}

export function releaseImage(region: u32): void {
  if (!imageOf(region)) return;
  free(changetype<usize>(imageOf(region)));
  store<usize>(table + region * 4, 0);
}

/** Copies RGBA pixels, the gutter's too, whose rows are `sourcePitch` bytes apart. */
export function storeImage(
  region: u32,
  width: i32,
  height: i32,
  gutter: i32,
  repaints: bool,
  source: usize,
  sourcePitch: i32,
  straight: bool,
): void {
  releaseImage(region);
  table = reserve(table, tableLength * 4, (region + 1) * 4);
  while (tableLength <= region) store<usize>(table + tableLength++ * 4, 0);
  const pitch = (width + 2) * 4;
  const image = changetype<Image>(allocate(offsetof<Image>() + SLACK + (pitch + 4) * (height + 2) + SLACK));
  store<Image>(table + region * 4, image);
  image.width = width;
  image.height = height;
  image.gutter = gutter;
  image.opaque = true;
  image.core = Core.Unknown;
  image.serial = ++lastSerial;
  image.freshUntil = repaints ? epoch : FOR_EVER;

  for (let y = -1; y <= height; y++) {
    const from = source + (gutter ? y + 1 : min(max(y, 0), height - 1)) * sourcePitch;
    const to = image.texels + (y + 1) * pitch;
    for (let x = 0; x < (width + 2 * gutter) * 4; x += 16) {
      const pixels = v128.load(from + x);
      v128.store(to + x + (1 - gutter) * 4, straight ? premultiply(pixels) : pixels);
    }
    if (!gutter) {
      store<u32>(to, load<u32>(to, 4));
      store<u32>(to + width * 4, load<u32>(to + width * 4), 4);
    }
    const run = findOpaqueRun(to, width + 2);
    store<u32>(image.opaqueRuns + (y + 1) * 4, run);
    if (run !== u32(width + 2) << 16) image.opaque = false;
  }
  findOctagon(image);
}

function premultiply(pixels: v128): v128 {
  const alpha = swizzle(i16x8.shr_u(pixels, 8), alphaSwizzle());
  const low = divideBy255(i16x8.mul(i16x8.shr_u(i16x8.shl(pixels, 8), 8), alpha));
  const high = divideBy255(i16x8.mul(i16x8.shr_u(v128.or(pixels, i32x4.splat(0xff000000)), 8), alpha));
  return v128.or(low, i16x8.shl(high, 8));
}

function divideBy255(products: v128): v128 {
  const rounded = i16x8.add(products, i16x8.splat(128));
  return i16x8.shr_u(i16x8.add(rounded, i16x8.shr_u(rounded, 8)), 8);
}

/** The longest run of opaque texels in a row: its start, and its end in the upper half. */
function findOpaqueRun(row: usize, length: i32): u32 {
  let longest = 0;
  let end = 0;
  for (let x = 1, run = 0; x <= length; x++, row += 4) {
    run = load<u8>(row, 3) === 255 ? run + 1 : 0;
    if (run > longest) {
      longest = run;
      end = x;
    }
  }
  return (end << 16) | (end - longest);
}

function findOctagon(image: Image): void {
  const width = image.width;
  let least = f32x4.splat(1e6);
  let most = f32x4.splat(-1e6);
  const gutter = image.gutter;
  for (let y = -gutter; y < image.height + gutter; y++) {
    const row = image.texels + (y + 1) * image.pitch + 4;
    let first = -gutter;
    let last = width + gutter - 1;
    while (first <= last && !load<u32>(row + first * 4)) first++;
    if (first > last) continue;
    while (!load<u32>(row + last * 4)) last--;
    least = f32x4.pmin(least, measuresOf(first, y));
    most = f32x4.pmax(most, measuresOf(last, y));
  }
  // Filtering spreads a texel half way into its neighbours, but never out of the region.
  image.least = f32x4.pmax(f32x4.sub(least, v128.load(SPREAD_BACK)), f32x4(0, 0, -1e6, -1e6));
  image.most = f32x4.pmin(
    f32x4.add(most, v128.load(SPREAD_FORTH)),
    f32x4(f32(width), f32(image.height), 1e6, 1e6),
  );
}

/** How far from its corner a texel shows, in each of an octagon's measures. */
const SPREAD_BACK = memory.data<f32>([0.5, 0.5, 1, 2], 16);
const SPREAD_FORTH = memory.data<f32>([1.5, 1.5, 3, 2], 16);

function measuresOf(u: i32, v: i32): v128 {
  return f32x4.convert_i32x4_s(i32x4(u, v, u + v, u - v));
}

/** Whether enough of the image is an opaque core to be worth claiming. Finds the core, the first time. */
export function hasCore(image: Image): bool {
  if (image.core === Core.Unknown) findCore(image);
  return image.core === Core.Large;
}

/** Shrinks the octagon evenly, until all that is not opaque shows only outside it. */
function findCore(image: Image): void {
  const perTexel = f32x4(1, 1, Mathf.SQRT2, Mathf.SQRT2);
  const least = f32x4.sub(image.least, v128.load(SPREAD_FORTH));
  const most = f32x4.add(image.most, v128.load(SPREAD_BACK));
  let inset: f32 = 0;
  const gutter = image.gutter;
  for (let y = -gutter; y < image.height + gutter; y++) {
    const row = image.texels + (y + 1) * image.pitch + 4;
    for (let x = -gutter; x < image.width + gutter; x++) {
      if (load<u8>(row + x * 4, 3) === 255) continue;
      const texel = measuresOf(x, y);
      let depths = f32x4.div(f32x4.pmin(f32x4.sub(texel, least), f32x4.sub(most, texel)), perTexel);
      depths = f32x4.pmin(depths, v128.shuffle<f32>(depths, depths, 2, 3, 0, 1));
      inset = max(inset, min(f32x4.extract_lane(depths, 0), f32x4.extract_lane(depths, 1)));
    }
  }
  image.coreLeast = f32x4.add(image.least, f32x4.mul(perTexel, f32x4.splat(inset)));
  image.coreMost = f32x4.sub(image.most, f32x4.mul(perTexel, f32x4.splat(inset)));
  const isLarge = i32x4.all_true(f32x4.ge(f32x4.sub(image.coreMost, image.coreLeast), f32x4.splat(12)));
  image.core = isLarge ? Core.Large : Core.Small;
}

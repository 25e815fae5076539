import { columns, fillSpan, imageHeight, imageWidth, rows } from './spans';

/** As ../triangles.ts lays it out. */
@unmanaged
class Corner {
  x: f32;
  y: f32;
  u: f32;
  v: f32;
}

const CORNER_BYTES = 16;

/** Draws triangles, given in device pixels, on a target that starts at `left`, `top` and has `scale` pixels for one. */
export function fillTriangles(corners: usize, bytes: usize, left: f32, top: f32, scale: f32): void {
  const origin = f32x4(left, top, 0, 0);
  const size = f32x4(scale, scale, f32(imageWidth), f32(imageHeight));
  for (let at = corners; at < corners + bytes; at += CORNER_BYTES)
    v128.store(at, f32x4.mul(f32x4.sub(v128.load(at), origin), size));

  for (let at = corners; at < corners + bytes; at += 3 * CORNER_BYTES) {
    const a = changetype<Corner>(at);
    const b = changetype<Corner>(at + CORNER_BYTES);
    const c = changetype<Corner>(at + 2 * CORNER_BYTES);
    const upper = a.y <= b.y ? a : b;
    const lower = a.y <= b.y ? b : a;
    const isHighest = c.y < upper.y;
    const isLowest = c.y >= lower.y;
    fillTriangle(isHighest ? c : upper, isHighest ? upper : isLowest ? lower : c, isLowest ? c : lower);
  }
}

function fillTriangle(top: Corner, middle: Corner, bottom: Corner): void {
  const origin = placeOf(top);
  const long = f64x2.sub(placeOf(bottom), origin);
  const short = f64x2.sub(placeOf(middle), origin);
  const longTexels = f64x2.sub(texelOf(bottom), texelOf(top));
  const shortTexels = f64x2.sub(texelOf(middle), texelOf(top));
  const area = f64x2.sub(f64x2.mul(xOf(long), yOf(short)), f64x2.mul(xOf(short), yOf(long)));
  const perX = f64x2.div(
    f64x2.sub(f64x2.mul(longTexels, yOf(short)), f64x2.mul(shortTexels, yOf(long))),
    area,
  );
  const perY = f64x2.div(
    f64x2.sub(f64x2.mul(shortTexels, xOf(long)), f64x2.mul(longTexels, xOf(short))),
    area,
  );
  const stepU = f32(f64x2.extract_lane(perX, 0));
  const stepV = f32(f64x2.extract_lane(perX, 1));

  for (let half = 0; half < 2; half++) {
    const from = half ? middle : top;
    const to = half ? bottom : middle;
    // The long edge in one lane, and this half's short edge in the other.
    const startX = f64x2(top.x, from.x);
    const startY = f64x2(top.y, from.y);
    const across = f64x2.sub(f64x2(bottom.x, to.x), startX);
    const down = f64x2.sub(f64x2(bottom.y, to.y), startY);
    const end = rowAt(to.y);
    for (let row = rowAt(from.y); row < end; row++) {
      const y = f64x2.splat(f64(row) + 0.5);
      // Dividing last makes this exact where an edge passes through a pixel's centre.
      const x = f64x2.add(startX, f64x2.div(f64x2.mul(f64x2.sub(y, startY), across), down));
      const whole = f64x2.ceil(f64x2.sub(x, f64x2.splat(0.5)));
      const ends = f64x2.pmin(f64x2.splat(columns), f64x2.pmax(f64x2.splat(0), whole));
      const one = i32(f64x2.extract_lane(ends, 0));
      const other = i32(f64x2.extract_lane(ends, 1));
      if (one === other) continue;
      const left = min(one, other);
      const shiftX = f64x2.mul(perX, f64x2.sub(f64x2.splat(f64(left) + 0.5), xOf(origin)));
      const texel = f64x2.add(texelOf(top), f64x2.add(shiftX, f64x2.mul(perY, f64x2.sub(y, yOf(origin)))));
      const u = f32(f64x2.extract_lane(texel, 0));
      const v = f32(f64x2.extract_lane(texel, 1));
      fillSpan(row, left, max(one, other), u, v, stepU, stepV);
    }
  }
}

/** The target's first row whose centre is not above `y`. */
// @inline
function rowAt(y: f32): i32 {
  return min(max(i32(ceil(y - 0.5)), 0), rows);
}

// @inline
function placeOf(corner: Corner): v128 {
  return f64x2(corner.x, corner.y);
}

// @inline
function texelOf(corner: Corner): v128 {
  return f64x2(corner.u, corner.v);
}

// @inline
function xOf(point: v128): v128 {
  return v128.shuffle<f64>(point, point, 0, 0);
}

// @inline
function yOf(point: v128): v128 {
  return v128.shuffle<f64>(point, point, 1, 1);
}

import { evenBytes, joinBytes, oddBytes } from './lanes';

/** `taps` is pairs of an offset in bytes and a weight in 256ths. */
export function gatherSum(
  from: usize,
  fromPitch: i32,
  to: usize,
  toPitch: i32,
  width: i32,
  height: i32,
  taps: usize,
  count: i32,
): void {
  for (let y = 0; y < height; y++)
    gatherRow(from + y * fromPitch, to + y * toPitch, width, taps, count, false);
}

export function gatherMax(
  from: usize,
  fromPitch: i32,
  to: usize,
  toPitch: i32,
  width: i32,
  height: i32,
  taps: usize,
  count: i32,
): void {
  for (let y = 0; y < height; y++)
    gatherRow(from + y * fromPitch, to + y * toPitch, width, taps, count, true);
}

// @inline
function gatherRow(from: usize, to: usize, width: i32, taps: usize, count: i32, isMax: bool): void {
  const tapsEnd = taps + count * 8;
  for (const end = to + width * 4; to < end; from += 32, to += 32) {
    let leftEven = i16x8.splat(0);
    let leftOdd = leftEven;
    let rightEven = leftEven;
    let rightOdd = leftEven;
    for (let tap = taps; tap < tapsEnd; tap += 8) {
      const at = from + load<i32>(tap);
      const weight = v128.load16_splat(tap, 4);
      const left = v128.load(at);
      const right = v128.load(at, 16);
      leftEven = take(leftEven, i16x8.mul(evenBytes(left), weight), isMax);
      leftOdd = take(leftOdd, i16x8.mul(oddBytes(left), weight), isMax);
      rightEven = take(rightEven, i16x8.mul(evenBytes(right), weight), isMax);
      rightOdd = take(rightOdd, i16x8.mul(oddBytes(right), weight), isMax);
    }
    v128.store(to, joinBytes(leftEven, leftOdd));
    v128.store(to, joinBytes(rightEven, rightOdd), 16);
  }
}

// @inline
function take(soFar: v128, next: v128, isMax: bool): v128 {
  return isMax ? i16x8.max_u(soFar, next) : i16x8.add(soFar, next);
}

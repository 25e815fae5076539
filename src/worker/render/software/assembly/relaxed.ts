// The kernel is built twice. Where relaxed SIMD is missing, each instruction has a slower twin that serves as well.

// @inline
export function swizzle(bytes: v128, indices: v128): v128 {
  return ASC_FEATURE_RELAXED_SIMD ? i8x16.relaxed_swizzle(bytes, indices) : i8x16.swizzle(bytes, indices);
}

// @inline
export function truncate(floats: v128): v128 {
  return ASC_FEATURE_RELAXED_SIMD ? i32x4.relaxed_trunc_f32x4_s(floats) : i32x4.trunc_sat_f32x4_s(floats);
}

// @inline
export function multiplyQ15(a: v128, b: v128): v128 {
  return ASC_FEATURE_RELAXED_SIMD ? i16x8.relaxed_q15mulr_s(a, b) : i16x8.q15mulr_sat_s(a, b);
}

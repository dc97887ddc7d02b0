// The few wide operations that need an instruction of their own on each target. Included by wide.h alone.
// Minimum and maximum are exactly `a < b ? a : b` and `a > b ? a : b`: the IEEE forms differ on signed zeros.
// wide_square_halves sums the squares of the two signed 16-bit halves of each lane.
#ifndef SKUA_MATH_WIDE_TARGET_H
#define SKUA_MATH_WIDE_TARGET_H

#include "math/wide.h"

KERNEL quad quad_load(const char *from) {
    quad x;
    memcpy(&x, from, sizeof x);
    return x;
}
KERNEL void quad_store(char *to, quad x) { memcpy(to, &x, sizeof x); }

#if LANES == 8
#include <immintrin.h>

// Two lanes of `a`, then two of `b`, in each group of four.
#define WIDE_SHUFFLE(a, b, i, j, k, l) _mm256_shuffle_ps(a, b, _MM_SHUFFLE(l, k, j, i))

KERNEL wide wide_select(wide_mask mask, wide a, wide b) { return _mm256_blendv_ps(b, a, (wide)mask); }
KERNEL wide wide_min(wide a, wide b) { return _mm256_min_ps(a, b); }
KERNEL wide wide_max(wide a, wide b) { return _mm256_max_ps(a, b); }
KERNEL wide wide_sqrt(wide x) { return _mm256_sqrt_ps(x); }
KERNEL uint32_t wide_bits(wide_mask mask) { return (uint32_t)_mm256_movemask_ps((wide)mask); }

KERNEL wide_int wide_square_halves(wide_int x) { return (wide_int)_mm256_madd_epi16((__m256i)x, (__m256i)x); }

KERNEL wide wide_load_row(const char *base, size_t stride, const uint32_t *index, int row) {
    wide low = _mm256_castps128_ps256(quad_load(base + stride * index[row]));
    return _mm256_insertf128_ps(low, quad_load(base + stride * index[row + 4]), 1);
}
KERNEL quad wide_quad(wide x, int first_lane) {
    return first_lane ? _mm256_extractf128_ps(x, 1) : _mm256_castps256_ps128(x);
}

#else

#define WIDE_SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, (k) + 4, (l) + 4)

KERNEL wide wide_select(wide_mask mask, wide a, wide b) { return (wide)((mask & (wide_int)a) | (~mask & (wide_int)b)); }

KERNEL wide wide_load_row(const char *base, size_t stride, const uint32_t *index, int row) {
    return quad_load(base + stride * index[row]);
}
KERNEL quad wide_quad(wide x, int first_lane) {
    (void)first_lane;
    return x;
}

#if defined(__x86_64__)
#include <emmintrin.h>
KERNEL wide wide_min(wide a, wide b) { return _mm_min_ps(a, b); }
KERNEL wide wide_max(wide a, wide b) { return _mm_max_ps(a, b); }
KERNEL wide wide_sqrt(wide x) { return _mm_sqrt_ps(x); }
KERNEL uint32_t wide_bits(wide_mask mask) { return (uint32_t)_mm_movemask_ps((wide)mask); }
KERNEL wide_int wide_square_halves(wide_int x) { return (wide_int)_mm_madd_epi16((__m128i)x, (__m128i)x); }
#elif defined(__aarch64__)
#include <arm_neon.h>
KERNEL wide wide_min(wide a, wide b) { return wide_select(a < b, a, b); }
KERNEL wide wide_max(wide a, wide b) { return wide_select(a > b, a, b); }
KERNEL wide wide_sqrt(wide x) { return vsqrtq_f32(x); }
KERNEL uint32_t wide_bits(wide_mask mask) { return (uint32_t)vaddvq_s32(mask & (wide_int){1, 2, 4, 8}); }
KERNEL wide_int wide_square_halves(wide_int x) {
    int16x8_t halves = (int16x8_t)x;
    return vpaddq_s32(vmull_s16(vget_low_s16(halves), vget_low_s16(halves)), vmull_high_s16(halves, halves));
}
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
KERNEL wide wide_min(wide a, wide b) { return (wide)wasm_f32x4_pmin((v128_t)b, (v128_t)a); }
KERNEL wide wide_max(wide a, wide b) { return (wide)wasm_f32x4_pmax((v128_t)b, (v128_t)a); }
KERNEL wide wide_sqrt(wide x) { return (wide)wasm_f32x4_sqrt((v128_t)x); }
KERNEL uint32_t wide_bits(wide_mask mask) { return (uint32_t)wasm_i32x4_bitmask((v128_t)mask); }
KERNEL wide_int wide_square_halves(wide_int x) { return (wide_int)wasm_i32x4_dot_i16x8((v128_t)x, (v128_t)x); }
#else
#error "Skua supports x86-64, ARM64 and WebAssembly with -msimd128"
#endif

#endif
#endif

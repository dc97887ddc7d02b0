// Keeps arithmetic exactly as it is written, whatever the compiler's flags and the host's floating-point mode.
#ifndef SKUA_MATH_FLOAT_MODE_H
#define SKUA_MATH_FLOAT_MODE_H

#include <stdbool.h>
#include <stdint.h>

// 16 means that only half floats are treated specially.
#if __FLT_EVAL_METHOD__ != 0 && __FLT_EVAL_METHOD__ != 16
#error "Skua needs each operation rounded to its own type: compile it without -mfpmath=387"
#endif
#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    defined(__NO_SIGNED_ZEROS__)
#error "Skua would give other bits with fast math: compile it with -fno-fast-math"
#endif
_Static_assert(sizeof 1.0 == sizeof(double), "Skua needs doubles: compile it without -fsingle-precision-constant");

// A fused multiply-add rounds once instead of twice, and only some processors have it. GCC's vectorisers fuse a 2D
// rotation even with contraction off (its bug 107647), to vfmaddsub on x86-64 and fcmla on ARM64. Unlike flags, the
// pragma holds in any build system, and keeps link-time optimisation from inlining us into code with other rules.
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#else
#pragma GCC optimize("fp-contract=off", "no-tree-loop-vectorize", "no-tree-slp-vectorize")
#endif

// Tries arithmetic whose result changes if it is fused or rearranged. Clang does both in spite of the pragma, and
// without a macro that tells, under -ffp-contract=fast or -funsafe-math-optimizations. Needs the standard mode.
bool sk_arithmetic_is_exact(void);

// The host may have changed rounding or turned on denormal flushing, and either would change our bits.
// Out of line on purpose: a compiler that sees their branches may hoist the caller's arithmetic above them.
__attribute__((noinline)) uint64_t sk_float_mode_enter(void);
__attribute__((noinline)) void sk_float_mode_leave(const uint64_t *hosts);

// Opens every public function that computes: the standard mode holds until the enclosing block is left.
#ifdef __wasm__
#define STANDARD_FLOATS (void)0 // WebAssembly has no other mode
#else
#define STANDARD_FLOATS                                                                                                \
    __attribute__((cleanup(sk_float_mode_leave), unused)) const uint64_t hosts_float_mode = sk_float_mode_enter()
#endif

#endif

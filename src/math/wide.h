// The wide (SIMD) float: LANES values that go through the same arithmetic. No operation mixes lanes, and each rounds as
// its scalar form does, so a result never depends on the width or on what shares the vector.
#ifndef SKUA_MATH_WIDE_H
#define SKUA_MATH_WIDE_H

#include "math/vec2.h"

#include <string.h>

#ifndef LANES
#define LANES 4
#endif
enum { MAX_LANES = 8 };
_Static_assert(MAX_LANES % LANES == 0, "arrays are padded to multiples of MAX_LANES");
_Static_assert(MAX_LANES < 32, "sets of lanes are bits of a uint32_t");

// Names the copy of a kernel that is built for this width.
#if LANES == 8
#define WIDE(name) sk_##name##_8
#else
#define WIDE(name) sk_##name##_4
#endif

// Vectors stay in registers only within one function, so a kernel's helpers are inlined. Where size counts too, as in
// WebAssembly, a build may leave that to the compiler: see apps/module/CMakeLists.txt.
#ifdef SKUA_COMPACT_KERNELS
#define KERNEL static inline
#else
#define KERNEL static inline __attribute__((always_inline))
#endif

// A helper that does much more than a call costs, or seldom runs. WebAssembly has one copy of it for all its callers.
#ifdef __wasm__
#define SHARED_KERNEL static inline __attribute__((noinline))
#else
#define SHARED_KERNEL KERNEL
#endif

#define FOR_LANES(lane) _Pragma("GCC unroll 8") for (uint32_t lane = 0; lane < LANES; lane++)

typedef float wide __attribute__((vector_size(4 * LANES)));
typedef int32_t wide_int __attribute__((vector_size(4 * LANES)));
typedef uint32_t wide_uint __attribute__((vector_size(4 * LANES)));
typedef wide_int wide_mask; // all ones or all zeros in each lane, as comparisons give
typedef float quad __attribute__((vector_size(16)));

KERNEL wide wide_of(float x) { return x - (wide){0}; }
KERNEL wide wide_abs(wide x) { return (wide)((wide_int)x & 0x7FFFFFFF); }
KERNEL wide wide_where(wide_mask mask, wide x) { return (wide)(mask & (wide_int)x); }
KERNEL wide wide_negate_where(wide_mask mask, wide x) { return (wide)((wide_int)x ^ (mask & INT32_MIN)); }
KERNEL wide_mask wide_has(wide_uint flags, uint32_t bits) { return (flags & bits) != 0; }

#include "math/wide_target.h"

KERNEL wide wide_clamp(wide x, wide low, wide high) { return wide_min(wide_max(x, low), high); }
KERNEL wide wide_positive(wide x) { return wide_max(x, (wide){0}); }
KERNEL bool wide_any(wide_mask mask) { return wide_bits(mask) != 0; }

// 1/x, or zero where x is not above 1e-30: a row with no inverse mass takes no impulse.
KERNEL wide wide_inverse(wide x) { return wide_where(x > 1e-30F, 1.0F / wide_max(x, wide_of(1e-30F))); }

// To the nearest whole number, for |x| under 2^22: adding 1.5 × 2^23 leaves no bits for a fraction.
KERNEL wide wide_round(wide x) { return (x + 12582912.0F) - 12582912.0F; }

KERNEL wide wide_load(const void *from) {
    wide x;
    memcpy(&x, from, sizeof x);
    return x;
}

// The records of one vector. A short last vector repeats its last record: the spare lanes then compute and store the
// same values as that lane, so no kernel needs a mask or a dummy record.
typedef struct lane_index {
    uint32_t at[LANES];
} lane_index;

KERNEL lane_index lanes_from(uint32_t first, uint32_t end) {
    lane_index index;
    FOR_LANES (lane) index.at[lane] = first + lane < end ? first + lane : end - 1;
    return index;
}

KERNEL lane_index lanes_listed(const uint32_t *list, uint32_t first, uint32_t end) {
    lane_index index;
    if (first + LANES <= end)
        memcpy(index.at, list + first, sizeof index.at);
    else
        FOR_LANES (lane) index.at[lane] = list[first + lane < end ? first + lane : end - 1];
    return index;
}

KERNEL lane_index lanes_in(wide_uint ids) {
    lane_index index;
    memcpy(index.at, &ids, sizeof index.at);
    return index;
}

// One bit for each lane that holds a record of its own.
KERNEL uint32_t lanes_used(uint32_t first, uint32_t end) {
    return (1U << (end - first < LANES ? end - first : LANES)) - 1;
}

typedef struct wide2 {
    wide x, y;
} wide2;

KERNEL wide2 wide2_add(wide2 a, wide2 b) { return (wide2){a.x + b.x, a.y + b.y}; }
KERNEL wide2 wide2_sub(wide2 a, wide2 b) { return (wide2){a.x - b.x, a.y - b.y}; }
KERNEL wide2 wide2_scale(wide2 v, wide factor) { return (wide2){v.x * factor, v.y * factor}; }
KERNEL wide2 wide2_along(wide2 from, wide2 direction, wide t) { return wide2_add(from, wide2_scale(direction, t)); }
KERNEL wide2 wide2_left(wide2 v) { return (wide2){-v.y, v.x}; }
KERNEL wide wide2_dot(wide2 a, wide2 b) { return a.x * b.x + a.y * b.y; }
KERNEL wide wide2_cross(wide2 a, wide2 b) { return a.x * b.y - a.y * b.x; }
KERNEL wide wide2_length(wide2 v) { return wide_sqrt(wide2_dot(v, v)); }
KERNEL wide2 wide2_rotate(wide2 rotation, wide2 v) {
    return (wide2){rotation.x * v.x - rotation.y * v.y, rotation.y * v.x + rotation.x * v.y};
}
KERNEL wide2 wide2_unrotate(wide2 rotation, wide2 v) {
    return (wide2){wide2_dot(rotation, v), wide2_cross(rotation, v)};
}
KERNEL wide2 wide2_select(wide_mask mask, wide2 a, wide2 b) {
    return (wide2){wide_select(mask, a.x, b.x), wide_select(mask, a.y, b.y)};
}
KERNEL wide2 wide2_negate_where(wide_mask mask, wide2 v) {
    return (wide2){wide_negate_where(mask, v.x), wide_negate_where(mask, v.y)};
}

// As storable_number.
KERNEL wide storable(wide x, float limit) {
    return wide_where(wide_abs(x) > MIN_STORED_MAGNITUDE, wide_clamp(x, wide_of(-limit), wide_of(limit)));
}
KERNEL wide2 storable_vectors(wide2 v, float limit) { return (wide2){storable(v.x, limit), storable(v.y, limit)}; }

typedef struct wide_pose {
    wide2 position, rotation;
} wide_pose;

KERNEL wide2 wide_to_world(wide_pose frame, wide2 point) {
    return wide2_add(frame.position, wide2_rotate(frame.rotation, point));
}
KERNEL wide2 wide_to_local(wide_pose frame, wide2 point) {
    return wide2_unrotate(frame.rotation, wide2_sub(point, frame.position));
}
KERNEL wide_pose wide_relative_pose(wide_pose a, wide_pose b) {
    return (wide_pose){wide_to_local(a, b.position), wide2_unrotate(a.rotation, b.rotation)};
}

#endif

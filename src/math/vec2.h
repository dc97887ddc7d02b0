// Scalar vectors, poses and AABBs (`bounds`). Only + - * / and square root, which every target rounds alike.
#ifndef SKUA_MATH_VEC2_H
#define SKUA_MATH_VEC2_H

#include "math/float_mode.h"

#include <skua/base.h>

#define PI 3.14159265358979323846
#define TURN ((float)(2 * PI))

typedef skua_vec2 vec2;
typedef skua_bounds bounds;

// Not fminf and fmaxf: those differ between targets on signed zeros.
static inline float min_of(float a, float b) { return a < b ? a : b; }
static inline float max_of(float a, float b) { return a > b ? a : b; }
static inline float clamp(float x, float low, float high) { return min_of(max_of(x, low), high); }
static inline float abs_of(float x) { return __builtin_fabsf(x); }
static inline float square_root(float x) { return __builtin_sqrtf(x); }

static inline vec2 add(vec2 a, vec2 b) { return (vec2){a.x + b.x, a.y + b.y}; }
static inline vec2 sub(vec2 a, vec2 b) { return (vec2){a.x - b.x, a.y - b.y}; }
static inline vec2 scale(vec2 v, float factor) { return (vec2){v.x * factor, v.y * factor}; }
static inline vec2 negate(vec2 v) { return (vec2){-v.x, -v.y}; }
static inline float dot(vec2 a, vec2 b) { return a.x * b.x + a.y * b.y; }
static inline float cross(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }
static inline vec2 left_of(vec2 v) { return (vec2){-v.y, v.x}; }
static inline vec2 right_of(vec2 v) { return (vec2){v.y, -v.x}; }
static inline float length(vec2 v) { return square_root(dot(v, v)); }
static inline bool is_zero(vec2 v) { return v.x == 0 && v.y == 0; }
static inline bool same_point(vec2 a, vec2 b) { return a.x == b.x && a.y == b.y; }

static inline vec2 clamp_vector(vec2 v, float limit) {
    return (vec2){clamp(v.x, -limit, limit), clamp(v.y, -limit, limit)};
}

// Values below this are stored as zero. It is far enough above the denormals (1e-38) that scaling by a substep stays
// normal.
#define MIN_STORED_MAGNITUDE 1e-24F

// Makes a value fit to enter the state. NaN and denormals become zero, because their bits and their cost differ between
// machines; so does negative zero, which depends on which work was skipped.
static inline float storable_number(float x, float limit) {
    return abs_of(x) > MIN_STORED_MAGNITUDE ? clamp(x, -limit, limit) : 0;
}
static inline vec2 storable_vector(vec2 v, float limit) {
    return (vec2){storable_number(v.x, limit), storable_number(v.y, limit)};
}

// At least twice the spacing of floats at this point.
#define ROUNDING_SHARE 0x1p-22F
static inline float rounding_at(vec2 point) { return ROUNDING_SHARE * max_of(abs_of(point.x), abs_of(point.y)); }

// The zero vector has no direction, and gives zero.
static inline vec2 direction_of(vec2 v) {
    float size = length(v);
    return size > 0 ? (vec2){v.x / size, v.y / size} : (vec2){0, 0};
}

// The same for a user's vector, however short. One that is unit already is kept, so that it reads back as it was set.
static inline vec2 unit_or_zero(vec2 v) {
    float largest = max_of(abs_of(v.x), abs_of(v.y));
    return largest == 0 || abs_of(dot(v, v) - 1) < 1e-6F ? v : direction_of((vec2){v.x / largest, v.y / largest});
}

// A rotation is the vector (cosine, sine).
static inline vec2 rotate(vec2 rotation, vec2 v) {
    return (vec2){rotation.x * v.x - rotation.y * v.y, rotation.y * v.x + rotation.x * v.y};
}
static inline vec2 unrotate(vec2 rotation, vec2 v) { return (vec2){dot(rotation, v), cross(rotation, v)}; }

typedef struct pose {
    vec2 position, rotation;
} pose;

static inline vec2 to_world(pose frame, vec2 point) { return add(frame.position, rotate(frame.rotation, point)); }
static inline vec2 to_local(pose frame, vec2 point) { return unrotate(frame.rotation, sub(point, frame.position)); }

// The pose of `b` in the frame of `a`.
static inline pose relative_pose(pose a, pose b) {
    return (pose){to_local(a, b.position), unrotate(a.rotation, b.rotation)};
}

// Overlaps nothing, and leaves any AABB as it is when joined to it.
#define NO_BOUNDS ((bounds){{1e30F, 1e30F}, {-1e30F, -1e30F}})

static inline bool bounds_overlap(bounds a, bounds b) {
    return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.y <= b.high.y) & (b.low.y <= a.high.y);
}
static inline bounds bounds_join(bounds a, bounds b) {
    return (bounds){{min_of(a.low.x, b.low.x), min_of(a.low.y, b.low.y)},
                    {max_of(a.high.x, b.high.x), max_of(a.high.y, b.high.y)}};
}
static inline bounds bounds_grow(bounds box, float margin) {
    return (bounds){{box.low.x - margin, box.low.y - margin}, {box.high.x + margin, box.high.y + margin}};
}
static inline float bounds_half_perimeter(bounds box) { return (box.high.x - box.low.x) + (box.high.y - box.low.y); }

#endif

// The start-up guard alone, beside a rotation that GCC's vectoriser would fuse. See check-guards.
#include "math/vec2.h"

void rotate_all(vec2 *restrict points, const vec2 *rotations, int count);

void rotate_all(vec2 *restrict points, const vec2 *rotations, int count) {
    for (int i = 0; i < count; i++) points[i] = rotate(rotations[i], points[i]);
}

int main(void) { return sk_arithmetic_is_exact() ? 0 : 1; }

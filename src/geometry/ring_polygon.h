// Measures of a closed line of points, which need not be convex or simple.
#ifndef SKUA_GEOMETRY_RING_POLYGON_H
#define SKUA_GEOMETRY_RING_POLYGON_H

#include "math/vec2.h"

static inline uint32_t after_in_ring(uint32_t index, uint32_t count) { return index + 1 < count ? index + 1 : 0; }
static inline uint32_t before_in_ring(uint32_t index, uint32_t count) { return (index ? index : count) - 1; }

// Positive if it runs anticlockwise.
float sk_ring_area(const vec2 *points, uint32_t count);

float sk_ring_perimeter(const vec2 *points, uint32_t count);

// By the even-odd rule.
bool sk_ring_contains(const vec2 *points, uint32_t count, vec2 point);

bool sk_ring_crosses_itself(const vec2 *points, uint32_t count);

// The distance from a point to the segment from a to b.
float sk_distance_to_segment(vec2 point, vec2 a, vec2 b);

#endif

// Fills an outline with a mesh of triangles, whose inner points follow the outline as it deforms.
#ifndef SKUA_GEOMETRY_FILL_H
#define SKUA_GEOMETRY_FILL_H

#include "geometry/ring_polygon.h"

#include <skua/soft.h>

enum { MOST_INNER_POINTS = 64, MOST_FILL_POINTS = SKUA_MAX_SKIN_LINKS + MOST_INNER_POINTS };

typedef struct fill {
    uint32_t border, count; // the first `border` points are a simple anticlockwise outline
    vec2 points[MOST_FILL_POINTS];
} fill;

// Adds the inner points, and sets the count.
void sk_fill_inside(fill *fill);

// Where one of the points is, when the outline's have moved to `moved`.
vec2 sk_fill_follow(const fill *fill, uint32_t index, const vec2 *moved);

// Writes up to `capacity` triangles, and returns how many there are.
uint32_t sk_fill_triangles(const fill *fill, skua_triangle *out, uint32_t capacity);

#endif

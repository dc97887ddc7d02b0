// Loaders for a vector of convex shapes. See math/gather.h.
#ifndef SKUA_GEOMETRY_CONVEX_LOADERS_H
#define SKUA_GEOMETRY_CONVEX_LOADERS_H

#include "geometry/convex.h"
#include "math/gather.h"

typedef struct wide_convex_size {
    wide_uint count;
    wide radius, thickness, reach;
} wide_convex_size;
KERNEL wide_convex_size load_convex_size(const convex *shapes, const uint32_t *ids) {
    return GATHER(wide_convex_size, shapes, ids, count, radius, thickness, reach);
}

typedef struct wide_corner {
    wide2 point, normal;
} wide_corner;

// The same corner of every shape.
KERNEL wide_corner load_corner(const convex *shapes, const uint32_t *ids, uint32_t index) {
    return GATHER_MEMBER(wide_corner, shapes, corners[index], ids, point.x, point.y, normal.x, normal.y);
}

// A different corner in each lane. The array of shapes is addressed as if it were one array of corners.
KERNEL wide_corner load_lane_corners(const convex *shapes, wide_int ids, wide_int index) {
    _Static_assert(sizeof(convex) % sizeof(corner) == 0, "a shape must be a whole number of corners long");
    _Static_assert(SKUA_MAX_OBJECTS < INT32_MAX / (sizeof(convex) / sizeof(corner)), "a corner's place is an int32_t");
    const corner *corners = shapes->corners;
    lane_index places = lanes_in((wide_uint)(ids * (int32_t)(sizeof(convex) / sizeof(corner)) + index));
    return GATHER(wide_corner, corners, places.at, point.x, point.y, normal.x, normal.y);
}

#endif

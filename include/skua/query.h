// Asking the world what is where: casts, overlaps, their depth and the nearest point. Also explosions, which ask and
// then push.
//
// Queries see every enabled body at its present pose, and never change the state. They answer in shapes: a chain or
// a concave polygon is reported once. Touching counts as overlapping. Equal answers go by the shape's index, so worlds
// in the same state give the same bits. `filter` may be NULL. A query may allocate, and can be refused for memory.
// One that is refused returns a count of -1, or an answer with no shape whose `result` says why.
#ifndef SKUA_QUERY_H
#define SKUA_QUERY_H

#include "base.h"

#define SKUA_MAX_PROBE_POINTS 8

typedef struct skua_query_filter {
    uint32_t ignore;       // the categories to pass through
    uint32_t category;     // if not zero, shapes that ignore all of these bits are left out too
    int32_t group;         // as in skua_filter
    skua_body ignore_body; // optional
    bool sensors;          // finds sensors as well
    bool skip_inside;      // a cast passes through the shapes, and the edges of chains, that it starts in or on
    bool one_way_as_solid; // casts and penetrations meet one-way shapes from every side
} skua_query_filter;

// A convex shape that belongs to no body: the hull of `points`, or else a box of `size`, or else a point at `position`.
// Any of them is rounded by `radius`, which makes a point a circle and two points a capsule.
typedef struct skua_probe {
    skua_vec2 position;
    float angle;
    float radius;
    skua_vec2 size;          // full width and height
    const skua_vec2 *points; // in the probe's frame, in any order
    int count;               // up to SKUA_MAX_PROBE_POINTS
} skua_probe;

typedef struct skua_cast_hit {
    skua_shape shape; // zero if nothing was hit, and then so is the rest
    skua_body body;
    skua_vec2 point;    // where they touch; the middle, if two faces meet
    skua_vec2 normal;   // out of the shape that was hit
    float fraction;     // of the move
    bool inside;        // it started in or on the shape: `fraction` and `normal` are zero, and `point` is the start
    skua_result result; // SKUA_OK for a hit or a miss
    skua_cell cell;
} skua_cast_hit;

// Return the first shape met on the way from the start to the start plus `move`. A probe does not turn as it goes.
// Flush shapes are one solid, and only its open faces are hit. One-sided chains and one-way shapes are hit only from
// their solid side.
SKUA_API skua_cast_hit skua_query_cast_ray(skua_world *world, skua_vec2 origin, skua_vec2 move,
                                           const skua_query_filter *filter);
SKUA_API skua_cast_hit skua_query_cast_shape(skua_world *world, const skua_probe *probe, skua_vec2 move,
                                             const skua_query_filter *filter);

// These find the first hit on each shape along the way, write the nearest `capacity` in order, and return how many
// there are. Each cell of a tile map counts as a shape. One that is reached only through its flush neighbours is left
// out.
SKUA_API int skua_query_cast_ray_all(skua_world *world, skua_vec2 origin, skua_vec2 move,
                                     const skua_query_filter *filter, skua_cast_hit *out, int capacity);
SKUA_API int skua_query_cast_shape_all(skua_world *world, const skua_probe *probe, skua_vec2 move,
                                       const skua_query_filter *filter, skua_cast_hit *out, int capacity);

// These find the shapes whose geometry overlaps, write up to `capacity` in order of index, and return how many there
// are. A chain is only its edges, from either side: a loop has no inside. What is wholly inside a jelly or a
// balloon finds the nearest link. A box with `low` above `high` is refused.
SKUA_API int skua_query_overlap_point(skua_world *world, skua_vec2 point, const skua_query_filter *filter,
                                      skua_shape *out, int capacity);
SKUA_API int skua_query_overlap_bounds(skua_world *world, skua_bounds box, const skua_query_filter *filter,
                                       skua_shape *out, int capacity);
SKUA_API int skua_query_overlap_shape(skua_world *world, const skua_probe *probe, const skua_query_filter *filter,
                                      skua_shape *out, int capacity);

typedef struct skua_penetration {
    skua_shape shape; // zero if nothing overlaps, and then so is the rest
    skua_body body;
    skua_vec2 point;    // on the surface, where the probe comes out
    skua_vec2 normal;   // out of the surface
    float depth;        // how far the probe must move along the normal to only touch that surface
    skua_result result; // SKUA_OK whether or not anything overlaps
    skua_cell cell;
} skua_penetration;

// Returns the deepest overlap of a probe, with the way out. Flush shapes are one solid, which is left by its nearest
// open face. A one-way shape counts only while the probe rests on its solid side.
SKUA_API skua_penetration skua_query_penetration(skua_world *world, const skua_probe *probe,
                                                 const skua_query_filter *filter);

// Finds all the surfaces that a probe is in, such as a floor and a wall, deepest first. Writes up to `capacity` of
// the overlaps, one for each solid and normal, and returns how many there are.
SKUA_API int skua_query_penetration_all(skua_world *world, const skua_probe *probe, const skua_query_filter *filter,
                                        skua_penetration *out, int capacity);

#define SKUA_ANY_RANGE SKUA_MAX_MAGNITUDE // m: further than any two points of a world are apart

typedef struct skua_nearest {
    skua_shape shape; // zero if nothing is in range, and then so is the rest
    skua_body body;
    skua_vec2 point;  // on the shape
    skua_vec2 normal; // from there towards the given point
    float distance;
    bool inside; // the given point is in or on the shape: `point` is that point, and `distance` and `normal` are zero
    skua_result result; // SKUA_OK whether or not anything is in range
    skua_cell cell;
} skua_nearest;

// Returns the nearest point of any shape within `range` metres. SKUA_ANY_RANGE sets no limit.
SKUA_API skua_nearest skua_query_nearest(skua_world *world, skua_vec2 point, float range,
                                         const skua_query_filter *filter);

typedef struct skua_explosion {
    skua_vec2 center;
    float radius;            // m: full strength up to here
    float falloff;           // m beyond the radius, over which the strength falls evenly to nothing
    float impulse_per_meter; // N·s for each metre of width that a body shows to the blast; negative pulls
    skua_query_filter filter;
} skua_explosion;

// Gives each dynamic body in range one impulse, at its nearest point and straight away from the centre, and wakes it.
// Nothing shields a body. One that holds the centre is pushed at its centre of mass.
SKUA_API skua_result skua_world_explode(skua_world *world, const skua_explosion *explosion);

#endif

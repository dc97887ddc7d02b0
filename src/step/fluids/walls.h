// Walls: the convex pieces near a group of points, copied into its island's units.
#ifndef SKUA_STEP_FLUIDS_WALLS_H
#define SKUA_STEP_FLUIDS_WALLS_H

#include "step/fluids/fluids.h"

// A face's line is where dot(normal, point) is `offset`. The face runs from `low` to `high` along the normal's left.
typedef struct wall_face {
    vec2 normal;
    float offset, low, high;
} wall_face;

typedef struct wall {
    // These three rows are gathered. The first two follow the body, and are zero if that is at rest.
    vec2 velocity;
    float spin, inverse_mass; // the mass is in units of the island's density and radius, and infinite unless it is wet
    vec2 center;
    float inverse_inertia;
    uint32_t mover; // or 0
    float friction, surface_speed;
    uint32_t next; // in its group
    float open_cosine;

    vec2 solid_side; // of a one-way shape or a one-sided chain: it pushes only within `open_cosine` of this
    float image;     // its share of a full wall's density: 0 if it is one-way
    piece piece;
    vec2 pivot;       // its body's centre of mass, as the step began
    pose now, before; // take its geometry, which lies round the pivot as it did then, to the island's frame
    float radius;
    uint32_t corner_count, face_count; // a circle has two faces
    wall_face faces[MAX_CORNERS];
} wall;

// A wall that some points of a block are near. A block's pairs are in the order of their pieces.
typedef struct wall_pair {
    uint32_t next, wall;
    uint32_t lanes; // a bit for each of those points
} wall_pair;

static inline wall *walls_of(const fluid_system *system) { return (void *)system->walls.bytes.items; }
static inline wall_pair *wall_pairs_of(const fluid_system *system) { return (void *)system->wall_pairs.bytes.items; }

// A body whose size is under this many spacings displaces less than a particle's image would, unless it is a link of a
// skin.
#define FULL_IMAGE_SIZE 0.7F

static inline float image_share(const skua_world *world, const fluid_mover *mover, float spacing) {
    if (!mover || !mover->wet || world->bodies[mover->body].soft_member) return 1;
    return clamp(mover->size / (FULL_IMAGE_SIZE * spacing), 0.01F, 1);
}

// `mover` is the piece's, or 0.
void sk_make_wall(wall *out, const fluid_system *system, const fluid_island *island, piece piece, uint32_t mover);

static inline vec2 corner_of(const wall_face *face) { return rotate(face->normal, (vec2){face->offset, face->low}); }

// Where it is now.
bounds sk_wall_bounds(const wall *wall);

// Brings a moving wall up to date with its mover.
void sk_place_wall(wall *wall, const fluid_system *system, const fluid_island *island);

// Calls `visit` for each piece that may touch a box of the island: with `moving`, those of the movers too.
typedef void wall_visitor(void *context, piece piece, uint32_t mover);
void sk_visit_walls(const fluid_system *system, const fluid_island *island, bounds box, bool moving,
                    wall_visitor *visit, void *context);

// Takes a point that has just come by `move` out of the walls that it entered or passed. Says whether it was buried,
// and is being dug out. (guard.c)
bool sk_guard_point(fluid_system *system, const fluid_island *island, uint32_t first_pair, uint32_t point, vec2 move);

#endif

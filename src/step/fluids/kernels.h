// What the fluids' vector code shares: loaders for points, the smoothing kernel, and a block's shore.
//
// The kernel is Wendland's C2: W = t⁴(1 + 4r), with t = 1 - r and r in kernel radii. Its gradient is -20t³ times the
// offset, which needs no division.
#ifndef SKUA_STEP_FLUIDS_KERNELS_H
#define SKUA_STEP_FLUIDS_KERNELS_H

#include "step/fluids/grid.h"
#include "step/fluids/walls.h"
#include "step/kernels.h"

// The sum of W over a particle and its neighbours at rest: 2.329 in a square lattice, and 2.324 in a hexagonal one.
#define REST_WEIGHT 2.329F
#define GRADIENT (20 / REST_WEIGHT)

// Kernel radii within which one liquid's neighbours are listed: an eighth fewer than within 1. The kernel and its
// gradient are lowered to reach zero there, since a step in either pumps energy into fluid under pressure.
#define LISTED_RADIUS 0.933F
#define LEAST_T3 ((1 - LISTED_RADIUS) * (1 - LISTED_RADIUS) * (1 - LISTED_RADIUS))
#define LEAST_T4 ((1 - LISTED_RADIUS) * LEAST_T3)

// In kernel radii, for a point of size 1.
#define SPACING (1 / KERNEL_RADIUS)

// Kernel radii within which a wall adds density.
#define WALL_RANGE 0.5F

// Neighbours are listed as twice their index: an x86 address can scale an index by 8, but not by a row's 16 bytes.
#define GATHER_NEIGHBORS(type, records, ids, ...) GATHER_ROW(type, records, ROW_BYTES / 2, ids, FOUR_TIMES(__VA_ARGS__))

static const uint32_t lane_numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};

KERNEL wide_int lane_offsets(void) { return (wide_int)wide_load(lane_numbers); }
KERNEL wide_mask mask_of_lanes(uint32_t bits) {
    static const uint32_t lane_bits[] = {1, 2, 4, 8, 16, 32, 64, 128};
    return wide_has((wide_uint)wide_load(lane_bits), bits);
}
KERNEL wide2 wide2_of(vec2 v) { return (wide2){wide_of(v.x), wide_of(v.y)}; }
KERNEL wide2 wide2_where(wide_mask mask, wide2 v) { return (wide2){wide_where(mask, v.x), wide_where(mask, v.y)}; }
KERNEL wide wide2_taxicab(wide2 v) { return wide_abs(v.x) + wide_abs(v.y); }

typedef struct wide_point {
    wide2 position, velocity;
} wide_point;
typedef struct wide_pressure {
    wide2 position;
    wide pressure, size;
} wide_pressure;
typedef struct wide_history {
    wide2 stress;
    wide recent_pressure;
    wide_uint particle;
} wide_history;
typedef struct wide_traits {
    wide size, density, viscosity;
    wide_uint fluid;
} wide_traits;

// A block's own rows.
#define BLOCK_ROWS(name, type, array, a, b, c, d)                                                                      \
    KERNEL type load_##name(const fluid_system *system, uint32_t block) {                                              \
        return GATHER(type, array(system) + (size_t)block * LANES, lane_numbers, a, b, c, d);                          \
    }                                                                                                                  \
    KERNEL void store_##name(const fluid_system *system, uint32_t block, type value) {                                 \
        SCATTER(value, array(system) + (size_t)block * LANES, lane_numbers, a, b, c, d);                               \
    }
BLOCK_ROWS(points, wide_point, point_motions, position.x, position.y, velocity.x, velocity.y)
BLOCK_ROWS(pressures, wide_pressure, point_pressures, position.x, position.y, pressure, size)
BLOCK_ROWS(histories, wide_history, point_histories, stress.x, stress.y, recent_pressure, particle)
BLOCK_ROWS(own_traits, wide_traits, points_traits, size, density, viscosity, fluid)

// What no other block reads.
typedef struct block_work {
    wide2 kick;   // from viscosity and surface tension; before the first pass, the way that a new particle came
    wide density; // in the last substep; 0 in a point that is new or has been dug out, and the most if it is unknown
    wide recent_pressure;
} block_work;

KERNEL block_work *work_of(const fluid_system *system, uint32_t block) {
    return (block_work *)(void *)system->works.items + block;
}
KERNEL wide *room_of(const fluid_system *system, uint32_t block) { return (wide *)(void *)system->rooms.items + block; }

// Water's only viscosity is the artificial one, which is applied for several substeps at once. With more than this
// many, the vibrations that are at rest at each kick go undamped, and deep water never calms.
enum { MOST_SUBSTEPS_IN_KICK = 5 };

// The substeps' worth of viscosity that this one applies.
KERNEL uint32_t substeps_in_kick(const fluid_system *system, const fluid_island *island) {
    if (!island->plain || island->viscous) return 1;
    uint32_t left = system->leg.end - system->substeps_done;
    if ((system->substeps_done - system->leg.first) % MOST_SUBSTEPS_IN_KICK) return 0;
    return left < MOST_SUBSTEPS_IN_KICK ? left : MOST_SUBSTEPS_IN_KICK;
}

KERNEL wide_traits load_traits(const fluid_system *system, const fluid_island *island, uint32_t block) {
    if (!island->plain) return load_own_traits(system, block);
    return (wide_traits){wide_of(1), wide_of(1), wide_of(island->viscosity), island->fluid + (wide_uint){0}};
}

KERNEL const uint32_t *neighbors_at(const fluid_system *system, uint32_t vector) {
    return (const uint32_t *)(const void *)system->neighbors.bytes.items + (size_t)vector * LANES;
}

// The lanes of a block that hold particles.
KERNEL wide_mask lanes_in_row(const point_row *row, uint32_t block) {
    return lane_offsets() < (int32_t)(row->points.end - block * LANES);
}

#define FOR_GROUPS(group, system, first, end)                                                                          \
    for (point_group *group = (system)->groups.items + (first); (group) < (system)->groups.items + (end); (group)++)

// A point feels the nearest wall, then the nearest that stands in front of that one's plane, and so on. So the faces
// between flush shapes are never felt, and a corner is. The bottom of a slot takes three: a point would chatter
// between two that took turns.
enum { MOST_PLANES = 3 };

typedef struct shore_plane {
    union {
        wide2 normal;
        wide2 impulse; // on a mover, once the point has moved
    };
    wide clearance; // that it may still close by, if that is positive
    wide slope;     // of the density that the wall adds, towards it
    wide nearness;  // 1 at half a spacing, and 0 where the wall is not felt
    wide_uint wall; // or 0
    wide_uint mover;
    wide mobility; // then the angular impulse
} shore_plane;

// What a block near walls feels of them in this substep.
typedef struct shore {
    wide density, density_rate; // that the walls add, as sums of W
    uint32_t first_pair, plane_count;
    shore_plane planes[]; // as many as it has pairs, up to MOST_PLANES
} shore;

KERNEL shore *shore_at(const fluid_system *system, uint32_t vector) {
    return (shore *)((wide *)(void *)system->shores.bytes.items + vector);
}

typedef struct wide_wall_motion {
    wide2 velocity;
    wide spin, inverse_mass;
} wide_wall_motion;
typedef struct wide_wall_center {
    wide2 center;
    wide inverse_inertia;
    wide_uint mover;
} wide_wall_center;

// A wall as each lane's point meets it.
typedef struct wall_touch {
    wide2 arm, velocity;
    wide inverse_mass, inverse_inertia;
    wide_uint mover;
} wall_touch;

KERNEL wall_touch touch_walls(const fluid_system *system, wide_uint walls, wide2 position) {
    lane_index ids = lanes_in(walls);
    wide_wall_motion motion =
        GATHER(wide_wall_motion, walls_of(system), ids.at, velocity.x, velocity.y, spin, inverse_mass);
    wide_wall_center center =
        GATHER(wide_wall_center, walls_of(system), ids.at, center.x, center.y, inverse_inertia, mover);
    wide2 arm = wide2_sub(position, center.center);
    return (wall_touch){arm, wide2_along(motion.velocity, wide2_left(arm), motion.spin), motion.inverse_mass,
                        center.inverse_inertia, center.mover};
}

KERNEL wide load_mobilities(const fluid_system *system, wide_uint movers) {
    wide mobility = {0};
    FOR_LANES (lane) mobility[lane] = system->movers.items[movers[lane]].mobility;
    return mobility;
}

typedef struct wall_gap {
    wide gap; // negative inside
    wide2 normal;
    wide curvature; // of the lines of equal gap: 0 over a face
} wall_gap;

// The nearest point of a convex lies on the face that the point is farthest in front of. Both are in the wall's frame.
KERNEL wall_gap gap_in_wall(const wall *wall, wide2 point) {
    const wall_face *face = wall->faces;
    wide2 normal = wide2_of(face->normal);
    wide height = wide2_dot(normal, point) - face->offset, low = wide_of(face->low), high = wide_of(face->high);
    while (++face < wall->faces + wall->face_count) {
        wide own = wide2_dot(wide2_of(face->normal), point) - face->offset;
        wide_mask farther = own > height;
        height = wide_max(own, height);
        normal = wide2_select(farther, wide2_of(face->normal), normal);
        low = wide_select(farther, wide_of(face->low), low), high = wide_select(farther, wide_of(face->high), high);
    }
    wide along = wide2_cross(normal, point), beyond = along - wide_clamp(along, low, high);
    wide_mask at_corner = (wide_abs(beyond) > 1e-6F) & (height > -1e-6F);
    if (!wide_any(at_corner)) return (wall_gap){height - wall->radius, normal};
    wide distance = wide_sqrt(height * height + beyond * beyond);
    wide curvature = wide_where(at_corner, wide_inverse(distance));
    wide2 outward = wide2_scale(wide2_rotate(normal, (wide2){height, beyond}), curvature);
    return (wall_gap){wide_select(at_corner, distance, height) - wall->radius, wide2_select(at_corner, outward, normal),
                      curvature};
}

KERNEL wide2 point_in_wall(const wall *wall, pose where, wide2 point) {
    return wall->mover ? wide_to_local((wide_pose){wide2_of(where.position), wide2_of(where.rotation)}, point) : point;
}

// Their context is the system.
parallel_task WIDE(load_particles), WIDE(make_keys), WIDE(store_particles), WIDE(start_fluid_leg), WIDE(list_neighbors),
    WIDE(list_walls), WIDE(meet_walls), WIDE(find_pressures), WIDE(move_points);
void WIDE(sum_mobilities)(fluid_system *system);
void WIDE(sum_impulses)(fluid_system *system);
void WIDE(find_seepage)(fluid_system *system);
void WIDE(apply_seepage)(fluid_system *system);

#endif

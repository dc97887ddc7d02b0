// A substep's pass over the blocks that are near walls: it sends to the guard each point that may have entered or
// passed one, and finds the planes that each point feels.
//
// A wall adds the density of the point's own mirror image. So its force is the point's pressure, and needs no samples
// of the solid.
#include "step/fluids/kernels.h"

// Makes the image of a point half a spacing off a wall weigh as much as all of a lattice beyond the wall would, which
// takes 1.51, and a little more for the closer packing at a free surface.
#define IMAGE_WEIGHT 1.65F

// Spacings at which a wall stops a point that pressure has not. A one-way shape adds no density, which would throw what
// rises through it, so it stops points where they would rest.
#define STOP_GAP 0.3F
#define ONE_WAY_STOP_GAP 0.5F

// Spacings by which a second wall's nearest point must stand in front of the first's plane.
#define LEAST_RISE 0.01F

// Its share grows from nothing over about this much of its range. A point would chatter on a sudden start.
#define EASING 0.15F

enum { KEPT_GAPS = 8 }; // more than most blocks have; those of further pairs are found again

typedef struct found_plane {
    wide gap;
    wide2 normal;
    wide_uint wall;
    wide image, curvature;
} found_plane;

// A wall is NOWHERE if the lane is not listed for it, is inside it, meets it from its open side, or would be out of
// range after another such move. `suspect` gains the lanes that were not in front of the plane both before and after
// the move.
KERNEL found_plane find_plane(const fluid_system *system, const wall_pair *pair, wide2 position, wide2 before,
                              float skin, wide_mask *suspect) {
    const wall *wall = &walls_of(system)[pair->wall];
    wide2 local = point_in_wall(wall, wall->now, position);
    wall_gap found = gap_in_wall(wall, local);
    wide_mask counts = mask_of_lanes(pair->lanes);
    wide closing = wide2_dot(wide2_sub(local, point_in_wall(wall, wall->before, before)), found.normal);
    *suspect |= counts & ((found.gap < skin) | (found.gap - closing < skin / 2));
    counts &= (found.gap > 0) & (found.gap < WALL_RANGE + wide_positive(-closing));
    if (wall->open_cosine >= 0) counts &= wide2_dot(wide2_of(wall->solid_side), found.normal) > wall->open_cosine;
    return (found_plane){wide_select(counts, found.gap, wide_of(NOWHERE)),
                         wall->mover ? wide2_rotate(wide2_of(wall->now.rotation), found.normal) : found.normal,
                         pair->wall + (wide_uint){0}, wide_of(wall->image), found.curvature};
}

KERNEL void keep_where(wide_mask better, found_plane *best, const found_plane *other) {
    *best = (found_plane){wide_select(better, other->gap, best->gap), wide2_select(better, other->normal, best->normal),
                          (wide_uint)wide_select(better, (wide)other->wall, (wide)best->wall),
                          wide_select(better, other->image, best->image),
                          wide_select(better, other->curvature, best->curvature)};
}

// How far the other's nearest point stands in front of the plane.
KERNEL wide rise_above(const found_plane *plane, const found_plane *other) {
    return plane->gap - other->gap * wide2_dot(plane->normal, other->normal);
}

// Returns the weight of the point's image.
KERNEL wide make_plane(shore_plane *plane, const found_plane *found, wide size) {
    wide per_size = 1 / size, distance = 2 * found->gap * per_size;
    // Nearer than at rest, the weight goes on along its tangent: any steeper, and a thin sheet would chatter.
    wide r = wide_clamp(distance, wide_of(SPACING), wide_of(1)), t = 1 - r;
    wide image = found->image * IMAGE_WEIGHT * t * t * t;
    wide stop = wide_select(found->image == 0, wide_of(ONE_WAY_STOP_GAP * SPACING), wide_of(STOP_GAP * SPACING));
    plane->normal = found->normal, plane->wall = found->wall;
    plane->slope = 2 * GRADIENT * image * r * per_size;
    plane->clearance = found->gap - stop * size;
    plane->nearness = t * (1 / (1 - SPACING));
    return image * (t * (1 + 4 * r) + 20 * r * wide_positive(r - distance));
}

// A further wall counts by its rise over each nearer plane, beside the point's own: in full in a square corner, less at
// a shallow one, and not at all where its nearest point reaches that plane. The slopes stay the exact gradient of that
// weight, or the corner would pump energy into the fluid.
KERNEL wide add_plane(shore *shore, const found_plane *found, wide size) {
    const uint32_t nearer = shore->plane_count++;
    const found_plane *own = &found[nearer];
    shore_plane *plane = &shore->planes[nearer];
    wide image = make_plane(plane, own, size), ratios[MOST_PLANES], shares[MOST_PLANES], growths[MOST_PLANES];
    for (uint32_t i = 0; i < nearer; i++) {
        wide per_gap = 1 / wide_max(found[i].gap, LEAST_RISE * SPACING * size);
        ratios[i] = wide_clamp(rise_above(&found[i], own) * per_gap, (wide){0}, wide_of(1));
        wide eased = ratios[i] / (ratios[i] + EASING);
        shares[i] = wide_select(ratios[i] < 1, (1 + EASING) * ratios[i] * eased, wide_of(1));
        growths[i] = wide_where(ratios[i] < 1, image * per_gap * ((1 + EASING) / REST_WEIGHT) * eased * (2 - eased));
        plane->slope *= shares[i], plane->nearness *= shares[i];
    }
    for (uint32_t i = 0; i < nearer; i++) {
        wide growth = nearer > 1 ? growths[i] * shares[!i] : growths[i],
             cosine = wide2_dot(found[i].normal, own->normal);
        wide bend = found[i].curvature * own->gap, own_bend = own->curvature * own->gap;
        shore->planes[i].slope += growth * (ratios[i] - 1 + own_bend - cosine * bend);
        plane->slope += growth * (cosine + bend - cosine * own_bend);
        image *= shares[i];
    }
    return image;
}

KERNEL void feel_motion(const fluid_system *system, const point_block *block, shore *shore, shore_plane *plane,
                        wide_point own, wide_traits traits) {
    wide2 velocity = own.velocity;
    if (block->meets_mover) {
        wall_touch touch = touch_walls(system, plane->wall, own.position);
        velocity = wide2_sub(velocity, touch.velocity);
        // It counts if it touches now or may by the end of the substep.
        wide soon = (plane->clearance + wide_min(wide2_dot(velocity, plane->normal), (wide){0})) / traits.size;
        wide share = wide_clamp((WALL_RANGE - STOP_GAP * SPACING - soon) * (1 / (WALL_RANGE - SPACING / 2)), (wide){0},
                                wide_of(1));
        wide lever = wide2_cross(touch.arm, plane->normal),
             mass = traits.density * traits.size * traits.size * (SPACING * SPACING);
        plane->mover = touch.mover;
        plane->mobility = share * mass * (touch.inverse_mass + lever * lever * touch.inverse_inertia);
    }
    shore->density_rate -= REST_WEIGHT * plane->slope * wide2_dot(velocity, plane->normal);
}

KERNEL void guard_points(fluid_system *system, const fluid_island *island, const shore *shore, uint32_t index,
                         wide_mask suspect, wide2 move) {
    for (uint32_t left = wide_bits(suspect); left; left &= left - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(left);
        if (sk_guard_point(system, island, shore->first_pair, index * LANES + lane, (vec2){move.x[lane], move.y[lane]}))
            work_of(system, index)->density[lane] = 0;
    }
}

KERNEL wide_mask rises_above_all(const found_plane *planes, uint32_t count, const found_plane *found, wide size) {
    wide_mask rises = ~(wide_mask){0};
    for (uint32_t i = 0; i < count; i++)
        rises &= (planes[i].gap < NOWHERE) & (rise_above(&planes[i], found) > LEAST_RISE * SPACING * size);
    return rises;
}

KERNEL void meet_block(fluid_system *system, const fluid_island *island, uint32_t index) {
    point_block *block = &system->blocks.items[index];
    const wall_pair *pairs = wall_pairs_of(system);
    shore *shore = shore_at(system, block->shore);
    const found_plane none = {wide_of(NOWHERE)};
    found_plane kept[KEPT_GAPS], nearest;
    wide_point own = load_points(system, index);
    wide2 move = system->substeps_done ? own.velocity : work_of(system, index)->kick,
          before = wide2_sub(own.position, move);
    uint32_t count = 0;
    for (bool guarded = false;; guarded = true) {
        wide_mask suspect = {0};
        nearest = none, count = 0;
        for (uint32_t at = shore->first_pair; at; at = pairs[at].next, count++) {
            found_plane found = find_plane(system, &pairs[at], own.position, before, island->skin, &suspect);
            if (count < KEPT_GAPS) kept[count] = found;
            keep_where(found.gap < nearest.gap, &nearest, &found);
        }
        if (guarded || !wide_any(suspect)) break;
        guard_points(system, island, shore, index, suspect, move);
        own = load_points(system, index);
    }
    block->feels_walls = wide_any(nearest.gap < NOWHERE) && system->substeps_done < system->substeps;
    block->meets_mover = block->feels_walls && block->near_mover;
    if (!block->feels_walls) return;
    wide_traits traits = load_traits(system, island, index);
    found_plane planes[MOST_PLANES];
    planes[0] = nearest, shore->plane_count = 1;
    wide weight = make_plane(shore->planes, &nearest, traits.size);
    while (shore->plane_count < count && shore->plane_count < MOST_PLANES) {
        found_plane next = none;
        for (uint32_t at = shore->first_pair, i = 0; at; at = pairs[at].next, i++) {
            found_plane found =
                i < KEPT_GAPS ? kept[i] : find_plane(system, &pairs[at], own.position, before, 0, &(wide_mask){0});
            wide_mask distinct = rises_above_all(planes, shore->plane_count, &found, traits.size);
            keep_where(distinct & (found.gap < next.gap), &next, &found);
        }
        if (!wide_any(next.gap < NOWHERE)) break;
        planes[shore->plane_count] = next;
        weight += add_plane(shore, planes, traits.size);
    }
    shore->density = weight, shore->density_rate = (wide){0};
    for (uint32_t i = 0; i < shore->plane_count; i++) feel_motion(system, block, shore, &shore->planes[i], own, traits);
}

void WIDE(meet_walls)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    fluid_system *system = context;
    FOR_GROUPS (group, system, first, end) {
        const fluid_island *island = island_of_group(system, group);
        for (uint32_t at = group->first_wall; at; at = walls_of(system)[at].next)
            sk_place_wall(&walls_of(system)[at], system, island);
        for (uint32_t block = group->blocks.first; block < group->blocks.end; block++)
            if (system->blocks.items[block].shore) meet_block(system, island, block);
    }
}

KERNEL void sum_block(const fluid_system *system, const fluid_island *island, uint32_t block, bool impulses) {
    const shore *shore = shore_at(system, system->blocks.items[block].shore);
    uint32_t lanes[MOST_PLANES], left = 0;
    for (uint32_t i = 0; i < shore->plane_count; i++) {
        const shore_plane *plane = &shore->planes[i];
        left |= lanes[i] = wide_bits(
            (plane->mover != 0) & (impulses ? (plane->impulse.x != 0) | (plane->impulse.y != 0) : plane->mobility > 0));
    }
    for (; left; left &= left - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(left);
        bool is_sand =
            island->granular && system->friction_sines[fluid_of_point(system, island, block * LANES + lane)] > 0;
        for (uint32_t i = 0; i < shore->plane_count; i++) {
            if (!(lanes[i] >> lane & 1)) continue;
            const shore_plane *plane = &shore->planes[i];
            fluid_mover *mover = &system->movers.items[plane->mover[lane]];
            *(impulses ? &mover->angular_impulse : &mover->mobility) += plane->mobility[lane];
            if (!impulses) continue;
            vec2 impulse = {plane->impulse.x[lane], plane->impulse.y[lane]};
            mover->impulse = add(mover->impulse, impulse);
            if (is_sand) mover->sand_impulse = add(mover->sand_impulse, impulse);
        }
    }
}

// Sums for the movers are made on one thread, point by point, so that their order is the same for any lanes.
KERNEL void sum_for_movers(fluid_system *system, bool impulses) {
    fluid_mover *movers = system->movers.items;
    for (uint32_t i = 0; i < system->movers.count; i++) {
        if (!impulses) movers[i].mobility = 0;
        movers[i].impulse = (vec2){0, 0}, movers[i].angular_impulse = 0;
    }
    FOR_GROUPS (group, system, 0, system->groups.count)
        for (uint32_t block = group->blocks.first; block < group->blocks.end; block++)
            if (system->blocks.items[block].meets_mover)
                sum_block(system, island_of_group(system, group), block, impulses);
}

void WIDE(sum_mobilities)(fluid_system *system) { sum_for_movers(system, false); }
void WIDE(sum_impulses)(fluid_system *system) { sum_for_movers(system, true); }

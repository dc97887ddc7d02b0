// Lists the walls that each point may feel or pass before the leg ends. Each point has some room to move in, as each
// mover has; if any uses that up, the walls are listed again. So the lists are always complete, and what is listed for
// a point does not depend on which others share its block.
#include "step/fluids/kernels.h"

// Kernel radii that a point may stray from the path of its present velocity.
#define POINT_SLACK 0.3F

typedef struct wall_listing {
    fluid_system *system;
    const fluid_island *island;
    point_group *group;
    wide2 positions[GROUP_BLOCKS];
    wide radii[GROUP_BLOCKS];
    uint32_t first_pairs[GROUP_BLOCKS], pair_counts[GROUP_BLOCKS];
    wide2 low, high; // of each lane over the group
} wall_listing;

// Boxes only propose, so they must hold whatever rounding lets pass the exact test.
static bounds with_margin(bounds box) {
    return bounds_grow(box, 0.01F + 4 * (rounding_at(box.low) + rounding_at(box.high)));
}

KERNEL void start_block(wall_listing *list, uint32_t block) {
    const fluid_system *system = list->system;
    const point_row *row = &system->rows.items[list->group->row];
    uint32_t at = block - list->group->blocks.first;
    wide_point own = load_points(system, block);
    wide_mask used = lanes_in_row(row, block);
    wide speed = wide2_taxicab(own.velocity),
         came = system->substeps_done ? speed : wide2_taxicab(work_of(system, block)->kick);
    wide room = speed * (float)(system->leg.end - system->substeps_done) + POINT_SLACK;
    wide radius = wide_select(used, wide_max(room + WALL_RANGE, came + list->island->skin), wide_of(-4 * NOWHERE));
    *room_of(system, block) = wide_select(used, room, wide_of(NOWHERE));
    list->positions[at] = own.position, list->radii[at] = radius;
    list->first_pairs[at] = list->pair_counts[at] = 0;
    list->low = (wide2){wide_min(list->low.x, own.position.x - radius), wide_min(list->low.y, own.position.y - radius)};
    list->high =
        (wide2){wide_max(list->high.x, own.position.x + radius), wide_max(list->high.y, own.position.y + radius)};
    system->blocks.items[block] = (point_block){system->blocks.items[block].neighbors};
}

// A bit for each of the island's fluids that meets the piece.
static uint32_t fluids_meeting(const wall_listing *list, piece piece) {
    const skua_world *world = list->system->world;
    collision_filter filter = world->shapes[world->parts[piece.part].shape].filter;
    uint32_t fluids = 0;
    for (uint32_t left = list->island->sums.fluids; left; left &= left - 1)
        if (filters_pass(world->fluids[__builtin_ctz(left) + 1].filter, filter)) fluids |= left & -left;
    return fluids;
}

static void add_pair(wall_listing *list, uint32_t at, uint32_t wall_index, uint32_t lanes) {
    fluid_system *system = list->system;
    uint32_t index = take_shared(&system->wall_pairs, 1), *link = &list->first_pairs[at];
    list->pair_counts[at]++;
    if (!shared_list_holds(&system->wall_pairs, index + 1, sizeof(wall_pair)) ||
        !shared_list_holds(&system->walls, wall_index + 1, sizeof(wall)))
        return;
    const wall *walls = walls_of(system);
    wall_pair *pairs = wall_pairs_of(system);
    while (*link && piece_key(walls[pairs[*link].wall].piece) < piece_key(walls[wall_index].piece))
        link = &pairs[*link].next;
    pairs[index] = (wall_pair){*link, wall_index, lanes};
    *link = index;
    system->blocks.items[list->group->blocks.first + at].near_mover |= walls[wall_index].mover != 0;
}

static void add_shore(const wall_listing *list, uint32_t at) {
    fluid_system *system = list->system;
    size_t planes = list->pair_counts[at] < MOST_PLANES ? list->pair_counts[at] : MOST_PLANES;
    uint32_t vectors = (uint32_t)((sizeof(shore) + planes * sizeof(shore_plane) + sizeof(wide) - 1) / sizeof(wide));
    uint32_t first = system->blocks.items[list->group->blocks.first + at].shore = take_shared(&system->shores, vectors);
    if (shared_list_holds(&system->shores, first + vectors, sizeof(wide)))
        shore_at(system, first)->first_pair = list->first_pairs[at];
}

static uint32_t add_wall(wall_listing *list, wall *made) {
    uint32_t index = take_shared(&list->system->walls, 1);
    if (!shared_list_holds(&list->system->walls, index + 1, sizeof(wall))) return index;
    made->next = list->group->first_wall;
    walls_of(list->system)[index] = *made;
    if (made->mover) list->group->first_wall = index;
    return index;
}

static void try_piece(void *context, piece piece, uint32_t mover) {
    wall_listing *list = context;
    fluid_system *system = list->system;
    uint32_t fluids = fluids_meeting(list, piece), index = 0;
    if (!fluids) return;
    wall made;
    sk_make_wall(&made, system, list->island, piece, mover);
    float allowance = system->movers.items[mover].allowance / list->island->radius;
    bounds box = with_margin(bounds_grow(sk_wall_bounds(&made), allowance));
    for (uint32_t block = list->group->blocks.first, at = 0; block < list->group->blocks.end; block++, at++) {
        wide2 center = list->positions[at];
        wide outside = wide_max(wide_max(box.low.x - center.x, center.x - box.high.x),
                                wide_max(box.low.y - center.y, center.y - box.high.y));
        if (!wide_any(outside < list->radii[at])) continue;
        wide gap = gap_in_wall(&made, point_in_wall(&made, made.now, list->positions[at])).gap;
        uint32_t lanes = wide_bits((gap < list->radii[at] + allowance) & (list->radii[at] > 0));
        for (uint32_t lane = 0; fluids != list->island->sums.fluids && lane < LANES; lane++)
            if (lanes >> lane & 1 && !(fluids >> (points_traits(system)[block * LANES + lane].fluid - 1) & 1))
                lanes ^= 1U << lane;
        if (!lanes) continue;
        if (!index) index = add_wall(list, &made);
        add_pair(list, at, index, lanes);
    }
}

void WIDE(list_walls)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    fluid_system *system = context;
    FOR_GROUPS (group, system, first, end) {
        wall_listing list;
        list.system = system, list.island = island_of_group(system, group), list.group = group;
        group->first_wall = 0;
        list.low = wide2_of(NO_BOUNDS.low), list.high = wide2_of(NO_BOUNDS.high);
        for (uint32_t block = group->blocks.first; block < group->blocks.end; block++) start_block(&list, block);
        bounds box = NO_BOUNDS;
        FOR_LANES (lane)
            box = bounds_join(box,
                              (bounds){{list.low.x[lane], list.low.y[lane]}, {list.high.x[lane], list.high.y[lane]}});
        sk_visit_walls(system, list.island, with_margin(box), true, try_piece, &list);
        for (uint32_t at = 0; at < range_size(group->blocks); at++)
            if (list.pair_counts[at]) add_shore(&list, at);
    }
}

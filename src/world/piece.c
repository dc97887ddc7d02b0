// Looks up the pieces of tile maps.
#include "world/piece.h"

#include "geometry/tree_walk.h"

static const tile *part_of_tile(const skua_world *world, const tile_map *map, uint32_t value, uint32_t index) {
    const tile *first = &world->tiles[map->first_tile + tile_number(value) - 1];
    return index ? &world->tiles[map->first_tile + first->second_part + index - 1] : first;
}

const tile *sk_tile_of(const skua_world *world, piece piece) {
    const tile_map *map = map_of(world, piece.part);
    return part_of_tile(world, map, cell_value(world, map, place_of(piece)), piece.cell % SKUA_MAX_TILE_PARTS);
}

// Every corner comes from this one sum, in which whole columns and rows are exact.
static vec2 grid_point(const tile_map *map, float column, float row) {
    return (vec2){map->origin.x + column * map->step.x, map->origin.y + row * map->step.y};
}

bounds sk_range_bounds(const tile_map *map, cell_range range) {
    vec2 first = grid_point(map, (float)range.low[0], (float)range.low[1]);
    vec2 last = grid_point(map, (float)(range.high[0] + 1), (float)(range.high[1] + 1));
    return (bounds){{first.x, min_of(first.y, last.y)}, {last.x, max_of(first.y, last.y)}};
}

static vec2 flipped(vec2 point, uint32_t flips) {
    if (flips & SKUA_FLIP_DIAGONAL) point = (vec2){point.y, point.x};
    return (vec2){flips & SKUA_FLIP_X ? 1 - point.x : point.x, flips & SKUA_FLIP_Y ? 1 - point.y : point.y};
}

// The normals are found within the cell, where a short edge keeps its direction however far from the origin that is.
const convex *sk_tile_convex(const tile_map *map, const tile *tile, uint32_t flips, uint32_t place, convex *room) {
    cell_range cell = range_at(map, place);
    if (tile->flags & TILE_FULL) {
        *room = sk_box_convex(sk_range_bounds(map, cell));
        return room;
    }
    uint32_t count = tile->corner_count;
    bool mirrored = __builtin_parity(flips & CELL_FLIPS) != (map->step.y > 0);
    vec2 within[MAX_CORNERS];
    for (uint32_t i = 0; i < count; i++) {
        vec2 point = flipped(tile->corners[mirrored && i ? count - i : i], flips);
        within[i] = (vec2){point.x * map->step.x, point.y * map->step.y};
        room->corners[i].point = grid_point(map, (float)cell.low[0] + point.x, (float)cell.low[1] + point.y);
    }
    for (uint32_t i = 0; i < count; i++)
        room->corners[i].normal = sk_outward_normal(within[i], within[i + 1 < count ? i + 1 : 0]);
    room->count = count, room->radius = 0, room->flags = count == 2 ? CONVEX_LINE | CONVEX_CHAIN : 0;
    sk_convex_finish(room);
    return room;
}

const convex *sk_cell_convex(const skua_world *world, piece piece, convex *room) {
    const tile_map *map = map_of(world, piece.part);
    uint32_t value = cell_value(world, map, place_of(piece));
    return sk_tile_convex(map, part_of_tile(world, map, value, piece.cell % SKUA_MAX_TILE_PARTS), value,
                          place_of(piece), room);
}

// An ordinary part has map 0, which has no cells.
skua_cell sk_cell_of(const skua_world *world, piece piece) {
    if (!is_cell(piece)) return (skua_cell){0};
    const tile_map *map = map_of(world, piece.part);
    if (place_of(piece) >= cell_count(map)) return (skua_cell){0};
    cell_range cell = range_at(map, place_of(piece));
    return (skua_cell){cell.low[0], cell.low[1], tile_number(cell_value(world, map, place_of(piece)))};
}

bool sk_cell_is_edited(const skua_world *world, piece piece) {
    if (!is_cell(piece)) return false;
    const tile_map *map = map_of(world, piece.part);
    uint32_t place = place_of(piece);
    return place < cell_count(map) &&
           block_has_edit(&world->cell_blocks[map->first_block + place / BLOCK_CELLS], place % BLOCK_CELLS);
}

bounds sk_box_in_frame(pose frame, bounds box) {
    box = with_margin(box, (vec2){0, 0});
    vec2 middle = to_local(frame, bounds_center(box)), half = scale(sub(box.high, box.low), 0.5F);
    float cosine = abs_of(frame.rotation.x), sine = abs_of(frame.rotation.y);
    half = (vec2){cosine * half.x + sine * half.y, sine * half.x + cosine * half.y};
    return bounds_grow((bounds){sub(middle, half), add(middle, half)}, rounding_at(frame.position));
}

void sk_search_range(piece_search *search, const skua_world *world, uint32_t part_id, cell_range range) {
    search->piece.part = part_id;
    search->world = world, search->map = map_of(world, part_id);
    search->range = range, search->column = range.low[0];
    search->left = 0, search->slabs_left = 0, search->entry = 0, search->limit = 1;
}

// Takes the box to columns and rows, with a margin for the rounding of that and of the cells' corners.
static void start_in_cells(piece_search *search, const skua_world *world, uint32_t part_id, bounds box, vec2 move) {
    sk_search_range(search, world, part_id, (cell_range){{0, 0}, {-1, -1}});
    const tile_map *map = search->map;
    box = bounds_grow(with_margin(box, move), 2 * rounding_at(map->origin));
    vec2 low = sub(box.low, map->origin), high = sub(box.high, map->origin), step = map->step;
    search->low[0] = low.x / step.x, search->low[1] = (step.y > 0 ? low.y : high.y) / step.y;
    search->high[0] = high.x / step.x, search->high[1] = (step.y > 0 ? high.y : low.y) / step.y;
    search->move[0] = move.x / step.x, search->move[1] = move.y / step.y;
}

// Columns or rows, with both ends included.
typedef struct span {
    int32_t low, high;
} span;

// What the box covers along one axis between two fractions of its move.
static inline span covered(const piece_search *search, int32_t axis, float from, float to) {
    float count = (float)(int32_t)(axis ? search->map->rows : search->map->columns);
    float low = search->low[axis] + min_of(from * search->move[axis], to * search->move[axis]);
    float high = search->high[axis] + max_of(from * search->move[axis], to * search->move[axis]);
    return (span){(int32_t)clamp(low, 0, count), high < 0 ? -1 : (int32_t)min_of(high, count - 1)};
}

static void set_range(piece_search *search, span columns, span rows) {
    search->range = (cell_range){{columns.low, rows.low}, {columns.high, rows.high}};
    search->column = columns.low;
}

void sk_search_box(piece_search *search, const skua_world *world, uint32_t part_id, bounds box) {
    start_in_cells(search, world, part_id, box, (vec2){0, 0});
    set_range(search, covered(search, 0, 0, 0), covered(search, 1, 0, 0));
}

void sk_search_along(piece_search *search, const skua_world *world, uint32_t part_id, bounds box, vec2 move) {
    start_in_cells(search, world, part_id, box, move);
    int32_t axis = search->axis = abs_of(search->move[1]) > abs_of(search->move[0]);
    span slabs = covered(search, axis, 0, 1);
    search->slab = search->move[axis] < 0 ? slabs.high : slabs.low;
    search->slabs_left = slabs.high - slabs.low + 1;
}

// Passes over the slabs in which the box meets only empty cells.
static bool next_slab(piece_search *search) {
    if (search->slabs_left <= 0) return false;
    int32_t axis = search->axis, columns = (int32_t)search->map->columns, way = search->move[axis] < 0 ? -1 : 1;
    int32_t slab_stride = axis ? columns : 1, cell_stride = axis ? 1 : columns;
    float per_cell = safe_inverse(search->move[axis]);
    for (int32_t slab = search->slab, left = search->slabs_left; left-- > 0; slab += way) {
        float first = ((float)slab - search->high[axis]) * per_cell;
        float second = ((float)(slab + 1) - search->low[axis]) * per_cell;
        float entry = clamp(min_of(first, second), 0, 1);
        if (entry > search->limit) break;
        span across = covered(search, !axis, entry, clamp(max_of(first, second), 0, 1)), along = {slab, slab};
        for (; across.low <= across.high; across.low++) {
            if (!cell_value(search->world, search->map, (uint32_t)(slab * slab_stride + across.low * cell_stride)))
                continue;
            set_range(search, axis ? across : along, axis ? along : across);
            search->entry = entry, search->slab = slab + way, search->slabs_left = left;
            return true;
        }
    }
    return false;
}

static bool next_in_range(piece_search *search) {
    const skua_world *world = search->world;
    const tile_map *map = search->map;
    cell_range *range = &search->range;
    uint32_t wanted = world->parts[search->piece.part].flags & PART_SENSOR_TILES ? TILE_SENSOR : 0;
    for (int32_t column = search->column; range->low[1] <= range->high[1]; range->low[1]++, column = range->low[0]) {
        for (; column <= range->high[0]; column++) {
            uint32_t place = (uint32_t)range->low[1] * map->columns + (uint32_t)column;
            uint32_t value = cell_value(world, map, place);
            if (!value) continue;
            const tile *tile = part_of_tile(world, map, value, 0);
            if ((tile->flags & TILE_SENSOR) != wanted || !tile->part_count) continue;
            search->piece.cell = cell_code(place), search->left = tile->part_count - 1;
            search->column = column + 1;
            return true;
        }
    }
    return false;
}

bool sk_next_cell_piece(piece_search *search) {
    if (search->left) {
        search->left--, search->piece.cell++;
        return true;
    }
    while (!next_in_range(search))
        if (!next_slab(search)) return false;
    return true;
}

// Reading and changing a tile map's cells, and the mass that follows from them.
#include "world/tile_map.h"

// Less than this share of one cell is the rounding that taking the last solid cell off the sums leaves.
#define LEAST_AREA 1e-6

void sk_count_cell(tile_map *map, const tile *tiles, cell_range cell, uint32_t value, double sign) {
    if (!value) return;
    const skua_mass *own = &tiles[tile_number(value) - 1].masses[(value & SKUA_FLIP_DIAGONAL) != 0];
    double x = (double)cell.low[0] * map->step.x + (value & SKUA_FLIP_X ? map->step.x - own->center.x : own->center.x);
    double y = (double)cell.low[1] * map->step.y + (value & SKUA_FLIP_Y ? map->step.y - own->center.y : own->center.y);
    double area = sign * own->mass;
    map->moments.area += area;
    map->moments.x += area * x;
    map->moments.y += area * y;
    map->moments.second += sign * own->inertia + area * (x * x + y * y);
}

skua_mass sk_mass_of_map(const tile_map *map) {
    cell_moments sums = map->moments;
    if (sums.area < LEAST_AREA * map->step.x * abs_of(map->step.y)) return (skua_mass){0};
    double x = sums.x / sums.area, y = sums.y / sums.area;
    vec2 center = {(float)(map->origin.x + x), (float)(map->origin.y + y)};
    return (skua_mass){storable_number((float)sums.area, SKUA_MAX_MAGNITUDE),
                       storable_vector(center, SKUA_MAX_COORDINATE),
                       clamp((float)(sums.second - sums.area * (x * x + y * y)), 0, MOST_MAP_INERTIA)};
}

bool sk_map_has_material(const skua_world *world, uint32_t map_id, uint32_t material_id) {
    const tile_map *map = &world->tile_maps[map_id];
    for (uint32_t i = 0; i < map->tile_count; i++)
        if (world->tiles[map->first_tile + i].material.id == material_id) return true;
    return false;
}

// Returns the shape's id, or 0 once it has recorded a refusal.
static uint32_t resolve_map(skua_world *world, skua_shape handle, const tile_map **map) {
    uint32_t id = sk_table_resolve(world, TABLE_SHAPES, handle.id);
    if (!id || !sk_check(world, is_map_shape(&world->shapes[id]), "the shape is not a tile map") || !sk_has_extras)
        return 0;
    *map = &world->tile_maps[world->shapes[id].tile_map];
    return id;
}

static bool is_inside(const tile_map *map, int column, int row) {
    return (uint32_t)column < map->columns && (uint32_t)row < map->rows;
}

static uint32_t value_at(const skua_world *world, const tile_map *map, int column, int row) {
    return is_inside(map, column, row) ? cell_value(world, map, (uint32_t)row * map->columns + (uint32_t)column) : 0;
}

skua_tile_map_info skua_shape_get_tile_map(skua_world *world, skua_shape shape) {
    const tile_map *map;
    if (!resolve_map(world, shape, &map)) return (skua_tile_map_info){0};
    return (skua_tile_map_info){
        (int)map->columns, (int)map->rows, (int)map->tile_count, {map->step.x, abs_of(map->step.y)}, map->origin};
}

int skua_shape_get_cell(skua_world *world, skua_shape shape, int column, int row) {
    const tile_map *map;
    return resolve_map(world, shape, &map) ? (int)value_at(world, map, column, row) : 0;
}

int skua_shape_get_cells(skua_world *world, skua_shape shape, uint16_t *out, int capacity) {
    const tile_map *map;
    if (!resolve_map(world, shape, &map) || !check_output(world, out, capacity)) return 0;
    for (uint32_t place = 0; place < cell_count(map) && place < (uint32_t)capacity; place++)
        out[place] = (uint16_t)cell_value(world, map, place);
    return (int)cell_count(map);
}

static int32_t index_at(float offset, float step) {
    const float farthest = 1e9F; // within an int32_t
    float cells = clamp(offset / step, -farthest, farthest);
    return (int32_t)cells - ((float)(int32_t)cells > cells);
}

skua_cell skua_shape_get_cell_at(skua_world *world, skua_shape shape, skua_vec2 point) {
    STANDARD_FLOATS;
    const tile_map *map;
    uint32_t id = resolve_map(world, shape, &map);
    if (!id || !check_point(world, "point", point)) return (skua_cell){0};
    vec2 offset = sub(point_in_body(&world->motions[world->shapes[id].body], point), map->origin);
    int32_t column = index_at(offset.x, map->step.x), row = index_at(offset.y, map->step.y);
    return (skua_cell){column, row, tile_number(value_at(world, map, column, row))};
}

skua_vec2 skua_shape_get_cell_center(skua_world *world, skua_shape shape, int column, int row) {
    STANDARD_FLOATS;
    const tile_map *map;
    uint32_t id = resolve_map(world, shape, &map);
    if (!id) return (vec2){0, 0};
    vec2 offset = {((float)column + 0.5F) * map->step.x, ((float)row + 0.5F) * map->step.y};
    return point_in_world(&world->motions[world->shapes[id].body], add(map->origin, offset));
}

static bool is_solid(const tile *tiles, uint32_t value) {
    return value && tiles[tile_number(value) - 1].part_count && !(tiles[tile_number(value) - 1].flags & TILE_SENSOR);
}

// Gives the map the mass that it will have, and wakes its body. False, with nothing changed, if that is too heavy.
static bool change_solid(skua_world *world, uint32_t id, uint32_t place, uint32_t from, uint32_t to) {
    shape before = world->shapes[id], after = before;
    tile_map map = world->tile_maps[before.tile_map];
    cell_range cell = range_at(&map, place);
    sk_count_cell(&map, &world->tiles[map.first_tile], cell, from, -1);
    sk_count_cell(&map, &world->tiles[map.first_tile], cell, to, 1);
    after.unit_mass = sk_mass_of_map(&map);
    if (!sk_check_mass_change(world, before.body, &before, &after)) return false;
    *(tile_map *)sk_edit(world, TABLE_TILE_MAPS, before.tile_map) = map;
    *edit_shape(world, id) = after;
    if (world->bodies[before.body].type == SKUA_DYNAMIC) sk_body_measure_change(world, before.body, &before, id);
    sk_wake(world, before.body);
    return true;
}

static void wake_near_cell(skua_world *world, const shape *shape, uint32_t place) {
    piece_search found;
    sk_search_range(&found, world, shape->first_part, range_at(&world->tile_maps[shape->tile_map], place));
    while (next_piece(&found))
        sk_wake_within(world, shape->first_part, sk_resting_aabb(world, shape->body, CONVEX_OF(world, found.piece)));
}

skua_result skua_shape_set_cell(skua_world *world, skua_shape shape, int column, int row, int value) {
    STANDARD_FLOATS;
    const tile_map *map;
    uint32_t id = resolve_map(world, shape, &map);
    if (!id) return refusal(world);
    if (!is_inside(map, column, row))
        return sk_refuse(world, SKUA_BAD_ARGUMENT, "column %d and row %d are outside the map, which is %u by %u",
                         column, row, map->columns, map->rows);
    if (!is_cell_value(map, (uint32_t)value))
        return sk_refuse(world, SKUA_BAD_ARGUMENT, "value is %d; it must be 0, or a tile from 1 to %u with any flips",
                         value, map->tile_count);
    uint32_t place = (uint32_t)row * map->columns + (uint32_t)column, before = cell_value(world, map, place);
    if (before == (uint32_t)value) return SKUA_OK;
    const tile *tiles = &world->tiles[map->first_tile];
    if ((is_solid(tiles, before) || is_solid(tiles, (uint32_t)value)) &&
        !change_solid(world, id, place, before, (uint32_t)value))
        return refusal(world);
    wake_near_cell(world, &world->shapes[id], place);
    cell_block *block = edit_block(world, map->first_block + place / BLOCK_CELLS);
    block->cells[place % BLOCK_CELLS] = (uint16_t)value;
    // A map that no step has seen is about to be looked at whole.
    if (!(world->parts[world->shapes[id].first_part].flags & PART_NEW))
        block->edited[place % BLOCK_CELLS / 8] |= 1U << place % 8;
    wake_near_cell(world, &world->shapes[id], place);
    return SKUA_OK;
}

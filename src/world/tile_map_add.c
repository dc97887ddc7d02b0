// Adding and removing tile maps.
#include "world/tile_map.h"

static bool check_cells(skua_world *world, const tile_map *map, const skua_tile_map *given) {
    if (given->cell_count != (given->cells ? (int)cell_count(map) : 0))
        return !sk_refuse(world, SKUA_BAD_ARGUMENT, "%d cells are given%s, but columns and rows make %u",
                          given->cell_count, given->cells ? "" : " as NULL", cell_count(map));
    for (uint32_t place = 0; given->cells && place < cell_count(map); place++)
        if (!is_cell_value(map, given->cells[place]))
            return !sk_refuse(
                world, SKUA_BAD_ARGUMENT, "the cell in column %u and row %u names tile %u, but the tiles are 1 to %u",
                place % map->columns, place / map->columns, tile_number(given->cells[place]), map->tile_count);
    return true;
}

bool sk_map_is_in_reach(const tile_map *map) {
    bounds box = sk_range_bounds(map, whole_range(map));
    return max_of(-box.low.x, box.high.x) <= min_of(MOST_CELLS_FROM_ORIGIN * map->step.x, SKUA_MAX_COORDINATE) &&
           max_of(-box.low.y, box.high.y) <= min_of(MOST_CELLS_FROM_ORIGIN * abs_of(map->step.y), SKUA_MAX_COORDINATE);
}

static bool describe_grid(skua_world *world, const skua_tile_map *given, tile_map *out) {
    vec2 size = is_zero(given->cell_size) ? (vec2){in_units(world, 1), in_units(world, 1)} : given->cell_size;
    if (!sk_check_range(world, "columns", (float)given->columns, 1, SKUA_MAX_CELLS) ||
        !sk_check_range(world, "rows", (float)given->rows, 1, SKUA_MAX_CELLS) ||
        !sk_check_range(world, "cell_size.x", size.x, SKUA_MIN_SIZE, SKUA_MAX_COORDINATE) ||
        !sk_check_range(world, "cell_size.y", size.y, SKUA_MIN_SIZE, SKUA_MAX_COORDINATE) ||
        !check_point(world, "origin", given->origin) ||
        !sk_check_range(world, "tile_count", (float)given->tile_count, 0, SKUA_MAX_TILES) ||
        (given->tile_count && !sk_check_given(world, "tiles", given->tiles)))
        return false;
    if ((int64_t)given->columns * given->rows > SKUA_MAX_CELLS)
        return !sk_refuse(world, SKUA_OVER_LIMIT, "the map has %d by %d cells; the limit is %d in all", given->columns,
                          given->rows, SKUA_MAX_CELLS);
    *out = (tile_map){.flags = ALIVE,
                      .columns = (uint32_t)given->columns,
                      .rows = (uint32_t)given->rows,
                      .origin = given->origin,
                      .step = {size.x, -upward_sign(world) * size.y},
                      .tile_count = given->tile_count ? (uint32_t)given->tile_count : 1};
    if (!sk_map_is_in_reach(out))
        return !sk_refuse(world, SKUA_OVER_LIMIT,
                          "the map must lie within %g of its body's origin, and within %d cells", SKUA_MAX_COORDINATE,
                          MOST_CELLS_FROM_ORIGIN);
    return check_cells(world, out, given);
}

// The map's rectangle, but as thin as the thinnest tile, which is what its body's sweeps must allow for.
static convex outline_of(const tile_map *map, const tile *tiles) {
    convex whole = sk_box_convex(sk_range_bounds(map, whole_range(map))), part;
    for (uint32_t i = 0; i < 2 * map->tile_records; i++) {
        if (!tiles[i / 2].corner_count || tiles[i / 2].flags & TILE_SENSOR) continue;
        sk_tile_convex(map, &tiles[i / 2], i % 2 ? SKUA_FLIP_DIAGONAL : 0, 0, &part);
        whole.thickness = min_of(whole.thickness, part.thickness);
    }
    return whole;
}

// Adds a checked map with empty cells, whose moments already count those that the caller will fill in.
static bool add_records(shape_builder *builder, tile_map *map, const tile *tiles) {
    skua_world *world = builder->world;
    bool has_sensors = false;
    for (uint32_t i = 0; i < map->tile_count; i++) has_sensors |= (tiles[i].flags & TILE_SENSOR) != 0;
    if (sk_table_reserve(world, TABLE_TILE_MAPS, 1) ||
        sk_table_reserve_run(world, TABLE_TILES, map->tile_records, &map->first_tile) ||
        sk_table_reserve_run(world, TABLE_CELL_BLOCKS, block_count(map), &map->first_block))
        return false;
    shape *shape = sk_start_shape(builder, SKUA_SHAPE_TILE_MAP, 1 + has_sensors, sk_mass_of_map(map), 0);
    if (!shape) return false;
    shape->slot.flags = with_flag(shape->slot.flags, SHAPE_SENSOR_TILES, has_sensors);
    shape->tile_map = sk_table_take(world, TABLE_TILE_MAPS);
    *(tile_map *)sk_edit(world, TABLE_TILE_MAPS, shape->tile_map) = *map;
    sk_table_take_run(world, TABLE_TILES, map->first_tile, map->tile_records);
    memcpy(record_at(world, TABLE_TILES, map->first_tile), tiles, map->tile_records * sizeof *tiles);
    sk_table_take_run(world, TABLE_CELL_BLOCKS, map->first_block, block_count(map));
    for (uint32_t i = 0; i < block_count(map); i++) edit_block(world, map->first_block + i)->shape = builder->shape;
    convex whole = outline_of(map, tiles);
    sk_add_part(builder, &whole, PART_MAP);
    if (has_sensors) sk_add_part(builder, &whole, PART_MAP | PART_SENSOR_TILES);
    return true;
}

static bool add_filled(shape_builder *builder, tile_map *map, const tile_table *tiles, const uint16_t *cells) {
    map->tile_records = tiles->count;
    const uint16_t *next = cells;
    for (int32_t row = 0; cells && row < (int32_t)map->rows; row++)
        for (int32_t column = 0; column < (int32_t)map->columns; column++, next++)
            if (*next) sk_count_cell(map, tiles->items, (cell_range){{column, row}}, *next, 1);
    if (!add_records(builder, map, tiles->items)) return false;
    for (uint32_t place = 0; cells && place < cell_count(map); place += BLOCK_CELLS) {
        uint32_t left = cell_count(map) - place;
        memcpy(edit_block(builder->world, map->first_block + place / BLOCK_CELLS)->cells, cells + place,
               (left < BLOCK_CELLS ? left : BLOCK_CELLS) * sizeof *cells);
    }
    return true;
}

skua_shape skua_shape_add_tile_map(skua_world *world, skua_body body, const skua_tile_map *map,
                                   const skua_shape_def *def) {
    STANDARD_FLOATS;
    static const skua_tile full = {0};
    shape_builder builder;
    tile_map grid;
    if (!world || !check_has_extras(world, "tileMaps") || !sk_check_new_shape(&builder, world, body, "map", map, def) ||
        !describe_grid(world, map, &grid))
        return (skua_shape){0};
    tile_table tiles = {0};
    bool added = sk_make_tiles(world, &grid, map->tile_count ? map->tiles : &full, &tiles) &&
                 add_filled(&builder, &grid, &tiles, map->cells);
    ARRAY_FREE(&world->heap, tiles);
    return added ? sk_finish_shape(&builder) : (skua_shape){0};
}

skua_shape sk_copy_tile_map(skua_world *world, skua_body body, const skua_world *source, uint32_t shape_id,
                            const skua_shape_def *def) {
    const tile_map *original = &source->tile_maps[source->shapes[shape_id].tile_map];
    tile_map map = *original;
    shape_builder builder;
    if (!sk_check_new_shape(&builder, world, body, "map", original, def) ||
        !add_records(&builder, &map, &source->tiles[original->first_tile]))
        return (skua_shape){0};
    for (uint32_t i = 0; i < block_count(&map); i++)
        memcpy(edit_block(world, map.first_block + i)->cells, source->cell_blocks[original->first_block + i].cells,
               sizeof source->cell_blocks->cells);
    return sk_finish_shape(&builder);
}

void sk_tile_map_remove(skua_world *world, uint32_t map_id) {
    const tile_map *map = &world->tile_maps[map_id];
    for (uint32_t i = 0; i < map->tile_records; i++) sk_table_give_back(world, TABLE_TILES, map->first_tile + i);
    for (uint32_t i = 0; i < block_count(map); i++) sk_table_give_back(world, TABLE_CELL_BLOCKS, map->first_block + i);
    sk_table_give_back(world, TABLE_TILE_MAPS, map_id);
}

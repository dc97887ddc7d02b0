// How the records of tile maps agree with each other, and with the shapes and pairs that name them.
#include "io/saved/validate.h"
#include "world/tile_map.h"

static bool check_tiles(validator *validator, const tile_map *map, bool *has_sensors) {
    for (uint32_t i = 0; i < map->tile_records; i++) {
        if (!sk_claim(validator, TABLE_TILES, map->first_tile + i)) return false;
        const tile *tile = &validator->world->tiles[map->first_tile + i];
        bool is_first = i<map->tile_count, has_corners = tile->corner_count> 1;
        bool parts_fit = tile->part_count > 1 ? is_first && tile->second_part >= map->tile_count &&
                                                    tile->second_part + tile->part_count - 1 <= map->tile_records
                                              : !tile->second_part;
        if (!require(validator,
                     !(tile->flags & AWAKE) && !tile->next && parts_fit && tile->corner_count != 1 &&
                         has_corners == (!is_first || tile->part_count) &&
                         (!(tile->flags & TILE_FULL) || tile->corner_count == 4) &&
                         (is_zero(tile->one_way) || is_unit(tile->one_way)),
                     "one of its tiles is malformed"))
            return false;
        *has_sensors |= is_first && tile->flags & TILE_SENSOR;
    }
    return true;
}

static bool check_blocks(validator *validator, const tile_map *map) {
    for (uint32_t i = 0; i < block_count(map); i++) {
        if (!sk_claim(validator, TABLE_CELL_BLOCKS, map->first_block + i)) return false;
        const cell_block *block = &validator->world->cell_blocks[map->first_block + i];
        bool holds = block->shape == validator->id && !block->next;
        for (uint32_t k = 0; k < BLOCK_CELLS; k++)
            holds &= i * BLOCK_CELLS + k < cell_count(map) ? is_cell_value(map, block->cells[k])
                                                           : !block->cells[k] && !block_has_edit(block, k);
        if (!require(validator, holds, "one of its cells names no tile, or is not its own")) return false;
    }
    return true;
}

static bool check_grid(validator *validator, const tile_map *map) {
    const double sums[] = {map->moments.area, map->moments.x, map->moments.y, map->moments.second};
    bool holds = !map->next && (uint64_t)map->columns * map->rows <= SKUA_MAX_CELLS &&
                 min_of(map->step.x, abs_of(map->step.y)) >= SKUA_MIN_SIZE && map->tile_count <= map->tile_records;
    for (size_t i = 0; i < COUNT_OF(sums); i++) holds &= sums[i] > -1e100 && sums[i] < 1e100; // no sum can overflow
    return require(validator, holds && sk_map_is_in_reach(map), "its grid is out of range");
}

// Its parts have been claimed, so their list ends.
bool sk_check_tile_map(validator *validator) {
    const skua_world *world = validator->world;
    const shape *shape = &world->shapes[validator->id];
    bool is_map = shape->type == SKUA_SHAPE_TILE_MAP, has_sensors = false;
    const tile_map *map = &world->tile_maps[shape->tile_map];
    if (is_map &&
        !(sk_claim(validator, TABLE_TILE_MAPS, shape->tile_map) && sk_has_extras && check_grid(validator, map) &&
          check_tiles(validator, map, &has_sensors) && check_blocks(validator, map)))
        return false;
    uint32_t count = 0;
    bool suits = is_map == (shape->tile_map != 0) && has_sensors == ((shape->slot.flags & SHAPE_SENSOR_TILES) != 0);
    FOR_PARTS (id, world, validator->id) {
        uint32_t expected = count++ ? PART_MAP | PART_SENSOR_TILES : PART_MAP;
        suits &= (world->parts[id].flags & (PART_MAP | PART_SENSOR_TILES)) == (is_map ? expected : 0);
    }
    return require(validator, suits && (!is_map || count == 1U + has_sensors),
                   "its parts and tiles do not suit its type");
}

bool sk_piece_exists(const skua_world *world, piece piece) {
    if (!is_map_part(&world->parts[piece.part])) return !piece.cell;
    if (!sk_cell_of(world, piece).tile) return false;
    piece_search found;
    sk_search_range(&found, world, piece.part, range_at(map_of(world, piece.part), place_of(piece)));
    return next_piece(&found) && piece.cell - found.piece.cell <= found.left;
}

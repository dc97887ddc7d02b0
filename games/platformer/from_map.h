// Starts the platformer in a map that skua::maps has loaded. It is apart from the rules, so that a program that only
// plays replays or joins sessions needs no importer. web/platformer/level.js does the same in JavaScript.
#ifndef PLATFORMER_FROM_MAP_H
#define PLATFORMER_FROM_MAP_H

#include "platformer.h"

#include <skua/maps.h>

// A property that is missing counts as 0.
static inline float platformer_number(const skua_map_object *object, const char *name) {
    const skua_map_property *property = skua_map_find_property(object->properties, name);
    return property && property->type == SKUA_MAP_NUMBER ? (float)property->number : 0;
}

// `number` is the level's. Refuses as platformer_start does, in the map's world.
static inline skua_result platformer_start_in_map(const skua_map *map, int number, int seats) {
    platformer_tile tiles[PLATFORMER_MAX_TILES];
    platformer_object objects[PLATFORMER_MAX_PROPS];
    const skua_map_layer *terrain = skua_map_find_layer(map, "terrain");
    if (!terrain) return skua_world_refuse(map->world, SKUA_BAD_FILE, "level: it needs a tile layer named \"terrain\"");
    if (map->object_count > PLATFORMER_MAX_PROPS)
        return skua_world_refuse(map->world, SKUA_BAD_FILE, "level: there may be up to 512 objects");
    for (int i = 0; i < terrain->shape_tile_count && i < PLATFORMER_MAX_TILES; i++)
        tiles[i].class_name = map->tiles[(terrain->shape_tiles[i] & SKUA_MAP_TILE_BITS) - 1].class_name;
    for (int i = 0; i < map->object_count; i++) {
        const skua_map_object *object = &map->objects[i];
        skua_vec2 travel = {platformer_number(object, "right"), platformer_number(object, "up")};
        objects[i] = (platformer_object){object->class_name,
                                         object->center,
                                         object->size,
                                         travel,
                                         platformer_number(object, "period"),
                                         platformer_number(object, "phase")};
    }
    platformer_level level = {terrain->shape, tiles, terrain->shape_tile_count, objects, map->object_count, number};
    return platformer_start(map->world, &level, seats);
}

#endif

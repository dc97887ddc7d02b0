#include "platformer_levels.h"

#include "program.h"

#include <platformer/from_map.h>
#include <string.h>

typedef struct embedded_file {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} embedded_file;

// The maps, and then their tileset.
static const embedded_file files[] = {
#include "platformer_files.inc"
};

_Static_assert(COUNT_OF(files) - 1 <= SKUA_MAX_LEVELS, "a client cannot keep so many levels");

static const char *read_embedded(void *context, const char *name, skua_bytes *contents) {
    (void)context;
    for (const embedded_file *file = files; file < files + COUNT_OF(files); file++) {
        if (strcmp(file->name, name) != 0) continue;
        *contents = (skua_bytes){file->bytes, file->size};
        return NULL;
    }
    return "it is not among the server's files";
}

static skua_world *load_level(int index, skua_error *error) {
    skua_map *map =
        skua_map_load(NULL, files[index].bytes, files[index].size, &(skua_map_options){read_embedded}, error);
    if (!map) return NULL;
    skua_world *world = map->world;
    const bool started = platformer_start_in_map(map, index + 1, PLATFORMER_ROOM_SEATS) == SKUA_OK;
    skua_map_destroy(map);
    if (started) return world;
    *error = *skua_world_get_error(world);
    skua_world_destroy(world);
    return NULL;
}

bool load_platformer_levels(level_list *out, skua_error *error) {
    for (out->count = 0; out->count < (int)COUNT_OF(files) - 1; out->count++) {
        out->worlds[out->count] = load_level(out->count, error);
        if (out->worlds[out->count]) continue;
        while (out->count) skua_world_destroy(out->worlds[--out->count]);
        return false;
    }
    return true;
}

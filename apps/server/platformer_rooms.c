#include "platformer_rooms.h"

#include <platformer/from_map.h>
#include <platformer/host.h>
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

enum { FILE_COUNT = sizeof files / sizeof *files, LEVEL_COUNT = FILE_COUNT - 1 };

_Static_assert(LEVEL_COUNT <= SKUA_MAX_LEVELS, "a client cannot keep so many levels");

// In the order of their file names, as on the page. All rooms share them, from the first until the program ends.
static skua_world *levels[LEVEL_COUNT];

static const char *read_embedded(void *context, const char *name, skua_bytes *contents) {
    (void)context;
    for (const embedded_file *file = files; file < files + FILE_COUNT; file++) {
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

static skua_result build(skua_room *room) {
    skua_error error;
    for (int i = 0; i < LEVEL_COUNT; i++) {
        if (!levels[i]) levels[i] = load_level(i, &error);
        if (!levels[i]) return skua_world_refuse(room->world, error.code, error.message);
    }
    return skua_world_copy(room->world, levels[0]);
}

static skua_result update(skua_room *room) {
    platformer_host *host = room->state;
    if (!host->authority) *host = (platformer_host){room->authority, room->world, levels, LEVEL_COUNT};
    return platformer_host_update(host);
}

skua_hosted_game hosted_platformer(void) {
    return (skua_hosted_game){platformer_game(),
                              PLATFORMER_INPUT_SIZE,
                              PLATFORMER_ROOM_SEATS,
                              build,
                              update,
                              .state_size = sizeof(platformer_host)};
}

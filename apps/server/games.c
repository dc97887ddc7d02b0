#include "games.h"

#include "platformer_levels.h"
#include "program.h"

#include <dogfight/dogfight.h>
#include <platformer/host.h>
#include <string.h>

static skua_result start_dogfight(skua_world *world, const settings *settings, uint32_t seed) {
    return dogfight_start(world, &(dogfight_def){.airplanes = (int)settings->airplanes, .seed = seed});
}

#if LOADS_MAPS
static level_list levels; // all rooms share them, from the first until the program ends

static skua_result start_platformer(skua_world *world, const settings *settings, uint32_t seed) {
    (void)settings, (void)seed;
    skua_error error;
    if (!levels.count && !load_platformer_levels(&levels, &error))
        return skua_world_refuse(world, error.code, error.message);
    return skua_world_copy(world, levels.worlds[0]);
}

static skua_result host_platformer(void *memory, skua_authority *authority, skua_world *world) {
    platformer_host *host = memory;
    if (!host->authority) *host = (platformer_host){authority, world, levels.worlds, levels.count};
    return platformer_host_update(host);
}
#endif

// The first is the default.
static const hosted_game games[] = {
    {dogfight_game, DOGFIGHT_INPUT_SIZE, DOGFIGHT_SEATS, .start = start_dogfight},
#if LOADS_MAPS
    {platformer_game, PLATFORMER_INPUT_SIZE, PLATFORMER_ROOM_SEATS, sizeof(platformer_host), start_platformer,
     host_platformer},
#endif
};

const hosted_game *find_game(const char *name) {
    for (size_t i = 0; i < COUNT_OF(games); i++)
        if (!name[0] || strcmp(games[i].rules()->name, name) == 0) return &games[i];
    return NULL;
}

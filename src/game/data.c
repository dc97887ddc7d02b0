// The game's own block of data.
#include "world/check.h"

#include <skua/game.h>
#include <string.h>

skua_result skua_world_resize_data(skua_world *world, size_t size) {
    if (!world) return refusal(world);
    if (size > SKUA_MAX_GAME_DATA)
        return sk_refuse(world, SKUA_OVER_LIMIT, "size is %zu bytes; the limit is %d", size, SKUA_MAX_GAME_DATA);
    if (!ARRAY_RESERVE(&world->heap, world->game_data, size)) return sk_out_of_memory(world);
    if (size > world->game_data.count)
        memset(world->game_data.items + world->game_data.count, 0, size - world->game_data.count);
    world->game_data.count = (uint32_t)size;
    return SKUA_OK;
}

void *skua_world_get_data(skua_world *world, size_t *size) {
    size_t held = world ? world->game_data.count : 0;
    if (size) *size = held;
    return held ? world->game_data.items : NULL;
}

// Running a game's tick, its events, and the game that plain scenes are.
#include "game/rewind.h"
#include "world/check.h"

#include <skua/game.h>
#include <string.h>

static skua_result step_once(void *context, skua_world *world, const void *input, size_t size) {
    STANDARD_FLOATS;
    (void)context, (void)input, (void)size;
    return world ? skua_world_step(world, 1 / world->globals.hz) : refusal(world);
}

const skua_game *skua_plain_game(void) {
    static const skua_game plain = {.name = "scene", .rules_version = 1, .tick = step_once};
    return &plain;
}

// False if there is no memory, and then nothing has changed.
static bool begin_tick(skua_world *world) {
    if (!ARRAY_RESERVE(&world->heap, world->commands, world->queued_commands.count) || !sk_remember_poses(world))
        return false;
    world->commands.count = world->queued_commands.count, world->queued_commands.count = 0;
    if (world->commands.count) memcpy(world->commands.items, world->queued_commands.items, world->commands.count);
    world->commands_step = world->globals.step_count;
    world->game_events.count = 0;
    forget_missing_body(world);
    return true;
}

skua_result skua_world_tick(skua_world *world, const skua_game *game, const void *input, size_t size) {
    STANDARD_FLOATS;
    if (!game) game = skua_plain_game();
    if (!world) return refusal(world);
    if (!game->tick) return sk_refuse(world, SKUA_BAD_ARGUMENT, "game.tick is NULL");
    if (!input && size) return sk_refuse(world, SKUA_BAD_ARGUMENT, "input is NULL, but size is not 0");
    bool nested = world->ticking;
    if (!nested && !begin_tick(world)) return sk_out_of_memory(world);
    // Clearing the code shows whether a failure came with a message of its own.
    skua_result earlier = world->error.code;
    world->error.code = SKUA_OK;
    world->ticking = true;
    skua_result result = game->tick(game->context, world, input, size);
    world->ticking = nested;
    if (!nested) world->commands_step = world->globals.step_count;
    if (result != SKUA_OK && world->error.code != result)
        return sk_refuse(world, result, "the game refused the tick: %s", skua_result_name(result));
    // An empty message means that the game cleared the error itself.
    if (world->error.code == SKUA_OK && world->error.message[0]) world->error.code = earlier;
    return result;
}

skua_result skua_world_refuse(skua_world *world, skua_result code, const char *message) {
    if (!sk_check_given(world, "message", message) || !sk_check(world, code != SKUA_OK, "code is SKUA_OK"))
        return refusal(world);
    // The message may be the world's own, which is about to be written over.
    skua_error copy = {code};
    strncpy(copy.message, message, sizeof copy.message - 1);
    return sk_pass_on(world, &copy);
}

skua_result skua_world_emit(skua_world *world, const skua_game_event *event) {
    STANDARD_FLOATS;
    if (!sk_check_given(world, "event", event) ||
        !sk_check(world, world->ticking, "an event can be emitted only during skua_world_tick") ||
        !sk_check_vector(world, "event.point", event->point, SKUA_MAX_MAGNITUDE) ||
        !sk_check_vector(world, "event.vector", event->vector, SKUA_MAX_MAGNITUDE) ||
        !check_size(world, "event.value", event->value, SKUA_MAX_MAGNITUDE))
        return refusal(world);
    if (world->game_events.count == SKUA_MAX_GAME_EVENTS)
        return sk_refuse(world, SKUA_OVER_LIMIT, "a tick can have at most %d game events", SKUA_MAX_GAME_EVENTS);
    return ARRAY_PUSH(&world->heap, world->game_events, *event) ? SKUA_OK : sk_out_of_memory(world);
}

int skua_world_get_game_events(skua_world *world, skua_game_event *out, int capacity) {
    if (!world || !check_output(world, out, capacity)) return 0;
    int count = (int)world->game_events.count;
    for (int i = 0; i < count && i < capacity; i++) out[i] = world->game_events.items[i];
    return count;
}

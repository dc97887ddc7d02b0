// Usage: play_route LEVEL > REPLAY
//
// Plays a level of the platformer by its route, for the playground's tests to compare with. With the environment
// variable TRACE, it also says where each move starts, which is how a route is mended.
#include "route.h"

static void trace(const level_route *route, skua_world *world) {
    platformer_hero hero;
    platformer_get_heroes(world, &hero, 1);
    skua_vec2 corner = platformer_get_state(world).bounds.low;
    (void)fprintf(stderr, "step %4d at %6.2f %5.2f, velocity %5.1f %5.1f, fish %2d, deaths %d: line %2d, %s %s %g\n",
                  (int)skua_world_get_step_count(world), hero.position.x - corner.x, hero.position.y - corner.y,
                  hero.velocity.x, hero.velocity.y, hero.fish, hero.deaths, route->line, route->keys, route->until,
                  route->value);
}

int main(int count, char **arguments) {
    if (count != 2) return (void)fputs("usage: play_route LEVEL > REPLAY\n", stderr), 2;
    skua_world *world = start_level(arguments[1], 1);
    skua_recorder *recorder = skua_recorder_create(world, &(skua_recorder_def){.game = platformer_game()});
    level_route route = open_route(arguments[1], 0);
    uint8_t input[1 + PLATFORMER_INPUT_SIZE];
    while (follow_route(&route, world, input)) {
        if (route.ticks == 1 && getenv("TRACE")) trace(&route, world);
        skua_world_tick(world, platformer_game(), input, sizeof input);
        skua_recorder_add_tick(recorder, input, sizeof input);
    }
    bool finished = platformer_get_state(world).finished;
    if (!finished || getenv("TRACE")) trace(&route, world);
    skua_recorder_finish(recorder);
    skua_bytes replay = skua_recorder_take(recorder);
    bool written = fwrite(replay.data, 1, replay.size, stdout) == replay.size;
    skua_recorder_destroy(recorder);
    skua_world_destroy(world);
    return finished && written ? 0 : 1;
}

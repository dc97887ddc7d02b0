// skua-server: hosts the bundled games, and serves the playground. See docs/server.md.
#include "platformer_rooms.h"

#include <dogfight/dogfight.h>

static int airplanes = 4;

static skua_result build_dogfight(skua_room *room) {
    return dogfight_start(room->world, &(dogfight_def){.airplanes = airplanes, .seed = room->seed});
}

int main(int argc, char **argv) {
    const skua_hosted_game games[] = {
        {dogfight_game(), DOGFIGHT_INPUT_SIZE, DOGFIGHT_SEATS, build_dogfight},
#if LOADS_MAPS
        hosted_platformer(),
#endif
    };
    const skua_server_def def = {
        .games = games,
        .game_count = sizeof games / sizeof *games,
        .web = DEFAULT_WEB_FOLDER,
        .content_policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
        .options = {{"--airplanes", "bots fill a dogfight up to N", &airplanes, 0, DOGFIGHT_SEATS}},
    };
    return skua_serve(&def, argc, argv);
}

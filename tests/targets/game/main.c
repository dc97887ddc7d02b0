// The rest of that game, which is built with any flags and does no arithmetic that rounds. Link-time optimisation would
// like to inline the tick and the library into it. Prints each tick's hash.
#include "tick.h"

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    skua_world *world = skua_world_create(NULL);
    for (int i = 1; i <= 12; i++) {
        float n = (float)i;
        skua_body body = skua_body_create(world, NULL);
        skua_shape_add_box(world, body, &(skua_box){.size = {1, 0.3f}, .center = {0.1f, 0.2f}, .angle = n}, NULL);
        skua_body_teleport(world, body, (skua_vec2){n, skua_sin(n)}, skua_atan2(n, 7));
        skua_body_apply_impulse_at(world, body, (skua_vec2){-0.3f, 0.1f},
                                   skua_body_to_world(world, body, (skua_vec2){0.7f, n}));
    }
    for (int tick = 1; tick <= 60 && swirl(world) == SKUA_OK; tick++)
        printf("tick %d: hash %016" PRIx64 "\n", tick, skua_world_hash(world));
    bool refused = skua_world_get_error(world)->code != SKUA_OK;
    skua_world_destroy(world);
    return refused;
}

// What must hold of any world, whatever was done to it.
#ifndef SKUA_TESTS_SOUND_H
#define SKUA_TESTS_SOUND_H

#include "support/stage.h"

// Saves the world and opens it again in place. The reader checks every number of the state against its range, and the
// records against each other. `label` tells the case in a failure.
static void assert_sound(skua_world *world, int label) {
    uint64_t hash = skua_world_hash(world);
    skua_bytes saved;
    assert_ok(skua_world_save(world, &saved));
    if (skua_world_reload(world, saved.data, saved.size))
        fail_with("case %d, step %d: %s", label, (int)skua_world_get_step_count(world),
                  skua_world_get_error(world)->message);
    assert_int_equal(skua_world_hash(world), hash);
}

#endif

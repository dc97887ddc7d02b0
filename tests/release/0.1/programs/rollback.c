// docs/rollback.md: snapshots.
#include <math.h>
#include <skua/skua.h>

static skua_body crate;
static float push;

static void apply_inputs(skua_world *world, uint64_t step) {
    if (step >= 4) skua_body_apply_force(world, crate, (skua_vec2){push, 0});
}

static void advance(skua_world *world) {
    apply_inputs(world, skua_world_get_step_count(world));
    skua_world_step(world, 1.0f / 60);
    skua_history_save(world);
}

int main(void) {
    skua_world *world = skua_world_create(NULL);
    crate = skua_body_create(world, NULL);
    skua_history_reset(world, 16);
    skua_history_save(world); // step 0

    for (int i = 0; i < 10; i++) advance(world);
    uint64_t late = 4;
    push = 60;

    // The inputs for the step `late` were guessed wrongly.
    uint64_t now = skua_world_get_step_count(world);
    if (skua_history_restore(world, late) == SKUA_OK)
        while (skua_world_get_step_count(world) < now) advance(world);

    // 60 N on 1 kg, for six steps.
    bool right = fabsf(skua_body_get_state(world, crate).velocity.x - 6) < 1e-3f;
    bool refused = skua_world_get_error(world)->code != SKUA_OK;
    skua_world_destroy(world);
    return right && !refused ? 0 : 1;
}

// Lanes and threads change no bit of a fluid.
#include "fluids/tank.h"

// Every kind of fluid, with enough particles to be shared among threads, and walls that are still, driven and free.
static skua_world *new_mixer(skua_host host) {
    skua_world *world = new_world(&(skua_world_def){.gravity = {0, -GRAVITY}, .host = host});
    new_box(world, 1.5f, 0.1f, BODY(SKUA_KINEMATIC, {3, 1}, .angular_velocity = 3), NULL);
    new_ball(world, 0.4f, BODY(.position = {8, 2.5f}, .velocity = {2, -6}), SHAPE(.density = 0.5f));
    skua_character_create(world, &(skua_character_def){.position = {11, 1}, .mass = 1});
    skua_fluid water = new_tank_of_water(world, 16, 1.8f);
    FILL_BOX(world, NEW_FLUID(world, SPACING, 2, .angle_of_repose = 0.6f), {1, 2}, {2.5f, 3});
    FILL_BOX(world, NEW_FLUID(world, 0.08f, 0.8f, 0.05f), {4, 2}, {5, 3});
    FILL_BOX(world, NEW_FLUID(world, SPACING, .surface_tension = 0.2f), {13, 4}, {14, 5});
    NEW_TAP(world, EMITTER, water, .position = {6, 3}, {1, -3}, 0.3f);
    NEW_TAP(world, DRAIN, .region = {{15, 0}, {16, 0.2f}});
    return world;
}

TEST(four_or_eight_lanes_and_one_or_two_threads_give_the_same_hash_at_every_step) {
    // Without a width it takes the widest that the processor has.
    const skua_host hosts[] = {{.lanes = 4}, {.lanes = 4, .threads = 2}, {.threads = 1}, {.threads = 2}};
    uint64_t hashes[45];
    for (int i = 0; i < LENGTH(hosts); i++) {
        skua_world *world = new_mixer(hosts[i]);
        for (int step = 0; step < LENGTH(hashes); step++) {
            run_steps(world, 1);
            if (!i) hashes[step] = skua_world_hash(world);
            if (skua_world_hash(world) != hashes[step]) fail_with("host %d differs at step %d", i, step);
        }
        finish(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_or_eight_lanes_and_one_or_two_threads_give_the_same_hash_at_every_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

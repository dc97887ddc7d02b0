// Particles that are put closer than their spacing must part gently, and those that are not must feel nothing.
#include "fluids/tank.h"

TEST(a_free_stream_in_no_gravity_stays_straight) {
    const float speeds[] = {0.7f, 2, 15};
    for (int i = 0; i < LENGTH(speeds); i++) {
        skua_world *world = new_space();
        skua_fluid water = NEW_FLUID(world, SPACING);
        NEW_TAP(world, EMITTER, water, .velocity = {speeds[i], 0}, 0.5f);
        run_for(world, 1);
        int count;
        const skua_particle *particles = particles_of(world, water, &count);
        for (int k = 0; k < count; k++) {
            assert_at(particles[k].velocity, speeds[i], 0, 0.02 * speeds[i]);
            assert_below(fabsf(particles[k].position.y), 0.25);
        }
        finish(world);
    }
}

TEST(particles_that_are_added_on_one_spot_spread_out_and_do_not_burst) {
    const int counts[] = {2, 12, 200};
    static const skua_particle heap[200];
    for (int i = 0; i < LENGTH(counts); i++) {
        skua_world *world = new_space();
        skua_fluid water = NEW_FLUID(world, SPACING);
        assert_ok(skua_fluid_add(world, water, heap, counts[i]));
        run_for(world, 0.5);
        assert_below(top_speed_of(world, water), 1); // as from a fall of half a spacing
        skua_amount blob = amount_of(world, water);
        assert_near(blob.bounds.high.x - blob.bounds.low.x, 2 * sqrt(blob.area / M_PI), 2 * SPACING);
        finish(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_free_stream_in_no_gravity_stays_straight),
        cmocka_unit_test(particles_that_are_added_on_one_spot_spread_out_and_do_not_burst),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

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

// A closed room 1 m square.
static void new_cell(skua_world *world) {
    new_basin(world, 0);
    new_block(world, -0.2f, 1, 1.2f, 1.2f);
}

TEST(a_sealed_tank_that_is_too_full_takes_a_bounded_number_of_substeps) {
    skua_world *world = new_world(&(skua_world_def){.never_sleep = true});
    new_cell(world);
    skua_fluid water = NEW_FLUID(world, SPACING);
    for (int row = 0; row < 11; row++)
        for (int i = 0; i < 10; i++) DROP(world, water, {(i + 0.5f) / 10, (row + 0.5f) / 11});
    for (int second = 0; second < 30; second++) {
        run_for(world, 1);
        assert_below(skua_world_get_stats(world).fluid_substeps,
                     32); // stiffness cannot relieve it, and would rise to 256
    }
    assert_int_equal(amount_in(world, 0, 0, 1, 1).count, 110);
    finish(world);
}

TEST(an_emitter_that_fills_a_sealed_room_leaves_the_water_slower_than_its_jet) {
    skua_world *world = new_earth();
    new_cell(world);
    skua_fluid water = NEW_FLUID(world, SPACING);
    NEW_TAP(world, EMITTER, water, .position = {0.5f, 0.5f}, {2, 0}, 0.3f);
    run_for(world, 20);
    assert_below(amount_of(world, water).speed, 2);
    assert_between(amount_of(world, water).area, 0.9, 1.2);
    finish(world);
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

TEST(a_block_that_appears_in_a_pool_does_not_fire_the_water_off) {
    skua_world *world = new_earth();
    skua_fluid water = new_tank_of_water(world, 2, 0.6f);
    run_until_asleep(world, water);
    new_block(world, 0.7f, 0, 1.3f, 0.5f);
    double highest = 0;
    for (int step = 0; step < 120; step++)
        run_steps(world, 1), highest = fmax(highest, amount_of(world, water).bounds.high.y);
    assert_int_equal(amount_in(world, 0.7f, 0, 1.3f, 0.5f).count, 0);
    assert_below(highest, 0.6 + 2); // a splash, at twice the 3 m/s at which overlapping bodies part
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_free_stream_in_no_gravity_stays_straight),
        cmocka_unit_test(a_sealed_tank_that_is_too_full_takes_a_bounded_number_of_substeps),
        cmocka_unit_test(an_emitter_that_fills_a_sealed_room_leaves_the_water_slower_than_its_jet),
        cmocka_unit_test(particles_that_are_added_on_one_spot_spread_out_and_do_not_burst),
        cmocka_unit_test(a_block_that_appears_in_a_pool_does_not_fire_the_water_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Making, controlling and destroying the airplane, and a scripted pilot who flies it in both directions.
#include "support/stage.h"

#define DEGREE (M_PI / 180)
#define PARKED_HEIGHT 0.8F
#define BOTH_WAYS(facing) for (int facing = 1; facing >= -1; facing -= 2)

// The pilot thinks as if facing right: x is ahead, and angles are positive with the nose up.
typedef struct flight {
    skua_world *world;
    skua_airplane airplane;
    int facing;
    double x, height, speed, climb, attitude, pitch_rate, attack, seconds;
    bool stalled;
} flight;

static void read_instruments(flight *flight) {
    skua_body_state state = skua_body_get_state(flight->world, flight->airplane.chassis);
    skua_flight_forces forces = skua_airplane_get_forces(flight->world, flight->airplane);
    flight->x = flight->facing * state.position.x;
    flight->height = state.position.y;
    flight->speed = forces.speed;
    flight->climb = state.velocity.y;
    flight->attitude = flight->facing * state.angle;
    flight->pitch_rate = flight->facing * state.angular_velocity;
    flight->attack = forces.angle_of_attack;
    flight->stalled = forces.stalled;
}

static flight begin(int facing, float height, float speed, double degrees, const skua_flight *model) {
    flight flight = {.world = new_earth(), .facing = facing};
    new_box(flight.world, 4000, 2, FIXED(.position = {0, -1}), NULL);
    flight.airplane = skua_airplane_create(flight.world, &(skua_airplane_def){.position = {0, height},
                                                                              .angle = facing * degrees * DEGREE,
                                                                              .velocity = {facing * speed, 0},
                                                                              .faces_left = facing < 0,
                                                                              .flight = model});
    read_instruments(&flight);
    return flight;
}

static void tick(flight *flight, bool engine, double pitch) {
    assert_ok(skua_airplane_set_controls(flight->world, flight->airplane, (skua_flight_controls){engine, pitch}));
    run_steps(flight->world, 1);
    flight->seconds += TICK;
    read_instruments(flight);
}

static void hold_attack(flight *flight, bool engine, double degrees) {
    tick(flight, engine, 20 * (degrees * DEGREE - flight->attack) - flight->pitch_rate);
}

// Asks for the lift that carries the weight, and more or less to mend the rate of climb.
static void hold_climb(flight *flight, bool engine, double climb) {
    double lift = 0.65 * (GRAVITY + 2 * (climb - flight->climb));
    hold_attack(flight, engine, fmin(lift / (0.3 * flight->speed * flight->speed) / DEGREE, 15));
}

static void hold_height(flight *flight, double height, double seconds) {
    for (int i = 0; i < seconds * 60; i++) hold_climb(flight, true, fmax(fmin(height - flight->height, 3), -3));
}

TEST(it_parks_with_its_nose_up_and_falls_asleep) {
    BOTH_WAYS(facing) {
        flight flight = begin(facing, 1, 0, 0, NULL);
        for (int i = 0; i < 240; i++) tick(&flight, false, 0);
        assert_near(flight.attitude, atan2(0.225, 1.65), 0.01);
        assert_near(flight.height, PARKED_HEIGHT, 0.02);
        assert_false(is_awake(flight.world, flight.airplane.chassis));
        tick(&flight, true, 0);
        assert_true(is_awake(flight.world, flight.airplane.chassis));
        finish(flight.world);
    }
}

TEST(a_pilot_takes_off_climbs_and_cruises) {
    BOTH_WAYS(facing) {
        flight flight = begin(facing, 1, 0, 0, NULL);
        for (int i = 0; i < 60; i++) tick(&flight, false, 0);
        while (flight.height < PARKED_HEIGHT + 0.1 && flight.seconds < 10) hold_attack(&flight, true, 10);
        assert_between(flight.x, 8, 30);
        hold_height(&flight, 20, 20);
        assert_near(flight.height, 20, 0.5);
        // Thrust meets drag and damping: 7.5 = 0.02 v² + 0.06 v.
        assert_near(flight.speed, 17.9, 0.3);
        assert_false(flight.stalled);
        finish(flight.world);
    }
}

TEST(a_pilot_loops_without_stalling) {
    BOTH_WAYS(facing) {
        flight flight = begin(facing, 50, 18, 0, NULL);
        bool flew_back_inverted = false;
        while (flight.attitude < 2 * M_PI && flight.seconds < 12) {
            tick(&flight, true, 1.3 + 20 * (13 * DEGREE - flight.attack));
            flew_back_inverted |= facing * velocity_of(flight.world, flight.airplane.chassis).x < -5;
            assert_false(flight.stalled);
        }
        assert_true(flew_back_inverted);
        assert_between(flight.seconds, 3, 9);
        hold_height(&flight, 50, 10);
        assert_near(flight.height, 50, 0.5);
        finish(flight.world);
    }
}

static void glide_until_it_stalls(flight *flight) {
    while (!flight->stalled && flight->seconds < 20)
        tick(flight, false, 0.5 * (0 - flight->climb) + 2 * (100 - flight->height) - 3 * flight->pitch_rate);
    assert_true(flight->stalled);
}

TEST(a_pilot_stalls_in_slow_flight_and_recovers) {
    BOTH_WAYS(facing) {
        flight flight = begin(facing, 100, 18, 0, NULL);
        hold_height(&flight, 100, 5);
        glide_until_it_stalls(&flight);
        // The most lift, 0.3 v² sin 17°, carries the weight down to 8.5 m/s.
        assert_between(flight.speed, 7, 9.5);
        for (int i = 0; i < 60; i++) tick(&flight, false, 0);
        assert_true(flight.stalled && flight.climb < -5);
        for (int i = 0; i < 120; i++) hold_attack(&flight, true, 8);
        assert_false(flight.stalled);
        hold_height(&flight, 80, 15);
        assert_near(flight.height, 80, 0.5);
        finish(flight.world);
    }
}

// Returns for how long an airplane that has run out of speed stays stalled with the stick let go, up to 8 s.
static double hands_off_stall(int facing, const skua_flight *model) {
    flight flight = begin(facing, 500, 8, 20, model);
    do tick(&flight, false, 0);
    while (flight.stalled && flight.seconds < 8);
    finish(flight.world);
    return flight.seconds;
}

TEST(a_hands_off_stall_ends_only_with_a_weathervane) {
    skua_flight model = skua_flight_preset();
    model.weathervane = 0.01F;
    BOTH_WAYS(facing) {
        assert_above(hands_off_stall(facing, NULL), 8);
        assert_between(hands_off_stall(facing, &model), 0.5, 6);
    }
}

TEST(a_pilot_lands_gently_and_rolls_to_a_stop) {
    BOTH_WAYS(facing) {
        flight flight = begin(facing, 15, 18, 0, NULL);
        while (flight.height > PARKED_HEIGHT + 0.1 && flight.seconds < 40)
            hold_climb(&flight, flight.speed < 12, -fmin(0.3 + 0.5 * (flight.height - PARKED_HEIGHT), 2));
        assert_between(flight.climb, -1, 0);
        assert_false(flight.stalled);
        for (int i = 0; i < 60 * 50; i++) {
            tick(&flight, false, 0);
            assert_below(flight.height, 1.5);
        }
        assert_below(flight.speed, 0.2);
        assert_near(flight.attitude, atan2(0.225, 1.65), 0.01);
        finish(flight.world);
    }
}

TEST(the_step_applies_the_forces_that_are_read) {
    flight flight = begin(-1, 100, 18, 0, NULL);
    hold_height(&flight, 100, 10);
    skua_flight_forces forces = skua_airplane_get_forces(flight.world, flight.airplane);
    run_steps(flight.world, 1);
    skua_force_load share = skua_generator_get_share(flight.world, flight.airplane.generator, flight.airplane.chassis);
    assert_at(share.force, forces.force.x, forces.force.y, 0.05);
    assert_near(share.torque, forces.torque, 1e-4);
    assert_near(forces.force.y, 0.65 * GRAVITY, 0.2);
    finish(flight.world);
}

TEST(the_preset_has_the_stated_build_and_is_found_from_its_chassis) {
    skua_world *world = new_space();
    skua_airplane made = skua_airplane_create(world, &(skua_airplane_def){.faces_left = true, .name = "red"});
    skua_airplane found = skua_airplane_find(world, skua_body_find(world, "red"));
    assert_memory_equal(&made, &found, sizeof made);
    skua_body_def chassis = skua_body_get(world, made.chassis);
    assert_true(chassis.linear_damping == 0.1F && chassis.angular_damping == 4);
    assert_near(skua_body_get_mass(world, made.chassis).mass, 1.5 * 0.4, 1e-6);
    assert_near(skua_body_get_mass(world, made.wheels[1]).mass, M_PI * 0.04 * 0.2, 1e-6);
    assert_at(position_of(world, made.wheels[0]), -0.9, -0.725, 1e-6);
    assert_at(position_of(world, made.wheels[1]), 0.75, -0.5, 1e-6);
    skua_material tyre;
    skua_shape_get(world, shape_of(world, made.wheels[0]), &tyre);
    assert_near(tyre.friction, 0.9F, 0);
    finish(world);
}

TEST(destroying_leaves_nothing_even_after_a_wheel_was_lost) {
    skua_world *world = new_space();
    skua_airplane airplane = skua_airplane_create(world, NULL);
    assert_ok(skua_body_destroy(world, airplane.wheels[0]));
    assert_ok(skua_airplane_destroy(world, airplane));
    skua_world_stats stats = skua_world_get_stats(world);
    assert_int_equal(stats.bodies + stats.shapes + stats.joints + stats.generators, 0);
    assert_int_equal(skua_airplane_destroy(world, airplane), SKUA_BAD_HANDLE);
    assert_int_equal(skua_airplane_set_controls(world, airplane, (skua_flight_controls){0}), SKUA_BAD_HANDLE);
    skua_world_destroy(world);
}

TEST(a_refused_airplane_is_named_and_changes_nothing) {
    skua_world *world = new_space();
    uint64_t hash = skua_world_hash(world);
    skua_airframe flat = skua_airframe_preset(), no_wheels = flat;
    flat.corners[1].y = flat.corners[2].y = no_wheels.wheel_radius = 0;
    const struct {
        skua_airplane_def def;
        const char *words;
    } cases[] = {{{.airframe = &flat}, "airframe.corners"},
                 {{.airframe = &no_wheels}, "airframe.wheel_radius"},
                 {{.position = {SKUA_MAX_COORDINATE, 0}}, "a wheel's position"},
                 {{.controls = {.pitch = NAN}}, "controls.pitch"}};
    for (int i = 0; i < LENGTH(cases); i++) {
        assert_int_equal(skua_airplane_create(world, &cases[i].def).chassis.id, 0);
        assert_contains(skua_world_get_error(world)->message, cases[i].words);
        assert_true(skua_world_hash(world) == hash);
    }
    assert_int_equal(skua_airplane_find(world, new_crate(world, 0, 0)).chassis.id, 0);
    skua_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_parks_with_its_nose_up_and_falls_asleep),
        cmocka_unit_test(a_pilot_takes_off_climbs_and_cruises),
        cmocka_unit_test(a_pilot_loops_without_stalling),
        cmocka_unit_test(a_pilot_stalls_in_slow_flight_and_recovers),
        cmocka_unit_test(a_hands_off_stall_ends_only_with_a_weathervane),
        cmocka_unit_test(a_pilot_lands_gently_and_rolls_to_a_stop),
        cmocka_unit_test(the_step_applies_the_forces_that_are_read),
        cmocka_unit_test(the_preset_has_the_stated_build_and_is_found_from_its_chassis),
        cmocka_unit_test(destroying_leaves_nothing_even_after_a_wheel_was_lost),
        cmocka_unit_test(a_refused_airplane_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// At default settings, light things bear heavy ones, and what is joined stays joined.
#include "support/plane.h"
#include "support/stage.h"

enum { MOST_LINKS = 30 };

typedef struct string {
    int count;
    skua_body bodies[MOST_LINKS + 1];
    skua_joint joints[MOST_LINKS + 1];
} string;

static void load_box(float size, float ratio, float drop) {
    skua_world *world = new_earth();
    new_ground(world, NULL);
    skua_body light = new_box(world, size, size, BODY(.position = {0, size / 2}), NULL);
    skua_body heavy =
        new_box(world, size, size, BODY(.position = {0.1f * size, 1.5f * size + drop}), SHAPE(.density = ratio));
    run_for(world, 4);
    assert_at(position_of(world, light), 0, size / 2, 0.05 * size);
    assert_at(position_of(world, heavy), 0.1 * size, 1.5 * size, 0.05 * size);
    finish(world);
}

TEST(a_box_bears_one_up_to_a_thousand_times_its_mass) {
    for (int ratio = 10; ratio <= 1000; ratio *= 10)
        for (int size = 1; size <= 8; size *= 2) load_box(0.25f * size, ratio, 0);
}

TEST(a_box_bears_such_a_load_when_it_is_dropped_from_a_height) {
    for (int ratio = 10; ratio <= 1000; ratio *= 10)
        for (int i = 1; i < 8; i++) load_box(i % 2 ? 1 : 0.5f, ratio, 0.2f + 0.4f * i);
}

TEST(a_box_bears_such_a_load_when_it_is_dropped_from_just_above) {
    for (int ratio = 10; ratio <= 1000; ratio *= 10)
        for (int i = 1; i <= 8; i++) load_box(0.5f, ratio, 0.05f * i);
}

// Of 1 kg each, from the origin along the x axis. The first is joined to the world.
static string new_string(skua_world *world, skua_joint_type type, int count, float length) {
    string string = {count};
    for (int i = 0; i < count; i++) {
        string.bodies[i] = new_box(world, length, 0.1f, BODY(.position = {(i + 0.5f) * length, 0}),
                                   SHAPE(.density = 10 / length, .filter.group = -1));
        string.joints[i] =
            JOIN(world, type, i ? string.bodies[i - 1] : (skua_body){0}, string.bodies[i], .anchor = {i * length, 0});
    }
    return string;
}

static double widest_gap(skua_world *world, const string *string) {
    double widest = 0;
    for (int i = 0; i < string->count; i++) widest = fmax(widest, gap_of(world, string->joints[i]));
    return widest;
}

typedef struct swing {
    double gap;  // m: the widest
    double gain; // the most energy, as a share of what the ball gives up in falling
} swing;

// It starts level and at rest, with no energy.
static swing swing_wrecking_ball(float mass, int count) {
    skua_world *world = new_earth();
    string chain = new_string(world, SKUA_JOINT_REVOLUTE, count, 0.5f);
    float reach = 0.5f * count;
    skua_body ball =
        new_ball(world, 0.5f, BODY(.position = {reach + 0.5f, 0}), SHAPE(.density = mass / M_PI_4, .filter.group = -1));
    chain.joints[count] = JOIN(world, SKUA_JOINT_REVOLUTE, chain.bodies[count - 1], ball, .anchor = {reach, 0});
    chain.bodies[chain.count++] = ball;
    swing worst = {0};
    for (int step = 0; step < 360; step++) {
        run_steps(world, 1);
        double energy = 0;
        for (int i = 0; i < chain.count; i++) energy += energy_of(world, chain.bodies[i]);
        worst.gain = fmax(worst.gain, energy / (mass * GRAVITY * reach));
        worst.gap = fmax(worst.gap, widest_gap(world, &chain));
    }
    finish(world);
    return worst;
}

TEST(a_wrecking_ball_does_not_stretch_its_chain) {
    for (int mass = 10; mass <= 1000; mass *= 10)
        for (int count = 6; count <= 24; count *= 2) assert_below(swing_wrecking_ball(mass, count).gap, 0.04);
}

TEST(a_wrecking_ball_of_up_to_a_hundred_links_mass_gains_no_energy) {
    for (int mass = 10; mass <= 100; mass *= 10)
        for (int count = 6; count <= 24; count *= 2) assert_below(swing_wrecking_ball(mass, count).gain, 0.01);
}

TEST(a_wrecking_ball_of_a_thousand_links_mass_gains_no_energy) {
    for (int count = 6; count <= 24; count *= 2) assert_below(swing_wrecking_ball(1000, count).gain, 0.01);
}

TEST(a_bridge_holds_together_under_a_heavy_crate) {
    for (int count = 10; count <= MOST_LINKS; count += 10)
        for (int mass = 20; mass <= 500; mass *= 5) {
            skua_world *world = new_earth();
            string deck = new_string(world, SKUA_JOINT_REVOLUTE, count, 0.6f);
            deck.joints[deck.count++] =
                JOIN(world, SKUA_JOINT_REVOLUTE, .b = deck.bodies[count - 1], .anchor = {0.6f * count, 0});
            skua_body crate = new_box(world, 1, 1, BODY(.position = {0.3f * count, 0.6f}), SHAPE(.density = mass));
            for (int step = 0; step < 180; step++) {
                run_steps(world, 1);
                assert_below(widest_gap(world, &deck), 0.04);
            }
            assert_above(position_of(world, crate).y, position_of(world, deck.bodies[count / 2]).y);
            finish(world);
        }
}

static void hold_out_beam(int count) {
    for (int i = 1; i <= 2; i++) {
        skua_world *world = new_earth();
        string beam = new_string(world, SKUA_JOINT_WELD, count, 0.4f * i);
        run_for(world, 4);
        assert_near(position_of(world, beam.bodies[count - 1]).y, 0, 0.05);
        finish(world);
    }
}

TEST(a_welded_beam_of_up_to_twelve_parts_stays_straight) {
    for (int count = 4; count <= 12; count += 4) hold_out_beam(count);
}

TEST(a_welded_beam_of_sixteen_parts_stays_straight) { hold_out_beam(16); }

static double sinking_of_tower(int count, float size) {
    skua_world *world = new_earth();
    new_ground(world, NULL);
    skua_body top = {0};
    for (int i = 0; i < count; i++) top = new_box(world, size, size, BODY(.position = {0, (i + 0.5f) * size}), NULL);
    run_for(world, 6);
    double sinking = distance_between(position_of(world, top), (skua_vec2){0, (count - 0.5f) * size});
    finish(world);
    return sinking;
}

TEST(a_tower_sinks_by_under_half_a_percent_of_its_height) {
    for (int count = 10; count <= 40; count += 10) assert_below(sinking_of_tower(count, 1), 0.005 * count);
}

TEST(a_stack_of_tiny_boxes_sinks_by_under_a_sixth_of_one) {
    const float sizes[] = {0.02f, 0.05f, 0.1f};
    for (int i = 0; i < LENGTH(sizes); i++)
        for (int count = 3; count <= 6; count++) assert_below(sinking_of_tower(count, sizes[i]), sizes[i] / 6);
}

TEST(a_player_whose_velocity_is_set_does_not_sink_into_the_crates_that_it_pushes_against_a_wall) {
    for (int crates = 1; crates <= 5; crates += 2)
        for (int gap = 0; gap < 2; gap++) {
            skua_world *world = new_earth();
            new_ground(world, NULL);
            new_box(world, 1, 4, FIXED(.position = {0.5f + gap, 2}), NULL);
            for (int i = 0; i < crates; i++)
                new_box(world, 0.5f, 0.5f, BODY(.position = {-0.25f - 0.5f * i, 0.25f}), SHAPE(.density = 20));
            skua_body player =
                new_box(world, 0.8f, 1.8f,
                        BODY(.position = {-0.5f * crates - 1.03f, 0.9f}, .fixed_rotation = true, .mass = {70}), NULL);
            for (int step = 0; step < 120; step++) {
                skua_body_set_velocity(world, player, (skua_vec2){5, velocity_of(world, player).y});
                run_steps(world, 1);
                assert_below(position_of(world, player).x + 0.4 + 0.5 * crates - gap, 0.02);
            }
            finish(world);
        }
}

// Two slabs of 1 kg under a load, on a kinematic platform. Returns how far the load has moved on it.
static skua_vec2 ride(skua_vec2 velocity, float slope, float mass, double seconds) {
    skua_world *world = new_world(&(skua_world_def){polar(GRAVITY, slope - M_PI_2)});
    skua_body platform = new_box(world, 10, 1,
                                 BODY(.type = SKUA_KINEMATIC, .position = {0, -0.5f}, .velocity = velocity), NULL),
              load = platform;
    for (int i = 0; i < 3; i++)
        load = new_box(world, 2, 0.25f, BODY(.position = {0, 0.125f + 0.25f * i}, .velocity = velocity),
                       SHAPE(.density = i < 2 ? 2 : 2 * mass));
    run_for(world, seconds);
    skua_vec2 place = skua_body_to_local(world, platform, position_of(world, load));
    finish(world);
    return (skua_vec2){place.x, place.y - 1.125f};
}

TEST(a_load_stays_on_its_slabs_in_a_lift_that_goes_either_way) {
    for (int speed = -3; speed <= 3; speed += 2) assert_at(ride((skua_vec2){0, speed}, 0, 1000, 3), 0, 0, 0.005);
}

TEST(static_friction_does_not_creep_under_a_load) {
    for (int mass = 30; mass <= 3000; mass *= 10) assert_at(ride((skua_vec2){1, 0}, 0.3f, mass, 20), 0, 0, 0.005);
}

TEST(a_kinematic_blade_pushes_a_heavy_block_through_light_boxes) {
    skua_world *world = new_earth();
    new_ground(world, NULL);
    skua_body blade =
        new_box(world, 1, 2, BODY(.type = SKUA_KINEMATIC, .position = {-1, 1.01f}, .velocity = {1, 0}), NULL);
    for (int i = 0; i < 3; i++) new_crate(world, 0.5f + i, 0.5f);
    skua_body block = new_box(world, 1, 1, BODY(.position = {4, 0.5f}), SHAPE(.density = 1000));
    for (int step = 0; step < 180; step++) {
        run_steps(world, 1);
        assert_above(position_of(world, block).x - position_of(world, blade).x, 3.98);
    }
    finish(world);
}

TEST(a_stack_that_is_made_lighter_stays_where_it_is) {
    enum { MOST = 12 };
    for (int i = 0; i < 8; i++) {
        const int count = i & 1 ? MOST : 4, first_changed = i & 2 ? count - 1 : 0;
        skua_world *world = new_world(
            &(skua_world_def){{0, -GRAVITY}, .never_sleep = true, .accuracy_budget = i & 4 && !first_changed ? 1 : 0});
        new_ground(world, NULL);
        skua_body boxes[MOST];
        for (int k = 0; k < count; k++)
            boxes[k] =
                new_box(world, 1, 1, BODY(.position = {0, k + 0.5f}), SHAPE(.density = k < first_changed ? 1 : 1000));
        run_for(world, 2);
        for (int k = first_changed; k < count; k++) CHANGE_SHAPE(world, shape_of(world, boxes[k]), density, 1);
        for (int step = 0; step < 60; step++)
            run_steps(world, 1), assert_below(position_of(world, boxes[count - 1]).y, count - 0.49);
        finish(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_bears_one_up_to_a_thousand_times_its_mass),
        cmocka_unit_test(a_box_bears_such_a_load_when_it_is_dropped_from_a_height),
        cmocka_unit_test(a_box_bears_such_a_load_when_it_is_dropped_from_just_above),
        cmocka_unit_test(a_wrecking_ball_does_not_stretch_its_chain),
        cmocka_unit_test(a_wrecking_ball_of_up_to_a_hundred_links_mass_gains_no_energy),
        cmocka_unit_test(a_wrecking_ball_of_a_thousand_links_mass_gains_no_energy),
        cmocka_unit_test(a_bridge_holds_together_under_a_heavy_crate),
        cmocka_unit_test(a_welded_beam_of_up_to_twelve_parts_stays_straight),
        cmocka_unit_test(a_welded_beam_of_sixteen_parts_stays_straight),
        cmocka_unit_test(a_tower_sinks_by_under_half_a_percent_of_its_height),
        cmocka_unit_test(a_stack_of_tiny_boxes_sinks_by_under_a_sixth_of_one),
        cmocka_unit_test(a_player_whose_velocity_is_set_does_not_sink_into_the_crates_that_it_pushes_against_a_wall),
        cmocka_unit_test(a_load_stays_on_its_slabs_in_a_lift_that_goes_either_way),
        cmocka_unit_test(static_friction_does_not_creep_under_a_load),
        cmocka_unit_test(a_kinematic_blade_pushes_a_heavy_block_through_light_boxes),
        cmocka_unit_test(a_stack_that_is_made_lighter_stays_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

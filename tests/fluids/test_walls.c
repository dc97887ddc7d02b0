// No shape lets fluid through, and no shape of wall keeps it from coming to rest.
#include "fluids/tank.h"

typedef enum wall_kind { BOXES, CAPSULES, CIRCLES, POLYGON, SEGMENTS, CHAIN, ONE_SIDED, TILES, WALL_KINDS } wall_kind;

static const skua_vec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};

static void add_side(skua_world *world, skua_body room, wall_kind kind, skua_vec2 a, skua_vec2 b) {
    if (kind == BOXES)
        add_block(world, room, fminf(a.x, b.x) - 0.01f, fminf(a.y, b.y) - 0.01f, fmaxf(a.x, b.x) + 0.01f,
                  fmaxf(a.y, b.y) + 0.01f, NULL);
    if (kind == CAPSULES) skua_shape_add_capsule(world, room, &(skua_capsule){a, b, 0.02f}, NULL);
    if (kind == SEGMENTS) skua_shape_add_segment(world, room, &(skua_segment){a, b}, NULL);
    for (int i = 0; kind == CIRCLES && i < 8; i++) {
        skua_circle bead = {0.14f, {a.x + (b.x - a.x) * i / 8, a.y + (b.y - a.y) * i / 8}};
        skua_shape_add_circle(world, room, &bead, NULL);
    }
}

// A closed room, whose walls run 1 m from its origin.
static skua_body new_room(skua_world *world, wall_kind kind, const skua_body_def *def) {
    static const skua_vec2 cup[] = {{-1, 1},   {-1.1f, 1}, {-1.1f, -1.1f}, {1.1f, -1.1f},
                                    {1.1f, 1}, {1, 1},     {1, -1},        {-1, -1}};
    static const uint16_t cells[] = {0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 1, 1, 0}; // they meet only at corners
    skua_body room = skua_body_create(world, def);
    for (int i = 0; i < 4; i++) add_side(world, room, kind, corners[i], corners[i + 1]);
    if (kind == POLYGON) {
        skua_shape_add_polygon(world, room, &(skua_polygon){cup, LENGTH(cup)}, NULL);
        add_block(world, room, -1.1f, 1, 1.1f, 1.1f, NULL);
    }
    if (kind == CHAIN || kind == ONE_SIDED)
        skua_shape_add_chain(world, room, &(skua_chain){corners, 4, true, kind == ONE_SIDED}, NULL);
    if (kind == TILES)
        skua_shape_add_tile_map(world, room, &(skua_tile_map){4, 4, .origin = {-2, 2}, .cells = cells, 16}, NULL);
    return room;
}

static void run_sealed(skua_world *world, skua_fluid fluid, skua_body room, int steps) {
    for (int step = 0; step < steps; step++) {
        run_steps(world, 1);
        int count;
        const skua_particle *particles = particles_of(world, fluid, &count);
        for (int i = 0; i < count; i++) {
            skua_vec2 at = skua_body_to_local(world, room, particles[i].position);
            if (!(fabsf(at.x) < 1.001f && fabsf(at.y) < 1.001f))
                fail_with("step %d: a particle is outside the room, at (%g, %g)", step, at.x, at.y);
        }
    }
}

static void seal_in_every_room(const skua_body_def *def, skua_vec2 velocity) {
    for (wall_kind kind = 0; kind < WALL_KINDS; kind++) {
        skua_world *world = new_earth();
        skua_body room = new_room(world, kind, def);
        skua_fluid water = NEW_FLUID(world, SPACING);
        assert_above(FILL(world, water, .region.radius = 0.55f, .velocity = velocity), 90);
        run_sealed(world, water, room, 60);
        finish(world);
    }
}

TEST(water_that_is_fired_at_a_wall_of_any_kind_stays_inside) {
    seal_in_every_room(FIXED(.angle = 0.3f), (skua_vec2){80, 0});
}

TEST(water_that_is_fired_into_a_corner_of_any_kind_stays_inside) {
    seal_in_every_room(BODY(SKUA_STATIC), (skua_vec2){-40, -40});
}

TEST(a_room_of_any_kind_that_flies_and_spins_takes_its_water_along) {
    seal_in_every_room(BODY(SKUA_KINEMATIC, .velocity = {30, 10}, .angular_velocity = 8), (skua_vec2){0, 0});
}

TEST(a_thin_flask_that_is_thrown_at_the_ground_keeps_its_water) {
    skua_world *world = new_earth();
    new_ground(world, NULL);
    skua_body flask = new_room(world, CAPSULES, BODY(.position = {0, 3}, .velocity = {10, -30}, .angular_velocity = 5));
    skua_fluid water = NEW_FLUID(world, SPACING);
    FILL(world, water, IN_BOX({-0.9f, 2.1f}, {0.9f, 3}), .velocity = {10, -30});
    run_sealed(world, water, flask, 120);
    finish(world);
}

TEST(a_fast_paddle_drives_no_water_through_the_walls) {
    skua_world *world = new_earth();
    skua_body room = new_room(world, CHAIN, BODY(SKUA_STATIC));
    new_box(world, 1.8f, 0.04f, BODY(SKUA_KINEMATIC, .angular_velocity = 25), NULL);
    skua_fluid water = NEW_FLUID(world, SPACING);
    FILL_BOX(world, water, {-1, -1}, {1, -0.3f});
    run_sealed(world, water, room, 120);
    assert_above(amount_of(world, water).speed, 3);
    finish(world);
}

TEST(a_door_that_closes_on_the_floor_drives_no_water_through_it) {
    skua_world *world = new_earth();
    skua_body room = new_room(world, CHAIN, BODY(SKUA_STATIC));
    skua_body door = new_box(world, 0.6f, 1, BODY(SKUA_KINEMATIC, {0, 0.5f}, .velocity = {0, -2}), NULL);
    skua_fluid water = NEW_FLUID(world, SPACING);
    FILL_BOX(world, water, {-1, -1}, {1, -0.4f});
    run_sealed(world, water, room, 30);
    assert_ok(skua_body_set_velocity(world, door, (skua_vec2){0, 0}));
    run_sealed(world, water, room, 60);
    finish(world);
}

TEST(a_one_way_floor_holds_water_from_above_and_lets_a_jet_up_through_it) {
    skua_world *world = new_earth();
    skua_body shaft = new_tank(world, 1);
    add_block(world, shaft, 0, 1, 1, 1.1f, SHAPE(.one_way = {0, 1}));
    skua_fluid water = NEW_FLUID(world, SPACING);
    int count = FILL(world, water, IN_BOX({0, 0.3f}, {1, 0.8f}), .velocity = {0, 8});
    run_until_asleep(world, water);
    assert_int_equal(amount_in(world, 0, 1.1f, 1, 2).count, count);
    finish(world);
}

// Water that is left alone for 20 s has lost the little energy that its filling gave it.
static void assert_calms(skua_world *world, skua_fluid water) {
    int count = amount_of(world, water).count;
    run_for(world, 20);
    assert_int_equal(amount_of(world, water).awake_count, 0);
    assert_int_equal(amount_in(world, 0, 0, 20, 20).count, count);
    finish(world);
}

TEST(a_pool_with_a_sloped_bank_sleeps) {
    const float runs[] = {0.4f, 1.5f, 4};
    for (int i = 0; i < LENGTH(runs); i++) {
        skua_world *world = new_earth();
        const skua_vec2 bank[] = {{0, 0}, {runs[i], 0}, {0, 1.5f}};
        skua_shape_add_polygon(world, skua_body_create(world, BODY(SKUA_STATIC)), &(skua_polygon){bank, 3}, NULL);
        assert_calms(world, new_tank_of_water(world, runs[i] + 1, 1));
    }
}

TEST(water_in_a_sharp_notch_sleeps) {
    skua_world *world = new_earth();
    const skua_vec2 notch[] = {{0, 4}, {1, 0}, {2, 4}}, inside[] = {{0.5f, 2}, {1, 0}, {1.5f, 2}};
    skua_shape_add_chain(world, skua_body_create(world, BODY(SKUA_STATIC)), &(skua_chain){notch, 3}, NULL);
    skua_fluid water = NEW_FLUID(world, SPACING);
    FILL(world, water, .region.points = inside, .region.count = 3);
    assert_calms(world, water);
}

TEST(water_in_a_slot_of_any_width_sleeps) {
    const float spacings[] = {0.5f, 0.8f, 1, 1.2f, 1.5f, 2};
    for (int i = 0; i < LENGTH(spacings); i++) {
        skua_world *world = new_earth();
        new_block(world, spacings[i] * SPACING, 0, spacings[i] * SPACING + 0.5f, 0.6f);
        assert_calms(world, new_tank_of_water(world, 1.5f, 1));
    }
}

TEST(sunken_rubble_comes_to_rest) {
    skua_world *world = new_earth();
    for (int row = 0; row < 4; row++)
        for (int i = 0; i < 4; i++)
            new_box(world, 0.3f, 0.2f, BODY(.position = {0.3f + 0.45f * i, 1.3f + 0.4f * row}, .angle = 4 * row + i),
                    SHAPE(.density = 2));
    assert_calms(world, new_tank_of_water(world, 2, 1));
}

TEST(a_character_that_stands_against_a_wall_under_water_leaves_it_calm) {
    skua_world *world = new_earth();
    skua_body room = new_room(world, CHAIN, BODY(SKUA_STATIC));
    skua_body hero = skua_character_create(world, &(skua_character_def){.position = {0, -1}});
    skua_fluid water = NEW_FLUID(world, SPACING);
    FILL_BOX(world, water, {-1, -1}, {1, 0});
    assert_ok(skua_character_run(world, hero, 3));
    run_sealed(world, water, room, 60);
    assert_ok(skua_character_run(world, hero, 0));
    run_sealed(world, water, room, 600);
    run_until_asleep(world, water);
    finish(world);
}

TEST(heavy_bodies_squeeze_no_water_out_of_a_thin_room_that_moves) {
    const wall_kind kinds[] = {BOXES, CHAIN};
    for (int i = 0; i < 2 * LENGTH(kinds); i++) {
        skua_world *world = new_earth();
        skua_body room = new_room(world, kinds[i % 2], BODY(SKUA_KINEMATIC, .velocity = {0.1f, 0}));
        skua_fluid water = NEW_FLUID(world, SPACING);
        FILL_BOX(world, water, {-0.95f, -0.95f}, {0.95f, -0.45f});
        new_box(world, 0.5f, 0.3f, BODY(.position = {0.4f, 0}, .velocity = {3.0f * i, -6}), SHAPE(.density = 300));
        new_ball(world, 0.2f, BODY(.position = {-0.4f, 0}, .velocity = {-8, -2.0f * i}), SHAPE(.density = 300));
        run_sealed(world, water, room, 120);
        finish(world);
    }
}

TEST(water_on_steps_as_small_as_its_particles_sleeps) {
    for (int size = 2; size <= 3; size++) {
        skua_world *world = new_earth();
        float step = SPACING * size / 2;
        for (int i = 0; i < 5; i++) new_block(world, 0, i * step, (5 - i) * step, (i + 1) * step);
        assert_calms(world, new_tank_of_water(world, 2, 1));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(water_that_is_fired_at_a_wall_of_any_kind_stays_inside),
        cmocka_unit_test(water_that_is_fired_into_a_corner_of_any_kind_stays_inside),
        cmocka_unit_test(a_room_of_any_kind_that_flies_and_spins_takes_its_water_along),
        cmocka_unit_test(a_thin_flask_that_is_thrown_at_the_ground_keeps_its_water),
        cmocka_unit_test(a_fast_paddle_drives_no_water_through_the_walls),
        cmocka_unit_test(a_door_that_closes_on_the_floor_drives_no_water_through_it),
        cmocka_unit_test(a_one_way_floor_holds_water_from_above_and_lets_a_jet_up_through_it),
        cmocka_unit_test(a_pool_with_a_sloped_bank_sleeps),
        cmocka_unit_test(water_in_a_sharp_notch_sleeps),
        cmocka_unit_test(water_in_a_slot_of_any_width_sleeps),
        cmocka_unit_test(sunken_rubble_comes_to_rest),
        cmocka_unit_test(a_character_that_stands_against_a_wall_under_water_leaves_it_calm),
        cmocka_unit_test(heavy_bodies_squeeze_no_water_out_of_a_thin_room_that_moves),
        cmocka_unit_test(water_on_steps_as_small_as_its_particles_sleeps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

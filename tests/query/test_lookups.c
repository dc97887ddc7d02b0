// The indices that follow edits give the answers of a fresh clone, which builds its own from the state alone.
#include "support/ledger.h"
#include "support/random.h"
#include "support/stage.h"
#include "support/survey.h"

#include <stdio.h>

enum { CRATES = 400, COLUMNS = 20, EDITS = 150 };

static skua_vec2 anywhere(dice *dice) {
    float x = random_between(dice, 0, 2 * COLUMNS);
    return (skua_vec2){x, random_between(dice, 0, 3.0f * CRATES / COLUMNS)};
}

static skua_body new_named_crate(skua_world *world, skua_vec2 place, int number, bool restless) {
    char name[16];
    (void)snprintf(name, sizeof name, "crate %d", number);
    return new_box(world, 1, 1, BODY(.position = place, .name = name, .never_sleep = restless), NULL);
}

// Every other crate is asleep on its shelf.
static skua_world *new_warehouse(skua_body *crates) {
    skua_world *world = new_earth();
    for (int i = 0; i < CRATES; i++) {
        int row = i / COLUMNS;
        skua_vec2 place = {2.0f * (float)(i % COLUMNS), 3.0f * (float)row};
        if (i % COLUMNS == 0) new_box(world, 6 * COLUMNS, 1, FIXED(.position = {0, place.y - 1}), NULL);
        crates[i] = new_named_crate(world, place, i, i % 2);
    }
    run_for(world, 1);
    return world;
}

static void edit(skua_world *world, dice *dice, skua_body *crate) {
    int number = random_below(dice, CRATES);
    switch (random_below(dice, 8)) {
    case 0: run_steps(world, 1); break;
    case 1: CHANGE_BODY(world, *crate, name, "crate 7"); break;
    case 2: CHANGE_BODY(world, *crate, disabled, number % 2); break;
    case 3:
    case 4:
        assert_ok(skua_body_destroy(world, *crate));
        *crate = new_named_crate(world, anywhere(dice), number, false);
        break;
    default: assert_ok(skua_body_teleport(world, *crate, anywhere(dice), 1));
    }
}

static uint64_t answers(skua_world *world, skua_vec2 place, skua_body crate) {
    digest out = {0};
    survey_place(world, place, (skua_vec2){30, -20}, NULL, &out);
    skua_contact contacts[8];
    int count = skua_body_get_contacts(world, crate, contacts, LENGTH(contacts));
    for (int i = 0; i < count && i < LENGTH(contacts); i++) DIGEST(&out, contacts[i].other_shape.id, contacts[i].force);
    char name[16];
    skua_body_get_name(world, crate, name, sizeof name);
    DIGEST(&out, count, skua_body_find(world, name).id, skua_body_find(world, "crate 7").id);
    return out.value;
}

TEST(answers_between_edits_and_restores_are_those_of_a_fresh_clone) {
    skua_body crates[CRATES], kept[CRATES];
    skua_world *world = new_warehouse(crates);
    memcpy(kept, crates, sizeof kept);
    uint64_t start = skua_world_get_step_count(world);
    assert_ok(skua_history_reset(world, 2));
    assert_ok(skua_history_save(world));
    dice dice = {1};
    for (int i = 0; i < TRIALS(4 * EDITS); i++) {
        skua_body *crate = &crates[random_below(&dice, CRATES)];
        skua_vec2 left = position_of(world, *crate);
        edit(world, &dice, crate);
        if (i % EDITS == EDITS / 2) assert_ok(skua_history_restore(world, start)), memcpy(crates, kept, sizeof kept);
        skua_world *fresh = skua_world_clone(world, NULL);
        const skua_vec2 places[] = {left, position_of(world, *crate)};
        for (int k = 0; k < LENGTH(places); k++)
            assert_int_equal(answers(world, places[k], *crate), answers(fresh, places[k], *crate));
        finish(fresh);
    }
    finish(world);
}

static bool holds(skua_bounds region, skua_vec2 point) {
    return point.x >= region.low.x && point.x <= region.high.x && point.y >= region.low.y && point.y <= region.high.y;
}

TEST(a_new_region_wakes_exactly_the_sleepers_in_it) {
    skua_body crates[CRATES];
    skua_world *world = new_warehouse(crates);
    dice dice = {2};
    int woken = 0;
    for (int i = 0; i < EDITS; i++) {
        edit(world, &dice, &crates[random_below(&dice, CRATES)]);
        skua_vec2 corner = anywhere(&dice);
        skua_bounds region = {corner, {corner.x + 2, corner.y + 3}};
        bool expected[CRATES];
        for (int k = 0; k < CRATES; k++) {
            bool inside = holds(region, position_of(world, crates[k])) && !skua_body_get(world, crates[k]).disabled;
            expected[k] = inside || is_awake(world, crates[k]);
            woken += inside && !is_awake(world, crates[k]);
        }
        ADD_FORCE(world, DRAG, .region = region, .linear = 1);
        for (int k = 0; k < CRATES; k++) assert_int_equal(is_awake(world, crates[k]), expected[k]);
    }
    assert_above(woken, 10);
    finish(world);
}

TEST(a_body_among_many_regions_feels_exactly_those_that_hold_it) {
    skua_world *world = new_space();
    skua_body bodies[COLUMNS];
    skua_generator fields[EDITS];
    skua_bounds regions[EDITS];
    dice dice = {3};
    for (int i = 0; i < COLUMNS; i++) bodies[i] = skua_body_create(world, BODY(.position = anywhere(&dice)));
    for (int i = 0; i < 2 * EDITS; i++) {
        int place = i < EDITS ? i : random_below(&dice, EDITS);
        if (i >= EDITS) assert_ok(skua_generator_destroy(world, fields[place]));
        skua_vec2 corner = anywhere(&dice);
        regions[place] = (skua_bounds){corner, {corner.x + 9, corner.y + 9}};
        fields[place] = ADD_FORCE(world, CONSTANT, .region = regions[place], .force = {0.001f, 0});
        if (i < EDITS || i % 10) continue;
        skua_vec2 before[COLUMNS];
        for (int k = 0; k < COLUMNS; k++) before[k] = position_of(world, bodies[k]);
        run_steps(world, 1);
        for (int k = 0; k < COLUMNS; k++)
            for (int f = 0; f < EDITS; f++)
                assert_int_equal(skua_generator_get_share(world, fields[f], bodies[k]).force.x > 0,
                                 holds(regions[f], before[k]));
    }
    finish(world);
}

// A row of n unit squares has a mass of n and an inertia of n (n² + 1) / 12.
static void assert_is_row(skua_world *world, skua_body ship, double count, double percent) {
    skua_mass mass = skua_body_get_mass(world, ship);
    assert_within_percent(mass.mass, count, percent);
    assert_within_percent(mass.center.x + 0.5, count / 2, percent);
    assert_within_percent(mass.inertia, count * (count * count + 1) / 12, percent);
}

TEST(a_ship_that_is_taken_apart_has_the_right_mass_and_motion_after_every_call) {
    enum { PLATES = 3000 };
    static skua_shape plates[PLATES];
    skua_world *world = new_space();
    skua_body ship = skua_body_create(world, BODY(.angular_velocity = 0.01f));
    for (int i = 0; i < PLATES; i++)
        plates[i] = skua_shape_add_box(world, ship, &(skua_box){.size = {1, 1}, .center = {(float)i, 0}}, NULL);
    skua_vec2 bow = skua_body_get_velocity_at(world, ship, (skua_vec2){0, 0});
    for (int left = PLATES - 1; left > 0; left--) {
        assert_ok(skua_shape_destroy(world, plates[left]));
        assert_is_row(world, ship, left, 0.02);
    }
    assert_at(skua_body_get_velocity_at(world, ship, (skua_vec2){0, 0}), bow.x, bow.y, 1e-3);
    finish(world);
}

TEST(a_large_body_that_loses_its_heavy_shape_or_its_category_is_measured_exactly) {
    enum { PLATES = 40 };
    skua_world *world = new_space();
    skua_body ship = skua_body_create(world, NULL);
    for (int i = 0; i < PLATES; i++)
        skua_shape_add_box(world, ship, &(skua_box){.size = {1, 1}, .center = {(float)i, 0}}, NULL);
    skua_shape lead = skua_shape_add_circle(world, ship, &(skua_circle){1}, SHAPE(.density = 1e9f));
    skua_shape sail = skua_shape_add_circle(world, ship, &(skua_circle){0.1f}, SHAPE(.filter.category = 2));
    skua_generator wind = ADD_FORCE(world, CONSTANT, .everywhere = true, .ignore = 1, .force = {1, 0});
    assert_ok(skua_shape_destroy(world, lead));
    assert_ok(skua_shape_destroy(world, sail));
    assert_is_row(world, ship, PLATES, 0.001);

    skua_bytes saved;
    assert_ok(skua_world_save(world, &saved));
    skua_world *loaded = skua_world_load(saved.data, saved.size, NULL, NULL);
    run_steps(world, 1), run_steps(loaded, 1);
    assert_int_equal(skua_world_hash(loaded), skua_world_hash(world));
    assert_near(skua_generator_get_share(world, wind, ship).force.x, 0, 0);
    finish(loaded), finish(world);
}

TEST(a_joint_to_a_large_body_turns_their_collision_off_and_on_again) {
    for (skua_body_type type = SKUA_DYNAMIC; type <= SKUA_STATIC; type++) {
        skua_world *world = new_space();
        skua_body post = new_box(world, 1, 1, BODY(.type = type), NULL);
        skua_body ship = skua_body_create(world, BODY(.position = {0, 0.99f}));
        for (int i = -20; i <= 20; i++)
            skua_shape_add_box(world, ship, &(skua_box){.size = {2, 1}, .center = {2.0f * (float)i, 0}}, NULL);
        run_steps(world, 1);
        assert_int_equal(skua_world_get_stats(world).pairs, 1);
        skua_joint joint = JOIN(world, SKUA_JOINT_MOTOR, post, ship);
        run_steps(world, 1);
        assert_int_equal(skua_world_get_stats(world).pairs, 0);
        assert_ok(skua_joint_destroy(world, joint));
        run_steps(world, 1);
        assert_int_equal(skua_world_get_stats(world).pairs, 1);
        finish(world);
    }
}

TEST(a_joint_from_a_large_body_to_the_ground_ends_no_contact_of_what_sleeps_there) {
    for (skua_body_type type = SKUA_STATIC; type <= SKUA_KINEMATIC; type++) {
        skua_world *world = new_earth();
        skua_body ground = new_box(world, 200, 1, BODY(.type = type, .position = {0, -0.5f}), NULL);
        skua_body crate = new_box(world, 1, 1, BODY(.position = {-20, 0.5f}), SHAPE(.report_contacts = true));
        skua_body ship = skua_body_create(world, BODY(.position = {0, 0.5f}));
        for (int i = 0; i < 40; i++)
            skua_shape_add_box(world, ship, &(skua_box){.size = {1, 1}, .center = {(float)i, 0}}, NULL);
        run_for(world, 1);
        assert_false(is_awake(world, crate));
        JOIN(world, SKUA_JOINT_WELD, ground, ship);
        run_steps(world, 1);
        assert_int_equal(skua_world_get_events(world).contact_end_count, 0);
        finish(world);
    }
}

// The first calls after a step scan the pairs, and later ones use an index.
TEST(contacts_are_the_same_however_often_they_are_asked_for) {
    skua_body crates[CRATES];
    skua_world *world = new_warehouse(crates);
    for (int i = 1; i < CRATES; i += 38) {
        run_steps(world, 1);
        skua_contact first[4], later[4];
        assert_int_equal(skua_body_get_contacts(world, crates[i], first, LENGTH(first)), 1);
        for (int call = 0; call < 40; call++) {
            assert_int_equal(skua_body_get_contacts(world, crates[i], later, LENGTH(later)), 1);
            assert_true(later[0].other_shape.id == first[0].other_shape.id && later[0].force == first[0].force);
        }
    }
    finish(world);
}

TEST(a_shared_name_finds_the_body_of_lowest_index) {
    skua_world *world = new_space();
    skua_body crates[CRATES];
    for (int i = 0; i < CRATES; i++) crates[i] = skua_body_create(world, BODY(.name = i % 50 == 49 ? "few" : "many"));
    for (int i = 0; i < CRATES; i++) {
        assert_int_equal(skua_body_find(world, i % 50 == 49 ? "few" : "many").id, crates[i].id);
        assert_int_equal(skua_body_find(world, "few").id, crates[i / 50 * 50 + 49].id);
        assert_ok(skua_body_destroy(world, crates[i]));
    }
    finish(world);
}

TEST(a_field_whose_id_goes_to_one_bodys_generator_stops_acting_on_others) {
    for (int other_fields = 0; other_fields < 3; other_fields++) {
        skua_world *world = new_space();
        skua_body rocket = skua_body_create(world, NULL), bystander = skua_body_create(world, NULL);
        for (int i = 0; i < other_fields; i++) ADD_FORCE(world, CONSTANT, .everywhere = true, .force = {0, 1});
        skua_generator field = ADD_FORCE(world, CONSTANT, .everywhere = true, .force = {0, 1});
        run_steps(world, 1);
        assert_ok(skua_generator_destroy(world, field));
        ADD_FORCE(world, CONSTANT, .body = rocket, .force = {1, 0});
        run_steps(world, 1);
        assert_near(velocity_of(world, rocket).x, TICK, 1e-6);
        assert_near(velocity_of(world, bystander).x, 0, 0);
        finish(world);
    }
}

TEST(a_copy_of_a_world_that_differs_only_in_a_name_finds_the_new_name) {
    skua_world *world = new_space(), *source = new_space();
    skua_body_create(world, BODY(.name = "red"));
    skua_body blue = skua_body_create(source, BODY(.name = "blue"));
    assert_false(skua_body_find(world, "blue").id);
    assert_ok(skua_world_copy(world, source));
    assert_int_equal(skua_body_find(world, "blue").id, blue.id);
    finish(source), finish(world);
}

// The ledger's memory is NaN, which no search would enter, and so would hide a node that was never written.
static void *allocate_zeros(void *ledger, size_t size) {
    void *memory = ledger_allocator(ledger).allocate(ledger, size);
    return memory ? memset(memory, 0, size) : NULL;
}

TEST(a_query_after_an_edit_is_right_or_refused_whichever_allocation_fails) {
    for (int request = 1, refused = 1; refused; request++) {
        ledger ledger = {0};
        skua_allocator allocator = ledger_allocator(&ledger);
        allocator.allocate = allocate_zeros;
        skua_world *world = new_world(&(skua_world_def){.host.allocator = allocator});
        skua_body crate = {0};
        for (int i = 0; i < 40; i++) crate = new_crate(world, 2.0f * (float)i, 0);
        skua_bounds left = {{-1, -1}, {0.1f, 6}};
        assert_int_equal(skua_query_overlap_bounds(world, left, NULL, NULL, 0), 1);
        assert_ok(skua_body_teleport(world, crate, (skua_vec2){0, 5}, 0));
        ledger.fail_at = ledger.requests + request;
        int count = skua_query_overlap_bounds(world, left, NULL, NULL, 0);
        assert_true(count == 2 || (count == -1 && ledger.refused));
        refused = ledger.refused;
        ledger.fail_at = 0;
        skua_world_clear_error(world);
        assert_int_equal(skua_query_overlap_bounds(world, left, NULL, NULL, 0), 2);
        finish(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_between_edits_and_restores_are_those_of_a_fresh_clone),
        cmocka_unit_test(a_new_region_wakes_exactly_the_sleepers_in_it),
        cmocka_unit_test(a_body_among_many_regions_feels_exactly_those_that_hold_it),
        cmocka_unit_test(a_ship_that_is_taken_apart_has_the_right_mass_and_motion_after_every_call),
        cmocka_unit_test(a_large_body_that_loses_its_heavy_shape_or_its_category_is_measured_exactly),
        cmocka_unit_test(a_joint_to_a_large_body_turns_their_collision_off_and_on_again),
        cmocka_unit_test(a_joint_from_a_large_body_to_the_ground_ends_no_contact_of_what_sleeps_there),
        cmocka_unit_test(contacts_are_the_same_however_often_they_are_asked_for),
        cmocka_unit_test(a_shared_name_finds_the_body_of_lowest_index),
        cmocka_unit_test(a_field_whose_id_goes_to_one_bodys_generator_stops_acting_on_others),
        cmocka_unit_test(a_copy_of_a_world_that_differs_only_in_a_name_finds_the_new_name),
        cmocka_unit_test(a_query_after_an_edit_is_right_or_refused_whichever_allocation_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

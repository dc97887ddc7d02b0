// Events in a crowd that is meddled with at random: they pair up, match queries, and never change the motion.
#include "support/ledger.h"
#include "support/random.h"
#include "support/tally.h"

enum { BODIES = 30, STEPS = 900 };

static skua_body new_member(skua_world *world, dice *dice, bool reports) {
    skua_body_def def = {0};
    def.position.x = 0.1f * random_below(dice, 200) - 10;
    def.position.y = 0.1f * random_below(dice, 20) + 0.5f;
    def.type = random_below(dice, 4) ? SKUA_DYNAMIC : random_below(dice, 2) + 1;
    def.asleep = !random_below(dice, 4);
    def.bullet = !random_below(dice, 9);
    skua_shape_def shape = {.sensor = !random_below(dice, 4), .report_contacts = reports, .report_hits = reports};
    shape.material = &(skua_material){0.6f, 0.3f, 0.2f};
    skua_body body = skua_body_create(world, &def);
    skua_vec2 ell[] = {{0, 0}, {1, 0}, {1, 0.4f}, {0.4f, 0.4f}, {0.4f, 1}, {0, 1}};
    if (random_below(dice, 2))
        skua_shape_add_polygon(world, body, &(skua_polygon){ell, LENGTH(ell)}, &shape);
    else
        skua_shape_add_circle(world, body, &(skua_circle){0.5f}, &shape);
    return body;
}

static void meddle(skua_world *world, skua_body *bodies, dice *dice, bool reports) {
    skua_body *body = &bodies[random_below(dice, BODIES)];
    skua_shape shape = shape_of(world, *body);
    int way = random_below(dice, 40), choice = random_below(dice, 60);
    if (way == 0) skua_body_destroy(world, *body), *body = new_member(world, dice, reports);
    if (way == 1) skua_body_teleport(world, *body, (skua_vec2){choice / 3.0f - 10, 1}, 0);
    if (way == 2) CHANGE_BODY(world, *body, disabled, choice < 20);
    if (way == 3) CHANGE_SHAPE(world, shape, filter.group, -(choice % 2));
    if (way == 4) CHANGE_SHAPE(world, shape, sensor, choice < 20);
    if (way == 5) CHANGE_BODY(world, *body, type, choice % 2);
    if (way == 6) skua_body_apply_impulse(world, *body, (skua_vec2){0.1f * choice - 3, 2});
}

static skua_world *new_crowd(skua_body *bodies, dice *dice, bool reports) {
    skua_world *world = new_world(&(skua_world_def){{0, -GRAVITY}, .report_moves = reports});
    new_ground(world, NULL);
    for (int i = 0; i < BODIES; i++) bodies[i] = new_member(world, dice, reports);
    return world;
}

// What is in a sensor must have begun. The reverse holds only at rest: a pair may have been passing.
static void assert_sensors_agree_with_queries(skua_world *world, const skua_body *bodies, const tally *seen) {
    for (int i = 0; i < BODIES; i++) {
        skua_shape sensor = shape_of(world, bodies[i]), inside[BODIES + 1];
        skua_body_def owner = skua_body_get(world, bodies[i]);
        if (!skua_shape_get(world, sensor, NULL).sensor || owner.disabled) continue;
        int count = skua_shape_get_overlaps(world, sensor, inside, LENGTH(inside));
        for (int k = 0; k < count; k++) {
            skua_body_type other = skua_body_get(world, skua_shape_get_info(world, inside[k]).body).type;
            assert_int_equal(is_open(&seen->sensors, sensor, inside[k]),
                             owner.type != SKUA_STATIC || other != SKUA_STATIC);
        }
    }
}

TEST(every_begin_gets_one_end_and_sensors_miss_nothing) {
    for (uint32_t seed = 1; seed <= TRIALS(20); seed++) {
        dice dice = {seed};
        skua_body bodies[BODIES];
        skua_world *world = new_crowd(bodies, &dice, true);
        tally seen = {0};
        for (int step = 0; step < STEPS; step++) {
            meddle(world, bodies, &dice, true);
            tally_steps(world, &seen, 1);
            assert_sensors_agree_with_queries(world, bodies, &seen);
        }
        for (int i = 0; i < BODIES; i++) skua_body_destroy(world, bodies[i]);
        tally_steps(world, &seen, 1);
        assert_true(seen.contacts.begins > BODIES && seen.sensors.begins > 0 && seen.hits > 0);
        assert_true(seen.contacts.open_count == 0 && seen.sensors.open_count == 0);
        finish(world);
    }
}

static void switch_reports(skua_world *world, const skua_body *bodies, bool reports) {
    CHANGE_WORLD(world, report_moves, reports);
    for (int i = 0; i < BODIES; i++) {
        CHANGE_SHAPE(world, shape_of(world, bodies[i]), report_contacts, reports);
        CHANGE_SHAPE(world, shape_of(world, bodies[i]), report_hits, reports);
    }
}

TEST(reports_change_no_bit_of_the_motion_whenever_they_are_switched_on) {
    for (uint32_t seed = 1; seed <= TRIALS(10); seed++) {
        dice dice[] = {{seed}, {seed}};
        skua_body bodies[2][BODIES];
        bool reports = seed % 2;
        skua_world *quiet = new_crowd(bodies[0], &dice[0], false), *loud = new_crowd(bodies[1], &dice[1], reports);
        for (int step = 1; step < STEPS; step++) {
            if (step % 170 == 0) reports = !reports, switch_reports(loud, bodies[1], reports);
            meddle(quiet, bodies[0], &dice[0], false), run_steps(quiet, 1);
            meddle(loud, bodies[1], &dice[1], reports), run_steps(loud, 1);
            for (int i = 0; i < BODIES; i++) {
                skua_body_state a = skua_body_get_state(quiet, bodies[0][i]),
                                b = skua_body_get_state(loud, bodies[1][i]);
                assert_memory_equal(&a, &b, offsetof(skua_body_state, pending));
            }
        }
        finish(quiet), finish(loud);
    }
}

// Things that land, rest, pass a sensor, swing on a pulley and break, in air and water.
static skua_world *new_busy_world(ledger *ledger) {
    skua_world *world = new_world(&(skua_world_def){
        {0, -GRAVITY}, .never_sleep = true, .report_moves = true, .host.allocator = ledger_allocator(ledger)});
    new_ground(world, SHAPE(.report_contacts = true, .report_hits = true));
    new_box(world, 50, 1, FIXED(.position = {0, 1}), SHAPE(.sensor = true));
    new_ball(world, 1, BODY(.type = SKUA_KINEMATIC, .position = {4, 0.8f}, .angular_velocity = 1),
             SHAPE(.sensor = true));
    for (int i = 0; i < 10; i++) new_crate(world, 2.0f * i, 1 + 0.3f * i);
    JOIN(world, SKUA_JOINT_WELD, .b = new_crate(world, -5, 3), .anchor = {-5, 3}, .break_force = 1);
    skua_body left = new_crate(world, -9, 3), right = new_crate(world, -7, 3);
    JOIN(world, SKUA_JOINT_PULLEY, left, right, .anchor_a = {-9, 3}, .anchor_b = {-7, 3}, .ground_a = {-9, 9},
         .ground_b = {-7, 9});
    ADD_FORCE(world, DRAG, .everywhere = true, .linear = 0.1f);
    ADD_FORCE(world, BUOYANCY, .region = {{5, 0}, {30, 1}}, .density = 0.5f);
    return world;
}

TEST(a_steady_step_allocates_nothing) {
    ledger ledger = {0};
    skua_world *world = new_busy_world(&ledger);
    run_steps(world, 180);
    int requests = ledger.requests;
    run_steps(world, 120);
    assert_int_equal(ledger.requests, requests);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_begin_gets_one_end_and_sensors_miss_nothing),
        cmocka_unit_test(reports_change_no_bit_of_the_motion_whenever_they_are_switched_on),
        cmocka_unit_test(a_steady_step_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Casts as seen, against plain casts in a copy of the world as it was.
#include "game/commands.h"
#include "io/saving.h"
#include "support/random.h"

enum { TICKS = 12, TARGETS = 4, CASTS = 150 };

typedef struct shot {
    skua_probe probe;
    skua_vec2 move;
    skua_cast_hit hit;
} shot;

static skua_result tick_shooting(void *context, skua_world *world, const void *input, size_t size) {
    (void)input, (void)size;
    shot *shot = context;
    shot->hit = skua_query_cast_shape_as_seen(world, 0, &shot->probe, shot->move, NULL);
    return SKUA_OK;
}

// The second and third spin about centres that are not their origins, and the last sleeps.
static skua_world *new_range(float x, skua_body targets[TARGETS]) {
    skua_world *world = new_space();
    CHANGE_WORLD(world, rewind_limit, 0.5F);
    targets[0] =
        new_box(world, 1, 0.3F, BODY(SKUA_KINEMATIC, {x, 0}, .velocity = {9, 0}, .angular_velocity = 40), NULL);
    for (int i = 1; i < 3; i++) {
        targets[i] = new_ball(world, 0.3F,
                              BODY(.position = {x, 5.0F * (float)i}, .velocity = {-6, 0}, .angular_velocity = 9), NULL);
        skua_shape_add_polygon(
            world, targets[i],
            &(skua_polygon){(skua_vec2[]){{0, 0}, {2, 0}, {2, 0.5F}, {0.5F, 0.5F}, {0.5F, 1}, {0, 1}}, 6}, NULL);
    }
    targets[3] = new_box(world, 1, 1, BODY(.position = {x, 15}, .asleep = true), NULL);
    for (int i = 0; i < TARGETS; i++) assert_ok(skua_body_set_owner(world, targets[i], i % 2 ? SKUA_HOST : 1));
    return world;
}

static skua_cast_hit cast_back(skua_world *world, int ticks, shot shot) {
    assert_true(sk_queue_view(world, 0, (uint32_t)ticks * LAG_PARTS));
    assert_ok(skua_world_tick(world, &(skua_game){.tick = tick_shooting, .context = &shot}, NULL, 0));
    assert_ok(shot.hit.result);
    return shot.hit;
}

TEST(a_cast_as_seen_meets_what_a_plain_one_did_then_and_has_the_same_bits_after_saving) {
    for (int far = 0; far < 2; far++) {
        const float x = far ? 8000 : 0; // m, where a float has millimetres
        skua_body targets[TARGETS];
        skua_world *world = new_range(x, targets), *past[TICKS];
        for (int i = 0; i < TICKS; i++) {
            past[TICKS - 1 - i] = skua_world_clone(world, NULL);
            assert_ok(skua_world_tick(world, NULL, NULL, 0));
        }
        skua_world *loaded = reopened(world);
        dice dice = {1};
        int hits = 0;
        for (int i = 0; i < CASTS; i++) {
            const shot shot = {{{x - 6, (float)(i % TARGETS * 5) + random_between(&dice, -0.4F, 0.4F)}}, {12, 0}};
            const int back = random_below(&dice, TICKS);
            const skua_cast_hit seen = cast_back(world, back + 1, shot), again = cast_back(loaded, back + 1, shot),
                                then = skua_query_cast_shape(past[back], &shot.probe, shot.move, NULL);
            assert_int_equal(seen.shape.id, then.shape.id);
            assert_near(seen.fraction, then.fraction, far ? 1e-3 : 1e-5);
            assert_near(again.fraction, seen.fraction, 0);
            hits += seen.body.id != 0;
        }
        assert_above(hits, CASTS / 2.0);
        assert_same_state(world, loaded);
        for (int i = 0; i < TICKS; i++) finish(past[i]);
        finish(world), finish(loaded);
    }
}

TEST(a_body_that_has_died_is_not_met_and_one_with_its_index_does_not_take_its_past) {
    skua_body targets[TARGETS];
    skua_world *world = new_range(0, targets);
    for (int i = 0; i < TICKS; i++) assert_ok(skua_world_tick(world, NULL, NULL, 0));
    const shot shot = {{{-6, 15}}, {12, 0}};
    assert_ok(skua_body_destroy(world, targets[3]));
    assert_int_equal(cast_back(world, 5, shot).body.id, 0);
    assert_ok(skua_body_set_owner(world, new_crate(world, 0, 30), 1));
    assert_int_equal(cast_back(world, 5, shot).body.id, 0);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cast_as_seen_meets_what_a_plain_one_did_then_and_has_the_same_bits_after_saving),
        cmocka_unit_test(a_body_that_has_died_is_not_met_and_one_with_its_index_does_not_take_its_past),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

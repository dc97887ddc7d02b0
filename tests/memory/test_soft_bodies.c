// Running out of memory while soft bodies and ropes are made, stepped and loaded.
#include "memory/trial.h"

static const skua_vec2 dart[] = {{-1, 0}, {0, 0.5f}, {1, 0}, {0, 2}};

static void make_and_step(trial *trial, const void *subject) {
    skua_world *world = start_with_clone(trial, *(skua_world *const *)subject);
    const skua_shape_def *shape = SHAPE(.name = "a name for each link that is long enough to need two chunks");
    skua_body jelly, rope;
    INSIST(trial, world,
           (jelly = skua_soft_body_create(world, &(skua_soft_body_def){.points = dart, 4, .name = "dart"}, shape)).id);
    INSIST(trial, world,
           skua_soft_body_create(world, &(skua_soft_body_def){SKUA_SOFT_BALLOON, .radius = 0.2f, {0.4f, 1}}, NULL).id);
    INSIST(trial, world, (rope = skua_rope_create(world, &(skua_rope_def){{0, 5}, {0, 1}, .b = jelly}, shape)).id);
    for (int step = 0; step < 4; step++) INSIST(trial, NULL, granted(skua_world_step(world, TICK)));
    int requests = trial->ledger.requests;
    assert_ok(skua_rope_cut(world, rope, 3));
    assert_ok(skua_body_destroy(world, jelly));
    assert_int_equal(trial->ledger.requests, requests);
    end_world(trial, world);
}

TEST(each_is_made_whole_or_not_at_all_and_cutting_and_destroying_need_no_memory) {
    skua_world *world = new_earth();
    new_ground(world, NULL);
    fail_each_request(make_and_step, &world, 60);
    finish(world);
}

TEST(a_scene_with_them_is_loaded_whole_or_not_at_all) {
    fail_each_request(load_scene_text,
                      "{skua: 2, soft_bodies: [{name: 'j', points: [[0, 0], [1, 0], [0.4, 0.4], [0, 1]]}], "
                      "ropes: [{a: 'j', anchor_a: [0, 0], anchor_b: [0, 3]}]}",
                      30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_made_whole_or_not_at_all_and_cutting_and_destroying_need_no_memory),
        cmocka_unit_test(a_scene_with_them_is_loaded_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

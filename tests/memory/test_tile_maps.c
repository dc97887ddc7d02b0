// Running out of memory while a tile map is added, changed, stepped over, saved and loaded.
#include "memory/trial.h"
#include "tiles/twins.h"

static void add_map(trial *trial, const void *subject) {
    const twins *twins = subject;
    skua_world *world = start_with_clone(trial, twins->worlds[0]);
    INSIST(trial, world, skua_shape_add_tile_map(world, twins->body, &twins->grid, SHAPE(.name = "second")).id);
    skua_preview_def shot = {.max_steps = 2};
    INSIST(trial, world, skua_body_preview(world, twins->body, &shot, NULL, 0).count);
    skua_query_filter filter = {.sensors = true};
    int hits;
    INSIST(trial, world,
           (hits = skua_query_cast_ray_all(world, (skua_vec2){-20, 0.3f}, (skua_vec2){40, 0}, &filter, NULL, 0)) >= 0);
    DIGEST(&trial->answers, hits);
    skua_drawing drawing;
    INSIST(trial, world, granted(skua_world_draw(world, NULL, &drawing)));
    skua_bytes bytes;
    INSIST(trial, world, granted(skua_world_save(world, &bytes)));
    INSIST(trial, world, granted(skua_world_reload(world, bytes.data, bytes.size)));
    end_world(trial, world);
}

static void build_level(twins *twins, const skua_body_def *body) {
    fill_at_random(twins, &(dice){3}, 30);
    twins->def.report_contacts = true;
    build_twins(twins, &(skua_world_def){{0, -10}}, body);
}

TEST(a_map_is_added_whole_or_not_at_all) {
    twins twins = {0};
    build_level(&twins, NULL);
    fail_each_request(add_map, &twins, 30);
    finish_twins(&twins);
}

static bool try_step(trial *trial, skua_world *world) {
    uint64_t steps = skua_world_get_step_count(world);
    if (granted(skua_world_step(world, TICK))) return true;
    if (skua_world_get_step_count(world) == steps) return false;
    if (trial->ledger.refused > 1) stop_failing(trial);
    trial->error.code = SKUA_OK;
    return trial->strayed = true; // it lost only its events
}

static void edit_and_step(trial *trial, const void *subject) {
    const twins *twins = subject;
    skua_world *world = start_with_clone(trial, twins->worlds[0]);
    int requests = trial->ledger.requests;
    for (int place = 20; place < 220; place += 3)
        assert_ok(skua_shape_set_cell(world, twins->map, place % 20, place / 20, place % 2 ? COIN : 0));
    assert_int_equal(trial->ledger.requests, requests);
    for (int step = 0; step < 2; step++) INSIST(trial, NULL, try_step(trial, world));
    end_world(trial, world);
}

TEST(an_edit_needs_no_memory_and_the_step_after_it_can_be_tried_again) {
    twins twins = {0};
    build_level(&twins, FIXED(.angle = 0));
    for (int i = 0; i < 16; i++) new_box(twins.worlds[0], 0.3f, 0.3f, BODY(.position = {0.5f * i - 4, 0}), NULL);
    run_steps(twins.worlds[0], 200);
    fail_each_request(edit_and_step, &twins, 30);
    finish_twins(&twins);
}

TEST(a_scene_with_a_map_is_loaded_whole_or_not_at_all) {
    fail_each_request(load_scene_text,
                      "{skua: 2, bodies: [{shapes: [{type: 'tilemap', rows: ['#2', [1, 0]], tiles: [{}, {type: "
                      "'outlines', outlines: [{points: [[0, 0], [1, 0], [1, 1], [0.5, 0.2], [0, 1]]}]}]}]}]}",
                      30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_is_added_whole_or_not_at_all),
        cmocka_unit_test(an_edit_needs_no_memory_and_the_step_after_it_can_be_tried_again),
        cmocka_unit_test(a_scene_with_a_map_is_loaded_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

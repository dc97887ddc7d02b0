// A bad argument to a call about fluids is refused with a code and a message that names it, and changes nothing.
#include "fluids/basin.h"
#include "support/refusing.h"

// Each test starts with these, and the water asleep. The `gone` handles are stale, and their places taken.
static skua_fluid water, gone_fluid;
static skua_tap spout, gone_tap;

static const skua_bounds square = {{5, 0}, {6, 1}};

static void set_the_stage(void) {
    world = new_world(&(skua_world_def){{0, -GRAVITY}, .host = {.on_error = count_report, .error_context = &reports}});
    for (int round = 0; round < 2; round++) {
        if (round) skua_fluid_destroy(world, water);
        gone_fluid = water, gone_tap = spout;
        water = NEW_FLUID(world, 0.1f, .viscosity = 0.1f);
        spout = NEW_TAP(world, EMITTER, water, .velocity = {1, 0}, .paused = true);
    }
    new_pool(world, water, 0);
    run_until_asleep(world, water);
    hash = skua_world_hash(world);
    reports = 0;
}

#define GIVES(value, call, code, words) check_refusal((call) == (value), SKUA_##code, words, __LINE__)
#define REFUSES(call, code, words) GIVES(SKUA_##code, call, code, words)
#define BAD_FLUID(words, ...)                                                                                          \
    (GIVES(0, NEW_FLUID(world, __VA_ARGS__).id, BAD_ARGUMENT, words),                                                  \
     REFUSES(skua_fluid_set(world, water, &(skua_fluid_def){__VA_ARGS__}), BAD_ARGUMENT, words))
#define BAD_TAP(code, words, ...)                                                                                      \
    (GIVES(0, skua_tap_create(world, &(skua_tap_def){__VA_ARGS__}).id, code, words),                                   \
     REFUSES(skua_tap_set(world, spout, &(skua_tap_def){__VA_ARGS__}), code, words))
#define BAD_SELECTION(code, words, ...)                                                                                \
    (GIVES(-1, skua_particles_get(world, SELECT(__VA_ARGS__), NULL, 0), code, words),                                  \
     REFUSES(skua_particles_measure(world, SELECT(__VA_ARGS__)).result, code, words),                                  \
     GIVES(-1, skua_particles_remove(world, SELECT(__VA_ARGS__)), code, words),                                        \
     GIVES(-1, skua_particles_set_tag(world, SELECT(__VA_ARGS__), 1), code, words),                                    \
     GIVES(-1, skua_particles_stir(world, SELECT(__VA_ARGS__), (skua_vec2){1, 0}, 1), code, words))
#define BAD_REGION(words, ...)                                                                                         \
    (GIVES(-1, FILL(world, water, {__VA_ARGS__}), BAD_ARGUMENT, words),                                                \
     BAD_SELECTION(BAD_ARGUMENT, words, .region = {__VA_ARGS__}))

TEST(bad_fluids_are_refused) {
    set_the_stage();
    for (int i = 0; i < LENGTH(unusable); i++) {
        BAD_FLUID("spacing", .spacing = unusable[i]);
        BAD_FLUID("density", .density = unusable[i]);
        BAD_FLUID("viscosity", .viscosity = unusable[i]);
        BAD_FLUID("surface_tension", .surface_tension = unusable[i]);
        BAD_FLUID("angle_of_repose", .angle_of_repose = unusable[i]);
        BAD_FLUID("lifetime", .lifetime = unusable[i]);
    }
    char name[SKUA_MAX_NAME + 2] = {0};
    memset(name, 'n', SKUA_MAX_NAME + 1);
    GIVES(0, NEW_FLUID(world, .name = name).id, OVER_LIMIT, "name");
    REFUSES(skua_fluid_set(world, water, &(skua_fluid_def){.name = name}), OVER_LIMIT, "name");
    BAD_FLUID("spacing", .spacing = 0.0019f);
    BAD_FLUID("angle_of_repose", .angle_of_repose = 0.81f);
    BAD_FLUID("sand has no surface_tension", .angle_of_repose = 0.5f, .surface_tension = 0.01f);
    BAD_FLUID("color", .color = 0x1000000);
    BAD_FLUID("widen the spacing", .viscosity = 100);
    BAD_FLUID("widen the spacing", .surface_tension = 1e5f);
    GIVES(0, NEW_FLUID(world, 0.31f).id, BAD_ARGUMENT, "another fluid has 0.1 and 1");
    GIVES(0, NEW_FLUID(world, .density = 51).id, BAD_ARGUMENT, "another fluid has 0.1 and 1");
    REFUSES(skua_fluid_set(world, water, &(skua_fluid_def){0.2f}), BAD_ARGUMENT, "spacing cannot be changed");
    REFUSES(skua_fluid_set(world, water, &(skua_fluid_def){.decoration = true}), BAD_ARGUMENT, "decoration cannot");
    assert_true(NEW_FLUID(world, 0.3f, 50).id && NEW_FLUID(world, 5, 1000, .decoration = true).id);
    hash = skua_world_hash(world);
    REFUSES(skua_fluid_set(world, water, &(skua_fluid_def){.density = 0.9f}), BAD_ARGUMENT, "another fluid");
    skua_world_destroy(world);
}

TEST(bad_regions_fills_and_particles_are_refused) {
    set_the_stage();
    for (int i = 0; i < LENGTH(unusable); i++) {
        float bad = unusable[i];
        BAD_REGION("region.bounds.high", .bounds = {{0, 0}, {1, bad}});
        BAD_REGION("region.center", .center = {bad, 0}, .radius = 1);
        BAD_REGION("region.radius", .radius = bad);
        BAD_REGION("region.points", .points = (skua_vec2[]){{0, 0}, {1, 0}, {bad, 1}}, 3);
        BAD_SELECTION(BAD_ARGUMENT, "min_age", .min_age = bad);
        GIVES(-1, FILL(world, water, {square}, {bad, 0}), BAD_ARGUMENT, "velocity");
        GIVES(-1, skua_particles_stir(world, NULL, (skua_vec2){bad, 0}, 1), BAD_ARGUMENT, "velocity");
        GIVES(-1, skua_particles_stir(world, NULL, (skua_vec2){0, 0}, bad), BAD_ARGUMENT, "share");
        GIVES(-1, skua_fluid_get_positions(world, water, bad, NULL, 0), BAD_ARGUMENT, "lag");
        REFUSES(skua_fluid_add(world, water, (skua_particle[]){{{0, 0}}, {{bad, 0}}}, 2), BAD_ARGUMENT, "position");
        REFUSES(skua_fluid_add(world, water, &(skua_particle){.velocity = {0, bad}}, 1), BAD_ARGUMENT, "velocity");
        REFUSES(skua_fluid_add(world, water, &(skua_particle){.age = bad}, 1), BAD_ARGUMENT, "age");
    }
    BAD_REGION("just one of", square, .radius = 1);
    BAD_REGION("low is above its high", .bounds = {{1, 0}, {0, 1}});
    BAD_REGION("region.radius", .center = {1, 1});
    BAD_REGION("region.points", .count = 3);
    BAD_REGION("region.count", .points = &square.low, 2);
    GIVES(-1, FILL(world, water, .tag = 1), BAD_ARGUMENT, "just one of");
    GIVES(-1, FILL_BOX(world, water, {5, 0}, {9, 0.04f}), BAD_ARGUMENT, "too small");
    GIVES(-1, FILL_BOX(world, water, {5, 0}, {5.1f, 9000}), BAD_ARGUMENT, "too fine to bear this depth");
    REFUSES(skua_fluid_add(world, water, NULL, -1), BAD_ARGUMENT, "count");
    skua_world_destroy(world);
}

TEST(too_many_fluids_or_particles_are_refused) {
    set_the_stage();
    GIVES(-1, FILL_BOX(world, water, {5, 0}, {10005, 1}), OVER_LIMIT, "that would make 1000030 particles");
    GIVES(-1, FILL_BOX(world, water, {5, 0}, {1e6f, 1e6f}), OVER_LIMIT, "widen the spacing");
    for (int i = 1; i < SKUA_MAX_FLUIDS; i++) assert_true(NEW_FLUID(world, 0.1f).id);
    hash = skua_world_hash(world);
    GIVES(0, NEW_FLUID(world, 0.1f).id, OVER_LIMIT, "limited to 32");
    skua_world_destroy(world);
}

TEST(bad_taps_are_refused) {
    set_the_stage();
    const skua_tap_type emitter = SKUA_TAP_EMITTER, drain = SKUA_TAP_DRAIN;
    for (int i = 0; i < LENGTH(unusable); i++) {
        BAD_TAP(BAD_ARGUMENT, "position", emitter, water, .position = {unusable[i], 0}, {1, 0});
        BAD_TAP(BAD_ARGUMENT, "velocity", emitter, water, .velocity = {unusable[i], 0});
        BAD_TAP(BAD_ARGUMENT, "width", emitter, water, .velocity = {1, 0}, unusable[i]);
        BAD_TAP(BAD_ARGUMENT, "region.high", drain, .region = {{0, 0}, {unusable[i], 1}});
    }
    BAD_TAP(BAD_ARGUMENT, "type", .fluid = water);
    BAD_TAP(BAD_ARGUMENT, "needs a fluid", emitter, .velocity = {1, 0});
    BAD_TAP(BAD_ARGUMENT, "needs a velocity", emitter, water, .velocity = {1e-40f, 0});
    BAD_TAP(BAD_ARGUMENT, "takes no region", emitter, water, .velocity = {1, 0}, .region = square);
    BAD_TAP(OVER_LIMIT, "100000 particles a step", emitter, water, .velocity = {6000, 0}, 11);
    BAD_TAP(BAD_ARGUMENT, "needs a region", drain, .region = {{0, 0}, {1, 0}});
    BAD_TAP(BAD_ARGUMENT, "takes no position", drain, .region = square, .tag = 1);
    BAD_TAP(BAD_HANDLE, "fluid handle is stale", drain, gone_fluid, .region = square);
    BAD_TAP(BAD_HANDLE, "body handle is stale", drain, .body = {99}, .region = square);
    REFUSES(skua_tap_set(world, spout, &(skua_tap_def){drain, .region = square}), BAD_ARGUMENT, "type cannot");
    skua_world_destroy(world);
}

TEST(every_call_refuses_a_fluid_or_a_tap_that_is_stale_zero_or_made_up) {
    set_the_stage();
    const uint64_t fluids[] = {gone_fluid.id, 0, 9999}, taps[] = {gone_tap.id, 0, 9999};
    for (int i = 0; i < LENGTH(fluids); i++) {
        skua_fluid fluid = {fluids[i]};
        skua_tap tap = {taps[i]};
        assert_true(!skua_fluid_exists(world, fluid) && !skua_tap_exists(world, tap) && !reports);
        REFUSES(skua_fluid_destroy(world, fluid), BAD_HANDLE, "fluid");
        REFUSES(skua_fluid_set(world, fluid, &(skua_fluid_def){0}), BAD_HANDLE, "fluid");
        REFUSES(skua_fluid_add(world, fluid, NULL, 0), BAD_HANDLE, "fluid");
        GIVES(0, skua_fluid_get(world, fluid).spacing, BAD_HANDLE, "fluid");
        GIVES(0, skua_fluid_get_name(world, fluid, NULL, 0), BAD_HANDLE, "fluid");
        GIVES(-1, FILL(world, fluid, {square}), BAD_HANDLE, "fluid");
        GIVES(-1, skua_fluid_get_positions(world, fluid, 0, NULL, 0), BAD_HANDLE, "fluid");
        GIVES(-1, skua_fluid_get_velocities(world, fluid, NULL, 0), BAD_HANDLE, "fluid");
        GIVES(-1, skua_fluid_get_tags(world, fluid, NULL, 0), BAD_HANDLE, "fluid");
        if (fluid.id) BAD_SELECTION(BAD_HANDLE, "fluid", fluid);
        REFUSES(skua_tap_destroy(world, tap), BAD_HANDLE, "tap");
        REFUSES(skua_tap_set(world, tap, &(skua_tap_def){0}), BAD_HANDLE, "tap");
        GIVES(0, skua_tap_get(world, tap).type, BAD_HANDLE, "tap");
        GIVES(0, skua_tap_get_count(world, tap), BAD_HANDLE, "tap");
        GIVES(0, skua_tap_get_name(world, tap, NULL, 0), BAD_HANDLE, "tap");
    }
    skua_world_destroy(world);
}

TEST(a_missing_pointer_is_refused) {
    set_the_stage();
    REFUSES(skua_fluid_set(world, water, NULL), BAD_ARGUMENT, "def");
    REFUSES(skua_fluid_add(world, water, NULL, 1), BAD_ARGUMENT, "particles");
    REFUSES(skua_tap_set(world, spout, NULL), BAD_ARGUMENT, "def");
    GIVES(0, skua_tap_create(world, NULL).id, BAD_ARGUMENT, "def");
    GIVES(0, skua_fluid_find(world, NULL).id, BAD_ARGUMENT, "name");
    GIVES(0, skua_tap_find(world, NULL).id, BAD_ARGUMENT, "name");
    GIVES(-1, skua_fluid_fill(world, water, NULL), BAD_ARGUMENT, "fill");
    GIVES(-1, skua_fluid_get_tags(world, water, NULL, 1), BAD_ARGUMENT, "out");
    GIVES(-1, skua_particles_get(world, NULL, NULL, 1), BAD_ARGUMENT, "out");
    skua_world_destroy(world);
}

TEST(a_missing_world_is_refused) {
    const skua_fluid fluid = {1};
    const skua_tap tap = {1};
    assert_false(skua_fluid_create(NULL, NULL).id || skua_fluid_exists(NULL, fluid) || skua_fluid_find(NULL, "a").id);
    assert_false(NEW_TAP(NULL, DRAIN, .region = square).id || skua_tap_get(NULL, tap).type);
    assert_false(skua_world_get_fluids(NULL, NULL, 0) || skua_world_get_taps(NULL, NULL, 0));
    assert_int_equal(skua_fluid_destroy(NULL, fluid), SKUA_BAD_ARGUMENT);
    assert_int_equal(skua_fluid_add(NULL, fluid, NULL, 0), SKUA_BAD_ARGUMENT);
    assert_int_equal(skua_tap_destroy(NULL, tap), SKUA_BAD_ARGUMENT);
    assert_int_equal(skua_particles_measure(NULL, NULL).result, SKUA_BAD_ARGUMENT);
    assert_true(FILL(NULL, fluid, {square}) == -1 && skua_fluid_get_positions(NULL, fluid, 0, NULL, 0) == -1);
    assert_true(skua_particles_remove(NULL, NULL) == -1 && skua_particles_stir(NULL, NULL, square.low, 1) == -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_fluids_are_refused),
        cmocka_unit_test(bad_regions_fills_and_particles_are_refused),
        cmocka_unit_test(too_many_fluids_or_particles_are_refused),
        cmocka_unit_test(bad_taps_are_refused),
        cmocka_unit_test(every_call_refuses_a_fluid_or_a_tap_that_is_stale_zero_or_made_up),
        cmocka_unit_test(a_missing_pointer_is_refused),
        cmocka_unit_test(a_missing_world_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

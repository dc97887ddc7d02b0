// Explosions and generators move a soft body as they move a rigid twin of the same outline and mass.
#include "soft/jellies.h"

static skua_body new_twin(skua_world *world, figure figure, skua_vec2 center) {
    return figure == SQUARE ? new_crate(world, center.x, center.y)
                            : new_ball(world, 0.5f, BODY(.position = center), NULL);
}

// A ring of 24 links has 1.1% less area than its circle.
#define TWIN_PERCENT 2

TEST(an_explosion_gives_it_one_impulse_for_its_width) {
    for (figure figure = SQUARE; figure <= BALLOON; figure++) {
        skua_world *world = new_space();
        skua_body jelly = new_figure(world, figure, 1, (skua_vec2){3, -0.5f});
        assert_ok(skua_world_explode(world, &(skua_explosion){.radius = 10, .impulse_per_meter = 3}));
        run_for(world, 1);
        assert_within_percent(totals_of(world).momentum_x, 3, TWIN_PERCENT);
        assert_within_percent(velocity_of(world, jelly).x * soft_state(world, jelly).mass, 3, TWIN_PERCENT);
        finish(world);
    }
}

TEST(a_small_explosion_inside_it_pushes_it) {
    skua_world *world = new_space();
    new_figure(world, SQUARE, 1, (skua_vec2){0.1f, -0.5f});
    assert_ok(skua_world_explode(world, &(skua_explosion){.radius = 0.1f, .impulse_per_meter = 3}));
    assert_within_percent(totals_of(world).momentum_x, 3 * 0.2, TWIN_PERCENT);
    finish(world);
}

TEST(a_generator_acts_on_it_once_as_a_field_or_on_its_hub) {
    const skua_generator_def kinds[] = {{SKUA_GENERATOR_CONSTANT, .force = {1, 0}},
                                        {SKUA_GENERATOR_WIND, .velocity = {5, 0}, .linear = 0.2f, .quadratic = 0.05f},
                                        {SKUA_GENERATOR_GRAVITY, .acceleration = {2, 0}},
                                        {SKUA_GENERATOR_THRUST, .force = {1, 0}},
                                        {SKUA_GENERATOR_ATTRACTOR, .anchor = {100, 0}, .strength = 2}};
    for (int i = 0; i < 2 * 3 * LENGTH(kinds); i++) {
        skua_world *world = new_space();
        const skua_body both[] = {new_figure(world, i / 2 % 3, 1, (skua_vec2){0, 1.5f}),
                                  new_twin(world, i / 2 % 3, (skua_vec2){0, -2})};
        for (int k = 0; k <= i % 2; k++) {
            skua_generator_def def = kinds[i / 6];
            def.everywhere = i % 2 == 0, def.body = def.everywhere ? (skua_body){0} : both[k];
            skua_generator_create(world, &def);
        }
        run_for(world, 1);
        assert_within_percent(velocity_of(world, both[0]).x, velocity_of(world, both[1]).x, TWIN_PERCENT);
        finish(world);
    }
}

TEST(a_field_that_ignores_its_links_ignores_its_hub) {
    skua_world *world = new_space();
    skua_body jelly =
        skua_soft_body_create(world, &(skua_soft_body_def){.radius = 0.5f}, SHAPE(.filter = {.category = 2}));
    ADD_FORCE(world, GRAVITY, .everywhere = true, .ignore = 2, .acceleration = {5, 0});
    run_for(world, 0.4);
    assert_below(speed_of(world, jelly), 1e-3);
    finish(world);
}

TEST(a_constant_field_gives_a_rope_its_force_once) {
    skua_world *world = new_space();
    skua_rope_def def = skua_rope_defaults();
    def.anchor_b = (skua_vec2){0, 4}, def.loose_a = def.loose_b = true, def.linear_damping = 0;
    skua_rope_create(world, &def, NULL);
    ADD_FORCE(world, CONSTANT, .everywhere = true, .force = {0.5f, 0});
    run_for(world, 1);
    assert_within_percent(totals_of(world).momentum_x, 0.5, 0.1);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_explosion_gives_it_one_impulse_for_its_width),
        cmocka_unit_test(a_small_explosion_inside_it_pushes_it),
        cmocka_unit_test(a_generator_acts_on_it_once_as_a_field_or_on_its_hub),
        cmocka_unit_test(a_field_that_ignores_its_links_ignores_its_hub),
        cmocka_unit_test(a_constant_field_gives_a_rope_its_force_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

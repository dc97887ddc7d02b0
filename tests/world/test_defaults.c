// A definition that starts from its defaults means what it says, and what would be ignored is refused.
#include "support/stage.h"
#include "world/state.h"

static void assert_refusal(skua_world *world, bool refused, const char *words) {
    assert_true(refused);
    assert_contains(skua_world_get_error(world)->message, words);
    skua_world_clear_error(world);
}

static uint64_t hash_of_scene(const skua_world_def *settings, const skua_body_def *body, const skua_shape_def *shape,
                              skua_joint_def joint) {
    skua_world *world = new_world(settings);
    joint.b = new_box(world, 1, 1, body, shape);
    skua_joint_create(world, &joint);
    uint64_t hash = skua_world_hash(world);
    finish(world);
    return hash;
}

TEST(defaults_give_what_zeros_give) {
    skua_world_def settings = skua_world_defaults();
    skua_body_def body = skua_body_defaults();
    skua_material material = skua_material_defaults();
    skua_shape_def shape = skua_shape_defaults();
    shape.material = &material;
    for (skua_joint_type type = SKUA_JOINT_REVOLUTE; type <= SKUA_JOINT_PULLEY; type++) {
        if (type == SKUA_JOINT_GEAR) continue;
        skua_joint_def joint = skua_joint_defaults(type), zeros = {type};
        if (type == SKUA_JOINT_DISTANCE || type == SKUA_JOINT_PULLEY) joint.anchor_a.x = zeros.anchor_a.x = 3;
        assert_int_equal(hash_of_scene(&settings, &body, &shape, joint), hash_of_scene(NULL, NULL, NULL, zeros));
    }
}

TEST(every_number_of_a_body_may_be_zero_at_creation_and_after) {
    skua_world *world = new_earth();
    skua_body_def def = skua_body_defaults();
#define ZERO(name, member, fallback, least, most) def.name = 0;
    BODY_SETTINGS(ZERO)
    skua_body balloon = new_ball(world, 1, &def, NULL);
    run_steps(world, 10);
    CHANGE_BODY(world, balloon, bullet, true);
    run_steps(world, 10);
    assert_at(position_of(world, balloon), 0, 0, 0);
#define IS_ZERO(name, member, fallback, least, most) assert_near(skua_body_get(world, balloon).name, 0, 0);
    BODY_SETTINGS(IS_ZERO)
    finish(world);
}

TEST(a_destroy_at_of_zero_is_the_next_step_and_cannot_be_set_by_mistake) {
    skua_world *world = new_space();
    skua_body_def def = skua_body_defaults();
    skua_body lasting = skua_body_create(world, &def);
    def.destroy_at = 0;
    skua_body fleeting = skua_body_create(world, &def);
    assert_int_equal(skua_body_get(world, lasting).destroy_at, SKUA_NEVER);
    CHANGE_BODY(world, fleeting, bullet, true);
    assert_refusal(world, skua_body_set(world, lasting, &def), "give SKUA_NEVER");
    run_steps(world, 1);
    assert_false(skua_body_exists(world, fleeting));
    CHANGE_BODY(world, lasting, destroy_at, 2);
    CHANGE_BODY(world, lasting, destroy_at, SKUA_NEVER);
    run_steps(world, 5);
    assert_true(skua_body_exists(world, lasting));
    finish(world);
}

TEST(a_shape_may_be_black_weightless_and_of_no_category) {
    skua_world *world = new_earth();
    new_ground(world, NULL);
    skua_shape_def def = skua_shape_defaults();
    def.density = 0;
    def.color = 0;
    def.filter.category = 0;
    skua_body ghost = new_box(world, 3, 3, BODY(.position = {0, 2}), &def);
    CHANGE_SHAPE(world, shape_of(world, ghost), report_hits, true);
    def = skua_shape_get(world, shape_of(world, ghost), NULL);
    assert_true(def.density == 0 && def.color == 0 && def.filter.category == 0);
    assert_int_equal(skua_query_overlap_point(world, (skua_vec2){0, 2}, &(skua_query_filter){.ignore = 4}, NULL, 0), 1);
    skua_drawing drawing;
    assert_ok(skua_world_draw(world, NULL, &drawing));
    int black = 0;
    for (int i = 0; i < drawing.figure_count; i++) black += drawing.figures[i].color == 0;
    assert_int_equal(black, 1);
    run_for(world, 2);
    assert_below(position_of(world, ghost).y, -10);
    finish(world);
}

TEST(a_filter_that_is_replaced_whole_keeps_the_usual_category) {
    skua_world *world = new_space();
    skua_shape shape = shape_of(world, new_crate(world, 0, 0));
    CHANGE_SHAPE(world, shape, filter, (skua_filter){.group = -1});
    assert_int_equal(skua_shape_get(world, shape, NULL).filter.category, 1);
    finish(world);
}

TEST(thresholds_may_be_zero_and_rates_may_not) {
    skua_world_def def = skua_world_defaults();
    def.hit_threshold = def.bounce_threshold = 0;
    skua_world *world = new_world(&def);
    assert_true(skua_world_get(world).hit_threshold == 0 && skua_world_get(world).bounce_threshold == 0);
    def.substeps = 0;
    assert_refusal(world, skua_world_set(world, &def), "substeps");
    def = skua_world_get(world);
    def.host.threads = 2;
    assert_refusal(world, skua_world_set(world, &def), "host.threads cannot be changed");
    finish(world);
}

TEST(a_rod_may_have_no_length_but_a_slider_needs_an_axis) {
    skua_world *world = new_space();
    skua_joint_def def = skua_joint_defaults(SKUA_JOINT_DISTANCE);
    def.b = new_crate(world, 2, 0);
    def.anchor_b = (skua_vec2){2, 0};
    assert_near(skua_joint_get(world, skua_joint_create(world, &def)).length, 2, 0);
    def.length = 0;
    assert_near(skua_joint_get(world, skua_joint_create(world, &def)).length, 0, 0);
    skua_joint_def slider = skua_joint_defaults(SKUA_JOINT_PRISMATIC);
    slider.b = def.b;
    slider.axis = (skua_vec2){0, 0};
    assert_refusal(world, !skua_joint_create(world, &slider).id, "axis is zero");
    finish(world);
}

TEST(a_material_never_loses_its_friction_without_a_word) {
    skua_world *world = new_earth();
    skua_body ground = new_ground(world, NULL);
    skua_material bouncy = {.restitution = 0.5f};
    assert_refusal(world, !skua_shape_add_circle(world, ground, &(skua_circle){1}, SHAPE(.material = &bouncy)).id,
                   "skua_material_defaults");
    bouncy = skua_material_defaults();
    bouncy.restitution = 0.5f;
    skua_body crate = new_box(world, 1, 1, BODY(.position = {0, 0.5f}, .velocity = {5, 0}), SHAPE(.material = &bouncy));
    run_for(world, 0.5);
    assert_within_percent(velocity_of(world, crate).x, 5 - 0.6 * GRAVITY * 0.5, 2);
    finish(world);
}

TEST(a_part_that_would_do_nothing_is_refused) {
    const struct {
        skua_joint_def def;
        const char *words;
    } cases[] = {{{.limit = {.low = -0.1f, .high = 0.1f}}, "limit.enabled"},
                 {{.motor = {.speed = 1, .max = 5}}, "motor.enabled"},
                 {{.spring = {.hertz = 2}}, "spring.enabled"},
                 {{.linear_motor = {.max = 5}}, "linear_motor.enabled"},
                 {{.linear_spring = {.hertz = 2}}, "linear_spring.enabled"},
                 {{.motor = {.enabled = true, .speed = 1}}, "motor.max is 0"},
                 {{.linear_motor = {.enabled = true, .velocity = {1, 0}}}, "linear_motor.max is 0"},
                 {{.spring = {.enabled = true, .damping = 1}}, "spring.hertz is 0"}};
    skua_world *world = new_space();
    skua_body arm = new_crate(world, 0, 0);
    for (int i = 0; i < LENGTH(cases); i++) {
        skua_joint_def def = cases[i].def;
        def.type = SKUA_JOINT_MOTOR;
        def.b = arm;
        assert_refusal(world, !skua_joint_create(world, &def).id, cases[i].words);
    }
    skua_joint hinge = skua_joint_create(world, &(skua_joint_def){.type = SKUA_JOINT_REVOLUTE, .b = arm});
    assert_refusal(world, skua_joint_set_motor(world, hinge, (skua_motor){true, 5}) != SKUA_OK, "motor.max is 0");
    assert_ok(skua_joint_set_motor(world, hinge, (skua_motor){true, 5, 10}));
    assert_ok(skua_joint_set_motor(world, hinge, (skua_motor){true, 5, 0}));
    finish(world);
}

TEST(a_part_can_still_be_turned_off_kept_for_later_and_copied) {
    skua_world *world = new_space();
    skua_joint hinge = JOIN(world, SKUA_JOINT_REVOLUTE, .b = new_crate(world, 0, 0), .motor = {true, 1, 5});
    assert_refusal(world, skua_joint_set_motor(world, hinge, (skua_motor){.speed = 2, .max = 5}), "motor.enabled");
    assert_ok(skua_joint_set_motor(world, hinge, (skua_motor){false, 1, 5}));
    skua_joint_def def = skua_joint_get(world, hinge);
    assert_near(skua_joint_get(world, skua_joint_create(world, &def)).motor.max, 5, 0);
    def.limit.high = 1;
    assert_refusal(world, skua_joint_set(world, hinge, &def), "limit.enabled");
    def.limit.as_given = true;
    assert_ok(skua_joint_set(world, hinge, &def));
    assert_false(skua_joint_get(world, hinge).limit.enabled);
    finish(world);
}

TEST(a_body_that_was_not_found_or_made_pins_nothing_to_the_world) {
    skua_world *world = new_space();
    skua_body door = new_crate(world, 0, 0);
    assert_refusal(world, !JOIN(world, SKUA_JOINT_REVOLUTE, skua_body_find(world, "frmae"), door).id, "\"frmae\"");
    skua_body wall = skua_body_create(world, FIXED(.velocity = {1, 0}));
    assert_refusal(world, !JOIN(world, SKUA_JOINT_REVOLUTE, door, wall).id, "b is zero");
    assert_true(JOIN(world, SKUA_JOINT_REVOLUTE, .b = door).id);
    skua_body_find(world, "boss");
    assert_true(JOIN(world, SKUA_JOINT_REVOLUTE, door, new_crate(world, 0, 0)).id);
    run_steps(world, 1);
    assert_true(JOIN(world, SKUA_JOINT_REVOLUTE, .b = door).id);
    finish(world);
}

static skua_result pin(void *context, skua_world *world, const void *input, size_t size) {
    (void)input, (void)size;
    return JOIN(world, SKUA_JOINT_WELD, .b = *(skua_body *)context).id ? SKUA_OK : SKUA_BAD_HANDLE;
}

TEST(a_find_between_ticks_does_not_change_a_tick) {
    skua_world *world = new_space();
    skua_body door = new_crate(world, 0, 0);
    skua_body_find(world, "boss");
    assert_ok(skua_world_tick(world, &(skua_game){.tick = pin, .context = &door}, NULL, 0));
    finish(world);
}

TEST(a_refused_query_is_no_miss) {
    skua_world *world = new_space();
    skua_vec2 nowhere = {NAN, 0}, up = {0, 1};
    assert_ok(skua_query_cast_ray(world, up, up, NULL).result);
    assert_ok(skua_query_nearest(world, up, 1, NULL).result);
    assert_int_equal(skua_query_cast_ray(world, nowhere, up, NULL).result, SKUA_BAD_ARGUMENT);
    assert_int_equal(skua_query_cast_shape(world, NULL, up, NULL).result, SKUA_BAD_ARGUMENT);
    assert_int_equal(skua_query_nearest(world, up, 1, &(skua_query_filter){.ignore_body = {9}}).result,
                     SKUA_BAD_HANDLE);
    const int counts[] = {skua_query_cast_ray_all(world, up, nowhere, NULL, NULL, 0),
                          skua_query_cast_shape_all(world, NULL, up, NULL, NULL, 0),
                          skua_query_overlap_point(world, nowhere, NULL, NULL, 0),
                          skua_query_overlap_bounds(world, (skua_bounds){up}, NULL, NULL, 0),
                          skua_query_overlap_shape(world, &(skua_probe){.radius = -1}, NULL, NULL, 0),
                          skua_shape_get_overlaps(world, (skua_shape){9}, NULL, 0),
                          skua_body_get_contacts(world, (skua_body){9}, NULL, 0)};
    for (int i = 0; i < LENGTH(counts); i++) assert_int_equal(counts[i], -1);
    skua_world_destroy(world);
}

TEST(a_sensor_weighs_nothing_unless_it_is_given_a_density_or_turns_solid) {
    skua_world *world = new_space();
    skua_body guard = new_crate(world, 0, 0);
    skua_shape_def def = skua_shape_defaults();
    def.sensor = true;
    skua_shape sight = skua_shape_add_circle(world, guard, &(skua_circle){5}, &def);
    skua_shape_add_circle(world, guard, &(skua_circle){5}, SHAPE(.sensor = true));
    CHANGE_SHAPE(world, sight, color, 0xFF0000);
    assert_near(skua_body_get_mass(world, guard).mass, 1, 0);
    CHANGE_SHAPE(world, sight, sensor, false);
    assert_within_percent(skua_body_get_mass(world, guard).mass, 1 + 25 * M_PI, 1e-4);
    CHANGE_SHAPE(world, sight, sensor, true);
    CHANGE_SHAPE(world, sight, density, 2);
    assert_within_percent(skua_body_get_mass(world, guard).mass, 1 + 50 * M_PI, 1e-4);
    finish(world);
}

TEST(water_takes_a_region_or_a_height) {
    skua_world *world = new_earth();
    assert_refusal(world, !ADD_FORCE(world, BUOYANCY, .region = {{0, 0}, {9, 9}}, .density = 1, .height = 3).id,
                   "height is not used with a region");
    finish(world);
}

TEST(a_target_gives_its_velocity_at_once) {
    skua_world *world = new_space();
    skua_body lift = new_box(world, 4, 1, BODY(.type = SKUA_KINEMATIC), NULL);
    for (int step = 1; step <= 3; step++) {
        assert_ok(skua_body_set_target(world, lift, (skua_vec2){0.1f * (float)step, 0}, 0.01f * (float)step));
        assert_at(velocity_of(world, lift), 6, 0, 1e-4);
        assert_at(skua_body_get_velocity_at(world, lift, (skua_vec2){position_of(world, lift).x, 1}), 5.4, 0, 1e-4);
        run_steps(world, 1);
    }
    run_steps(world, 1);
    assert_at(position_of(world, lift), 0.3, 0, 1e-6);
    finish(world);
}

TEST(shapes_cannot_give_more_mass_than_a_definition_can) {
    skua_world *world = new_space();
    const skua_shape_def *dense = SHAPE(.density = 0.6f * SKUA_MAX_MAGNITUDE);
    skua_body body = new_box(world, 1, 1, NULL, dense), wall = new_box(world, 9, 9, FIXED(.angle = 0), dense);
    uint64_t hash = skua_world_hash(world);
    assert_refusal(world, !skua_shape_add_box(world, body, &(skua_box){{1, 1}}, dense).id, "the limit is 1e+15");
    assert_refusal(world, skua_body_set(world, wall, BODY(.angle = 0)), "the limit is 1e+15");
    assert_int_equal(skua_world_hash(world), hash);
    skua_shape light = skua_shape_add_box(world, body, &(skua_box){{1, 1}}, NULL);
    assert_refusal(world, skua_shape_set(world, light, dense), "the limit is 1e+15");
    assert_ok(skua_body_set(world, wall, BODY(.mass = {5})));
    finish(world);
}

#define CHECK_NAMES(kind, object)                                                                                      \
    do {                                                                                                               \
        char name[8];                                                                                                  \
        assert_int_equal(skua_##kind##_find(world, "twin").id, (object).id);                                           \
        assert_int_equal(skua_##kind##_find(world, "twi").id, 0);                                                      \
        assert_int_equal(skua_##kind##_get_name(world, object, name, 3), 4);                                           \
        assert_string_equal(name, "tw");                                                                               \
    } while (0)

TEST(shapes_joints_and_generators_have_names_and_renaming_wakes_nothing) {
    skua_world *world = new_space();
    skua_body body = new_box(world, 1, 1, NULL, SHAPE(.name = "twin"));
    skua_shape shape = shape_of(world, body);
    skua_joint joint = JOIN(world, SKUA_JOINT_REVOLUTE, .b = body, .name = "twin");
    skua_generator drag = ADD_FORCE(world, DRAG, body, .linear = 1, .name = "twin");
    skua_joint younger = JOIN(world, SKUA_JOINT_REVOLUTE, .b = body, .name = "twin");
    CHANGE_JOINT(world, joint, user_data, 1);
    run_for(world, 1);
    CHECK_NAMES(shape, shape);
    CHECK_NAMES(joint, joint);
    CHECK_NAMES(generator, drag);
    CHANGE_SHAPE(world, shape, name, "hull");
    CHANGE_JOINT(world, joint, name, "");
    CHANGE_GENERATOR(world, drag, name, "air");
    assert_false(is_awake(world, body));
    CHECK_NAMES(joint, younger);
    assert_true(skua_shape_find(world, "hull").id == shape.id && skua_generator_find(world, "air").id == drag.id);
    assert_ok(skua_body_destroy(world, body));
    assert_false(skua_shape_find(world, "hull").id || skua_joint_find(world, "twin").id);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_give_what_zeros_give),
        cmocka_unit_test(every_number_of_a_body_may_be_zero_at_creation_and_after),
        cmocka_unit_test(a_destroy_at_of_zero_is_the_next_step_and_cannot_be_set_by_mistake),
        cmocka_unit_test(a_shape_may_be_black_weightless_and_of_no_category),
        cmocka_unit_test(a_filter_that_is_replaced_whole_keeps_the_usual_category),
        cmocka_unit_test(thresholds_may_be_zero_and_rates_may_not),
        cmocka_unit_test(a_rod_may_have_no_length_but_a_slider_needs_an_axis),
        cmocka_unit_test(a_material_never_loses_its_friction_without_a_word),
        cmocka_unit_test(a_part_that_would_do_nothing_is_refused),
        cmocka_unit_test(a_part_can_still_be_turned_off_kept_for_later_and_copied),
        cmocka_unit_test(a_body_that_was_not_found_or_made_pins_nothing_to_the_world),
        cmocka_unit_test(a_find_between_ticks_does_not_change_a_tick),
        cmocka_unit_test(a_refused_query_is_no_miss),
        cmocka_unit_test(a_sensor_weighs_nothing_unless_it_is_given_a_density_or_turns_solid),
        cmocka_unit_test(water_takes_a_region_or_a_height),
        cmocka_unit_test(a_target_gives_its_velocity_at_once),
        cmocka_unit_test(shapes_cannot_give_more_mass_than_a_definition_can),
        cmocka_unit_test(shapes_joints_and_generators_have_names_and_renaming_wakes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

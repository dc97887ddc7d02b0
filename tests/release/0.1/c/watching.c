// Queries, events and drawing.
#include "stage.h"

static void queries_find_what_is_where(void) {
    skua_world *world = new_world(0);
    skua_body near = add_crate(world, 3, 0, NULL), far = add_crate(world, 6, 0, &(skua_shape_def){.filter = {2}});
    skua_body sensor = add_crate(world, 9, 0, &(skua_shape_def){.sensor = true});
    skua_cast_hit hit = skua_query_cast_ray(world, V(0, 0), V(10, 0), NULL), hits[3];
    EXPECT(hit.body.id == near.id && hit.shape.id == shape_of(world, near).id && !hit.inside);
    AT(hit.point, 2.5, 0, 1e-3);
    AT(hit.normal, -1, 0, 1e-3);
    NEAR(hit.fraction, 0.25, 1e-3);
    EXPECT(!skua_query_cast_ray(world, V(0, 0), V(0, 10), NULL).shape.id);
    EXPECT(skua_query_cast_ray(world, V(3, 0), V(10, 0), NULL).inside);
    const skua_query_filter past_near[] = {{.ignore = 1}, {.ignore_body = near}, {.skip_inside = true}};
    for (int i = 0; i < LENGTH(past_near); i++)
        EXPECT(skua_query_cast_ray(world, V(3, 0), V(10, 0), &past_near[i]).body.id == far.id);
    EXPECT(skua_query_cast_ray_all(world, V(0, 0), V(10, 0), &(skua_query_filter){.sensors = true}, hits, 3) == 3);
    EXPECT(hits[1].body.id == far.id && hits[2].body.id == sensor.id);

    const skua_vec2 wedge[] = {{0, -1}, {2, 0}, {0, 1}};
    NEAR(skua_query_cast_shape(world, &(skua_probe){.radius = 1}, V(10, 0), NULL).fraction, 0.15, 2e-3);
    EXPECT(skua_query_cast_shape_all(world, &(skua_probe){.points = wedge, .count = 3}, V(10, 0), NULL, hits, 3) == 2);
    NEAR(hits[1].fraction, 0.35, 2e-3);

    skua_shape shapes[2];
    EXPECT(skua_query_overlap_point(world, V(6, 0), NULL, shapes, 2) == 1 && shapes[0].id == shape_of(world, far).id);
    EXPECT(skua_query_overlap_bounds(world, (skua_bounds){{0, 0}, {10, 1}}, NULL, shapes, 2) == 2);
    skua_probe plank = {.position = {3, 2}, .angle = (float)PI / 2, .size = {4, 0.1f}};
    EXPECT(skua_query_overlap_shape(world, &plank, NULL, shapes, 2) == 1 && shapes[0].id == shape_of(world, near).id);

    skua_nearest nearest = skua_query_nearest(world, V(6, 3), SKUA_ANY_RANGE, NULL);
    EXPECT(nearest.body.id == far.id && !nearest.inside && !skua_query_nearest(world, V(6, 3), 2, NULL).shape.id);
    AT(nearest.point, 6, 0.5, 1e-3);
    AT(nearest.normal, 0, 1, 1e-3);
    NEAR(nearest.distance, 2.5, 1e-3);

    OK(skua_world_explode(world,
                          &(skua_explosion){.center = {0, 0}, .radius = 3, .falloff = 5, .impulse_per_meter = 10}));
    AT(skua_body_get_state(world, near).velocity, 10, 0, 0.1);
    AT(skua_body_get_state(world, far).velocity, 5, 0, 0.1);
    finish(world);
}

static void a_crate_falls_through_a_sensor_lands_and_sleeps(void) {
    skua_world *world = skua_world_create(&(skua_world_def){.gravity = {0, -GRAVITY}, .report_moves = true});
    skua_body ground = add_ground(world), gate = skua_body_create(world, &(skua_body_def){SKUA_STATIC, {0, 3}});
    skua_shape_add_circle(world, gate, &(skua_circle){.radius = 0.5f},
                          &(skua_shape_def){.sensor = true, .user_data = 1});
    skua_body crate =
        add_crate(world, 0, 5.5f, &(skua_shape_def){.report_contacts = true, .report_hits = true, .user_data = 2});
    char story[8] = "";
    for (size_t step = 0, told = 0; step < 300 && told < 5; step++) {
        run(world, 1);
        skua_events events = skua_world_get_events(world);
        if (events.sensor_begin_count && events.sensor_begins->user_data_a == 1) story[told++] = 'e';
        if (events.sensor_end_count && events.sensor_ends->body_b.id == crate.id) story[told++] = 'l';
        if (events.contact_begin_count && events.contact_begins->body_a.id == ground.id) story[told++] = 't';
        if (events.hit_count) {
            story[told++] = 'h';
            NEAR(events.hits->speed, sqrt(2.0 * GRAVITY * 5), 0.3);
            AT(events.hits->normal, 0, 1, 1e-3);
            EXPECT(events.hits->pair.user_data_b == 2 && events.hits->impulse > 0);
        }
        EXPECT(events.move_count == 1 && events.moves->body.id == crate.id);
        if (events.moves->fell_asleep) story[told++] = 's';
    }
    // Entered, left, touched, hit and slept. A hit may be known a step before its touch.
    EXPECT(strcmp(story, "elths") == 0 || strcmp(story, "elhts") == 0);

    skua_contact contact;
    EXPECT(skua_body_get_contacts(world, crate, &contact, 1) == 1);
    EXPECT(contact.other_body.id == ground.id && contact.point_count == 2);
    AT(contact.normal, 0, 1, 1e-3);
    NEAR(contact.force, GRAVITY, 0.1);
    NEAR(contact.separation, 0, 0.02);

    OK(skua_body_destroy(world, crate));
    run(world, 1);
    skua_events events = skua_world_get_events(world);
    EXPECT(events.contact_end_count == 1 && events.contact_ends->user_data_b == 2);
    finish(world);
}

static void an_overloaded_joint_breaks(void) {
    skua_world *world = new_world(GRAVITY);
    skua_body load = add_crate(world, 0, 0, NULL);
    skua_joint weld =
        skua_joint_create(world, &(skua_joint_def){SKUA_JOINT_WELD, .b = load, .break_force = 1, .user_data = 3});
    run(world, 1);
    skua_events events = skua_world_get_events(world);
    EXPECT(events.break_count == 1 && events.breaks->joint.id == weld.id && events.breaks->b.id == load.id);
    EXPECT(events.breaks->user_data == 3 && events.breaks->force > 1 && !skua_joint_exists(world, weld));
    finish(world);
}

static int count_figures(skua_world *world, skua_draw_options options, skua_figure_role role) {
    skua_drawing drawing;
    OK(skua_world_draw(world, &options, &drawing));
    int count = 0;
    for (int i = 0; i < drawing.figure_count; i++) {
        EXPECT(drawing.figures[i].first + drawing.figures[i].count <= drawing.point_count);
        count += drawing.figures[i].role == role;
    }
    return count;
}

#define FIGURES(role, ...) count_figures(world, (skua_draw_options){__VA_ARGS__}, role)

static void a_drawing_has_what_was_asked_for(void) {
    skua_world *world = new_world(GRAVITY);
    skua_body crate = add_crate(world, 0, 0.5f, &(skua_shape_def){.color = 0x123456});
    skua_drawing drawing;
    OK(skua_world_draw(world, NULL, &drawing));
    const skua_figure *figure = drawing.figures;
    EXPECT(drawing.figure_count == 1 && figure->type == SKUA_FIGURE_SOLID && figure->count == 4);
    EXPECT(figure->color == 0x123456 && figure->body.id == crate.id);
    NEAR(fabsf(drawing.points[figure->first].x), 0.5, 1e-6);

    add_ground(world);
    skua_joint_create(world,
                      &(skua_joint_def){SKUA_JOINT_REVOLUTE, .b = add_crate(world, 5, 5, NULL), .anchor = {5, 5}});
    skua_generator_create(world,
                          &(skua_generator_def){SKUA_GENERATOR_CONSTANT, .region = {{-1, 0}, {1, 1}}, .force = {1, 0}});
    run(world, 2);
    EXPECT(FIGURES(SKUA_ROLE_AWAKE, .lag = 1) == 2 && FIGURES(SKUA_ROLE_STATIC, 0) == 1);
    EXPECT(FIGURES(SKUA_ROLE_AWAKE, .view = {{4, 4}, {6, 6}}) == 1 && !FIGURES(SKUA_ROLE_AWAKE, .hide_shapes = true));
    EXPECT(FIGURES(SKUA_ROLE_JOINT, 0) && !FIGURES(SKUA_ROLE_JOINT, .hide_joints = true));
    EXPECT(FIGURES(SKUA_ROLE_FIELD, 0) && !FIGURES(SKUA_ROLE_FIELD, .hide_generators = true));
    EXPECT(FIGURES(SKUA_ROLE_CONTACT, .contacts = true) && !FIGURES(SKUA_ROLE_CONTACT, 0));
    EXPECT(FIGURES(SKUA_ROLE_CENTER, .centers = true) && !FIGURES(SKUA_ROLE_CENTER, 0));
    EXPECT(FIGURES(SKUA_ROLE_BOUNDS, .bounds = true) && !FIGURES(SKUA_ROLE_BOUNDS, 0));
    EXPECT(FIGURES(SKUA_ROLE_FORCE, .forces = true) && !FIGURES(SKUA_ROLE_FORCE, 0));
    finish(world);
}

int main(void) {
    queries_find_what_is_where();
    a_crate_falls_through_a_sensor_lands_and_sleeps();
    an_overloaded_joint_breaks();
    a_drawing_has_what_was_asked_for();
    return EXIT_SUCCESS;
}

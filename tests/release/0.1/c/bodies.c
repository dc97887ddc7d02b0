// Worlds, bodies and shapes.
#include "stage.h"

typedef struct tally {
    size_t bytes;
    int errors, stages, ends;
} tally;

static void *allocate(void *context, size_t size) {
    ((tally *)context)->bytes += size;
    return malloc(size);
}

static void release(void *context, void *memory, size_t size) {
    ((tally *)context)->bytes -= size;
    free(memory);
}

static void run_tasks(void *context, void (*task)(void *data), void *data, int count) {
    (void)context;
    for (int i = 0; i < count; i++) task(data);
}

static void count_error(void *context, const skua_error *error) {
    ((tally *)context)->errors += error->code != SKUA_OK;
}

static void count_stage(void *context, const char *name) {
    tally *tally = context;
    *(name ? &tally->stages : &tally->ends) += 1;
}

static void a_host_supplies_memory_and_hears_of_refusals(void) {
    tally tally = {0};
    skua_host host = {{allocate, release, &tally}, 2, {run_tasks, NULL}, 4, count_error, &tally, count_stage, &tally};
    skua_world *world = skua_world_create(&(skua_world_def){.gravity = {0, -GRAVITY}, .host = host});
    skua_world *plain = new_world(GRAVITY);
    add_ground(world), add_crate(world, 0, 0.6f, NULL), run(world, 20);
    add_ground(plain), add_crate(plain, 0, 0.6f, NULL), run(plain, 20);
    EXPECT(skua_world_hash(world) == skua_world_hash(plain) && skua_world_get_step_count(world) == 20);
    EXPECT(tally.stages >= 20 && tally.ends == 20);

    skua_world_stats stats = skua_world_get_stats(world);
    EXPECT(stats.bodies == 2 && stats.awake_bodies == 1 && stats.shapes == 2 && stats.contacts == 1);
    EXPECT(stats.bodies_at_limit == 0 && stats.lanes == 4 && stats.threads == 2 && stats.bytes > 0 &&
           stats.peak_bytes >= stats.bytes);

    EXPECT(skua_world_step(world, NAN) == SKUA_BAD_ARGUMENT && refused(world, SKUA_BAD_ARGUMENT));
    EXPECT(tally.errors == 1 && tally.bytes > 0 && skua_world_hash(world) == skua_world_hash(plain));
    finish(world), finish(plain);
    EXPECT(tally.bytes == 0);
}

static void settings_have_defaults_and_can_change(void) {
    skua_error error = {0};
    EXPECT(!skua_world_create(&(skua_world_def){.substeps = -1, .error = &error}) && error.code == SKUA_BAD_ARGUMENT);
    skua_world_destroy(NULL);

    skua_world *world = skua_world_create(NULL);
    skua_world_def def = skua_world_get(world);
    AT(def.gravity, 0, 0, 0);
    EXPECT(def.substeps == 4 && def.hz == 60 && def.bounce_threshold == 1 && def.hit_threshold == 1);
    EXPECT(def.filled_in && !def.never_sleep && !def.report_moves);
    def.gravity = V(0, -GRAVITY), def.always_bounce = true, def.bounce_threshold = 0;
    OK(skua_world_set(world, &def));
    EXPECT(skua_world_get(world).always_bounce && skua_world_get(world).bounce_threshold == 0);

    skua_body crate = add_crate(world, 0, 0, NULL);
    run(world, 60);
    AT(skua_body_get_state(world, crate).position, 0, -GRAVITY / 2, 0.1);
    AT(skua_body_get_state(world, crate).velocity, 0, -GRAVITY, 1e-3);
    finish(world);
}

static void bodies_have_names_indices_and_lifetimes(void) {
    skua_world *world = new_world(0);
    skua_body first = skua_body_create(world, NULL), all[2];
    skua_body guest = skua_body_create(
        world, &(skua_body_def){.create_at = 2, .destroy_at = 4, .user_data = UINT64_MAX, .name = "Zoë"});
    EXPECT(skua_world_get_bodies(world, NULL, 0) == 2 && skua_world_get_bodies(world, all, LENGTH(all)) == 2);
    EXPECT(all[0].id == first.id && skua_body_get_index(world, guest) == 1 && guest.id < 1ULL << 53);
    char name[3];
    EXPECT(skua_body_get_name(world, guest, name, sizeof name) == 4);
    TEXT(name, "Zo");
    EXPECT(named(world, "Zoë").id == guest.id && !skua_body_find(world, "nobody").id);
    EXPECT(skua_body_get(world, guest).user_data == UINT64_MAX && skua_body_get_mass(world, first).mass == 1);

    run(world, 2);
    EXPECT(skua_body_get_state(world, guest).pending);
    run(world, 2);
    EXPECT(!skua_body_get_state(world, guest).pending);
    run(world, 1);
    OK(skua_body_destroy(world, first));
    EXPECT(!skua_body_exists(world, guest) && !skua_body_exists(world, first));
    EXPECT(skua_body_wake(world, first) == SKUA_BAD_HANDLE && refused(world, SKUA_BAD_HANDLE));
    EXPECT(skua_body_get_index(world, first) == -1 && refused(world, SKUA_BAD_HANDLE));
    finish(world);
}

static void a_body_follows_its_definition(void) {
    skua_world *world = new_world(GRAVITY);
    skua_body feather = skua_body_create(world, &(skua_body_def){.velocity = {1, 0},
                                                                 .angular_velocity = 1,
                                                                 .linear_damping = 1,
                                                                 .angular_damping = 2,
                                                                 .no_gravity = true,
                                                                 .mass = {2, {0, 0}, 3}});
    skua_body sleeper = skua_body_create(world, &(skua_body_def){.gravity_scale = 0.5f, .asleep = true});
    skua_body absent = skua_body_create(world, &(skua_body_def){.disabled = true});
    run(world, 60);
    AT(skua_body_get_state(world, feather).velocity, exp(-1), 0, 0.01);
    NEAR(skua_body_get_state(world, feather).angular_velocity, exp(-2), 0.01);
    EXPECT(!skua_body_get_state(world, sleeper).awake && skua_body_get_state(world, absent).position.y == 0);

    skua_body_def def = skua_body_get(world, feather);
    EXPECT(def.no_gravity && def.gravity_scale == 1);
    OK(skua_body_wake(world, sleeper));
    def = skua_body_get(world, absent);
    EXPECT(def.filled_in && def.gravity_scale == 1 && def.type == SKUA_DYNAMIC && !def.name);
    def.disabled = false;
    OK(skua_body_set(world, absent, &def));
    run(world, 60);
    AT(skua_body_get_state(world, sleeper).velocity, 0, -GRAVITY / 2, 1e-3);
    AT(skua_body_get_state(world, absent).velocity, 0, -GRAVITY, 1e-3);
    finish(world);
}

static void forces_and_impulses_obey_newton(void) {
    skua_world *world = new_world(0);
    skua_body body = skua_body_create(world, &(skua_body_def){.mass = {.mass = 2, .inertia = 4}});
    OK(skua_body_apply_force(world, body, V(9, 9)));
    OK(skua_body_clear_forces(world, body));
    OK(skua_body_apply_force(world, body, V(120, 0)));
    OK(skua_body_apply_force_at(world, body, V(0, 240), V(1, 0)));
    OK(skua_body_apply_torque(world, body, 480));
    AT(skua_body_get_force(world, body), 120, 240, 0);
    NEAR(skua_body_get_torque(world, body), 720, 0);
    run(world, 2);
    AT(skua_body_get_force(world, body), 0, 0, 0);
    AT(skua_body_get_state(world, body).velocity, 1, 2, 1e-4);
    NEAR(skua_body_get_state(world, body).angular_velocity, 3, 1e-4);

    OK(skua_body_teleport(world, body, V(5, 0), (float)(2.5 * PI)));
    OK(skua_body_set_velocity(world, body, V(0, 0)));
    OK(skua_body_set_angular_velocity(world, body, 0));
    OK(skua_body_apply_impulse(world, body, V(2, 0)));
    OK(skua_body_apply_impulse_at(world, body, V(0, 4), V(6, 0)));
    OK(skua_body_apply_angular_impulse(world, body, 4));
    skua_body_state state = skua_body_get_state(world, body);
    NEAR(state.angle, 2.5 * PI, 1e-5);
    AT(state.rotation, 0, 1, 1e-5);
    AT(skua_body_get_velocity_at(world, body, V(6, 0)), 1, 2 + 2, 1e-4);
    AT(skua_body_to_world(world, body, V(1, 0)), 5, 1, 1e-5);
    AT(skua_body_to_local(world, body, V(5, 1)), 1, 0, 1e-5);
    finish(world);
}

static void a_frame_loop_draws_between_steps(void) {
    skua_world *world = new_world(GRAVITY);
    skua_body lift = skua_body_create(world, &(skua_body_def){.type = SKUA_KINEMATIC});
    skua_clock clock = {.hz = 50, .max_steps = 2};
    OK(skua_clock_advance(&clock, 0.025, NULL));
    EXPECT(clock.steps == 1);
    OK(skua_body_set_target(world, lift, V(4, 0), 1));
    OK(skua_world_step(world, clock.step));
    AT(skua_body_get_state_between(world, lift, clock.fraction).position, 1, 0, 1e-3);
    skua_pose pose;
    EXPECT(skua_world_get_poses(world, 1, &pose, 1) == 1);
    AT(pose.position, 4, 0, 1e-5);
    NEAR(pose.angle, 1, 1e-5);

    OK(skua_clock_advance(&clock, 0.1, NULL));
    EXPECT(clock.steps == 2);
    NEAR(clock.dropped, 0.06, 0.01);
    skua_error error;
    EXPECT(skua_clock_advance(&clock, -1, &error) == SKUA_BAD_ARGUMENT && error.code == SKUA_BAD_ARGUMENT);
    NEAR(skua_sin(1), sin(1), 3e-7);
    NEAR(skua_cos(1), cos(1), 3e-7);
    NEAR(skua_atan2(1, 2), atan2(1, 2), 3e-7);
    finish(world);
}

static void shapes_give_a_body_its_mass(void) {
    skua_world *world = new_world(0);
    skua_body body = skua_body_create(world, NULL);
    skua_shape circle = skua_shape_add_circle(world, body, &(skua_circle){1, {3, 0}}, &(skua_shape_def){.density = 2});
    skua_mass mass = skua_body_get_mass(world, body);
    NEAR(mass.mass, 2 * PI, 1e-4);
    NEAR(mass.inertia, PI, 1e-4);
    AT(mass.center, 3, 0, 1e-5);
    skua_shape_info info = skua_shape_get_info(world, circle);
    EXPECT(info.type == SKUA_SHAPE_CIRCLE && info.body.id == body.id && info.point_count == 1 && info.radius == 1);
    AT(info.bounds.high, 4, 1, 1e-3);
    OK(skua_shape_destroy(world, circle));
    EXPECT(!skua_shape_exists(world, circle));

    const skua_vec2 ell[] = {{0, 0}, {0, 2}, {1, 2}, {1, 1}, {2, 1}, {2, 0}}, bow[] = {{0, 0}, {2, 2}, {2, 0}, {0, 1}};
    skua_shape polygon = skua_shape_add_polygon(world, body, &(skua_polygon){ell, LENGTH(ell)}, NULL);
    skua_shape capsule = skua_shape_add_capsule(world, body, &(skua_capsule){{0, 0}, {2, 0}, 1}, NULL);
    skua_shape segment = skua_shape_add_segment(world, body, &(skua_segment){{0, 0}, {7, 0}}, NULL);
    skua_shape chain = skua_shape_add_chain(world, body, &(skua_chain){ell, LENGTH(ell), true, true}, NULL);
    skua_shape_add_box(world, body, &(skua_box){{2, 1}, {5, 5}, 1, 0.1f}, &(skua_shape_def){.massless = true});
    NEAR(skua_shape_get_info(world, polygon).area, 3, 1e-5);
    NEAR(skua_shape_get_info(world, capsule).area, 4 + PI, 1e-4);
    NEAR(skua_body_get_mass(world, body).mass, 7 + PI, 1e-4);
    EXPECT(skua_shape_get_info(world, chain).loop && skua_shape_get_info(world, chain).one_sided);
    skua_vec2 ends[2];
    EXPECT(skua_shape_get_points(world, segment, ends, LENGTH(ends)) == 2);
    AT(ends[1], 7, 0, 0);
    EXPECT(skua_body_get_shapes(world, body, NULL, 0) == 5 && shape_of(world, body).id == polygon.id);
    EXPECT(!skua_shape_add_polygon(world, body, &(skua_polygon){bow, LENGTH(bow)}, NULL).id);
    EXPECT(refused(world, SKUA_BAD_GEOMETRY));
    finish(world);
}

static void a_mass_that_is_given_alone_scales_the_shapes(void) {
    skua_world *world = new_world(0);
    skua_body alone = skua_body_create(world, &(skua_body_def){.mass = {6}});
    skua_body whole = skua_body_create(world, &(skua_body_def){.mass = {6, {0, 0}, 9}});
    const skua_box box = {.size = {1, 1}, .center = {2, 0}};
    skua_shape_add_box(world, alone, &box, NULL), skua_shape_add_box(world, whole, &box, NULL);
    NEAR(skua_body_get_mass(world, alone).inertia, 1, 1e-4);
    AT(skua_body_get_mass(world, alone).center, 2, 0, 1e-5);
    NEAR(skua_body_get_mass(world, whole).inertia, 9, 0);
    AT(skua_body_get_mass(world, whole).center, 0, 0, 0);
    finish(world);
}

static void materials_and_filters_decide_what_a_touch_does(void) {
    skua_world *world = new_world(GRAVITY);
    skua_body ground = add_ground(world), slider = add_crate(world, 0, 0.5f, NULL);
    skua_body ghost = add_crate(world, -10, 0.4f, &(skua_shape_def){.filter = {.ignore = 1}});
    skua_body bouncer = add_crate(world, -20, 0.5f, &(skua_shape_def){.material = &(skua_material){.restitution = 1}});
    OK(skua_body_set_velocity(world, slider, V(6, 0)));
    OK(skua_body_set_velocity(world, bouncer, V(0, -20)));
    run(world, 120);
    AT(skua_body_get_state(world, slider).position, 6 * 6 / (2 * SKUA_DEFAULT_FRICTION * GRAVITY), 0.5, 0.1);
    NEAR(skua_body_get_state(world, bouncer).position.y, 20.5, 1);
    EXPECT(skua_body_get_state(world, ghost).position.y < -10 && !skua_body_get_state(world, slider).awake);

    skua_material material;
    skua_shape belt = shape_of(world, ground), found;
    skua_shape_def def = skua_shape_get(world, belt, &material);
    EXPECT(def.material == &material && def.density == 1 && def.filter.category == 1 && def.filled_in);
    material.surface_speed = 2;
    OK(skua_shape_set(world, belt, &def));
    OK(skua_body_wake(world, slider));
    run(world, 60);
    AT(skua_body_get_state(world, slider).velocity, 2, 0, 0.05);

    skua_body sensor = add_crate(world, 50, 0, &(skua_shape_def){.sensor = true});
    EXPECT(skua_shape_get_overlaps(world, shape_of(world, sensor), &found, 1) == 1 && found.id == belt.id);
    finish(world);
}

int main(void) {
    a_host_supplies_memory_and_hears_of_refusals();
    settings_have_defaults_and_can_change();
    bodies_have_names_indices_and_lifetimes();
    a_body_follows_its_definition();
    forces_and_impulses_obey_newton();
    a_frame_loop_draws_between_steps();
    shapes_give_a_body_its_mass();
    a_mass_that_is_given_alone_scales_the_shapes();
    materials_and_filters_decide_what_a_touch_does();
    return EXIT_SUCCESS;
}

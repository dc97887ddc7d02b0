#include "support/survey.h"

#include "world/state.h"

#define SPRING(spring) (spring).enabled, (spring).hertz, (spring).damping, (spring).target, (spring).max
#define MASS(of) (of).mass, XY((of).center), (of).inertia

#define SURVEY_NAME(kind)                                                                                              \
    do {                                                                                                               \
        char name[SKUA_MAX_NAME + 1];                                                                                  \
        digest_bytes(out, name, skua_##kind##_get_name(world, kind, name, sizeof name));                               \
        if (name[0]) DIGEST(out, skua_##kind##_find(world, name).id);                                                  \
    } while (0)

// A search that was refused lists nothing.
static int listed(int count) { return count < 0 ? 0 : count < MOST_LISTED ? count : MOST_LISTED; }

static void survey_tile_map(skua_world *world, skua_shape shape, digest *out) {
    skua_tile_map_info map = skua_shape_get_tile_map(world, shape);
    skua_vec2 center = skua_shape_get_cell_center(world, shape, 2, 1);
    skua_cell cell = skua_shape_get_cell_at(world, shape, (skua_vec2){0.3f, -0.7f});
    DIGEST(out, map.columns, map.rows, map.tile_count, XY(map.cell_size), XY(map.origin), XY(center), CELL(cell),
           skua_shape_get_cell(world, shape, 2, 1));
    uint16_t cells[MOST_LISTED];
    digest_bytes(out, cells, listed(skua_shape_get_cells(world, shape, cells, MOST_LISTED)) * sizeof *cells);
}

static void survey_shape(skua_world *world, skua_shape shape, digest *out) {
    skua_material material;
    skua_shape_def def = skua_shape_get(world, shape, &material);
    DIGEST(out, shape.id, skua_shape_exists(world, shape), def.density, def.massless, def.filter.category,
           def.filter.ignore, def.filter.group, def.sensor, def.report_contacts, def.report_hits, XY(def.one_way),
           def.color, def.user_data, material.friction, material.restitution, material.rolling_resistance,
           material.surface_speed, material.static_friction, material.id, def.sees_sensors, def.auto_density);
    SURVEY_NAME(shape);
    skua_shape_info info = skua_shape_get_info(world, shape);
    DIGEST(out, info.type, info.body.id, info.point_count, info.part_count, info.radius, info.loop, info.one_sided,
           info.area, XY(info.bounds.low), XY(info.bounds.high));
    if (info.type == SKUA_SHAPE_TILE_MAP) survey_tile_map(world, shape, out);
    skua_vec2 points[MOST_LISTED];
    digest_floats(out, points, listed(skua_shape_get_points(world, shape, points, MOST_LISTED)) * sizeof *points);
    skua_shape others[MOST_LISTED];
    digest_bytes(out, others, listed(skua_shape_get_overlaps(world, shape, others, MOST_LISTED)) * sizeof *others);
}

static void survey_motion(skua_world *world, skua_body body, digest *out) {
    skua_body_state state = skua_body_get_state(world, body);
    DIGEST(out, XY(state.position), state.angle, XY(state.rotation), XY(state.velocity), state.angular_velocity,
           state.awake, state.pending);
    skua_precise_vec2 precise = skua_body_get_precise_position(world, body);
    DIGEST(out, (float)(precise.x - state.position.x), (float)(precise.y - state.position.y));
    skua_vec2 point = {0.3f, -0.7f};
    skua_vec2 answers[] = {skua_body_to_world(world, body, point), skua_body_to_local(world, body, point),
                           skua_body_get_velocity_at(world, body, point), skua_body_get_force(world, body)};
    digest_floats(out, answers, sizeof answers);
    skua_mass mass = skua_body_get_mass(world, body);
    DIGEST(out, MASS(mass), skua_body_get_torque(world, body));
    skua_body_state between = skua_body_get_state_between(world, body, 0.3f);
    DIGEST(out, XY(between.position), between.angle, XY(between.rotation));
}

static void survey_contacts(skua_world *world, skua_body body, digest *out) {
    skua_contact contacts[MOST_LISTED];
    for (int i = 0, count = listed(skua_body_get_contacts(world, body, contacts, MOST_LISTED)); i < count; i++) {
        skua_contact found = contacts[i];
        DIGEST(out, found.shape.id, found.other_shape.id, found.other_body.id, XY(found.normal), found.separation,
               found.force, CELL(found.cell), CELL(found.other_cell));
        digest_floats(out, found.points, found.point_count * sizeof *found.points);
    }
}

static void survey_character(skua_world *world, skua_body body, digest *out) {
    skua_character_def def = skua_character_get(world, body);
    DIGEST(out, XY(def.position), XY(def.size), def.shape, def.top_down, XY(def.up), def.mass, def.max_slope,
           def.step_height, def.push_force, def.crush_force, def.acceleration, def.air_acceleration, def.recovery,
           def.max_fall_speed, def.coyote_time, def.jump_buffer, def.jump_cut, def.corner_nudge, def.crouch_height);
    skua_character_state state = skua_character_get_state(world, body);
    DIGEST(out, XY(state.position), XY(state.velocity), state.shape.id, state.grounded, state.on_left_wall,
           state.on_right_wall, state.on_ceiling, state.jumped, state.crushed, state.crouching, state.landing_speed,
           state.air_time, state.ground_material.friction, XY(state.ground_velocity));
    const skua_surface surfaces[] = {state.ground, state.wall, state.ceiling};
    for (const skua_surface *at = surfaces; at < surfaces + 3; at++)
        DIGEST(out, at->shape.id, at->body.id, CELL(at->cell), at->material_id, XY(at->normal));
}

static void survey_body(skua_world *world, skua_body body, digest *out) {
    skua_body_def def = skua_body_get(world, body);
    DIGEST(out, body.id, skua_body_exists(world, body), skua_body_get_index(world, body), def.type, XY(def.position),
           def.angle, XY(def.velocity), def.angular_velocity, def.no_gravity, def.fixed_rotation, def.bullet,
           def.asleep, def.never_sleep, def.disabled, MASS(def.mass), def.create_at, def.destroy_at, def.user_data);
#define SURVEY_SETTING(name, member, fallback, least, most) DIGEST(out, def.name);
    BODY_SETTINGS(SURVEY_SETTING)
    SURVEY_NAME(body);
    survey_motion(world, body, out);
    survey_contacts(world, body, out);
    if (skua_character_exists(world, body)) survey_character(world, body, out);
    if (skua_soft_body_of(world, body).id == body.id) survey_soft_body(world, body, out);
    skua_joint joints[MOST_LISTED];
    digest_bytes(out, joints, listed(skua_body_get_joints(world, body, joints, MOST_LISTED)) * sizeof *joints);
    skua_body ignored[MOST_LISTED];
    digest_bytes(out, ignored, listed(skua_body_get_ignored(world, body, ignored, MOST_LISTED)) * sizeof *ignored);
    skua_shape shapes[MOST_LISTED];
    for (int i = 0, count = listed(skua_body_get_shapes(world, body, shapes, MOST_LISTED)); i < count; i++)
        survey_shape(world, shapes[i], out);
}

static void survey_joint(skua_world *world, skua_joint joint, digest *out) {
    skua_joint_def def = skua_joint_get(world, joint);
    DIGEST(out, joint.id, skua_joint_exists(world, joint), def.type, def.a.id, def.b.id, XY(def.anchor_a),
           XY(def.anchor_b), XY(def.axis), def.length, def.reference_angle, def.limit.enabled, def.limit.low,
           def.limit.high, def.motor.enabled, def.motor.speed, def.motor.max, SPRING(def.spring),
           def.linear_motor.enabled, XY(def.linear_motor.velocity), def.linear_motor.max, SPRING(def.linear_spring),
           def.joint_a.id, def.joint_b.id, def.ratio, XY(def.ground_a), XY(def.ground_b), def.rigid, def.break_force,
           def.break_torque, def.collide, def.user_data);
    SURVEY_NAME(joint);
    skua_joint_state state = skua_joint_get_state(world, joint);
    DIGEST(out, XY(state.anchor_a), XY(state.anchor_b), state.angle, state.angular_speed, state.travel, state.speed,
           XY(state.force), state.torque, state.motor_effort, state.peak_force, state.peak_torque);
}

static void survey_generator(skua_world *world, skua_generator generator, digest *out) {
    skua_generator_def def = skua_generator_get(world, generator);
    DIGEST(out, generator.id, skua_generator_exists(world, generator), def.type, def.body.id, XY(def.region.low),
           XY(def.region.high), def.everywhere, def.ignore, def.paused, XY(def.force), XY(def.acceleration),
           def.replaces_gravity, XY(def.velocity), def.linear, def.quadratic, XY(def.anchor), XY(def.offset),
           def.length, def.stiffness, def.damping, def.strength, def.falloff, def.density, def.height,
           def.controls.engine, def.controls.pitch, def.faces_left, def.function, def.parameter_size, def.user_data);
    SURVEY_NAME(generator);
    digest_floats(out, &def.flight, sizeof def.flight);
    uint8_t parameters[SKUA_MAX_PARAMETER_SIZE];
    digest_bytes(out, parameters, skua_generator_get_parameters(world, generator, parameters, sizeof parameters));
    skua_body bodies[MOST_LISTED];
    for (int i = 0, count = listed(skua_world_get_bodies(world, bodies, MOST_LISTED)); i < count; i++) {
        skua_force_load share = skua_generator_get_share(world, generator, bodies[i]);
        digest_floats(out, &share, sizeof share);
    }
}

static void survey_particles(skua_world *world, const skua_selection *selection, digest *out) {
    skua_particle found[MOST_LISTED];
    for (int i = 0, count = listed(skua_particles_get(world, selection, found, MOST_LISTED)); i < count; i++)
        DIGEST(out, XY(found[i].position), XY(found[i].velocity), found[i].tag, found[i].age);
    skua_amount sum = skua_particles_measure(world, selection);
    DIGEST(out, sum.count, sum.awake_count, sum.area, sum.mass, XY(sum.center), XY(sum.velocity), XY(sum.bounds.low),
           XY(sum.bounds.high));
}

// Decoration's particles are not state, so they need only be finite. Returns whether it is decoration.
static bool survey_fluid(skua_world *world, skua_fluid fluid, digest *out) {
    skua_fluid_def def = skua_fluid_get(world, fluid);
    DIGEST(out, fluid.id, skua_fluid_exists(world, fluid), def.spacing, def.density, def.viscosity, def.surface_tension,
           def.angle_of_repose, def.lifetime, def.decoration, def.filter.category, def.filter.ignore, def.filter.group,
           def.color, def.user_data);
    SURVEY_NAME(fluid);
    digest aside = {0}, *into = def.decoration ? &aside : out;
    skua_vec2 vectors[MOST_LISTED];
    uint32_t tags[MOST_LISTED];
    int count = listed(skua_fluid_get_positions(world, fluid, 0.3f, vectors, MOST_LISTED));
    digest_floats(into, vectors, count * sizeof *vectors);
    digest_floats(into, vectors, listed(skua_fluid_get_velocities(world, fluid, vectors, count)) * sizeof *vectors);
    digest_bytes(into, tags, listed(skua_fluid_get_tags(world, fluid, tags, count)) * sizeof *tags);
    survey_particles(world, &(skua_selection){fluid}, into);
    out->saw_non_finite |= aside.saw_non_finite;
    return def.decoration;
}

static void survey_tap(skua_world *world, skua_tap tap, digest *out) {
    skua_tap_def def = skua_tap_get(world, tap);
    DIGEST(out, tap.id, skua_tap_exists(world, tap), def.type, def.fluid.id, def.body.id, XY(def.position),
           XY(def.velocity), def.width, def.tag, XY(def.region.low), XY(def.region.high), def.paused, def.user_data,
           skua_tap_get_count(world, tap));
    SURVEY_NAME(tap);
}

// Returns whether any is decoration.
static bool survey_fluids(skua_world *world, digest *out) {
    skua_tap taps[MOST_LISTED];
    for (int i = 0, count = listed(skua_world_get_taps(world, taps, MOST_LISTED)); i < count; i++)
        survey_tap(world, taps[i], out);
    skua_fluid fluids[SKUA_MAX_FLUIDS];
    bool decorated = false;
    for (int i = 0, count = skua_world_get_fluids(world, fluids, SKUA_MAX_FLUIDS); i < count; i++)
        decorated |= survey_fluid(world, fluids[i], out);
    survey_particles(world, &(skua_selection){.region = {.center = {20, 0}, 25}, .min_age = 0.1f}, out);
    return decorated;
}

// Events are state, so they have no padding.
static void survey_events(skua_world *world, digest *out) {
    skua_events events = skua_world_get_events(world);
    DIGEST(out, events.contact_begin_count, events.contact_end_count, events.sensor_begin_count,
           events.sensor_end_count);
    digest_bytes(out, events.contact_begins, events.contact_begin_count * sizeof *events.contact_begins);
    digest_bytes(out, events.contact_ends, events.contact_end_count * sizeof *events.contact_ends);
    digest_bytes(out, events.sensor_begins, events.sensor_begin_count * sizeof *events.sensor_begins);
    digest_bytes(out, events.sensor_ends, events.sensor_end_count * sizeof *events.sensor_ends);
    digest_bytes(out, events.hits, events.hit_count * sizeof *events.hits);
    digest_bytes(out, events.moves, events.move_count * sizeof *events.moves);
    digest_bytes(out, events.breaks, events.break_count * sizeof *events.breaks);
    skua_game_event told[MOST_LISTED];
    digest_bytes(out, told, listed(skua_world_get_game_events(world, told, MOST_LISTED)) * sizeof *told);
}

static void survey_hits(const skua_cast_hit *hits, int count, digest *out) {
    for (const skua_cast_hit *hit = hits; hit < hits + listed(count); hit++)
        DIGEST(out, hit->shape.id, hit->body.id, XY(hit->point), XY(hit->normal), hit->fraction, hit->inside,
               CELL(hit->cell));
}

void survey_place(skua_world *world, skua_vec2 place, skua_vec2 move, const skua_query_filter *filter, digest *out) {
    skua_probe probe = {place, move.x, 0.1f, {0.4f, 0.2f}};
    skua_cast_hit hits[MOST_LISTED];
    hits[0] = skua_query_cast_ray(world, place, move, filter);
    hits[1] = skua_query_cast_shape(world, &probe, move, filter);
    survey_hits(hits, 2, out);
    survey_hits(hits, skua_query_cast_ray_all(world, place, move, filter, hits, MOST_LISTED), out);
    survey_hits(hits, skua_query_cast_shape_all(world, &probe, move, filter, hits, MOST_LISTED), out);
    skua_shape found[MOST_LISTED];
    skua_bounds box = {{place.x - 1, place.y - 1}, place};
    digest_bytes(out, found,
                 listed(skua_query_overlap_point(world, place, filter, found, MOST_LISTED)) * sizeof *found);
    digest_bytes(out, found, listed(skua_query_overlap_bounds(world, box, filter, found, MOST_LISTED)) * sizeof *found);
    digest_bytes(out, found,
                 listed(skua_query_overlap_shape(world, &probe, filter, found, MOST_LISTED)) * sizeof *found);
    skua_penetration sunk = skua_query_penetration(world, &probe, filter);
    DIGEST(out, sunk.shape.id, sunk.body.id, XY(sunk.point), XY(sunk.normal), sunk.depth, CELL(sunk.cell));
    skua_nearest nearest = skua_query_nearest(world, place, SKUA_ANY_RANGE, filter);
    DIGEST(out, nearest.shape.id, nearest.body.id, XY(nearest.point), XY(nearest.normal), nearest.distance,
           nearest.inside, CELL(nearest.cell));
}

static void survey_drawing(skua_world *world, bool hide_fluids, digest *out) {
    skua_drawing drawing = {0};
    skua_draw_options all = {.contacts = true, .centers = true, .bounds = true, .forces = true};
    all.hide_fluids = hide_fluids;
    skua_world_draw(world, &all, &drawing);
    for (int i = 0; i < drawing.figure_count; i++) {
        skua_figure figure = drawing.figures[i];
        DIGEST(out, figure.type, figure.role, figure.first, figure.count, figure.radius, figure.color, figure.body.id,
               figure.generator.id);
    }
    digest_floats(out, drawing.points, drawing.point_count * sizeof *drawing.points);
}

// The count of islands describes the last step rather than the state, so it is among script_step's answers.
static void survey_settings(skua_world *world, digest *out) {
    skua_world_def def = skua_world_get(world);
    skua_world_stats stats = skua_world_get_stats(world);
    DIGEST(out, XY(def.gravity), def.substeps, def.hz, def.rewind_limit, def.bounce_threshold, def.always_bounce,
           def.never_sleep, def.hit_threshold, def.report_moves, skua_world_get_step_count(world), stats.bodies,
           stats.awake_bodies, stats.shapes, stats.joints, stats.generators, stats.pairs, stats.contacts,
           def.units_per_meter, def.accuracy_budget, stats.particles, stats.awake_particles);
    skua_material_pair pairs[MOST_LISTED];
    for (int i = 0, count = listed(skua_world_get_material_pairs(world, pairs, MOST_LISTED)); i < count; i++)
        DIGEST(out, pairs[i].a, pairs[i].b, pairs[i].friction, pairs[i].restitution, pairs[i].static_friction);
    size_t size;
    const void *data = skua_world_get_data(world, &size);
    digest_bytes(out, data, size);
}

void survey_into(skua_world *world, digest *out) {
    survey_settings(world, out);
    skua_body bodies[MOST_LISTED];
    for (int i = 0, count = listed(skua_world_get_bodies(world, bodies, MOST_LISTED)); i < count; i++)
        survey_body(world, bodies[i], out);
    skua_joint joints[MOST_LISTED];
    for (int i = 0, count = listed(skua_world_get_joints(world, joints, MOST_LISTED)); i < count; i++)
        survey_joint(world, joints[i], out);
    skua_generator generators[MOST_LISTED];
    for (int i = 0, count = listed(skua_world_get_generators(world, generators, MOST_LISTED)); i < count; i++)
        survey_generator(world, generators[i], out);
    survey_events(world, out);
    survey_place(world, (skua_vec2){0.5f, 0.3f}, (skua_vec2){75, 0.2f}, &(skua_query_filter){.sensors = true}, out);
    survey_drawing(world, survey_fluids(world, out), out);
}

uint64_t survey(skua_world *world) {
    digest out = {0};
    survey_into(world, &out);
    return out.value;
}

// Random worlds whose numbers come from all over the ranges that the API accepts, the very ends included.
#ifndef SKUA_TESTS_MONSTERS_H
#define SKUA_TESTS_MONSTERS_H

#include "support/fairground.h"
#include "support/stage.h"

enum { MONSTERS = 6, FIRST_SEED_WITH_MAPS = 1000000, FIRST_SEED_WITH_CHARACTERS = 2000000 };
enum { MONSTROUS_FLUIDS = 3, FIRST_SEED_WITH_FLUIDS = 4000000 };

enum { FIRST_SEED_WITH_SOFT_BODIES = 5000000 };

typedef struct lair {
    skua_world *world;
    dice dice;
    int wildness; // one number in this many is unreasonable
    skua_vec2 middle;
    bool has_maps, has_characters, has_soft_bodies;
    skua_body bodies[MONSTERS];
    skua_joint joints[MONSTERS];
    skua_fluid fluids[MONSTROUS_FLUIDS];
} lair;

static bool one_in(lair *lair, int count) { return random_below(&lair->dice, count) == 0; }

// Usually `usual`; otherwise an end of the range, or spread evenly over its orders of magnitude.
static float any_size(lair *lair, float usual, float low, float high) {
    if (!one_in(lair, lair->wildness)) return usual * random_between(&lair->dice, 0.5f, 1);
    if (one_in(lair, 4)) return one_in(lair, 2) ? low : high;
    float least = one_in(lair, 2) ? fmaxf(low, 1e-6f) : low;
    return fminf(fmaxf(expf(random_between(&lair->dice, logf(least), logf(high))), low), high);
}

static float any_amount(lair *lair, float usual, float most) { return any_size(lair, usual, 1e-44f, most); }

static float any_number(lair *lair, float usual, float most) {
    return one_in(lair, 2) ? any_amount(lair, usual, most) : -any_amount(lair, usual, most);
}

static skua_vec2 any_vector(lair *lair, float usual, float most) {
    return (skua_vec2){any_number(lair, usual, most), any_number(lair, usual, most)};
}

static skua_vec2 any_offset(lair *lair) { return any_vector(lair, 1, SKUA_MAX_COORDINATE); }

static skua_vec2 any_place(lair *lair) {
    if (one_in(lair, 4)) return lair->middle;
    skua_vec2 offset = any_offset(lair);
    return (skua_vec2){lair->middle.x + offset.x, lair->middle.y + offset.y};
}

static float any_length(lair *lair) { return any_size(lair, 1, SKUA_MIN_SIZE, SKUA_MAX_COORDINATE); }

static float any_magnitude(lair *lair) { return any_amount(lair, 10, SKUA_MAX_MAGNITUDE); }

static void add_any_map(lair *lair, skua_body body, skua_vec2 size, skua_vec2 origin, const skua_shape_def *def) {
    skua_vec2 corners[3];
    for (int i = 0; i < LENGTH(corners); i++)
        corners[i].x = any_amount(lair, 1, 1), corners[i].y = any_amount(lair, 1, 1);
    skua_tile_outline outline = {corners, LENGTH(corners), one_in(lair, 2)};
    const skua_tile tiles[] = {{.sensor = one_in(lair, 4)},
                               {SKUA_TILE_SLOPE, corners[0].x, corners[0].y, .one_way = def->one_way},
                               {SKUA_TILE_OUTLINES, .outlines = &outline, 1}};
    uint16_t cells[6];
    for (int i = 0; i < LENGTH(cells); i++) cells[i] = (uint16_t)random_below(&lair->dice, LENGTH(tiles) + 1);
    for (int i = 0; i < LENGTH(cells); i++)
        cells[i] |= cells[i] ? random_below(&lair->dice, 8) * SKUA_FLIP_DIAGONAL : 0;
    skua_shape map =
        skua_shape_add_tile_map(lair->world, body, &(skua_tile_map){3, 2, size, origin, tiles, 3, cells, 6}, def);
    if (map.id) skua_shape_set_cell(lair->world, map, 1, 1, cells[0]);
}

// Each side is chosen by itself, so many of these are slivers.
static void add_any_shape(lair *lair, skua_body body) {
    skua_material material = {any_amount(lair, 1, SKUA_MAX_COEFFICIENT), .from_defaults = true};
    if (one_in(lair, 2)) material.restitution = any_amount(lair, 1, SKUA_MAX_COEFFICIENT);
    if (one_in(lair, 3)) material.rolling_resistance = any_amount(lair, 1, SKUA_MAX_COEFFICIENT);
    if (one_in(lair, 4)) material.surface_speed = any_number(lair, 1, SKUA_MAX_SPEED);
    skua_shape_def def = {any_magnitude(lair), .material = &material, .report_contacts = true, .report_hits = true};
    def.sensor = one_in(lair, 8);
    if (one_in(lair, 8)) def.one_way = any_offset(lair);
    skua_vec2 points[] = {any_offset(lair), any_offset(lair), any_offset(lair), any_offset(lair)};
    skua_vec2 size = {any_length(lair), any_length(lair)}, center = one_in(lair, 2) ? points[0] : (skua_vec2){0};
    float radius = one_in(lair, 3) ? size.x : 0, angle = any_number(lair, 3, SKUA_MAX_ANGLE);
    skua_world *world = lair->world;
    switch (random_below(&lair->dice, 8)) {
    case 0: skua_shape_add_circle(world, body, &(skua_circle){size.x, center}, &def); break;
    case 1: skua_shape_add_capsule(world, body, &(skua_capsule){center, points[1], size.x}, &def); break;
    case 2: skua_shape_add_polygon(world, body, &(skua_polygon){points, 3 + one_in(lair, 2), radius}, &def); break;
    case 3: skua_shape_add_segment(world, body, &(skua_segment){center, points[1]}, &def); break;
    case 4: skua_shape_add_chain(world, body, &(skua_chain){points, 4, one_in(lair, 2), one_in(lair, 2)}, &def); break;
    case 5: add_random_solid(world, body, &lair->dice, size.x, &def); break;
    default: skua_shape_add_box(world, body, &(skua_box){size, center, angle, radius}, &def);
    }
    if (lair->has_maps && one_in(lair, 2)) add_any_map(lair, body, size, center, &def);
}

static skua_body new_any_character(lair *lair) {
    skua_character_def def = skua_character_defaults();
    def.position = any_place(lair), def.size = (skua_vec2){any_length(lair), any_length(lair)};
    def.shape = (skua_character_shape)one_in(lair, 2), def.top_down = one_in(lair, 5);
    if (one_in(lair, 3)) def.up = any_offset(lair);
    if (one_in(lair, 2)) def.mass = any_magnitude(lair), def.push_force = any_magnitude(lair);
    if (one_in(lair, 2)) def.acceleration = any_magnitude(lair), def.air_acceleration = any_magnitude(lair);
    if (one_in(lair, 3)) def.step_height = any_amount(lair, 0.3f, SKUA_MAX_COORDINATE);
    if (one_in(lair, 3)) def.recovery = any_magnitude(lair), def.max_slope = any_amount(lair, 1, 1.57f);
    return skua_character_create(lair->world, &def);
}

static skua_body new_any_soft_body(lair *lair) {
    skua_shape_def shape = {any_magnitude(lair), .report_contacts = true, .report_hits = true};
    if (one_in(lair, 3)) {
        skua_rope_def def = {any_place(lair), any_place(lair), lair->bodies[0], .loose_b = one_in(lair, 3)};
        def.length = any_size(lair, 6, SKUA_MIN_SIZE, SKUA_MAX_COORDINATE), def.spacing = def.length / 5;
        def.radius = any_size(lair, 0.1f, SKUA_MIN_SIZE, SKUA_MAX_COORDINATE);
        if (one_in(lair, 3)) def.break_force = any_magnitude(lair), def.linear_damping = any_magnitude(lair);
        return skua_rope_create(lair->world, &def, &shape);
    }
    skua_vec2 points[] = {any_offset(lair), any_offset(lair), any_offset(lair), any_offset(lair)};
    skua_soft_body_def def = {one_in(lair, 3), .position = any_place(lair), any_number(lair, 3, SKUA_MAX_ANGLE)};
    if (def.type == SKUA_SOFT_BALLOON || one_in(lair, 3))
        def.radius = any_length(lair), def.spacing = def.radius;
    else
        def.points = points, def.count = 3 + one_in(lair, 2), def.spacing = any_length(lair);
    if (one_in(lair, 2)) def.velocity = any_vector(lair, 5, SKUA_MAX_SPEED);
    if (one_in(lair, 2))
        def.hertz = any_amount(lair, 8, SKUA_MAX_SPRING), def.damping = any_amount(lair, 1, SKUA_MAX_SPRING);
    if (def.type == SKUA_SOFT_BALLOON && one_in(lair, 2)) def.pressure = any_magnitude(lair);
    return skua_soft_body_create(lair->world, &def, &shape);
}

static skua_body new_monster(lair *lair) {
    if (lair->has_soft_bodies && one_in(lair, 2)) return new_any_soft_body(lair);
    if (lair->has_characters && one_in(lair, 2)) return new_any_character(lair);
    skua_body_def def = {one_in(lair, 4) ? SKUA_STATIC + one_in(lair, 2) : SKUA_DYNAMIC, any_place(lair)};
    def.angle = any_number(lair, 3, SKUA_MAX_ANGLE);
    if (def.type != SKUA_STATIC && one_in(lair, 2)) def.velocity = any_vector(lair, 5, SKUA_MAX_SPEED);
    if (def.type != SKUA_STATIC && one_in(lair, 2)) def.angular_velocity = any_number(lair, 5, SKUA_MAX_SPEED);
    if (one_in(lair, 4)) def.linear_damping = any_magnitude(lair), def.angular_damping = any_magnitude(lair);
    if (one_in(lair, 4)) def.gravity_scale = any_number(lair, 1, SKUA_MAX_MAGNITUDE);
    if (one_in(lair, 4)) def.mass = (skua_mass){any_magnitude(lair), any_offset(lair), any_magnitude(lair)};
    def.bullet = one_in(lair, 3), def.fixed_rotation = one_in(lair, 8), def.asleep = one_in(lair, 8);
    skua_body body = skua_body_create(lair->world, &def);
    for (int shapes = 1 + one_in(lair, 3); shapes > 0; shapes--) add_any_shape(lair, body);
    return body;
}

static skua_spring any_spring(lair *lair) {
    return (skua_spring){one_in(lair, 2), any_amount(lair, 5, SKUA_MAX_SPRING), any_amount(lair, 1, SKUA_MAX_SPRING),
                         .max = one_in(lair, 2) ? any_magnitude(lair) : 0};
}

static void give_any_drive(lair *lair, skua_joint_def *def) {
    def->spring = any_spring(lair);
    def->spring.target = any_number(lair, 1, SKUA_MAX_ANGLE);
    if (def->type == SKUA_JOINT_WELD) return;
    float low = any_number(lair, 1, SKUA_MAX_MAGNITUDE), high = any_number(lair, 1, SKUA_MAX_MAGNITUDE);
    def->limit = (skua_limit){one_in(lair, 2), fminf(low, high), fmaxf(low, high)};
    def->motor = (skua_motor){one_in(lair, 2), any_number(lair, 1, SKUA_MAX_SPEED), any_magnitude(lair)};
    if (def->type != SKUA_JOINT_MOTOR) return;
    def->linear_spring = any_spring(lair);
    def->linear_motor = (skua_linear_motor){one_in(lair, 2), any_vector(lair, 1, SKUA_MAX_SPEED), any_magnitude(lair)};
}

static skua_body any_body(lair *lair) { return lair->bodies[random_below(&lair->dice, MONSTERS)]; }

static skua_joint new_any_joint(lair *lair) {
    skua_joint_def def = {1 + random_below(&lair->dice, SKUA_JOINT_PULLEY), .collide = one_in(lair, 2)};
    if (one_in(lair, 6)) def.break_force = any_magnitude(lair), def.break_torque = any_magnitude(lair);
    if (def.type == SKUA_JOINT_GEAR) {
        def.joint_a = lair->joints[0], def.joint_b = lair->joints[1];
        def.ratio = any_number(lair, 2, SKUA_MAX_COEFFICIENT);
        return skua_joint_create(lair->world, &def);
    }
    def.a = one_in(lair, 4) ? (skua_body){0} : any_body(lair), def.b = any_body(lair);
    def.local = one_in(lair, 3);
    if (def.type == SKUA_JOINT_PRISMATIC || def.type == SKUA_JOINT_WHEEL) def.axis = any_offset(lair);
    if (def.local) {
        def.anchor_a = any_offset(lair), def.anchor_b = any_offset(lair);
        def.reference_angle = any_number(lair, 1, SKUA_MAX_ANGLE);
    } else if (def.type == SKUA_JOINT_DISTANCE || def.type == SKUA_JOINT_PULLEY) {
        def.anchor_a = any_place(lair), def.anchor_b = any_place(lair);
        if (one_in(lair, 2)) def.length = any_amount(lair, 1, SKUA_MAX_COORDINATE);
    } else {
        def.anchor = any_place(lair);
    }
    if (def.type == SKUA_JOINT_PULLEY) {
        def.ground_a = any_place(lair), def.ground_b = any_place(lair), def.rigid = one_in(lair, 2);
        def.ratio = any_amount(lair, 2, SKUA_MAX_COEFFICIENT);
    } else {
        give_any_drive(lair, &def);
    }
    return skua_joint_create(lair->world, &def);
}

static skua_force_load return_parameters(const skua_body_sample *body, const void *parameters, size_t size) {
    (void)body;
    skua_force_load load;
    memcpy(&load, parameters, size);
    return load;
}

static skua_flight any_flight(lair *lair) {
    return (skua_flight){any_magnitude(lair),
                         any_magnitude(lair),
                         any_magnitude(lair),
                         .stall_angle = 1,
                         any_magnitude(lair),
                         .pitch_torque = any_magnitude(lair),
                         1,
                         any_magnitude(lair)};
}

static void add_any_generator(lair *lair) {
    skua_generator_def def = {1 + random_below(&lair->dice, SKUA_GENERATOR_CUSTOM), .everywhere = one_in(lair, 3)};
    if (!def.everywhere) def.body = any_body(lair);
    skua_force_load load = {any_vector(lair, 1, INFINITY), one_in(lair, 4) ? NAN : any_number(lair, 1, 3e38f)};
    switch (def.type) {
    case SKUA_GENERATOR_THRUST: def.offset = any_offset(lair); // fall through
    case SKUA_GENERATOR_CONSTANT: def.force = any_vector(lair, 10, SKUA_MAX_MAGNITUDE); break;
    case SKUA_GENERATOR_GRAVITY: def.acceleration = any_offset(lair), def.replaces_gravity = one_in(lair, 2); break;
    case SKUA_GENERATOR_WIND: def.velocity = any_vector(lair, 5, SKUA_MAX_SPEED); // fall through
    case SKUA_GENERATOR_DRAG: def.linear = any_magnitude(lair), def.quadratic = any_magnitude(lair); break;
    case SKUA_GENERATOR_SPRING:
    case SKUA_GENERATOR_BUNGEE:
        def.anchor = any_place(lair), def.offset = any_offset(lair), def.length = any_length(lair);
        def.stiffness = any_magnitude(lair), def.damping = any_magnitude(lair);
        break;
    case SKUA_GENERATOR_ATTRACTOR:
        def.anchor = any_place(lair), def.length = one_in(lair, 2) ? any_length(lair) : 0;
        def.strength = any_number(lair, 10, SKUA_MAX_MAGNITUDE), def.falloff = random_below(&lair->dice, 3);
        break;
    case SKUA_GENERATOR_BUOYANCY:
        def.density = any_magnitude(lair), def.linear = any_magnitude(lair), def.height = any_place(lair).y;
        def.velocity = any_vector(lair, 1, SKUA_MAX_SPEED);
        break;
    case SKUA_GENERATOR_FLIGHT: def.flight = any_flight(lair), def.controls = (skua_flight_controls){true, 1}; break;
    case SKUA_GENERATOR_CUSTOM: def.parameters = &load, def.parameter_size = sizeof load;
    }
    skua_generator_create(lair->world, &def);
}

static skua_fluid any_fluid(lair *lair) { return lair->fluids[random_below(&lair->dice, MONSTROUS_FLUIDS)]; }

// Regions and streams are measured in spacings, which keeps the particles few.
static void add_any_particles(lair *lair, skua_fluid fluid) {
    skua_vec2 place = any_place(lair), velocity = any_vector(lair, 3, SKUA_MAX_SPEED);
    float radius = skua_fluid_get(lair->world, fluid).spacing * random_between(&lair->dice, 0.5f, 3);
    skua_particle drop = {place, velocity, .age = any_amount(lair, 1, 1e9f)};
    if (one_in(lair, 4))
        skua_fluid_add(lair->world, fluid, (skua_particle[]){drop, drop, drop, {place}}, 4);
    else
        skua_fluid_fill(lair->world, fluid, &(skua_fill){{.center = place, radius}, velocity});
}

static void add_any_tap(lair *lair, skua_fluid fluid, float longest_step) {
    skua_tap_def def = {SKUA_TAP_EMITTER + one_in(lair, 3), fluid, one_in(lair, 2) ? any_body(lair) : (skua_body){0}};
    skua_vec2 place = def.body.id ? any_offset(lair) : any_place(lair);
    float spacing = skua_fluid_get(lair->world, fluid).spacing, speed = 2 * spacing / longest_step;
    if (def.type == SKUA_TAP_EMITTER)
        def.position = place, def.velocity = any_vector(lair, speed, speed), def.width = 2 * spacing;
    else
        def.region = (skua_bounds){place, {place.x + any_length(lair), place.y + any_length(lair)}};
    skua_tap_create(lair->world, &def);
}

// Each is near enough to the first to mix with it.
static void add_any_fluids(lair *lair, float longest_step) {
    float spacing = any_size(lair, 0.4f, 0.002f, 100), density = any_size(lair, 5, 1e-12f, 1e12f);
    for (int i = 0; i < MONSTROUS_FLUIDS; i++) {
        skua_fluid_def def = {spacing, density, .decoration = one_in(lair, 5)};
        if (i) def.spacing *= random_between(&lair->dice, 1, 3), def.density *= any_size(lair, 2, 1, 50);
        if (one_in(lair, 2)) def.viscosity = any_amount(lair, 0.1f, 1e3f * spacing * spacing);
        if (one_in(lair, 3)) def.angle_of_repose = any_amount(lair, 0.8f, 0.8f);
        if (def.angle_of_repose == 0 && one_in(lair, 3))
            def.surface_tension = any_amount(lair, 0.1f, 3e6f * density * spacing * spacing * spacing);
        if (one_in(lair, 4)) def.lifetime = any_amount(lair, 0.2f, 1e6f);
        skua_fluid fluid = lair->fluids[i] = skua_fluid_create(lair->world, &def);
        add_any_particles(lair, fluid);
        if (one_in(lair, 2)) add_any_tap(lair, fluid, longest_step);
    }
}

static void provoke_fluids(lair *lair) {
    skua_selection near = {any_fluid(lair), {.center = any_place(lair), any_length(lair)}};
    skua_world_def def = skua_world_get(lair->world);
    switch (random_below(&lair->dice, 12)) {
    case 0: add_any_particles(lair, near.fluid); break;
    case 1: skua_particles_remove(lair->world, &near); break;
    case 2: skua_particles_stir(lair->world, &near, any_vector(lair, 5, SKUA_MAX_SPEED), 1); break;
    case 3: def.hz = any_size(lair, 60, 1 / SKUA_MAX_STEP, 1 / SKUA_MIN_STEP), skua_world_set(lair->world, &def); break;
    default: break;
    }
}

// Some of what it asks for is refused, which is as good an answer as any.
static lair new_lair(int seed, skua_host host) {
    lair lair = {.dice = {seed}, .wildness = 2 << seed % 4, .has_maps = seed >= FIRST_SEED_WITH_MAPS};
    lair.has_characters = seed >= FIRST_SEED_WITH_CHARACTERS;
    lair.has_soft_bodies = seed >= FIRST_SEED_WITH_SOFT_BODIES;
    lair.middle = any_offset(&lair);
    skua_world_def def = {{0, -GRAVITY}, .report_moves = true, .host = host};
    if (one_in(&lair, 4)) def.gravity = any_offset(&lair);
    if (one_in(&lair, 4)) def.substeps = one_in(&lair, 20) ? SKUA_MAX_SUBSTEPS : 1;
    if (one_in(&lair, 4)) def.hz = any_size(&lair, 60, 1 / SKUA_MAX_STEP, 1 / SKUA_MIN_STEP);
    def.always_bounce = one_in(&lair, 4);
    lair.world = new_world(&def);
    skua_world_bind_force(lair.world, 0, return_parameters);
    for (int i = 0; i < MONSTERS; i++) lair.bodies[i] = new_monster(&lair);
    for (int i = random_below(&lair.dice, MONSTERS), k = 0; k < i; k++) lair.joints[k] = new_any_joint(&lair);
    for (int i = random_below(&lair.dice, 4); i > 0; i--) add_any_generator(&lair);
    if (seed >= FIRST_SEED_WITH_FLUIDS) add_any_fluids(&lair, seed % 3 ? TICK : SKUA_MAX_STEP);
    return lair;
}

static void provoke(lair *lair) {
    skua_world *world = lair->world;
    skua_body body = any_body(lair);
    skua_vec2 push = any_vector(lair, 10, SKUA_MAX_MAGNITUDE), place = any_place(lair);
    float angle = any_number(lair, 3, SKUA_MAX_ANGLE);
    switch (random_below(&lair->dice, 16)) {
    case 0: skua_body_apply_force_at(world, body, push, place); break;
    case 1: skua_body_apply_impulse_at(world, body, push, place); break;
    case 2: skua_body_apply_torque(world, body, push.x), skua_body_apply_angular_impulse(world, body, push.y); break;
    case 3: skua_body_teleport(world, body, place, angle); break;
    case 4: skua_body_set_target(world, body, place, angle); break;
    case 5: skua_joint_set_target(world, lair->joints[0], place); break;
    case 6: skua_world_explode(world, &(skua_explosion){place, any_length(lair), any_length(lair), push.x}); break;
    case 7: skua_body_scale_speed(world, body, any_size(lair, 1, 1e-6f, 1e6f), 1 + one_in(lair, 2)); break;
    case 8: add_any_shape(lair, body); break;
    case 9: skua_shape_destroy(world, skua_query_nearest(world, place, SKUA_ANY_RANGE, NULL).shape); break;
    default: break;
    }
    if (skua_world_get_fluids(world, NULL, 0)) provoke_fluids(lair);
    if (!skua_character_exists(world, body)) return;
    skua_vec2 velocity = any_vector(lair, 5, SKUA_MAX_SPEED);
    skua_character_walk(world, body, velocity), skua_character_run(world, body, velocity.x);
    skua_character_jump(world, body, velocity.y), skua_character_crouch(world, body, angle > 0);
}

#endif

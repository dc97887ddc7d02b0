#include "support/calls.h"

#include "support/rows.h"
#include "support/survey.h"
#include "world/world.h"

enum { MOST_GENERATORS = 12 };
enum { MATERIALS = 3 };

// Shapes

static skua_shape_def any_shape_def(const turn *turn, skua_material *material) {
    *material = (skua_material){.friction = 0.3f + up_to(turn, 0.6f), .rolling_resistance = 0.2f};
    if (one_in(turn, 6)) material->restitution = up_to(turn, 0.7f);
    if (one_in(turn, 30)) material->surface_speed = turn->amount;
    if (one_in(turn, 4)) material->static_friction = 1;
    material->id = random_below(turn->dice, MATERIALS);
    skua_shape_def def = skua_shape_defaults();
    def.material = material;
    def.name = any_name(turn);
    if (!one_in(turn, 8)) def.density = 2 + up_to(turn, 4);
    def.massless = one_in(turn, 30);
    def.sensor = one_in(turn, 12);
    def.sees_sensors = one_in(turn, 2);
    def.report_contacts = one_in(turn, 2);
    def.report_hits = one_in(turn, 3);
    if (one_in(turn, 15)) def.one_way = turn->vector;
    if (one_in(turn, 5)) def.filter.category = one_in(turn, 10) ? 0 : 2;
    if (one_in(turn, 5)) def.filter.ignore = 2;
    if (one_in(turn, 5)) def.filter.group = turn->amount < 0 ? -1 : 1;
    def.color = one_in(turn, 4) ? 0 : any_bits(turn) & 0xFFFFFF;
    def.user_data = any_bits(turn);
    return def;
}

static skua_shape add_solid(const turn *turn, skua_body body) {
    skua_material material;
    skua_shape_def def = any_shape_def(turn, &material);
    float size = 0.2f + up_to(turn, 0.25f);
    float rounding = one_in(turn, 3) ? 0.05f : 0;
    skua_vec2 dart[] = {{-size, -size}, {size, -size}, {size, size}, {0, turn->amount * size / 2}, {-size, size}};
    skua_vec2 center = vector_of(turn, 0.2f);
    switch (random_below(turn->dice, 5)) {
    case 0: return skua_shape_add_circle(turn->world, body, &(skua_circle){size, center}, &def);
    case 1: return skua_shape_add_capsule(turn->world, body, &(skua_capsule){{-size, 0}, {size, 0}, 0.15f}, &def);
    case 2: return skua_shape_add_polygon(turn->world, body, &(skua_polygon){dart, 5, rounding}, &def);
    default:
        return skua_shape_add_box(turn->world, body, &(skua_box){{0.7f, size}, center, turn->amount, rounding}, &def);
    }
}

static bool add_shape(const turn *turn) { return created(turn, add_solid(turn, turn->body).id); }

static bool add_segment(const turn *turn) {
    skua_segment segment = {{-0.5f, 0}, turn->vector};
    return created(turn, skua_shape_add_segment(turn->world, turn->body, &segment, NULL).id);
}

static bool add_chain(const turn *turn) {
    skua_vec2 points[] = {{-0.6f, 0}, {-0.2f, 0.3f}, {0.3f, 0.4f + 0.2f * turn->amount}, {0.6f, 0}};
    skua_chain chain = {points, 4, .loop = turn->vector.x > 0, .one_sided = turn->vector.y > 0};
    return created(turn, skua_shape_add_chain(turn->world, turn->body, &chain, NULL).id);
}

static bool set_shape(const turn *turn) {
    skua_material material;
    skua_shape_def def = any_shape_def(turn, &material);
    return !skua_shape_set(turn->world, turn->shape, &def);
}

// Unlike any other change to a shape, this one wakes nothing.
static bool set_reports(const turn *turn) {
    skua_material material;
    skua_shape_def def = skua_shape_get(turn->world, turn->shape, &material);
    def.report_contacts = turn->vector.x > 0;
    def.report_hits = turn->vector.y > 0;
    return !skua_shape_set(turn->world, turn->shape, &def);
}

static bool add_fixture(const turn *turn, skua_vec2 size, skua_shape_def def) {
    if (skua_world_get_stats(turn->world).bodies >= MOST_BODIES) return false;
    skua_body body = skua_body_create(turn->world, &(skua_body_def){SKUA_STATIC, turn->place});
    return created(turn, skua_shape_add_box(turn->world, body, &(skua_box){size}, &def).id);
}

static bool add_sensor(const turn *turn) {
    return add_fixture(turn, (skua_vec2){one_in(turn, 2) ? 2 : 0.05f, 3}, (skua_shape_def){.sensor = true});
}

static bool add_platform(const turn *turn) {
    return add_fixture(turn, (skua_vec2){2, 0.1f}, (skua_shape_def){.one_way = {0, 1}, .report_contacts = true});
}

enum { TILES = 5, MAP_COLUMNS = 9, MAP_ROWS = 8 }; // the cells take two blocks

static uint16_t any_cell(const turn *turn) {
    int tile = random_below(turn->dice, TILES + 1);
    return (uint16_t)(tile ? tile | random_below(turn->dice, 8) * SKUA_FLIP_DIAGONAL : 0);
}

// On a body of any type. Most of its cells are empty.
static bool add_tile_map(const turn *turn) {
    const skua_vec2 dart[] = {{0, 0}, {1, 0}, {1, 1}, {0.5f, 0.4f}, {0, 1}};
    const skua_tile_outline outlines[] = {{dart, 5}, {dart + 2, 3, true}};
    const skua_tile tiles[TILES] = {{SKUA_TILE_FULL},
                                    {SKUA_TILE_SLOPE, 0.1f, 0.9f, .material = &(skua_material){0.8f, 0.2f, .id = 1}},
                                    {SKUA_TILE_OUTLINES, .outlines = outlines, 1, .one_way = {0, 1}},
                                    {SKUA_TILE_OUTLINES, .outlines = outlines + 1, 1},
                                    {.sensor = turn->amount < 0.5f}};
    uint16_t cells[MAP_COLUMNS * MAP_ROWS];
    for (int i = 0; i < MAP_COLUMNS * MAP_ROWS; i++) cells[i] = one_in(turn, 5) ? any_cell(turn) : 0;
    skua_tile_map map = {MAP_COLUMNS, MAP_ROWS, {0.2f, 0.15f}, {-0.9f, 0.6f},
                         tiles,       TILES,    cells,         MAP_COLUMNS * MAP_ROWS};
    skua_material material;
    skua_shape_def def = any_shape_def(turn, &material);
    def.name = "tiles";
    skua_body body = turn->body;
    if (one_in(turn, 2) && skua_world_get_stats(turn->world).bodies < MOST_BODIES)
        body = skua_body_create(turn->world, &(skua_body_def){SKUA_STATIC, {turn->place.x, 0.3f}});
    return created(turn, skua_shape_add_tile_map(turn->world, body, &map, &def).id);
}

// Maps are too few to be met by chance.
static bool set_cells(const turn *turn) {
    bool is_map = turn->shape.id && skua_shape_get_info(turn->world, turn->shape).type == SKUA_SHAPE_TILE_MAP;
    skua_shape map = is_map ? turn->shape : skua_shape_find(turn->world, "tiles");
    int column = random_below(turn->dice, MAP_COLUMNS);
    bool accepted = true;
    for (int row = 0; row < MAP_ROWS && accepted; row++)
        accepted = !skua_shape_set_cell(turn->world, map, column, row, one_in(turn, 3) ? any_cell(turn) : 0);
    return accepted;
}

static bool destroy_shape(const turn *turn) { return !skua_shape_destroy(turn->world, turn->shape); }

static bool pair_materials(const turn *turn) {
    skua_material_pair pair = skua_material_pair_defaults();
    pair.a = random_below(turn->dice, MATERIALS);
    pair.b = random_below(turn->dice, MATERIALS);
    if (one_in(turn, 3)) return !skua_world_remove_material_pair(turn->world, pair.a, pair.b);
    if (turn->vector.x > 0) pair.friction = turn->vector.x;
    if (turn->vector.y > 0) pair.restitution = turn->vector.y / 2;
    if (turn->amount > 0) pair.static_friction = 1 + turn->amount;
    return !skua_world_set_material_pair(turn->world, &pair);
}

// Bodies

static bool ignore(const turn *turn) {
    return !skua_body_set_ignored(turn->world, turn->body, turn->neighbor, turn->amount < 0.3f);
}

static bool drop_through(const turn *turn) { return !skua_body_drop_through(turn->world, turn->body); }

static bool teleport_precisely(const turn *turn) {
    skua_precise_vec2 position = {turn->place.x + 1e-7 * turn->amount, turn->place.y + 1e-8};
    return !skua_body_teleport_precisely(turn->world, turn->body, position, turn->amount);
}

static void vary_body(const turn *turn, skua_body_def *def) {
    uint64_t now = skua_world_get_step_count(turn->world);
    def->type = one_in(turn, 8) ? (skua_body_type)random_below(turn->dice, 3) : SKUA_DYNAMIC;
#define VARY(name, member, fallback, least, most) def->name = (fallback) + up_to(turn, 1.5f);
    BODY_SETTINGS(VARY)
    def->no_gravity = one_in(turn, 30);
    def->fixed_rotation = one_in(turn, 10);
    def->bullet = one_in(turn, 8);
    def->never_sleep = one_in(turn, 40);
    def->disabled = one_in(turn, 12);
    const skua_mass masses[] = {{2}, {2, vector_of(turn, 0.1f)}, {2, vector_of(turn, 0.1f), 0.3f}};
    def->mass = one_in(turn, 10) ? masses[random_below(turn->dice, 3)] : (skua_mass){0};
    def->create_at = one_in(turn, 10) ? now + 1 + random_below(turn->dice, 10) : 0;
    def->destroy_at = one_in(turn, 10) ? now + 11 + random_below(turn->dice, 30) : SKUA_NEVER;
    def->user_data = any_bits(turn);
    def->name = any_name(turn);
}

bool create_random_body(const turn *turn) {
    if (skua_world_get_stats(turn->world).bodies >= MOST_BODIES) return false;
    skua_body_def def = {.position = turn->place, .angle = 9 * turn->amount, .asleep = one_in(turn, 5)};
    vary_body(turn, &def);
    if (def.type == SKUA_DYNAMIC) def.velocity = vector_of(turn, one_in(turn, 4) ? 80 : 1);
    skua_body body = skua_body_create(turn->world, &def);
    return created(turn, body.id) && created(turn, add_solid(turn, body).id);
}

static bool set_body(const turn *turn) {
    skua_body_def def = skua_body_get(turn->world, turn->body);
    vary_body(turn, &def);
    return !skua_body_set(turn->world, turn->body, &def);
}

static bool destroy_body(const turn *turn) { return !skua_body_destroy(turn->world, turn->body); }
static bool wake(const turn *turn) { return !skua_body_wake(turn->world, turn->body); }
static bool teleport(const turn *turn) {
    return !skua_body_teleport(turn->world, turn->body, turn->place, 20 * turn->amount);
}
static bool set_velocity(const turn *turn) {
    return !skua_body_set_velocity(turn->world, turn->body, vector_of(turn, 4));
}
static bool set_spin(const turn *turn) {
    return !skua_body_set_angular_velocity(turn->world, turn->body, 5 * turn->amount);
}

// Kinematic bodies are too few to be met by chance.
static bool set_target(const turn *turn) {
    skua_body_def def = skua_body_get(turn->world, turn->body);
    def.type = SKUA_KINEMATIC;
    skua_vec2 target = skua_body_to_world(turn->world, turn->body, vector_of(turn, 0.1f));
    return !skua_body_set(turn->world, turn->body, &def) &&
           !skua_body_set_target(turn->world, turn->body, target, def.angle + 0.1f * turn->amount);
}

// Forces

static bool apply_force(const turn *turn) {
    return !skua_body_apply_force(turn->world, turn->body, vector_of(turn, 50));
}
static bool apply_force_at(const turn *turn) {
    return !skua_body_apply_force_at(turn->world, turn->body, vector_of(turn, 9), turn->place);
}
static bool apply_torque(const turn *turn) { return !skua_body_apply_torque(turn->world, turn->body, turn->amount); }
static bool apply_impulse(const turn *turn) { return !skua_body_apply_impulse(turn->world, turn->body, turn->vector); }
static bool apply_impulse_at(const turn *turn) {
    return !skua_body_apply_impulse_at(turn->world, turn->body, vector_of(turn, 0.2f), turn->place);
}
static bool apply_angular_impulse(const turn *turn) {
    return !skua_body_apply_angular_impulse(turn->world, turn->body, 0.2f * turn->amount);
}
static bool clear_forces(const turn *turn) {
    return apply_force(turn) && !skua_body_clear_forces(turn->world, turn->body);
}

static bool explode(const turn *turn) {
    skua_explosion blast = {turn->place, 0.5f, 1, turn->amount, {.ignore = one_in(turn, 4) ? 2 : 0}};
    return !skua_world_explode(turn->world, &blast);
}

// Generators

enum { SWIRL = 7 }; // the number of the one custom force

// Reads all of its parameters and the step count, so that any that were lost would show.
static skua_force_load swirl(const skua_body_sample *body, const void *parameters, size_t size) {
    float strength = (float)(body->step % 2);
    for (size_t i = 0; i < size; i++) strength += ((const uint8_t *)parameters)[i] / (255.0f * (float)size);
    strength *= 0.2f * body->mass;
    return (skua_force_load){{-strength * body->rotation.y, strength * body->rotation.x},
                             -body->inertia * body->angular_velocity};
}

void bind_random_forces(skua_world *world, bool bound) { skua_world_bind_force(world, SWIRL, bound ? swirl : NULL); }

// Forces are mild, so that bodies can still come to rest in them.
static void vary_generator(const turn *turn, skua_generator_def *def) {
    static const char parameters[] = "bytes enough to need more than one of the pieces that the state keeps them in";
    float strength = 1 + turn->amount;
    switch (def->type) {
    case SKUA_GENERATOR_THRUST: def->offset = vector_of(turn, -0.1f); // fall through
    case SKUA_GENERATOR_CONSTANT: def->force = turn->vector; break;
    case SKUA_GENERATOR_GRAVITY:
        def->replaces_gravity = one_in(turn, 2);
        def->acceleration = (skua_vec2){turn->vector.x, def->replaces_gravity ? -7 : turn->vector.y};
        break;
    case SKUA_GENERATOR_WIND: def->velocity = turn->vector; // fall through
    case SKUA_GENERATOR_DRAG: def->linear = strength, def->quadratic = up_to(turn, 0.3f); break;
    case SKUA_GENERATOR_SPRING:
    case SKUA_GENERATOR_BUNGEE:
        def->anchor = turn->place, def->offset = vector_of(turn, 0.1f), def->length = strength;
        def->stiffness = def->everywhere ? 0.02f : 5, def->damping = 1;
        break;
    case SKUA_GENERATOR_ATTRACTOR:
        def->anchor = turn->place, def->strength = turn->amount, def->length = 0.5f;
        def->falloff = random_below(turn->dice, 3);
        break;
    case SKUA_GENERATOR_BUOYANCY:
        def->density = 2 * strength, def->height = def->region.high.x > def->region.low.x ? 0 : 0.5f;
        def->linear = 5, def->velocity = vector_of(turn, 0.1f);
        break;
    case SKUA_GENERATOR_FLIGHT:
        def->flight = skua_flight_preset(), def->flight.thrust = strength, def->flight.pitch_torque = 0.05f;
        def->controls = (skua_flight_controls){one_in(turn, 2), turn->amount}, def->faces_left = turn->vector.x < 0;
        break;
    case SKUA_GENERATOR_CUSTOM:
        def->function = SWIRL, def->parameters = parameters;
        def->parameter_size = random_below(turn->dice, sizeof parameters);
        break;
    }
    def->ignore = one_in(turn, 5) ? 2 : 0;
    def->paused = one_in(turn, 6);
    def->name = any_name(turn);
    def->user_data = any_bits(turn);
}

static bool create_generator(const turn *turn, skua_generator_type type) {
    if (skua_world_get_stats(turn->world).generators >= MOST_GENERATORS) return false;
    skua_generator_def def = {type, .everywhere = one_in(turn, 8)};
    if (!def.everywhere && one_in(turn, 2)) def.body = turn->body;
    if (!def.everywhere && (!def.body.id || one_in(turn, 4)))
        def.region = (skua_bounds){{turn->place.x - 1, -1}, {turn->place.x + 1, turn->place.y}};
    vary_generator(turn, &def);
    return created(turn, skua_generator_create(turn->world, &def).id);
}

static bool create_constant(const turn *turn) { return create_generator(turn, SKUA_GENERATOR_CONSTANT); }
static bool create_gravity(const turn *turn) { return create_generator(turn, SKUA_GENERATOR_GRAVITY); }
static bool create_drag(const turn *turn) { return create_generator(turn, SKUA_GENERATOR_DRAG); }
static bool create_wind(const turn *turn) { return create_generator(turn, SKUA_GENERATOR_WIND); }
static bool create_thrust(const turn *turn) { return create_generator(turn, SKUA_GENERATOR_THRUST); }
static bool create_spring(const turn *turn) { return create_generator(turn, SKUA_GENERATOR_SPRING); }
static bool create_bungee(const turn *turn) { return create_generator(turn, SKUA_GENERATOR_BUNGEE); }
static bool create_attractor(const turn *turn) { return create_generator(turn, SKUA_GENERATOR_ATTRACTOR); }
static bool create_buoyancy(const turn *turn) { return create_generator(turn, SKUA_GENERATOR_BUOYANCY); }
static bool create_flight(const turn *turn) { return create_generator(turn, SKUA_GENERATOR_FLIGHT); }
static bool create_custom(const turn *turn) { return create_generator(turn, SKUA_GENERATOR_CUSTOM); }

static bool set_generator(const turn *turn) {
    skua_generator_def def = skua_generator_get(turn->world, turn->generator);
    vary_generator(turn, &def);
    return !skua_generator_set(turn->world, turn->generator, &def);
}

static bool destroy_generator(const turn *turn) { return !skua_generator_destroy(turn->world, turn->generator); }

// Airplanes and projectiles

static bool fly_airplane(const turn *turn) {
    if (skua_world_get_stats(turn->world).bodies >= MOST_BODIES) return false;
    skua_airplane_def def = {turn->place, .faces_left = turn->amount < 0, .report_contacts = true, .report_hits = true};
    skua_airplane made = skua_airplane_create(turn->world, &def), found = skua_airplane_find(turn->world, made.chassis);
    skua_airplane_set_controls(turn->world, found, (skua_flight_controls){turn->vector.x > 0, turn->vector.y});
    DIGEST(turn->answers, XY(skua_airplane_get_forces(turn->world, found).force));
    return created(turn, found.generator.id) && (one_in(turn, 2) || !skua_airplane_destroy(turn->world, found));
}

static bool scale_speed(const turn *turn) {
    skua_scaling_mode mode = turn->vector.x > 0 ? SKUA_SAME_TIME : SKUA_SAME_PATH;
    return !skua_body_scale_speed(turn->world, turn->body, 1 + 0.3f * turn->amount, mode);
}

static bool launch(const turn *turn) {
    return !skua_body_launch(turn->world, turn->body, (skua_launch){turn->place, vector_of(turn, 15)});
}

static bool preview_and_aim(const turn *turn) {
    skua_preview_def shot = {{turn->place, vector_of(turn, 5)}, .max_steps = 20};
    skua_preview path = skua_body_preview(turn->world, turn->body, &shot, NULL, 0);
    skua_aim aim = {0};
    skua_body_aim(turn->world, turn->body, &(skua_aim_def){turn->place, path.position, 6, .max_steps = 10}, &aim);
    DIGEST(turn->answers, path.count, path.shape.id, CELL(path.cell), XY(path.position), aim.in_range, aim.low.angle,
           aim.high.seconds);
    return path.count > 0;
}

// A query builds indices, which must make no difference to what follows.
static bool query(const turn *turn) {
    skua_query_filter filter = {.ignore_body = turn->body, .sensors = one_in(turn, 2)};
    survey_place(turn->world, turn->place, vector_of(turn, 4), &filter, turn->answers);
    return true;
}

// Joints

static void vary_drive(const turn *turn, skua_joint_def *def) {
    def->spring = (skua_spring){one_in(turn, 2), 3, 0.8f, 0.2f * turn->amount};
    if (def->type != SKUA_JOINT_WELD) def->motor = (skua_motor){one_in(turn, 3), turn->amount, 0.5f};
    if (def->type < SKUA_JOINT_WELD) def->limit = (skua_limit){one_in(turn, 2), 0, 1.5f + turn->amount};
    if (def->type == SKUA_JOINT_MOTOR) def->linear_motor = (skua_linear_motor){one_in(turn, 2), turn->vector, 1};
    if (def->type == SKUA_JOINT_MOTOR) def->linear_spring = (skua_spring){one_in(turn, 2), 2, 1, .max = 30};
    def->spring.as_given = def->motor.as_given = def->limit.as_given = true;
    def->linear_motor.as_given = def->linear_spring.as_given = true;
}

static void vary_joint(const turn *turn, skua_joint_def *def) {
    if (def->type < SKUA_JOINT_GEAR) vary_drive(turn, def);
    if (def->type == SKUA_JOINT_GEAR) def->ratio = 3 * turn->amount;
    if (def->type == SKUA_JOINT_PULLEY) def->rigid = one_in(turn, 3);
    def->break_force = one_in(turn, 5) ? up_to(turn, 60) : 0;
    def->break_torque = one_in(turn, 8) ? up_to(turn, 5) : 0;
    def->collide = one_in(turn, 3);
    def->name = any_name(turn);
    def->user_data = any_bits(turn);
}

bool create_random_joint(const turn *turn) {
    skua_joint_def def = {.type = 1 + random_below(turn->dice, SKUA_JOINT_MOTOR), .b = turn->body};
    if (!one_in(turn, 5)) def.a = turn->neighbor;
    skua_vec2 position = skua_body_get_state(turn->world, turn->body).position;
    if (def.type == SKUA_JOINT_DISTANCE)
        def.anchor_a = turn->place, def.anchor_b = position;
    else
        def.anchor = position;
    if (def.type == SKUA_JOINT_PRISMATIC || def.type == SKUA_JOINT_WHEEL) def.axis = turn->vector;
    vary_joint(turn, &def);
    return created(turn, skua_joint_create(turn->world, &def).id);
}

static skua_joint mount(const turn *turn, skua_body base, skua_body body) {
    skua_joint_def def = {1 + random_below(turn->dice, SKUA_JOINT_WHEEL), base, body};
    def.anchor = skua_body_get_state(turn->world, body).position;
    return skua_joint_create(turn->world, &def);
}

// One side is sometimes whatever joint comes to hand, and the other is sometimes mounted on the first.
static bool create_gear(const turn *turn) {
    skua_joint_def def = {SKUA_JOINT_GEAR};
    def.joint_a = one_in(turn, 3) ? turn->joint : mount(turn, (skua_body){0}, turn->body);
    def.joint_b = mount(turn, one_in(turn, 3) ? turn->body : (skua_body){0}, turn->neighbor);
    vary_joint(turn, &def);
    return created(turn, skua_joint_create(turn->world, &def).id);
}

static bool create_pulley(const turn *turn) {
    skua_joint_def def = {SKUA_JOINT_PULLEY, turn->neighbor, turn->body, .ratio = 1.5f + turn->amount};
    def.anchor_a = turn->neighbor.id ? skua_body_get_state(turn->world, turn->neighbor).position : turn->place;
    def.anchor_b = skua_body_get_state(turn->world, turn->body).position;
    def.ground_a = (skua_vec2){def.anchor_a.x, 4}, def.ground_b = (skua_vec2){def.anchor_b.x, 4};
    vary_joint(turn, &def);
    return created(turn, skua_joint_create(turn->world, &def).id);
}

static bool set_joint(const turn *turn) {
    skua_joint_def def = skua_joint_get(turn->world, turn->joint);
    vary_joint(turn, &def);
    return !skua_joint_set(turn->world, turn->joint, &def);
}

static bool set_motor(const turn *turn) {
    return !skua_joint_set_motor(turn->world, turn->joint, (skua_motor){true, turn->amount, 1});
}

static bool drag_joint(const turn *turn) {
    skua_vec2 anchor = skua_joint_get_state(turn->world, turn->joint).anchor_a, shift = vector_of(turn, 0.2f);
    return !skua_joint_set_target(turn->world, turn->joint, (skua_vec2){anchor.x + shift.x, anchor.y + shift.y});
}

static bool destroy_joint(const turn *turn) { return !skua_joint_destroy(turn->world, turn->joint); }

// The world

static bool set_world(const turn *turn) {
    skua_world_def def = skua_world_get(turn->world);
    if (one_in(turn, 4)) def.gravity = (skua_vec2){0.5f * skua_sin(99 * turn->amount), -9 - skua_cos(turn->amount)};
    def.substeps = 2 + random_below(turn->dice, 5);
    def.hz = 30 + up_to(turn, 90);
    def.bounce_threshold = up_to(turn, 2);
    def.accuracy_budget = one_in(turn, 3) ? random_below(turn->dice, 60) : 4096;
    def.always_bounce = one_in(turn, 10);
    def.never_sleep = one_in(turn, 10);
    def.hit_threshold = up_to(turn, 3);
    def.report_moves = one_in(turn, 2);
    def.rewind_limit = up_to(turn, 1);
    return !skua_world_set(turn->world, &def);
}

// A step that is refused part of the way through leaves a state, which must roll back and save like any other.
static bool refuse_step(const turn *turn) {
    if (!wake(turn)) return false;
    skua_body_def def = skua_body_get(turn->world, turn->body);
    if (def.type != SKUA_DYNAMIC || def.destroy_at != SKUA_NEVER || !skua_body_get_state(turn->world, turn->body).awake)
        return false;
    skua_generator_def unbound = {SKUA_GENERATOR_CUSTOM, turn->body, .function = SWIRL + 1};
    skua_generator culprit = skua_generator_create(turn->world, &unbound);
    bool refused = skua_world_step(turn->world, 1.0f / 30);
    return !skua_generator_destroy(turn->world, culprit) && refused;
}

static bool resize_data(const turn *turn) {
    return !skua_world_resize_data(turn->world, one_in(turn, 8) ? 0 : random_below(turn->dice, 200));
}

static bool write_data(const turn *turn) {
    size_t size;
    uint8_t *data = skua_world_get_data(turn->world, &size);
    if (!data) return false;
    uint8_t value = (uint8_t)any_bits(turn);
    data[random_below(turn->dice, (int)size)] = value;
    return true;
}

static bool seed_random(const turn *turn) { return !skua_random_seed(turn->world, any_bits(turn)); }

static bool draw_random(const turn *turn) {
    DIGEST(turn->answers, skua_random_bits(turn->world));
    DIGEST(turn->answers, skua_random_int(turn->world, -1000, 7));
    DIGEST(turn->answers, skua_random_float(turn->world, turn->amount, 3), skua_atan2(XY(turn->vector)));
    return true;
}

static skua_result emit_some(void *context, skua_world *world, const void *input, size_t size) {
    (void)input, (void)size;
    const turn *turn = context;
    skua_result result = SKUA_OK;
    for (uint32_t left = random_below(turn->dice, 4); left > 0 && !result; left--)
        result = skua_world_emit(world, &(skua_game_event){left, any_bits(turn), 1, turn->place, turn->vector, 2});
    return result;
}

static bool emit_events(const turn *turn) {
    return !skua_world_tick(turn->world, &(skua_game){.tick = emit_some, .context = (void *)turn}, NULL, 0);
}

// Owned bodies, and casts against their past

static bool set_owner(const turn *turn) {
    return !skua_body_set_owner(turn->world, turn->body, SKUA_HOST + random_below(turn->dice, 5));
}

static skua_result cast_at_body(void *context, skua_world *world, const void *input, size_t size) {
    (void)input, (void)size;
    const turn *turn = context;
    const skua_vec2 target = skua_body_get_state(world, turn->body).position;
    const skua_vec2 move = {2 * (target.x - turn->place.x), 2 * (target.y - turn->place.y)};
    const skua_probe probe = {turn->place, .radius = 0.1f};
    const skua_cast_hit hit = turn->amount < 0 ? skua_query_cast_ray_as_seen(world, 0, turn->place, move, NULL)
                                               : skua_query_cast_shape_as_seen(world, 0, &probe, move, NULL);
    DIGEST(turn->answers, hit.shape.id, hit.fraction, XY(hit.normal), skua_body_get_owner(world, turn->body));
    return hit.result;
}

// Only a session gives a seat's view, so this makes one of a command, by its last byte: see game/commands.c.
static bool cast_as_seen(const turn *turn) {
    skua_world *world = turn->world;
    if (skua_world_queue_command(world, 0, (uint32_t)random_below(turn->dice, 500), NULL, 0)) return false;
    world->queued_commands.items[world->queued_commands.count - 1] = true;
    return !skua_world_tick(world, &(skua_game){.tick = cast_at_body, .context = (void *)turn}, NULL, 0);
}

#define ROW(weight, function)                                                                                          \
    { #function, weight, function }

// clang-format off
const call random_calls[] = {
    ROW(4, add_shape),
    ROW(1, add_segment),
    ROW(1, add_chain),
    ROW(4, set_shape),
    ROW(3, set_reports),
    ROW(2, add_sensor),
    ROW(1, add_platform),
    ROW(2, add_tile_map),
    ROW(4, set_cells),
    ROW(3, destroy_shape),
    ROW(12, create_random_body),
    ROW(6, set_body),
    ROW(11, destroy_body),
    ROW(2, wake),
    ROW(2, teleport),
    ROW(1, teleport_precisely),
    ROW(2, ignore),
    ROW(2, drop_through),
    ROW(1, pair_materials),
    ROW(2, set_velocity),
    ROW(2, set_spin),
    ROW(1, set_target),
    ROW(2, apply_force),
    ROW(2, apply_force_at),
    ROW(2, apply_torque),
    ROW(2, apply_impulse),
    ROW(2, apply_impulse_at),
    ROW(2, apply_angular_impulse),
    ROW(1, clear_forces),
    ROW(2, explode),
    ROW(1, create_constant),
    ROW(1, create_gravity),
    ROW(1, create_drag),
    ROW(1, create_wind),
    ROW(1, create_thrust),
    ROW(1, create_spring),
    ROW(1, create_bungee),
    ROW(1, create_attractor),
    ROW(1, create_buoyancy),
    ROW(1, create_flight),
    ROW(1, create_custom),
    ROW(2, set_generator),
    ROW(7, destroy_generator),
    ROW(1, fly_airplane),
    ROW(1, scale_speed),
    ROW(2, launch),
    ROW(1, preview_and_aim),
    ROW(3, query),
    ROW(6, create_random_joint),
    ROW(2, create_gear),
    ROW(1, create_pulley),
    ROW(3, set_joint),
    ROW(2, set_motor),
    ROW(2, drag_joint),
    ROW(5, destroy_joint),
    ROW(3, create_character),
    ROW(2, set_character),
    ROW(8, steer_character),
    ROW(2, script_character),
    ROW(1, move_probe),
    ROW(3, create_soft_body),
    ROW(2, create_rope),
    ROW(3, firm_soft_body),
    ROW(2, move_soft_body),
    ROW(2, cut_rope),
    ROW(2, set_world),
    ROW(2, create_random_fluid),
    ROW(1, set_fluid),
    ROW(1, destroy_fluid),
    ROW(3, fill_random_fluid),
    ROW(2, lay_puddle),
    ROW(1, add_particles),
    ROW(1, remove_particles),
    ROW(1, tag_particles),
    ROW(1, stir_particles),
    ROW(2, create_tap),
    ROW(2, set_tap),
    ROW(2, destroy_tap),
    ROW(4, refuse_step),
    ROW(2, resize_data),
    ROW(3, write_data),
    ROW(1, seed_random),
    ROW(3, draw_random),
    ROW(3, emit_events),
    ROW(4, set_owner),
    ROW(4, cast_as_seen),
};
// clang-format on

const int random_call_count = sizeof random_calls / sizeof *random_calls;

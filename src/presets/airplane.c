// The airplane: three bodies, two revolute joints and a flight generator. Everything is checked and reserved before
// the first of them is created, so a refusal leaves the world as it was.
#include "base/ranges.h"
#include "forces/aerodynamics.h"
#include "math/float_mode.h"
#include "math/trig.h"
#include "world/preset_support.h"

enum { CORNERS = 3, WHEELS = 2 };

static const skua_airplane no_airplane = {{0}};

// The tail wheel sits higher, which parks the nose 7.8 degrees up: between the dead zone and the stall.
skua_airframe skua_airframe_preset(void) {
    return (skua_airframe){.corners = {{2, 0}, {-1, 0.5F}, {-1, -0.5F}},
                           .density = 0.4F,
                           .friction = 0.6F,
                           .linear_damping = 0.1F,
                           .angular_damping = 4,
                           .wheels = {{0.9F, -0.725F}, {-0.75F, -0.5F}},
                           .wheel_radius = 0.2F,
                           .wheel_density = 0.2F,
                           .wheel_friction = 0.9F};
}

// In the world's units, and facing the right way.
static skua_airframe airframe_of(const skua_world *world, const skua_airplane_def *def) {
    skua_airframe frame = def->airframe ? *def->airframe : skua_airframe_preset();
    vec2 metre = sk_preset_metre(world);
    float forward = def->faces_left ? -metre.x : metre.x;
    for (int i = 0; i < CORNERS; i++) frame.corners[i].x *= forward, frame.corners[i].y *= metre.y;
    for (int i = 0; i < WHEELS; i++) frame.wheels[i].x *= forward, frame.wheels[i].y *= metre.y;
    frame.wheel_radius *= metre.x;
    frame.density /= metre.x * metre.x;
    frame.wheel_density /= metre.x * metre.x;
    return frame;
}

static vec2 wheel_position(const skua_airplane_def *def, vec2 center) {
    return to_world((pose){def->position, sk_rotation_of(def->angle)}, center);
}

static skua_result check_pair(const char *field, vec2 value, float limit, skua_error *error) {
    skua_result result = sk_check_number(field, ".x", value.x, -limit, limit, error);
    return result ? result : sk_check_number(field, ".y", value.y, -limit, limit, error);
}

// Half the world's limit, so that no difference in rounding lets a shape be refused after the first body is made.
static skua_result check_masses(const skua_airframe *frame, skua_error *error) {
    const vec2 *corners = frame->corners;
    float area = abs_of(cross(sub(corners[1], corners[0]), sub(corners[2], corners[0]))) / 2;
    float wheel_area = TURN / 2 * frame->wheel_radius * frame->wheel_radius;
    const ranged masses[] = {{"the chassis's mass", area * frame->density, 0, SKUA_MAX_MAGNITUDE / 2},
                             {"a wheel's mass", wheel_area * frame->wheel_density, 0, SKUA_MAX_MAGNITUDE / 2}};
    return sk_check_ranges(masses, COUNT_OF(masses), error);
}

static bool is_in_range(const skua_airplane_def *def, const skua_airframe *frame, skua_error *error) {
    const ranged numbers[] = {
        {"angle", def->angle, -SKUA_MAX_ANGLE, SKUA_MAX_ANGLE},
        {"airframe.density", frame->density, 0, SKUA_MAX_MAGNITUDE},
        {"airframe.friction", frame->friction, 0, SKUA_MAX_COEFFICIENT},
        {"airframe.linear_damping", frame->linear_damping, 0, SKUA_MAX_MAGNITUDE},
        {"airframe.angular_damping", frame->angular_damping, 0, SKUA_MAX_MAGNITUDE},
        {"airframe.wheel_radius", frame->wheel_radius, SKUA_MIN_SIZE, SKUA_MAX_COORDINATE},
        {"airframe.wheel_density", frame->wheel_density, 0, SKUA_MAX_MAGNITUDE},
        {"airframe.wheel_friction", frame->wheel_friction, 0, SKUA_MAX_COEFFICIENT},
    };
    if (check_pair("position", def->position, SKUA_MAX_COORDINATE, error) ||
        check_pair("velocity", def->velocity, SKUA_MAX_SPEED, error) ||
        sk_check_ranges(numbers, COUNT_OF(numbers), error))
        return false;
    for (int i = 0; i < CORNERS; i++)
        if (check_pair("airframe.corners", frame->corners[i], SKUA_MAX_COORDINATE, error)) return false;
    if (check_masses(frame, error)) return false;
    for (int i = 0; i < WHEELS; i++)
        if (check_pair("airframe.wheels", frame->wheels[i], SKUA_MAX_COORDINATE, error) ||
            check_pair("a wheel's position", wheel_position(def, frame->wheels[i]), SKUA_MAX_COORDINATE, error))
            return false;
    return true;
}

skua_airplane_def skua_airplane_defaults(void) {
    skua_shape_def shape = skua_shape_defaults();
    return (skua_airplane_def){.filter = shape.filter, .color = shape.color, .from_defaults = true};
}

static skua_shape_def shape_def_of(const skua_airplane_def *def, float density, const skua_material *material) {
    skua_shape_def shape = skua_shape_defaults();
    shape.density = density;
    shape.material = material;
    shape.filter = def->filter;
    shape.report_contacts = def->report_contacts;
    shape.report_hits = def->report_hits;
    if (def->color || def->from_defaults) shape.color = def->color;
    shape.user_data = def->user_data;
    return shape;
}

static bool check_and_reserve(skua_world *world, const skua_airplane_def *def, const skua_airframe *frame,
                              const skua_generator_def *generator) {
    skua_error error;
    if (!is_in_range(def, frame, &error)) return sk_preset_refuse(world, &error);
    skua_shape_def shape = shape_def_of(def, 1, NULL);
    return sk_preset_reserve(world, &(preset_objects){.bodies = 1 + WHEELS,
                                                      .shapes = 1 + WHEELS,
                                                      .joints = WHEELS,
                                                      .name = def->name,
                                                      .shape_def = &shape,
                                                      .polygon_field = "airframe.corners",
                                                      .polygon = {frame->corners, CORNERS},
                                                      .flight_generator = generator});
}

static skua_body add_chassis(skua_world *world, const skua_airplane_def *def, const skua_airframe *frame) {
    skua_body chassis = skua_body_create(world, &(skua_body_def){.position = def->position,
                                                                 .angle = def->angle,
                                                                 .velocity = def->velocity,
                                                                 .linear_damping = frame->linear_damping,
                                                                 .angular_damping = frame->angular_damping,
                                                                 .user_data = def->user_data,
                                                                 .name = def->name});
    skua_material material = {.friction = frame->friction};
    skua_shape_def shape = shape_def_of(def, frame->density, &material);
    skua_shape_add_polygon(world, chassis, &(skua_polygon){frame->corners, CORNERS}, &shape);
    return chassis;
}

static skua_body add_wheel(skua_world *world, const skua_airplane_def *def, const skua_airframe *frame,
                           skua_body chassis, vec2 center) {
    skua_body wheel = skua_body_create(world, &(skua_body_def){.position = wheel_position(def, center),
                                                               .angle = def->angle,
                                                               .velocity = def->velocity,
                                                               .user_data = def->user_data});
    skua_material material = {.friction = frame->wheel_friction};
    skua_shape_def shape = shape_def_of(def, frame->wheel_density, &material);
    skua_shape_add_circle(world, wheel, &(skua_circle){.radius = frame->wheel_radius}, &shape);
    skua_joint_create(world, &(skua_joint_def){.type = SKUA_JOINT_REVOLUTE,
                                               .a = chassis,
                                               .b = wheel,
                                               .local = true,
                                               .anchor_a = center,
                                               .user_data = def->user_data});
    return wheel;
}

skua_airplane skua_airplane_create(skua_world *world, const skua_airplane_def *def) {
    STANDARD_FLOATS;
    static const skua_airplane_def defaults = {{0}};
    if (!def) def = &defaults;
    if (!world) return no_airplane;
    skua_airframe frame = airframe_of(world, def);
    skua_generator_def generator = {.type = SKUA_GENERATOR_FLIGHT,
                                    .flight = def->flight ? *def->flight : skua_flight_preset(),
                                    .controls = def->controls,
                                    .faces_left = def->faces_left,
                                    .user_data = def->user_data};
    if (!check_and_reserve(world, def, &frame, &generator)) return no_airplane;

    skua_airplane airplane = {.chassis = add_chassis(world, def, &frame)};
    for (int i = 0; i < WHEELS; i++)
        airplane.wheels[i] = add_wheel(world, def, &frame, airplane.chassis, frame.wheels[i]);
    generator.body = airplane.chassis;
    airplane.generator = skua_generator_create(world, &generator);
    return airplane;
}

static bool require(skua_world *world, bool holds, const char *message) {
    if (holds) return true;
    skua_error error;
    sk_error_set(&error, SKUA_BAD_ARGUMENT, "%s", message);
    return sk_preset_refuse(world, &error);
}

skua_airplane skua_airplane_find(skua_world *world, skua_body chassis) {
    if (!sk_preset_check_body(world, chassis)) return no_airplane;
    skua_airplane airplane = {.chassis = chassis,
                              .generator = sk_preset_find_generator(world, chassis, SKUA_GENERATOR_FLIGHT)};
    if (!require(world, airplane.generator.id, "chassis has no flight generator")) return no_airplane;
    sk_preset_find_joined(world, chassis, SKUA_JOINT_REVOLUTE, airplane.wheels, WHEELS);
    return airplane;
}

static bool check_airplane(skua_world *world, skua_airplane airplane) {
    return sk_preset_check_body(world, airplane.chassis) && sk_preset_check_generator(world, airplane.generator) &&
           require(world, sk_preset_flies(world, airplane.generator, airplane.chassis),
                   "airplane.generator is not a flight generator on airplane.chassis");
}

skua_result skua_airplane_set_controls(skua_world *world, skua_airplane airplane, skua_flight_controls controls) {
    STANDARD_FLOATS;
    const bool is_set = check_airplane(world, airplane) && sk_preset_set_controls(world, airplane.generator, controls);
    return is_set ? SKUA_OK : skua_world_get_error(world)->code;
}

skua_flight_forces skua_airplane_get_forces(skua_world *world, skua_airplane airplane) {
    STANDARD_FLOATS;
    if (!check_airplane(world, airplane)) return (skua_flight_forces){{0}};
    const skua_generator_def def = skua_generator_get(world, airplane.generator);
    skua_body_state state = skua_body_get_state(world, airplane.chassis);
    return sk_flight_forces(&def.flight, state.velocity, state.rotation, def.faces_left, def.controls,
                            sk_preset_metre(world));
}

skua_result skua_airplane_destroy(skua_world *world, skua_airplane airplane) {
    skua_result result = skua_body_destroy(world, airplane.chassis);
    for (int i = 0; i < WHEELS && result == SKUA_OK; i++)
        if (skua_body_exists(world, airplane.wheels[i])) result = skua_body_destroy(world, airplane.wheels[i]);
    return result;
}

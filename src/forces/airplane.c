// The airplane: three bodies, two hinges and a flight generator. Everything is checked and reserved before the first of
// them is made, because even a body that is destroyed again leaves its mark on later handles and on the hash.
#include "forces/aerodynamics.h"
#include "world/blob.h"
#include "world/flight_check.h"
#include "world/shape.h"

#include <skua/skua.h>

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

static skua_airframe airframe_of(const skua_airplane_def *def) {
    skua_airframe frame = def->airframe ? *def->airframe : skua_airframe_preset();
    for (int i = 0; def->faces_left && i < CORNERS; i++) frame.corners[i].x = -frame.corners[i].x;
    for (int i = 0; def->faces_left && i < WHEELS; i++) frame.wheels[i].x = -frame.wheels[i].x;
    return frame;
}

static vec2 wheel_position(const skua_airplane_def *def, vec2 center) {
    return to_world((pose){def->position, sk_rotation_of(def->angle)}, center);
}

static bool check_airframe(skua_world *world, const skua_airplane_def *def, const skua_airframe *frame) {
    for (int i = 0; i < CORNERS; i++)
        if (!check_point(world, "airframe.corners", frame->corners[i])) return false;
    for (int i = 0; i < WHEELS; i++)
        if (!check_point(world, "airframe.wheels", frame->wheels[i]) ||
            !check_point(world, "a wheel's position", wheel_position(def, frame->wheels[i])))
            return false;
    return check_amount(world, "airframe.density", frame->density) &&
           sk_check_range(world, "airframe.friction", frame->friction, 0, SKUA_MAX_COEFFICIENT) &&
           check_amount(world, "airframe.linear_damping", frame->linear_damping) &&
           check_amount(world, "airframe.angular_damping", frame->angular_damping) &&
           sk_check_range(world, "airframe.wheel_radius", frame->wheel_radius, SKUA_MIN_SIZE, SKUA_MAX_COORDINATE) &&
           check_amount(world, "airframe.wheel_density", frame->wheel_density) &&
           sk_check_range(world, "airframe.wheel_friction", frame->wheel_friction, 0, SKUA_MAX_COEFFICIENT);
}

static skua_shape_def shape_def_of(const skua_airplane_def *def, float density, const skua_material *material) {
    return (skua_shape_def){.density = density,
                            .filled_in = true,
                            .material = material,
                            .filter = def->filter,
                            .report_contacts = def->report_contacts,
                            .report_hits = def->report_hits,
                            .color = def->color,
                            .user_data = def->user_data};
}

static bool check_definition(skua_world *world, const skua_airplane_def *def, const skua_airframe *frame,
                             const skua_flight *flight) {
    skua_error error;
    if (sk_flight_check(flight, def->controls, &error)) return !sk_refuse(world, error.code, "%s", error.message);
    skua_shape_def shape = shape_def_of(def, 1, NULL);
    return check_point(world, "position", def->position) && check_size(world, "angle", def->angle, SKUA_MAX_ANGLE) &&
           sk_check_vector(world, "velocity", def->velocity, SKUA_MAX_SPEED) && sk_check_name(world, def->name) &&
           sk_check_shape_def(world, &shape) && check_airframe(world, def, frame);
}

// Splitting the chassis here both judges its outline and grows the memory that adding it will use.
static bool reserve(skua_world *world, const skua_airplane_def *def, const skua_airframe *frame) {
    skua_error error;
    if (sk_outline_split(&world->heap, frame->corners, CORNERS, &world->outline, &error))
        return !sk_refuse(world, error.code, "airframe.corners: %s", error.message);
    // The name and the flight's numbers are two blobs, which do not share a chunk.
    size_t blob_bytes = (def->name ? strlen(def->name) : 0) + CHUNK_BYTES + sizeof(skua_flight);
    return !sk_table_reserve(world, TABLE_BODIES, 1 + WHEELS) && !sk_table_reserve(world, TABLE_SHAPES, 1 + WHEELS) &&
           !sk_table_reserve(world, TABLE_PARTS, 1 + WHEELS) && !sk_table_reserve(world, TABLE_JOINTS, WHEELS) &&
           !sk_table_reserve(world, TABLE_GENERATORS, 1) && !sk_blob_reserve(world, blob_bytes);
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
    skua_airframe frame = airframe_of(def);
    skua_flight flight = def->flight ? *def->flight : skua_flight_preset();
    if (!world || !check_definition(world, def, &frame, &flight) || !reserve(world, def, &frame)) return no_airplane;

    skua_airplane airplane = {.chassis = add_chassis(world, def, &frame)};
    for (int i = 0; i < WHEELS; i++)
        airplane.wheels[i] = add_wheel(world, def, &frame, airplane.chassis, frame.wheels[i]);
    airplane.generator = skua_generator_create(world, &(skua_generator_def){.type = SKUA_GENERATOR_FLIGHT,
                                                                            .body = airplane.chassis,
                                                                            .flight = flight,
                                                                            .controls = def->controls,
                                                                            .faces_left = def->faces_left,
                                                                            .user_data = def->user_data});
    return airplane;
}

skua_airplane skua_airplane_find(skua_world *world, skua_body chassis) {
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, chassis.id);
    if (!id) return no_airplane;
    skua_airplane airplane = {.chassis = chassis};
    FOR_GENERATORS (generator_id, world, id)
        if (!airplane.generator.id && world->generators[generator_id].type == SKUA_GENERATOR_FLIGHT)
            airplane.generator.id = handle_of(world, TABLE_GENERATORS, generator_id);
    if (!sk_check(world, airplane.generator.id, "chassis has no flight generator")) return no_airplane;
    int count = 0;
    FOR_JOINTS (end, world, id)
        if (count < WHEELS && end % 2 == 0 && world->joints[end / 2].type == SKUA_JOINT_REVOLUTE)
            airplane.wheels[count++] = body_handle(world, body_across(world, end));
    return airplane;
}

static bool read_generator(skua_world *world, skua_airplane airplane, skua_generator_def *def) {
    if (!sk_table_resolve(world, TABLE_BODIES, airplane.chassis.id) ||
        !sk_table_resolve(world, TABLE_GENERATORS, airplane.generator.id))
        return false;
    *def = skua_generator_get(world, airplane.generator);
    return sk_check(world, def->type == SKUA_GENERATOR_FLIGHT && def->body.id == airplane.chassis.id,
                    "airplane.generator is not a flight generator on airplane.chassis");
}

skua_result skua_airplane_set_controls(skua_world *world, skua_airplane airplane, skua_flight_controls controls) {
    skua_generator_def def;
    if (!read_generator(world, airplane, &def)) return refusal(world);
    def.controls = controls;
    return skua_generator_set(world, airplane.generator, &def);
}

skua_flight_forces skua_airplane_get_forces(skua_world *world, skua_airplane airplane) {
    STANDARD_FLOATS;
    skua_generator_def def;
    if (!read_generator(world, airplane, &def)) return (skua_flight_forces){{0}};
    skua_body_state state = skua_body_get_state(world, airplane.chassis);
    return sk_flight_forces(&def.flight, state.velocity, state.rotation, def.faces_left, def.controls);
}

skua_result skua_airplane_destroy(skua_world *world, skua_airplane airplane) {
    skua_result result = skua_body_destroy(world, airplane.chassis);
    for (int i = 0; i < WHEELS && result == SKUA_OK; i++)
        if (skua_body_exists(world, airplane.wheels[i])) result = skua_body_destroy(world, airplane.wheels[i]);
    return result;
}

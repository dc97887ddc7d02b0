#include "world/preset_support.h"

#include "world/flight_check.h"
#include "world/names.h"
#include "world/shape.h"

bool sk_preset_refuse(skua_world *world, const skua_error *error) { return !sk_pass_on(world, error); }

bool sk_preset_check_body(skua_world *world, skua_body body) { return sk_table_resolve(world, TABLE_BODIES, body.id); }

bool sk_preset_check_generator(skua_world *world, skua_generator generator) {
    return sk_table_resolve(world, TABLE_GENERATORS, generator.id);
}

bool sk_preset_flies(const skua_world *world, skua_generator generator, skua_body body) {
    const struct generator *found = &world->generators[sk_table_find(world, TABLE_GENERATORS, generator.id)];
    return found->type == SKUA_GENERATOR_FLIGHT && body_handle(world, found->body).id == body.id;
}

skua_vec2 sk_preset_metre(const skua_world *world) { return metre_of(world); }

bool sk_preset_reserve(skua_world *world, const preset_objects *objects) {
    skua_error error;
    if (sk_flight_check(&objects->flight_generator->flight, objects->flight_generator->controls, &error))
        return sk_preset_refuse(world, &error);
    if (!sk_check_shape_def(world, objects->shape_def)) return false;
    // Splitting the polygon here both checks its outline and grows the memory that adding it will use.
    if (sk_outline_split(&world->heap, objects->polygon.points, objects->polygon.count, &world->outline, &error))
        return !sk_refuse(world, error.code, "%s: %s", objects->polygon_field, error.message);
    return !sk_table_reserve(world, TABLE_BODIES, objects->bodies) &&
           !sk_table_reserve(world, TABLE_SHAPES, objects->shapes) &&
           !sk_table_reserve(world, TABLE_PARTS, objects->shapes) &&
           !sk_table_reserve(world, TABLE_JOINTS, objects->joints) && !sk_table_reserve(world, TABLE_GENERATORS, 1) &&
           sk_reserve_name(world, objects->name, sizeof(skua_flight));
}

skua_generator sk_preset_find_generator(const skua_world *world, skua_body body, skua_generator_type type) {
    FOR_GENERATORS (id, world, id_in(body.id))
        if (world->generators[id].type == type) return (skua_generator){handle_of(world, TABLE_GENERATORS, id)};
    return (skua_generator){0};
}

void sk_preset_find_joined(const skua_world *world, skua_body body, skua_joint_type type, skua_body *out,
                           int capacity) {
    int count = 0;
    FOR_JOINTS (end, world, id_in(body.id))
        if (count < capacity && end % 2 == 0 && world->joints[end / 2].type == type)
            out[count++] = body_handle(world, body_across(world, end));
}

// A scene's jellies, balloons and ropes.
#include "io/scene/scene.h"
#include "world/soft/soft.h"

static skua_shape_def read_link_shape(fields *fields, skua_material *material) {
    skua_shape_def shape = skua_shape_defaults();
    *material = sk_scene_material(fields, skua_material_defaults());
    shape.material = material;
    shape.density = sk_field_number(fields, "density", shape.density, RANGE_POSITIVE);
    shape.filter = sk_scene_filter(fields);
    shape.report_contacts = sk_field_flag(fields, "report_contacts", false);
    shape.report_hits = sk_field_flag(fields, "report_hits", false);
    shape.color = sk_scene_color(fields, shape.color);
    return shape;
}

static void add_soft_body(loader *loader, const json_value *object) {
    static const char *const types[] = {[SKUA_SOFT_JELLY] = "jelly", [SKUA_SOFT_BALLOON] = "balloon"};
    fields fields = sk_fields_open(loader, object);
    skua_soft_body_def def = skua_soft_body_defaults();
    skua_material material;
    def.type = (skua_soft_type)sk_field_choice(&fields, "type", def.type, types, COUNT_OF(types));
    def.name = sk_scene_body_name(&fields);
    const json_value *points = sk_field(&fields, "points");
    if (points) def.count = sk_scene_outline(loader, points), def.points = loader->points.items;
    def.radius = sk_field_number(&fields, "radius", 0, RANGE_SIZE);
    def.position = sk_field_vector(&fields, "position", RANGE_COORDINATE);
    def.angle = sk_field_number(&fields, "angle", 0, RANGE_ANGLE);
    def.velocity = sk_field_vector(&fields, "velocity", RANGE_SPEED);
    def.spacing = sk_field_number(&fields, "spacing", def.spacing, RANGE_SIZE);
    def.hertz = sk_field_number(&fields, "hertz", def.hertz, RANGE_SPRING);
    def.damping = sk_field_number(&fields, "damping", def.damping, RANGE_SPRING);
    def.pressure = sk_field_number(&fields, "pressure", def.pressure, RANGE_AMOUNT);
    def.user_data = sk_field_unsigned(&fields, "user_data");
    const float spin = sk_field_number(&fields, "angular_velocity", 0, RANGE_SPEED);
    const float gravity_scale = sk_field_number(&fields, "gravity_scale", 1, RANGE_SIGNED);
    const float linear_damping = sk_field_number(&fields, "linear_damping", 0, RANGE_AMOUNT);
    const skua_shape_def shape = read_link_shape(&fields, &material);
    if (!sk_fields_close(&fields)) return;
    const skua_body hub = skua_soft_body_create(loader->world, &def, &shape);
    if (!sk_load_created(loader, loader->world, object, hub.id) ||
        !sk_load_allocated(loader, ARRAY_PUSH(&loader->heap, loader->bodies, hub)))
        return;
    skua_body_def whole = skua_body_get(loader->world, hub);
    whole.angular_velocity = spin, whole.gravity_scale = gravity_scale, whole.linear_damping = linear_damping;
    skua_body_set(loader->world, hub, &whole);
}

static void add_rope(loader *loader, const json_value *object) {
    fields fields = sk_fields_open(loader, object);
    skua_rope_def def = skua_rope_defaults();
    skua_material material;
    const name_text name = sk_load_name(&fields);
    def.name = name.text;
    def.a = sk_scene_find_body(loader, sk_field(&fields, "a"));
    def.b = sk_scene_find_body(loader, sk_field(&fields, "b"));
    def.anchor_a = sk_needed_vector(&fields, "anchor_a", RANGE_COORDINATE);
    def.anchor_b = sk_needed_vector(&fields, "anchor_b", RANGE_COORDINATE);
    def.loose_a = sk_field_flag(&fields, "loose_a", false);
    def.loose_b = sk_field_flag(&fields, "loose_b", false);
    def.length = sk_field_number(&fields, "length", def.length, RANGE_SIZE);
    def.radius = sk_field_number(&fields, "radius", def.radius, RANGE_SIZE);
    def.spacing = sk_field_number(&fields, "spacing", def.spacing, RANGE_SIZE);
    def.linear_damping = sk_field_number(&fields, "linear_damping", def.linear_damping, RANGE_AMOUNT);
    def.break_force = sk_field_number(&fields, "break_force", 0, RANGE_POSITIVE);
    def.user_data = sk_field_unsigned(&fields, "user_data");
    const skua_shape_def shape = read_link_shape(&fields, &material);
    if (sk_fields_close(&fields))
        sk_load_created(loader, loader->world, object, skua_rope_create(loader->world, &def, &shape).id);
}

void sk_scene_add_soft_bodies(loader *loader, const json_value *list, bool are_ropes) {
    for (items each = sk_items(loader, list); sk_items_next(&each);)
        if (sk_load_created(loader, loader->world, each.item, check_has_extras(loader->world, "softBodies")) &&
            sk_has_extras)
            (are_ropes ? add_rope : add_soft_body)(loader, each.item);
}

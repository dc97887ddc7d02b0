// Skua's scene format: shapes.
#include "io/json/decimal.h"
#include "io/scene/scene.h"
#include "world/shape.h"

// A shape whose common fields are read. Each kind reads its own, closes the object and adds the shape.
typedef struct new_shape {
    fields fields;
    skua_world *world;
    skua_body body;
    skua_shape_def def;
    skua_material material;
    name_text name;
} new_shape;

static const skua_shape no_shape = {0};

uint32_t sk_scene_color(fields *fields, uint32_t fallback) {
    loader *loader = fields->loader;
    const json_value *value = sk_field(fields, "color");
    if (!sk_value_is(loader, value, JSON_KIND_STRING)) return fallback;
    const char *text = json_text(&loader->document, value);
    uint32_t color = 0;
    if (text[0] != '#' || (value->size != 4 && value->size != 7) ||
        !sk_hex_to_integer(text + 1, value->size - 1, &color))
        sk_load_fail(loader, value, "expected a colour such as \"#e07a5f\" or \"#fa0\", found \"%s\"",
                     sk_json_excerpt(&loader->document, value).text);
    if (value->size == 4) color = ((color & 0xF00) << 8 | (color & 0xF0) << 4 | (color & 0xF)) * 0x11;
    return color;
}

uint32_t sk_scene_ignore(fields *fields) {
    const json_value *ignore = sk_field(fields, "ignore"), *mask = sk_field(fields, "mask");
    if (ignore && mask) sk_load_fail(fields->loader, mask, "is the opposite of \"ignore\"; give only one of them");
    uint32_t bits = (uint32_t)sk_value_integer(fields->loader, mask ? mask : ignore, 0, UINT32_MAX);
    return mask ? ~bits : bits;
}

skua_filter sk_scene_filter(fields *fields) {
    skua_filter filter = skua_shape_defaults().filter;
    filter.category = (uint32_t)sk_field_integer(fields, "category", filter.category, 0, UINT32_MAX);
    filter.ignore = sk_scene_ignore(fields);
    filter.group = (int32_t)sk_field_integer(fields, "group", 0, INT32_MIN, INT32_MAX);
    return filter;
}

vec2 sk_scene_direction(fields *fields, const char *key) {
    const json_value *value = sk_field(fields, key);
    vec2 direction = sk_value_vector(fields->loader, value, RANGE_COORDINATE);
    if (value && is_zero(direction)) sk_load_fail(fields->loader, value, "has no direction");
    return direction;
}

void sk_scene_points(loader *loader, const json_value *list, vec2 *points, uint32_t count) {
    if (sk_value_is(loader, list, JSON_KIND_LIST) && list->size != count)
        sk_load_fail(loader, list, "expected a list of %u points, found a list of %u", (unsigned)count,
                     (unsigned)list->size);
    for (items given = sk_items(loader, list); sk_items_next(&given);)
        *points++ = sk_value_vector(loader, given.item, RANGE_COORDINATE);
}

skua_material sk_scene_material(fields *fields, skua_material material) {
    material.friction = sk_field_number(fields, "friction", material.friction, RANGE_AMOUNT);
    material.restitution = sk_field_number(fields, "restitution", material.restitution, RANGE_AMOUNT);
    material.rolling_resistance =
        sk_field_number(fields, "rolling_resistance", material.rolling_resistance, RANGE_AMOUNT);
    material.surface_speed = sk_field_number(fields, "surface_speed", material.surface_speed, RANGE_SPEED);
    material.static_friction = sk_field_number(fields, "static_friction", material.static_friction, RANGE_AMOUNT);
    material.id = (uint32_t)sk_field_integer(fields, "material_id", material.id, 0, UINT32_MAX);
    return material;
}

// In format 1 a sensor weighs as much as a solid shape unless it says otherwise.
static void read_density(new_shape *shape) {
    loader *loader = shape->fields.loader;
    const json_value *given = sk_field(&shape->fields, "density");
    if (given) shape->def.density = sk_value_number(loader, given, RANGE_AMOUNT);
    if (given || loader->format > 1) return;
    shape->def.density = SOLID_DENSITY(shape->world);
    if (!shape->def.sensor || shape->world != loader->world) return;
    skua_body_def body = skua_body_get(shape->world, shape->body);
    if (body.type == SKUA_DYNAMIC && body.mass.inertia == 0)
        sk_load_warn(
            loader, shape->fields.object,
            "this sensor adds mass, as in format 1 all do; give it a \"density\", or make the scene \"skua\": 2");
}

static void read_common_fields(new_shape *shape, uint32_t color) {
    fields *fields = &shape->fields;
    shape->def = skua_shape_defaults();
    shape->name = sk_load_name(fields);
    shape->def.name = shape->name.text;
    shape->material = sk_scene_material(fields, skua_material_defaults());
    shape->def.material = &shape->material;
    shape->def.sensor = sk_field_flag(fields, "sensor", false);
    shape->def.sees_sensors = sk_field_flag(fields, "sees_sensors", false);
    read_density(shape);
    shape->def.filter = sk_scene_filter(fields);
    shape->def.report_contacts = sk_field_flag(fields, "report_contacts", false);
    shape->def.report_hits = sk_field_flag(fields, "report_hits", false);
    shape->def.one_way = sk_scene_direction(fields, "one_way");
    shape->def.color = sk_scene_color(fields, color);
    shape->def.user_data = sk_field_unsigned(fields, "user_data");
}

int sk_scene_outline(loader *loader, const json_value *points) {
    loader->points.count = 0;
    for (items list = sk_items(loader, points); sk_items_next(&list);) {
        vec2 point = sk_value_vector(loader, list.item, RANGE_COORDINATE);
        sk_load_allocated(loader, ARRAY_PUSH(&loader->heap, loader->points, point));
    }
    return (int)loader->points.count;
}

static int read_points(fields *fields) { return sk_scene_outline(fields->loader, sk_field_needed(fields, "points")); }

static skua_shape add_circle(new_shape *shape) {
    skua_circle circle = {.radius = sk_needed_number(&shape->fields, "radius", RANGE_SIZE)};
    circle.center = sk_field_vector(&shape->fields, "center", RANGE_COORDINATE);
    if (!sk_fields_close(&shape->fields)) return no_shape;
    return skua_shape_add_circle(shape->world, shape->body, &circle, &shape->def);
}

static skua_shape add_box(new_shape *shape) {
    fields *fields = &shape->fields;
    skua_box box = {.size = sk_needed_vector(fields, "size", RANGE_SIZE)};
    box.center = sk_field_vector(fields, "center", RANGE_COORDINATE);
    box.angle = sk_field_number(fields, "angle", 0, RANGE_ANGLE);
    box.radius = sk_field_number(fields, "radius", 0, RANGE_LENGTH);
    if (!sk_fields_close(fields)) return no_shape;
    return skua_shape_add_box(shape->world, shape->body, &box, &shape->def);
}

static skua_shape add_capsule(new_shape *shape) {
    skua_capsule capsule = {.a = sk_needed_vector(&shape->fields, "a", RANGE_COORDINATE)};
    capsule.b = sk_needed_vector(&shape->fields, "b", RANGE_COORDINATE);
    capsule.radius = sk_needed_number(&shape->fields, "radius", RANGE_SIZE);
    if (!sk_fields_close(&shape->fields)) return no_shape;
    return skua_shape_add_capsule(shape->world, shape->body, &capsule, &shape->def);
}

static skua_shape add_polygon(new_shape *shape) {
    skua_polygon polygon = {.count = read_points(&shape->fields)};
    polygon.points = shape->fields.loader->points.items;
    polygon.radius = sk_field_number(&shape->fields, "radius", 0, RANGE_LENGTH);
    if (!sk_fields_close(&shape->fields)) return no_shape;
    return skua_shape_add_polygon(shape->world, shape->body, &polygon, &shape->def);
}

static skua_shape add_segment(new_shape *shape) {
    skua_segment segment = {.a = sk_needed_vector(&shape->fields, "a", RANGE_COORDINATE)};
    segment.b = sk_needed_vector(&shape->fields, "b", RANGE_COORDINATE);
    if (!sk_fields_close(&shape->fields)) return no_shape;
    return skua_shape_add_segment(shape->world, shape->body, &segment, &shape->def);
}

static skua_shape add_chain(new_shape *shape) {
    skua_chain chain = {.count = read_points(&shape->fields)};
    chain.points = shape->fields.loader->points.items;
    chain.loop = sk_field_flag(&shape->fields, "loop", false);
    chain.one_sided = sk_field_flag(&shape->fields, "one_sided", false);
    if (!sk_fields_close(&shape->fields)) return no_shape;
    return skua_shape_add_chain(shape->world, shape->body, &chain, &shape->def);
}

static skua_shape add_tile_map(new_shape *shape) {
    return sk_scene_add_tile_map(&shape->fields, shape->world, shape->body, &shape->def);
}

void sk_scene_add_shapes(loader *loader, const json_value *list, skua_world *world, skua_body body, uint32_t color) {
    static const char *const types[] = {"circle", "box", "capsule", "polygon", "segment", "chain", "tilemap"};
    static skua_shape (*const adders[])(new_shape *) = {add_circle,  add_box,   add_capsule, add_polygon,
                                                        add_segment, add_chain, add_tile_map};
    for (items shapes = sk_items(loader, list); sk_items_next(&shapes);) {
        new_shape shape = {.fields = sk_fields_open(loader, shapes.item), .world = world, .body = body};
        int type = sk_field_choice(&shape.fields, "type", -1, types, COUNT_OF(types));
        if (type < 0) return;
        read_common_fields(&shape, color);
        sk_load_created(loader, world, shapes.item, adders[type](&shape).id);
    }
}

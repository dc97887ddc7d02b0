// Between a shape's public definition and its record.
#include "world/shape.h"

#define SOLID_DENSITY 1.0F // kg/m²

skua_material skua_material_defaults(void) {
    return (skua_material){.friction = SKUA_DEFAULT_FRICTION, .from_defaults = true};
}

skua_shape_def skua_shape_defaults(void) {
    return (skua_shape_def){.density = SKUA_AUTO,
                            .filter = {.category = 1, .from_defaults = true},
                            .color = SKUA_NO_COLOR,
                            .from_defaults = true};
}

static skua_shape_def with_defaults(skua_shape_def def) {
    skua_shape_def defaults = skua_shape_defaults();
    TAKE_DEFAULT(def, defaults, density);
    TAKE_DEFAULT(def, defaults, color);
    TAKE_DEFAULT(def.filter, defaults.filter, category);
    return def;
}

// All zeros can only be meant as ice, since the default would need no material at all.
static bool check_material(skua_world *world, const skua_material *material) {
    bool gives_others = material->restitution != 0 || material->rolling_resistance != 0 || material->surface_speed != 0;
    return sk_check_range(world, "friction", material->friction, 0, SKUA_MAX_COEFFICIENT) &&
           sk_check_range(world, "restitution", material->restitution, 0, SKUA_MAX_COEFFICIENT) &&
           sk_check_range(world, "rolling_resistance", material->rolling_resistance, 0, SKUA_MAX_COEFFICIENT) &&
           check_size(world, "surface_speed", material->surface_speed, SKUA_MAX_SPEED) &&
           sk_check(world, material->from_defaults || material->friction > 0 || !gives_others,
                    "the material's friction is 0 or left out; start from skua_material_defaults(), which has the "
                    "usual friction and takes 0 for none");
}

bool sk_check_shape_def(skua_world *world, const skua_shape_def *given) {
    skua_shape_def def = with_defaults(*given);
    return (def.density == SKUA_AUTO || check_amount(world, "density", def.density)) &&
           check_point(world, "one_way", def.one_way) &&
           sk_check(world, def.color <= 0xFFFFFF || def.color == SKUA_NO_COLOR, "color must be 0xRRGGBB") &&
           (!def.material || check_material(world, def.material));
}

void sk_shape_define(shape *shape, const skua_shape_def *given) {
    skua_shape_def def = with_defaults(*given);
    // A sensor's automatic density reads back as 0, and stays automatic until it is given another.
    bool automatic = def.density == SKUA_AUTO || (def.density == 0 && shape->slot.flags & SHAPE_AUTO_DENSITY);
    uint32_t flags = with_flag(shape->slot.flags, SHAPE_SENSOR, def.sensor);
    flags = with_flag(flags, SHAPE_REPORTS_CONTACTS, def.report_contacts);
    flags = with_flag(flags, SHAPE_REPORTS_HITS, def.report_hits);
    flags = with_flag(flags, SHAPE_MASSLESS, def.massless);
    shape->slot.flags = with_flag(flags, SHAPE_AUTO_DENSITY, automatic && def.sensor);
    shape->density = !automatic ? def.density : def.sensor ? 0 : SOLID_DENSITY;
    shape->one_way = unit_or_zero(def.one_way);
    const skua_material *material = def.material;
    if (material)
        shape->material = (surface_material){material->friction, material->restitution, material->rolling_resistance,
                                             material->surface_speed};
    shape->filter = (collision_filter){def.filter.category, def.filter.ignore, def.filter.group};
    shape->color = def.color == SKUA_NO_COLOR ? 0 : def.color ? def.color : STORED_BLACK;
    shape->user_data = def.user_data;
}

skua_shape_def skua_shape_get(skua_world *world, skua_shape handle, skua_material *material) {
    uint32_t id = sk_table_resolve(world, TABLE_SHAPES, handle.id);
    if (!id) return (skua_shape_def){0};
    const shape *shape = &world->shapes[id];
    surface_material held = shape->material;
    if (material)
        *material = (skua_material){held.friction, held.restitution, held.rolling_resistance, held.surface_speed,
                                    .from_defaults = true};
    return (skua_shape_def){
        .density = shape->density,
        .massless = shape->slot.flags & SHAPE_MASSLESS,
        .material = material,
        .filter = {shape->filter.category, shape->filter.ignore, shape->filter.group, .from_defaults = true},
        .sensor = shape->slot.flags & SHAPE_SENSOR,
        .report_contacts = shape->slot.flags & SHAPE_REPORTS_CONTACTS,
        .report_hits = shape->slot.flags & SHAPE_REPORTS_HITS,
        .one_way = shape->one_way,
        .color = shape->color ? shape->color % STORED_BLACK : SKUA_NO_COLOR,
        .user_data = shape->user_data,
        .from_defaults = true};
}

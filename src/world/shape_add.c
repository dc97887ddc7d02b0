// Adding shapes: each kind of geometry is checked, and turned into convex parts.
#include "geometry/mass.h"
#include "world/blob.h"
#include "world/character.h"
#include "world/fluid.h"
#include "world/names.h"
#include "world/shape.h"

#define REFUSED ((skua_shape){0})

bool sk_check_new_shape(shape_builder *out, skua_world *world, skua_body body, const char *geometry_name,
                        const void *geometry, const skua_shape_def *def) {
    static const skua_shape_def defaults = {0};
    *out = (shape_builder){
        .world = world, .body = sk_table_resolve(world, TABLE_BODIES, body.id), .def = def ? def : &defaults};
    return out->body && sk_check_given(world, geometry_name, geometry) && sk_check_shape_def(world, out->def) &&
           sk_check_character_shape(world, out->body, 0, !out->def->sensor);
}

shape *sk_start_shape(shape_builder *builder, skua_shape_type type, uint32_t part_count, skua_mass unit_mass,
                      size_t outline_size) {
    skua_world *world = builder->world;
    shape made = {.slot.flags = ALIVE,
                  .body = builder->body,
                  .type = type,
                  .material.friction = SKUA_DEFAULT_FRICTION,
                  .unit_mass = unit_mass};
    sk_shape_define(builder->world, &made, builder->def);
    if (!sk_check_mass_change(world, builder->body, &world->shapes[0], &made) ||
        !sk_reserve_name(world, builder->def->name, outline_size) || sk_table_reserve(world, TABLE_SHAPES, 1) ||
        sk_table_reserve(world, TABLE_PARTS, part_count))
        return NULL;
    builder->shape = sk_table_take(world, TABLE_SHAPES);
    shape *shape = edit_shape(world, builder->shape);
    made.slot.generation = shape->slot.generation;
    *shape = made;
    sk_set_name(world, TABLE_SHAPES, builder->shape, builder->def->name);
    return shape;
}

void sk_add_part(shape_builder *builder, const convex *geometry, uint32_t flags) {
    skua_world *world = builder->world;
    uint32_t id = sk_table_take(world, TABLE_PARTS);
    *edit_part(world, id) = (part){.flags = ALIVE | PART_NEW | flags, .shape = builder->shape, .body = builder->body};
    *(convex *)sk_edit(world, TABLE_CONVEXES, id) = *geometry;
    if (builder->last_part)
        edit_part(world, builder->last_part)->next = id;
    else
        edit_shape(world, builder->shape)->first_part = id;
    builder->last_part = id;
    sk_place_part(world, id);
}

skua_shape sk_finish_shape(const shape_builder *builder) {
    skua_world *world = builder->world;
    body *body = edit_body(world, builder->body);
    body->first_shape = sk_ring_append(world, TABLE_SHAPES, body->first_shape, builder->shape);
    sk_body_measure_more(world, builder->body, builder->shape);
    sk_wake_unless_new(world, builder->body);
    if (has_fluids(world))
        FOR_PARTS (id, world, builder->shape)
            if (!(world->parts[id].flags & PART_SENSOR)) sk_wake_fluids_within(world, world->parts[id].fat_aabb);
    return shape_handle(world, builder->shape);
}

static skua_shape add_convex(shape_builder *builder, skua_shape_type type, const vec2 *points, uint32_t count,
                             float radius) {
    bool line = type == SKUA_SHAPE_SEGMENT;
    if (!sk_start_shape(builder, type, 1, line ? (skua_mass){0} : sk_mass_of_outline(points, (int)count, radius), 0))
        return REFUSED;
    convex geometry = sk_convex_make(points, count, radius);
    geometry.flags = line ? CONVEX_LINE : 0;
    sk_add_part(builder, &geometry, 0);
    return sk_finish_shape(builder);
}

static skua_shape add_outline(shape_builder *builder, const vec2 *points, int count, float radius) {
    skua_world *world = builder->world;
    outline *split = &world->outline;
    skua_error error;
    if (sk_outline_split(&world->heap, points, count, split, &error)) {
        sk_pass_on(world, &error);
        return REFUSED;
    }
    size_t outline_size = split->points.count * sizeof(vec2);
    bool whole = split->pieces.count == 1 && split->pieces.items[0].count == split->points.count;
    if (whole) return add_convex(builder, SKUA_SHAPE_POLYGON, split->points.items, split->points.count, radius);
    shape *shape =
        sk_start_shape(builder, SKUA_SHAPE_POLYGON, split->pieces.count,
                       sk_mass_of_outline(split->points.items, (int)split->points.count, radius), outline_size);
    if (!shape) return REFUSED;
    shape->outline = sk_blob_create(world, split->points.items, outline_size);
    for (uint32_t i = 0; i < split->pieces.count; i++) {
        const outline_piece *piece = &split->pieces.items[i];
        vec2 corners[MAX_CORNERS];
        for (uint32_t k = 0; k < piece->count; k++) corners[k] = split->points.items[piece->corners[k]];
        convex geometry = sk_convex_make(corners, piece->count, radius);
        sk_add_part(builder, &geometry, 0);
    }
    return sk_finish_shape(builder);
}

static bool check_extent(skua_world *world, const char *field, float size) {
    return sk_check_range(world, field, size, SKUA_MIN_SIZE, SKUA_MAX_COORDINATE);
}

static bool check_rounding(skua_world *world, float radius) {
    return sk_check_range(world, "radius", radius, 0, SKUA_MAX_COORDINATE);
}

static bool check_ends(skua_world *world, vec2 a, vec2 b) {
    if (!check_point(world, "a", a) || !check_point(world, "b", b)) return false;
    return !points_coincide(a, b) ||
           !sk_refuse(world, SKUA_BAD_GEOMETRY, "a and b are the same point, so the shape has no length");
}

bool sk_check_points(skua_world *world, const vec2 *points, int count, int least, int most) {
    if (count < least)
        return !sk_refuse(world, SKUA_BAD_GEOMETRY, "count is %d; the shape needs at least %d points", count, least);
    if (count > most) return !sk_refuse(world, SKUA_OVER_LIMIT, "count is %d; the limit is %d points", count, most);
    if (!sk_check_given(world, "points", points)) return false;
    for (int i = 0; i < count; i++) {
        if (abs_of(points[i].x) <= SKUA_MAX_COORDINATE && abs_of(points[i].y) <= SKUA_MAX_COORDINATE) continue;
        return !sk_refuse(world, SKUA_BAD_ARGUMENT, "points[%d] is (%g, %g); each coordinate must be from %g to %g", i,
                          points[i].x, points[i].y, -SKUA_MAX_COORDINATE, SKUA_MAX_COORDINATE);
    }
    return true;
}

skua_shape skua_shape_add_circle(skua_world *world, skua_body body, const skua_circle *circle,
                                 const skua_shape_def *def) {
    STANDARD_FLOATS;
    shape_builder builder;
    if (!sk_check_new_shape(&builder, world, body, "circle", circle, def) ||
        !check_extent(world, "radius", circle->radius) || !check_point(world, "center", circle->center))
        return REFUSED;
    return add_convex(&builder, SKUA_SHAPE_CIRCLE, &circle->center, 1, circle->radius);
}

skua_shape skua_shape_add_capsule(skua_world *world, skua_body body, const skua_capsule *capsule,
                                  const skua_shape_def *def) {
    STANDARD_FLOATS;
    shape_builder builder;
    if (!sk_check_new_shape(&builder, world, body, "capsule", capsule, def) ||
        !check_extent(world, "radius", capsule->radius) || !check_ends(world, capsule->a, capsule->b))
        return REFUSED;
    return add_convex(&builder, SKUA_SHAPE_CAPSULE, (vec2[]){capsule->a, capsule->b}, 2, capsule->radius);
}

skua_shape skua_shape_add_segment(skua_world *world, skua_body body, const skua_segment *segment,
                                  const skua_shape_def *def) {
    STANDARD_FLOATS;
    shape_builder builder;
    if (!sk_check_new_shape(&builder, world, body, "segment", segment, def) ||
        !check_ends(world, segment->a, segment->b))
        return REFUSED;
    return add_convex(&builder, SKUA_SHAPE_SEGMENT, (vec2[]){segment->a, segment->b}, 2, 0);
}

skua_shape skua_shape_add_box(skua_world *world, skua_body body, const skua_box *box, const skua_shape_def *def) {
    STANDARD_FLOATS;
    shape_builder builder;
    if (!sk_check_new_shape(&builder, world, body, "box", box, def) || !check_extent(world, "size.x", box->size.x) ||
        !check_extent(world, "size.y", box->size.y) || !check_point(world, "center", box->center) ||
        !check_size(world, "angle", box->angle, SKUA_MAX_ANGLE) || !check_rounding(world, box->radius))
        return REFUSED;
    pose frame = {box->center, sk_rotation_of(box->angle)};
    float x = box->size.x / 2, y = box->size.y / 2;
    vec2 corners[] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) corners[i] = to_world(frame, corners[i]);
    // Through the splitter, because a small box far from its body's origin can round to a line.
    return add_outline(&builder, corners, COUNT_OF(corners), box->radius);
}

skua_shape skua_shape_add_polygon(skua_world *world, skua_body body, const skua_polygon *polygon,
                                  const skua_shape_def *def) {
    STANDARD_FLOATS;
    shape_builder builder;
    if (!sk_check_new_shape(&builder, world, body, "polygon", polygon, def) ||
        !sk_check_points(world, polygon->points, polygon->count, 3, SKUA_MAX_OUTLINE_POINTS) ||
        !check_rounding(world, polygon->radius))
        return REFUSED;
    return add_outline(&builder, polygon->points, polygon->count, polygon->radius);
}

// Copies the chain's points to the world's scratch outline, without repeats.
static bool gather_chain(skua_world *world, const skua_chain *chain) {
    outline *kept = &world->outline;
    kept->points.count = 0;
    if (!ARRAY_RESERVE(&world->heap, kept->points, chain->count)) return !sk_out_of_memory(world);
    vec2 *points = kept->points.items;
    uint32_t count = 0, least = chain->loop ? 3 : 2;
    for (int i = 0; i < chain->count; i++)
        if (!count || !points_coincide(points[count - 1], chain->points[i])) points[count++] = chain->points[i];
    while (chain->loop && count > 1 && points_coincide(points[0], points[count - 1])) count--;
    kept->points.count = count;
    return count >= least ||
           !sk_refuse(world, SKUA_BAD_GEOMETRY, "points has %u that differ; the chain needs at least %u", count, least);
}

skua_shape skua_shape_add_chain(skua_world *world, skua_body body, const skua_chain *chain, const skua_shape_def *def) {
    STANDARD_FLOATS;
    shape_builder builder;
    if (!sk_check_new_shape(&builder, world, body, "chain", chain, def) ||
        !sk_check_points(world, chain->points, chain->count, 2, SKUA_MAX_CHAIN_POINTS) || !gather_chain(world, chain))
        return REFUSED;
    const vec2 *points = world->outline.points.items;
    uint32_t count = world->outline.points.count, edges = chain->loop ? count : count - 1;
    shape *shape = sk_start_shape(&builder, SKUA_SHAPE_CHAIN, edges, (skua_mass){0}, 0);
    if (!shape) return REFUSED;
    shape->slot.flags = with_flag(shape->slot.flags, SHAPE_LOOP, chain->loop);
    for (uint32_t i = 0; i < edges; i++) {
        vec2 ends[] = {points[i], points[(i + 1) % count]};
        convex edge = sk_convex_make(ends, 2, 0);
        edge.flags = with_flag(CONVEX_LINE | CONVEX_CHAIN, CONVEX_ONE_SIDED, chain->one_sided);
        sk_add_part(&builder, &edge, 0);
    }
    return sk_finish_shape(&builder);
}

// Archimedes' principle, on the part of each shape that is under water.
#include "forces/generators.h"
#include "world/soft/soft.h"

// A rounded part is replaced by its outermost points in this many directions. They are fixed in the world, so that a
// ball feels no torque from how it has turned.
enum { DIRECTIONS = 32, SIDES = 4, MOST_POINTS = 2 * (DIRECTIONS + SIDES) };
// The root of (2π/32) / sin(2π/32): it gives the 32-sided stand-in for a circle the circle's area.
#define EQUAL_AREA_RADIUS 1.003220F

// Points are measured from the body's centre of mass.
typedef struct polygon {
    uint32_t count;
    vec2 points[MOST_POINTS];
} polygon;

typedef struct moments {
    float area;
    vec2 first;
    float second;
} moments;

static void trace(const convex *convex, vec2 body_center, vec2 rotation, polygon *out) {
    vec2 core[MAX_CORNERS] = {0};
    for (uint32_t i = 0; i < convex->count; i++)
        out->points[i] = core[i] = rotate(rotation, sub(convex->corners[i].point, body_center));
    out->count = convex->count;
    if (convex->radius == 0) return;
    vec2 direction = {1, 0}, step = sk_rotation_of(TURN / DIRECTIONS);
    for (out->count = 0; out->count < DIRECTIONS; direction = rotate(step, direction)) {
        vec2 outermost = core[0];
        for (uint32_t i = 1; i < convex->count; i++)
            if (dot(core[i], direction) > dot(outermost, direction)) outermost = core[i];
        out->points[out->count++] = add(outermost, scale(direction, EQUAL_AREA_RADIUS * convex->radius));
    }
}

// Keeps what lies no farther than `limit` along `outward` (Sutherland and Hodgman).
static void clip(polygon *shape, vec2 outward, float limit) {
    polygon kept;
    kept.count = 0;
    for (uint32_t i = 0; i < shape->count && kept.count + 2 <= MOST_POINTS; i++) {
        vec2 from = shape->points[i], to = shape->points[(i + 1) % shape->count];
        float from_out = dot(from, outward) - limit, to_out = dot(to, outward) - limit;
        if (from_out <= 0) kept.points[kept.count++] = from;
        if ((from_out <= 0) != (to_out <= 0))
            kept.points[kept.count++] = add(from, scale(sub(to, from), from_out / (from_out - to_out)));
    }
    shape->count = kept.count;
    memcpy(shape->points, kept.points, kept.count * sizeof(vec2));
}

static void add_moments(moments *sum, const polygon *shape) {
    for (uint32_t i = 0; i < shape->count; i++) {
        vec2 a = shape->points[i], b = shape->points[(i + 1) % shape->count];
        float area = cross(a, b) / 2;
        sum->area += area;
        sum->first = add(sum->first, scale(add(a, b), area / 3));
        sum->second += area * (dot(a, a) + dot(a, b) + dot(b, b)) / 6;
    }
}

static moments submerged(const skua_world *world, const generator *water, uint32_t body_id,
                         const skua_body_sample *body) {
    bool boxed = water->slot.flags & GENERATOR_HAS_REGION;
    vec2 low = sample_arm_to(body, water->region.low), high = sample_arm_to(body, water->region.high);
    float up = boxed ? 1 : upward_sign(world);
    moments sum = {0};
    FOR_BODY_PIECES (found, world, body_id) {
        const convex *shape = CONVEX_OF(world, found.piece);
        if (world->parts[found.piece.part].flags & PART_SENSOR || shape->flags & CONVEX_LINE) continue;
        polygon wet;
        trace(shape, world->bodies[body_id].center, body->rotation, &wet);
        clip(&wet, (vec2){0, up}, boxed ? high.y : up * sample_arm_to(body, (vec2){0, water->height}).y);
        if (boxed)
            clip(&wet, (vec2){0, -1}, -low.y), clip(&wet, (vec2){1, 0}, high.x), clip(&wet, (vec2){-1, 0}, -low.x);
        add_moments(&sum, &wet);
    }
    if (!is_soft_member(world, body_id) || is_hub(world, body_id)) return sum;
    // A link displaces its share of all that its skin encloses.
    const float times = soft_body_of(world, body_id)->displaces;
    return (moments){sum.area * times, scale(sum.first, times), sum.second * times};
}

skua_force_load sk_buoyancy_load(const skua_world *world, const generator *water, uint32_t body_id,
                                 const skua_body_sample *body) {
    moments wet = submerged(world, water, body_id, body);
    if (!(wet.area > 0)) return (skua_force_load){0};
    vec2 middle = scale(wet.first, 1 / wet.area),
         gravity = scale(world->globals.gravity, world->bodies[body_id].gravity_scale);
    // Each resistance takes at most half of a speed in a substep, so that together they never reverse it.
    float resistance = min_of(water->linear * wet.area, mass_against(body, length(middle)) / (2 * body->seconds));
    float spin_resistance = min_of(water->linear * max_of(wet.second - wet.area * dot(middle, middle), 0),
                                   body->inertia / (2 * body->seconds));
    vec2 drag = scale(sub(water->vector, sample_velocity_at(body, middle)), resistance);
    skua_force_load load = load_at(sub(drag, scale(gravity, water->density * wet.area)), middle);
    load.torque -= spin_resistance * body->angular_velocity;
    return load;
}

// The moves at which a probe touches a target form a rounded convex polygon, their Minkowski difference. So every cast
// is a ray from zero against that polygon.
#include "geometry/cast.h"

#include "geometry/orientation.h"

// Corners whose heights differ by less than this fraction of the shape's size form a face. It is a few roundings of a
// float.
#define LEVEL_SHARE 2e-6F

typedef struct difference {
    uint32_t count;
    precise points[2 * MAX_CORNERS + 1]; // the first is repeated at the end
    vec2 normals[2 * MAX_CORNERS];
} difference;

static precise widen(vec2 v) { return (precise){v.x, v.y}; }
static uint32_t after(uint32_t index, uint32_t count) { return index + 1 < count ? index + 1 : 0; }
static bool in_second_half(vec2 normal) { return normal.y < 0 || (normal.y == 0 && normal.x < 0); }

// By angle from the x axis, anticlockwise.
static bool comes_first(vec2 a, vec2 b) {
    if (in_second_half(a) != in_second_half(b)) return in_second_half(b);
    return precise_cross(widen(a), widen(b)) >= 0;
}

static uint32_t first_by_angle(const corner *corners, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (in_second_half(corners[i].normal) && !in_second_half(corners[after(i, count)].normal))
            return after(i, count);
    return 0;
}

// Its edges are those of the target and of the probe turned half round, merged in order of angle.
static void subtract_polygon(difference *out, const convex *target, const convex *probe, pose where) {
    corner turned[MAX_CORNERS] = {0};
    vec2 half_round = negate(where.rotation);
    for (uint32_t j = 0; j < probe->count; j++)
        turned[j] = (corner){rotate(half_round, probe->corners[j].point), rotate(half_round, probe->corners[j].normal)};
    uint32_t i = first_by_angle(target->corners, target->count), j = first_by_angle(turned, probe->count);
    uint32_t target_left = target->count > 1 ? target->count : 0, probe_left = probe->count;
    for (out->count = 0; target_left + probe_left > 0; out->count++) {
        precise point = precise_from(where.position, target->corners[i].point);
        out->points[out->count] = (precise){point.x + turned[j].point.x, point.y + turned[j].point.y};
        bool from_target = !probe_left || (target_left && comes_first(target->corners[i].normal, turned[j].normal));
        out->normals[out->count] = from_target ? target->corners[i].normal : turned[j].normal;
        if (from_target)
            i = after(i, target->count), target_left--;
        else
            j = after(j, probe->count), probe_left--;
    }
}

static void subtract_point(difference *out, const convex *target, vec2 point) {
    out->count = target->count;
    for (uint32_t i = 0; i < target->count; i++) {
        out->points[i] = precise_from(point, target->corners[i].point);
        out->normals[i] = target->corners[i].normal;
    }
}

// The interval of an infinite line through zero that lies in the polygon. Distances are scaled by the direction's
// length.
typedef struct crossing {
    precise direction;
    double enter, leave;
    precise normal; // where it enters; of any length
} crossing;

// Ends are judged by their own side of the line, and the result is the same for an edge taken backwards, so polygons
// that share a corner or an edge agree about it.
static void cross_edge(crossing *line, precise from, precise to, vec2 normal) {
    double from_side = precise_cross(line->direction, from), to_side = precise_cross(line->direction, to);
    if (from_side * to_side > 0 || from_side == to_side) return;
    double from_along = precise_dot(line->direction, from), to_along = precise_dot(line->direction, to);
    double along = (from_side * to_along - to_side * from_along) / (from_side - to_side);
    if (from_side == 0) along = from_along;
    if (to_side == 0) along = to_along;
    if (along > line->leave) line->leave = along;
    if (from_side < to_side || along > line->enter) return;
    if (along == line->enter &&
        precise_dot(line->direction, widen(normal)) >= precise_dot(line->direction, line->normal))
        return;
    line->enter = along;
    line->normal = widen(normal);
}

static void cross_circle(crossing *line, precise center, double radius) {
    precise direction = line->direction;
    double side = precise_cross(direction, center), along = precise_dot(direction, center);
    double half_squared = radius * radius * precise_dot(direction, direction) - side * side;
    if (half_squared < 0) return;
    double half = __builtin_sqrt(half_squared), back = radius > 0 ? half : 1; // a sharp point faces the line
    if (along + half > line->leave) line->leave = along + half;
    if (along - half >= line->enter) return;
    line->enter = along - half;
    line->normal = (precise){side * direction.y - back * direction.x, -side * direction.x - back * direction.y};
}

static precise pushed_out(precise point, vec2 normal, double radius) {
    return (precise){point.x + radius * normal.x, point.y + radius * normal.y};
}

static crossing cross_polygon(const difference *polygon, double radius, precise direction) {
    crossing line = {direction, 1e300, -1e300, {0, 0}};
    for (uint32_t i = 0; polygon->count > 1 && i < polygon->count; i++) {
        vec2 normal = polygon->normals[i];
        cross_edge(&line, pushed_out(polygon->points[i], normal, radius),
                   pushed_out(polygon->points[i + 1], normal, radius), normal);
    }
    // Sharp corners matter only where there is no area, and the line runs along what there is.
    if (radius > 0 || line.enter > line.leave)
        for (uint32_t i = 0; i < polygon->count; i++) cross_circle(&line, polygon->points[i], radius);
    return line;
}

static vec2 unit_of(precise v) {
    double size = __builtin_sqrt(precise_dot(v, v));
    return size > 0 ? (vec2){(float)(v.x / size), (float)(v.y / size)} : (vec2){0, 0};
}

meeting sk_convex_cast(const convex *target, const convex *probe, pose start, vec2 move) {
    difference polygon;
    polygon.points[0] = (precise){0, 0};
    if (probe->count == 1)
        subtract_point(&polygon, target, to_world(start, probe->corners[0].point));
    else
        subtract_polygon(&polygon, target, probe, start);
    polygon.points[polygon.count] = polygon.points[0];
    precise whole = widen(move);
    crossing line =
        cross_polygon(&polygon, (double)target->radius + probe->radius, is_zero(move) ? (precise){1, 0} : whole);
    double end = precise_dot(whole, whole);
    if (line.leave < 0 || line.enter > end) return (meeting){0};
    if (line.enter <= 0) return (meeting){.met = true, .inside = true};
    return (meeting){.met = true, .fraction = (float)(line.enter / end), .normal = unit_of(line.normal)};
}

support sk_convex_support(const convex *shape, vec2 direction) {
    support top = {-1e30F, 1e30F, -1e30F};
    for (uint32_t i = 0; i < shape->count; i++)
        top.height = max_of(top.height, dot(direction, shape->corners[i].point));
    float level = top.height - LEVEL_SHARE * (length(shape->center) + shape->reach);
    for (uint32_t i = 0; i < shape->count; i++) {
        if (dot(direction, shape->corners[i].point) < level) continue;
        top.low = min_of(top.low, cross(direction, shape->corners[i].point));
        top.high = max_of(top.high, cross(direction, shape->corners[i].point));
    }
    return top;
}

vec2 sk_touch_point(const convex *target, const convex *probe, pose where, vec2 normal) {
    support own = sk_convex_support(target, normal),
            other = sk_convex_support(probe, unrotate(where.rotation, negate(normal)));
    float shift = cross(normal, where.position);
    float middle = (max_of(own.low, shift - other.high) + min_of(own.high, shift - other.low)) / 2;
    return rotate(normal, (vec2){own.height + target->radius, middle});
}

separation sk_convex_distance(const convex *shape, vec2 point) {
    precise nearest = {0, 0};
    double nearest_squared = 1e300;
    bool within = shape->count > 2;
    for (uint32_t i = 0; i < shape->count; i++) {
        vec2 from = shape->corners[i].point;
        precise edge = precise_from(from, shape->corners[after(i, shape->count)].point);
        precise away = precise_from(from, point);
        double along = precise_dot(edge, away), whole = precise_dot(edge, edge), side = precise_cross(edge, away);
        within = within && side >= 0;
        if (along > whole) continue; // the next edge starts at that corner
        if (along > 0) away = (precise){-edge.y * side / whole, edge.x * side / whole};
        if (precise_dot(away, away) >= nearest_squared) continue;
        nearest_squared = precise_dot(away, away);
        nearest = away;
    }
    float distance = within ? 0 : (float)(__builtin_sqrt(nearest_squared) - shape->radius);
    return distance > 0 ? (separation){distance, unit_of(nearest)} : (separation){0};
}

#include "geometry/fill.h"

#include "geometry/orientation.h"

// Inner points are this many of the outline's edges apart, and keep this share of that from the outline.
#define PITCH_PER_EDGE 1.5F
#define CLEARANCE_PER_PITCH 0.6F

// A triangulation has at most twice as many triangles as points, and each adds at most one edge to the front.
enum { MOST_TRIANGLES = 2 * MOST_FILL_POINTS, MOST_FRONT = SKUA_MAX_SKIN_LINKS + MOST_TRIANGLES + 1 };

static bool is_well_inside(const fill *fill, vec2 point, float clearance) {
    if (!sk_ring_contains(fill->points, fill->border, point)) return false;
    for (uint32_t i = 0; i < fill->border; i++)
        if (sk_distance_to_segment(point, fill->points[i], fill->points[after_in_ring(i, fill->border)]) < clearance)
            return false;
    return true;
}

void sk_fill_inside(fill *fill) {
    bounds box = NO_BOUNDS;
    for (uint32_t i = 0; i < fill->border; i++) box = bounds_join(box, (bounds){fill->points[i], fill->points[i]});
    const float pitch = max_of(PITCH_PER_EDGE * sk_ring_perimeter(fill->points, fill->border) / (float)fill->border,
                               square_root(abs_of(sk_ring_area(fill->points, fill->border)) / MOST_INNER_POINTS));
    fill->count = fill->border;
    if (!(pitch > 0)) return;
    // The perimeter is at least twice as long as the box, so these are below the number of edges.
    const uint32_t columns = (uint32_t)((box.high.x - box.low.x) / pitch),
                   rows = (uint32_t)((box.high.y - box.low.y) / pitch);
    const vec2 middle = scale(add(box.low, box.high), 0.5F);
    for (uint32_t i = 0; i < columns * rows && fill->count < fill->border + MOST_INNER_POINTS; i++) {
        const uint32_t column = i % columns, row = i / columns;
        const vec2 cell = {(float)column - (float)(columns - 1) / 2, (float)row - (float)(rows - 1) / 2};
        const vec2 point = add(middle, scale(cell, pitch));
        if (is_well_inside(fill, point, CLEARANCE_PER_PITCH * pitch)) fill->points[fill->count++] = point;
    }
}

// Mean value coordinates, which are smooth and reproduce any affine motion (Hormann and Floater, "Mean value
// coordinates for arbitrary planar polygons", 2006).
vec2 sk_fill_follow(const fill *fill, uint32_t index, const vec2 *moved) {
    if (index < fill->border) return moved[index];
    vec2 sum = {0, 0}, to_a = sub(fill->points[0], fill->points[index]);
    float total = 0, distance_a = length(to_a);
    for (uint32_t a = 0; a < fill->border; a++) {
        const uint32_t b = after_in_ring(a, fill->border);
        const vec2 to_b = sub(fill->points[b], fill->points[index]);
        const float distance_b = length(to_b);
        const float half_angle_tangent = cross(to_a, to_b) / (distance_a * distance_b + dot(to_a, to_b));
        const float weight_a = half_angle_tangent / distance_a, weight_b = half_angle_tangent / distance_b;
        sum = add(sum, add(scale(moved[a], weight_a), scale(moved[b], weight_b)));
        total += weight_a + weight_b;
        to_a = to_b, distance_a = distance_b;
    }
    return storable_vector(scale(sum, 1 / total), SKUA_MAX_MAGNITUDE);
}

// The edges that have yet to get a triangle on their left.
typedef struct front {
    uint32_t count;
    uint16_t edges[MOST_FRONT][2];
} front;

static bool crosses_front(const fill *fill, const front *front, vec2 a, vec2 b) {
    for (uint32_t i = 0; i < front->count; i++) {
        const vec2 c = fill->points[front->edges[i][0]], d = fill->points[front->edges[i][1]];
        if (sk_orientation(a, b, c) * sk_orientation(a, b, d) < 0 &&
            sk_orientation(c, d, a) * sk_orientation(c, d, b) < 0)
            return true;
    }
    return false;
}

// The point in view that sees the edge at the widest angle, or the count if there is none.
static uint32_t find_apex(const fill *fill, const front *front, vec2 a, vec2 b) {
    uint32_t best = fill->count;
    double least_cotangent = 0;
    for (uint32_t i = 0; i < fill->count; i++) {
        const vec2 apex = fill->points[i];
        const precise to_a = precise_from(apex, a), to_b = precise_from(apex, b);
        if (!(precise_cross(to_a, to_b) > 0)) continue;
        const double cotangent = precise_dot(to_a, to_b) / precise_cross(to_a, to_b);
        if ((best < fill->count && cotangent >= least_cotangent) || crosses_front(fill, front, a, apex) ||
            crosses_front(fill, front, b, apex))
            continue;
        best = i, least_cotangent = cotangent;
    }
    return best;
}

// A triangle's side either closes an edge of the front, or opens one that faces away from it.
static void advance(front *front, uint32_t from, uint32_t to) {
    for (uint32_t i = 0; i < front->count; i++) {
        if (front->edges[i][0] != from || front->edges[i][1] != to) continue;
        front->count--;
        front->edges[i][0] = front->edges[front->count][0], front->edges[i][1] = front->edges[front->count][1];
        return;
    }
    front->edges[front->count][0] = (uint16_t)to, front->edges[front->count++][1] = (uint16_t)from;
}

// A constrained Delaunay triangulation, by gift wrapping.
uint32_t sk_fill_triangles(const fill *fill, skua_triangle *out, uint32_t capacity) {
    front front = {fill->border};
    for (uint32_t i = 0; i < fill->border; i++)
        front.edges[i][0] = (uint16_t)i, front.edges[i][1] = (uint16_t)after_in_ring(i, fill->border);
    uint32_t count = 0;
    while (front.count && count < MOST_TRIANGLES) {
        front.count--;
        const uint32_t a = front.edges[front.count][0], b = front.edges[front.count][1];
        const uint32_t c = find_apex(fill, &front, fill->points[a], fill->points[b]);
        if (c == fill->count) continue;
        if (count++ < capacity) *out++ = (skua_triangle){(int)a, (int)b, (int)c};
        advance(&front, b, c), advance(&front, c, a);
    }
    return count;
}

#include "geometry/ring_polygon.h"

float sk_ring_area(const vec2 *points, uint32_t count) {
    float twice = 0;
    for (uint32_t i = 2; i < count; i++) twice += cross(sub(points[i - 1], points[0]), sub(points[i], points[0]));
    return twice / 2;
}

float sk_ring_perimeter(const vec2 *points, uint32_t count) {
    float sum = 0;
    for (uint32_t i = 0; i < count; i++) sum += length(sub(points[after_in_ring(i, count)], points[i]));
    return sum;
}

bool sk_ring_contains(const vec2 *points, uint32_t count, vec2 point) {
    bool inside = false;
    for (uint32_t i = 0; i < count; i++) {
        vec2 a = sub(points[i], point), b = sub(points[after_in_ring(i, count)], point);
        if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0)) inside = !inside;
    }
    return inside;
}

bool sk_ring_crosses_itself(const vec2 *points, uint32_t count) {
    for (uint32_t i = 0; i + 2 < count; i++) {
        const vec2 a = points[i], b = points[i + 1], edge = sub(b, a);
        bool was_left = cross(edge, sub(points[i + 2], a)) > 0;
        for (uint32_t k = i + 2; k < count - (i == 0); k++) {
            const vec2 c = points[k], d = points[after_in_ring(k, count)];
            bool is_left = cross(edge, sub(d, a)) > 0;
            // Rounding alone puts edges of one straight side on both sides of each other, so they must be near too.
            if (is_left != was_left && (cross(sub(d, c), sub(a, c)) > 0) != (cross(sub(d, c), sub(b, c)) > 0) &&
                length(sub(add(a, b), add(c, d))) < length(edge) + length(sub(d, c)))
                return true;
            was_left = is_left;
        }
    }
    return false;
}

float sk_distance_to_segment(vec2 point, vec2 a, vec2 b) {
    vec2 edge = sub(b, a), way = sub(point, a);
    float along = dot(edge, edge) > 0 ? clamp(dot(way, edge) / dot(edge, edge), 0, 1) : 0;
    return length(sub(way, scale(edge, along)));
}

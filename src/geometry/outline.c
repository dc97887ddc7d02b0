// Cleans an outline, checks that it is simple and turns it anticlockwise; partition.c cuts it up if it needs cutting.
#include "geometry/outline.h"

#include "base/error.h"
#include "geometry/orientation.h"
#include "geometry/partition.h"

#include <string.h>

// A share of the outline's extent: two to four units in a float's last place. A point that was meant to repeat another,
// or to lie on an edge, misses by about this much once it has been through a sine or a rotation.
#define ROUNDING_NOISE 0x1p-22

typedef struct edge_pair {
    int first, second; // each is the index of the point where the edge starts
} edge_pair;

static bounds segment_bounds(vec2 a, vec2 b) { return bounds_join((bounds){a, a}, (bounds){b, b}); }

static double noise_of(const vec2 *points, int count) {
    bounds box = {points[0], points[0]};
    for (int i = 1; i < count; i++) box = bounds_join(box, (bounds){points[i], points[i]});
    precise size = precise_from(box.low, box.high);
    return ROUNDING_NOISE * (size.x > size.y ? size.x : size.y);
}

// Whether b is within `tolerance` of the segment from a to c. A tolerance of zero is applied exactly.
static bool adds_nothing(vec2 a, vec2 b, vec2 c, double tolerance) {
    if (tolerance == 0) return sk_orientation(a, b, c) == 0 && bounds_overlap(segment_bounds(a, c), (bounds){b, b});
    precise along = precise_from(a, c), from_a = precise_from(a, b), from_c = precise_from(c, b);
    if (precise_dot(from_a, along) <= 0) return precise_dot(from_a, from_a) <= tolerance * tolerance;
    if (precise_dot(from_c, along) >= 0) return precise_dot(from_c, from_c) <= tolerance * tolerance;
    double area = precise_cross(along, from_a);
    return area * area <= tolerance * tolerance * precise_dot(along, along);
}

// Copies the points that are real corners, in order, and returns how many there are.
static int keep_corners(const vec2 *points, int count, double tolerance, vec2 *kept) {
    int first = 0, end = 0;
    for (int i = 0; i < count; i++) {
        while (end >= 2 && adds_nothing(kept[end - 2], kept[end - 1], points[i], tolerance)) end--;
        kept[end++] = points[i];
    }
    // The two corners where the ends meet have not been looked at yet.
    while (end - first >= 3) {
        if (adds_nothing(kept[end - 2], kept[end - 1], kept[first], tolerance))
            end--;
        else if (adds_nothing(kept[end - 1], kept[first], kept[first + 1], tolerance))
            first++;
        else
            break;
    }
    memmove(kept, kept + first, (end - first) * sizeof *kept);
    return end - first;
}

static bool all_on_one_line(const vec2 *corners, int count) {
    for (int i = 2; i < count; i++)
        if (sk_orientation(corners[i - 2], corners[i - 1], corners[i]) != 0) return false;
    return true;
}

static bool segments_meet(vec2 a, vec2 b, vec2 c, vec2 d) {
    return bounds_overlap(segment_bounds(a, b), segment_bounds(c, d)) &&
           sk_orientation(a, b, c) * sk_orientation(a, b, d) <= 0 &&
           sk_orientation(c, d, a) * sk_orientation(c, d, b) <= 0;
}

// Neighbouring edges need no test: where one folds back along the other, it brings a third edge to touch.
static bool find_meeting_edges(const vec2 *corners, int count, edge_pair *found) {
    for (int second = 2; second < count; second++) {
        bool closes = second == count - 1;
        vec2 start = corners[second], end = corners[closes ? 0 : second + 1];
        for (int first = closes ? 1 : 0; first < second - 1; first++) {
            if (!segments_meet(corners[first], corners[first + 1], start, end)) continue;
            *found = (edge_pair){first, second};
            return true;
        }
    }
    return false;
}

// The caller's index of a corner: the corners are the caller's points with some left out.
static int given_index(const vec2 *points, const vec2 *corners, int corner) {
    int index = 0;
    for (int i = 0; i <= corner; i++, index++)
        while (!same_point(points[index], corners[i])) index++;
    return index - 1;
}

static skua_result check_simple(const vec2 *points, const vec2 *corners, int count, skua_error *error) {
    if (all_on_one_line(corners, count))
        return sk_error_set(error, SKUA_BAD_GEOMETRY, "the outline has no area: its points all lie on one line");
    edge_pair edges;
    if (!find_meeting_edges(corners, count, &edges)) return SKUA_OK;

    int ends[4] = {edges.first, edges.first + 1, edges.second, (edges.second + 1) % count};
    vec2 a = corners[ends[0]], b = corners[ends[1]], c = corners[ends[2]], d = corners[ends[3]];
    bool crosses =
        sk_orientation(a, b, c) && sk_orientation(a, b, d) && sk_orientation(c, d, a) && sk_orientation(c, d, b);
    const char *verb = crosses ? "crosses" : "touches";
    for (int i = 0; i < 4; i++) ends[i] = given_index(points, corners, ends[i]);
    return sk_error_set(error, SKUA_BAD_GEOMETRY,
                        "the outline %s itself: the edge from points[%d] to points[%d] %s the edge from points[%d] to "
                        "points[%d]",
                        verb, ends[0], ends[1], verb, ends[2], ends[3]);
}

// The corner that is furthest left, and lowest among those, is convex: its turn is the outline's winding.
static void make_anticlockwise(vec2 *corners, int count) {
    int extreme = 0;
    for (int i = 1; i < count; i++) {
        vec2 best = corners[extreme];
        if (corners[i].x < best.x || (corners[i].x == best.x && corners[i].y < best.y)) extreme = i;
    }
    vec2 previous = corners[extreme > 0 ? extreme - 1 : count - 1],
         next = corners[extreme + 1 < count ? extreme + 1 : 0];
    if (sk_orientation(previous, corners[extreme], next) > 0) return;
    for (int low = 1, high = count - 1; low < high; low++, high--) {
        vec2 held = corners[low];
        corners[low] = corners[high];
        corners[high] = held;
    }
}

static bool is_one_piece(const vec2 *corners, int count) {
    if (count > MAX_CORNERS) return false;
    for (int i = 0; i < count; i++)
        if (sk_orientation(corners[i], corners[(i + 1) % count], corners[(i + 2) % count]) < 0) return false;
    return true;
}

static bool keep_whole(heap *heap, outline *outline) {
    outline_piece whole = {.count = outline->points.count};
    for (uint32_t i = 0; i < whole.count; i++) whole.corners[i] = (uint16_t)i;
    return ARRAY_PUSH(heap, outline->pieces, whole);
}

static skua_result out_of_memory(int count, skua_error *error) {
    return sk_error_set(error, SKUA_OUT_OF_MEMORY, "there is no memory to split an outline of %d points", count);
}

skua_result sk_outline_split(heap *heap, const vec2 *points, int count, outline *out, skua_error *error) {
    out->points.count = out->pieces.count = 0;
    if (count < 3) return sk_error_set(error, SKUA_BAD_GEOMETRY, "an outline needs at least 3 points, not %d", count);
    if (!ARRAY_RESERVE(heap, out->points, count)) return out_of_memory(count, error);

    vec2 *corners = out->points.items;
    int corner_count = keep_corners(points, count, noise_of(points, count), corners);
    if (check_simple(points, corners, corner_count, NULL) != SKUA_OK) {
        // What looked like noise may be the whole width of a sliver or a gap, so only the exact outline is refused.
        corner_count = keep_corners(points, count, 0, corners);
        skua_result result = check_simple(points, corners, corner_count, error);
        if (result != SKUA_OK) return result;
    }
    make_anticlockwise(corners, corner_count);
    out->points.count = (uint32_t)corner_count;
    bool has_memory = is_one_piece(corners, corner_count) ? keep_whole(heap, out) : sk_outline_partition(heap, out);
    return has_memory ? SKUA_OK : out_of_memory(count, error);
}

void sk_outline_free(heap *heap, outline *outline) {
    ARRAY_FREE(heap, outline->points);
    ARRAY_FREE(heap, outline->pieces);
    ARRAY_FREE(heap, outline->sides);
    ARRAY_FREE(heap, outline->diagonals);
    ARRAY_FREE(heap, outline->faces);
}

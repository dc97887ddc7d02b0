#include "geometry/skin.h"

#include "geometry/mass.h"
#include "math/trig.h"

enum {
    USUAL_LINKS = 24,      // a circle of these is within 1% of its radius
    MOST_USUAL_LINKS = 96, // for a slender outline, which leaves room for its corners
    LEAST_ROUND_LINKS = 8
};

// Detail that stands out by less than this share of the spacing is dropped, and by less still while that would make the
// outline cross itself.
#define DETAIL_PER_SPACING 0.1F
enum { DETAIL_TRIES = 4 };

// Thick capsules keep the skin closed as it stretches. At this share of their length, next but one stay apart.
#define RADIUS_PER_LENGTH 0.4F
// Capsules on opposite sides of a thin part leave this much of it between them, to be squeezed.
#define RADIUS_PER_THICKNESS 0.22F
// The most of its edge that a capsule's core gives up to fit into corners.
#define MOST_TRIM 0.8F
// No link is lighter than this share of an average one, or a short one would limit the whole skin's stiffness.
#define LEAST_SHARE 0.5F

float sk_skin_spacing(float perimeter, float area) {
    float thickness = 2 * area / perimeter; // of a strip
    return clamp(1.5F * thickness, perimeter / MOST_USUAL_LINKS, perimeter / USUAL_LINKS);
}

// The nearest whole number of links, and at least one.
static uint32_t links_along(float distance, float spacing) {
    return (uint32_t)clamp(distance / spacing + 0.5F, 1, SKUA_MAX_SKIN_LINKS + 1);
}

bool sk_skin_circle(skin *skin, float radius, float spacing) {
    uint32_t count = links_along(TURN * radius, spacing);
    if (count > SKUA_MAX_SKIN_LINKS) return false;
    skin->count = count = count < LEAST_ROUND_LINKS ? LEAST_ROUND_LINKS : count;
    // An edge is lowest, so that it starts at rest on level ground.
    for (uint32_t i = 0; i < count; i++)
        skin->points[i] = scale(sk_rotation_of(TURN * (((float)i - 0.5F) / (float)count - 0.25F)), radius);
    return true;
}

// The tangent of half the turn at a corner: positive where it is convex.
static float half_turn_at(const vec2 *points, uint32_t count, uint32_t index) {
    vec2 in = direction_of(sub(points[index], points[before_in_ring(index, count)]));
    vec2 out = direction_of(sub(points[after_in_ring(index, count)], points[index]));
    return cross(in, out) / max_of(1 + dot(in, out), 1e-6F);
}

static uint32_t sharpest_corner(const vec2 *points, uint32_t count) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++)
        if (abs_of(half_turn_at(points, count, i)) > abs_of(half_turn_at(points, count, best))) best = i;
    return best;
}

// Indices run on past `count`.
static bool chord_fits(const vec2 *points, uint32_t count, uint32_t from, uint32_t to, float detail) {
    for (uint32_t i = from + 1; i < to; i++)
        if (sk_distance_to_segment(points[i % count], points[from % count], points[to % count]) > detail) return false;
    return true;
}

static bool resample(skin *skin, const vec2 *points, uint32_t count, float spacing, float detail) {
    const uint32_t start = sharpest_corner(points, count), end = start + count;
    skin->count = 0;
    for (uint32_t from = start, to; from < end; from = to) {
        const vec2 first = points[from % count];
        // A chord that is nearly a link long is left as it is.
        for (to = from + 1; to < end && length(sub(points[to % count], first)) < (1 - DETAIL_PER_SPACING) * spacing &&
                            chord_fits(points, count, from, to + 1, detail);)
            to++;
        const vec2 chord = sub(points[to % count], first);
        const uint32_t links = links_along(length(chord), spacing);
        if (skin->count + links > SKUA_MAX_SKIN_LINKS) return false;
        for (uint32_t i = 0; i < links; i++)
            skin->points[skin->count++] = add(first, scale(chord, (float)i / (float)links));
    }
    return true;
}

bool sk_skin_outline(skin *skin, const vec2 *points, uint32_t count, float spacing) {
    // Dropped detail may change the area by at most this share.
    const float area = sk_ring_area(points, count), tolerance = 0.02F;
    float detail = DETAIL_PER_SPACING * spacing;
    for (int i = 0; i < DETAIL_TRIES; i++) {
        if (!resample(skin, points, count, spacing, detail)) return false;
        if (abs_of(sk_ring_area(skin->points, skin->count) - area) < tolerance * area &&
            !sk_ring_crosses_itself(skin->points, skin->count))
            return true;
        detail /= 4;
    }
    return resample(skin, points, count, spacing, -1);
}

// How far it is across the inside, from the middle of an edge.
static float thickness_at(const skin *skin, uint32_t index, vec2 middle, vec2 inward) {
    float nearest = SKUA_MAX_MAGNITUDE;
    for (uint32_t i = 0; i < skin->count; i++) {
        vec2 a = sub(skin->points[i], middle), b = sub(skin->points[after_in_ring(i, skin->count)], middle);
        float side_a = cross(inward, a), side_b = cross(inward, b);
        if (i == index || (side_a > 0) == (side_b > 0)) continue;
        float distance = dot(inward, add(a, scale(sub(b, a), side_a / (side_a - side_b))));
        if (distance > 0) nearest = min_of(nearest, distance);
    }
    return nearest;
}

// At a convex corner its core stops where its end touches both edges.
static skin_capsule line_edge(const skin *skin, uint32_t index, float usual_length) {
    const uint32_t next = after_in_ring(index, skin->count);
    const vec2 edge = sub(skin->points[next], skin->points[index]),
               middle = add(skin->points[index], scale(edge, 0.5F));
    const vec2 along = is_zero(direction_of(edge)) ? (vec2){1, 0} : direction_of(edge);
    const float trims[] = {max_of(half_turn_at(skin->points, skin->count, index), 0),
                           max_of(half_turn_at(skin->points, skin->count, next), 0)};
    float radius = min_of(RADIUS_PER_LENGTH * usual_length,
                          RADIUS_PER_THICKNESS * thickness_at(skin, index, middle, left_of(along)));
    if (radius * (trims[0] + trims[1]) > MOST_TRIM * length(edge))
        radius = MOST_TRIM * length(edge) / (trims[0] + trims[1]);
    const float core = max_of(length(edge) - radius * (trims[0] + trims[1]), SKUA_MIN_SIZE);
    return (skin_capsule){add(middle, rotate(along, (vec2){radius * (trims[0] - trims[1]) / 2, radius})),
                          scale(along, core / 2), max_of(radius, SKUA_MIN_SIZE),
                          max_of(length(edge), LEAST_SHARE * usual_length)};
}

static void normalise_shares(skin *skin) {
    float total = 0;
    for (uint32_t i = 0; i < skin->count; i++) total += skin->capsules[i].share;
    for (uint32_t i = 0; i < skin->count; i++) skin->capsules[i].share /= total;
}

// Tilts the shares by a linear function of position, which is the least change that moves their centre to `wanted`.
static void balance_shares(skin *skin, vec2 wanted) {
    skin_capsule *const first = skin->capsules, *const end = first + skin->count;
    vec2 mean = {0, 0};
    double xx = 0, xy = 0, yy = 0;
    for (const skin_capsule *each = first; each < end; each++)
        mean = add(mean, scale(sub(each->center, wanted), each->share));
    for (const skin_capsule *each = first; each < end; each++) {
        vec2 arm = sub(sub(each->center, wanted), mean);
        xx += each->share * arm.x * arm.x, xy += each->share * arm.x * arm.y, yy += each->share * arm.y * arm.y;
    }
    const double determinant = xx * yy - xy * xy;
    if (!(determinant > 1e-9 * xx * yy)) return;
    const vec2 tilt = {(float)((xy * mean.y - yy * mean.x) / determinant),
                       (float)((xy * mean.x - xx * mean.y) / determinant)};
    for (skin_capsule *each = first; each < end; each++)
        each->share *= clamp(1 + dot(tilt, sub(sub(each->center, wanted), mean)), LEAST_SHARE, 1 / LEAST_SHARE);
}

void sk_skin_line(skin *skin) {
    const float usual_length = sk_ring_perimeter(skin->points, skin->count) / (float)skin->count;
    for (uint32_t i = 0; i < skin->count; i++) skin->capsules[i] = line_edge(skin, i, usual_length);
    normalise_shares(skin);
    balance_shares(skin, sk_mass_of_outline(skin->points, (int)skin->count, 0).center);
    normalise_shares(skin);
}

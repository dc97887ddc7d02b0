// Manifolds by the separating axis test (SAT) and clipping of the incident edge to the reference face. One routine
// serves capsules, segments and polygons, rounded or not, because all are convex cores with a radius.
#include "geometry/manifold.h"
#include "geometry/convex_loaders.h"

// The other shape's face must be better by this much, so that rounding does not swap faces at rest. Metres.
#define FACE_PREFERENCE 2e-4F
// Between corners nearer than this, the direction is mostly rounding error. Metres.
#define MIN_CORNER_GAP 2e-5F
// A corner whose normal is within this slope of the face's is treated as on the face, which keeps the second point.
#define CORNER_SLOPE 0.05F

typedef struct wide_edge {
    wide2 start, end, normal;
} wide_edge;

typedef struct wide_core {
    wide_corner corners[MAX_CORNERS];
    uint32_t count; // the most in any lane
    wide_int counts;
    wide radius;
} wide_core;

typedef struct best_face {
    wide separation;
    wide_int index;
} best_face;

KERNEL wide_int select_int(wide_mask mask, wide_int a, wide_int b) {
    return (wide_int)wide_select(mask, (wide)a, (wide)b);
}
KERNEL wide_int ids_of(const lane_index *index) { return (wide_int)wide_load(index->at); }

KERNEL void load_core(const convex *shapes, const lane_index *ids, wide_core *core) {
    wide_convex_size size = load_convex_size(shapes, ids->at);
    core->counts = (wide_int)size.count;
    core->radius = size.radius;
    // Unrolling makes every corner's offset a constant, which saves the address arithmetic.
#pragma GCC unroll 8
    for (uint32_t i = 0; i < MAX_CORNERS; i++) {
        core->corners[i] = load_corner(shapes, ids->at, i);
        core->count = i + 1;
        if (!wide_any(core->counts > (int32_t)core->count)) break;
    }
}

// Each lane takes its own edge of its own shape.
KERNEL wide_edge load_edge(const convex *shapes, wide_int ids, wide_int index) {
    _Static_assert((MAX_CORNERS & (MAX_CORNERS - 1)) == 0, "corner indices wrap by masking");
    wide_corner start = load_lane_corners(shapes, ids, index);
    wide_corner end = load_lane_corners(shapes, ids, (index + 1) & (MAX_CORNERS - 1));
    return (wide_edge){start.point, end.point, start.normal};
}

// The face of `core` with the greatest separation from the other's corners. A repeated corner ties, so it never wins.
KERNEL best_face find_best_face(const wide_core *core, const wide_core *other) {
    best_face best = {wide_of(-NO_CONTACT), {0}};
    for (uint32_t i = 0; i < core->count; i++) {
        wide_corner face = core->corners[i];
        wide lowest = wide_of(NO_CONTACT);
        for (uint32_t j = 0; j < other->count; j++)
            lowest = wide_min(lowest, wide2_dot(face.normal, other->corners[j].point));
        wide separation = lowest - wide2_dot(face.normal, face.point);
        best.index = select_int(separation > best.separation, (wide_int){0} + (int32_t)i, best.index);
        best.separation = wide_max(separation, best.separation);
    }
    return best;
}

// The incident face: the one most opposed to `normal`.
KERNEL wide_int find_opposite_face(const wide_core *core, wide2 normal) {
    wide lowest = wide_of(2);
    wide_int index = {0};
    for (uint32_t i = 0; i < core->count; i++) {
        wide facing = wide2_dot(core->corners[i].normal, normal);
        index = select_int(facing < lowest, (wide_int){0} + (int32_t)i, index);
        lowest = wide_min(facing, lowest);
    }
    return index;
}

// A face's own frame: x runs along it from its start, and y is the height above it.
KERNEL wide2 over_face(wide_edge face, wide2 point) {
    wide2 offset = wide2_sub(point, face.start);
    return (wide2){wide2_cross(face.normal, offset), wide2_dot(face.normal, offset)};
}
KERNEL wide2 from_face(wide_edge face, wide2 v) {
    return wide2_along(wide2_scale(face.normal, v.y), wide2_left(face.normal), v.x);
}

// The vector to a point, given in the face's frame, from the nearest point of the face.
KERNEL wide2 beyond_face(wide2 point, wide face_length) {
    return (wide2){point.x - wide_clamp(point.x, (wide){0}, face_length), point.y};
}

// A contact between cores, in the frame of the reference face.
typedef struct face_contact {
    wide along;   // where on the face the first point is
    wide2 normal; // (0, 1) unless it is between corners
    wide distance[2], span;
} face_contact;

// Clips the edge from `low` to `high` to the face's length. Both ends are kept whatever their separation, because the
// solver treats a distant point as speculative at no extra cost.
KERNEL face_contact clip_to_face(wide2 low, wide2 high, wide face_length) {
    // A corner that counts as on the face must not be clipped away.
    wide give = CORNER_SLOPE * wide_positive(wide_min(low.y, high.y));
    wide from = wide_max(low.x, -give), to = wide_min(high.x, face_length + give);
    wide per_length = wide_inverse(high.x - low.x), rise = high.y - low.y, one = wide_of(1);
    wide from_height = low.y + rise * wide_min((from - low.x) * per_length, one);
    wide to_height = high.y - rise * wide_min((high.x - to) * per_length, one);
    wide_mask swap = to_height < from_height;
    return (face_contact){.along = wide_select(swap, to, from),
                          .normal = {{0}, one},
                          .distance = {wide_min(to_height, from_height), wide_max(from_height, to_height)},
                          .span = wide_negate_where(swap, to - from)};
}

// In the lanes of `mask`, replaces the contact by the one between `point` and the nearest point of the face.
KERNEL void use_corner(face_contact *contact, wide_mask mask, wide2 point, wide2 gap, float unit) {
    wide distance = wide2_length(gap);
    contact->along = wide_select(mask, point.x - gap.x, contact->along);
    contact->normal = wide2_select(mask & (distance > MIN_CORNER_GAP * unit), wide2_scale(gap, wide_inverse(distance)),
                                   contact->normal);
    contact->distance[0] = wide_select(mask, distance, contact->distance[0]);
    contact->distance[1] = wide_select(mask, wide_of(NO_CONTACT), contact->distance[1]);
    contact->span = wide_where(~mask, contact->span);
}

// Fills `out` as if the face's shape were `a`.
KERNEL void finish(const face_contact *contact, wide_edge face, wide_pose other, wide face_radius, wide other_radius,
                   wide_manifold *out) {
    wide height = 0.5F * (contact->distance[0] + face_radius - other_radius);
    wide2 point = wide2_along((wide2){contact->along, {0}}, contact->normal, height);
    out->anchor_a = wide2_add(face.start, from_face(face, point));
    out->anchor_b = wide_to_local(other, out->anchor_a);
    out->normal = from_face(face, contact->normal);
    out->normal_on_b = (wide_mask){0};
    out->span = contact->span;
    for (int i = 0; i < 2; i++) out->separation[i] = contact->distance[i] - (face_radius + other_radius);
}

static void collide_circle(const wide_pairs *pairs, wide_manifold *out) {
    wide_core a, center;
    load_core(pairs->shapes, &pairs->a, &a);
    wide radius = load_convex_size(pairs->shapes, pairs->b.at).radius;
    center.count = 1;
    center.corners[0].point = wide_to_world(pairs->b_in_a, load_corner(pairs->shapes, pairs->b.at, 0).point);

    wide_edge face = load_edge(pairs->shapes, ids_of(&pairs->a), find_best_face(&a, &center).index);
    wide2 point = over_face(face, center.corners[0].point), gap = beyond_face(point, over_face(face, face.end).x);
    face_contact contact = {point.x, {{0}, wide_of(1)}, {point.y, wide_of(NO_CONTACT)}, {0}};
    use_corner(&contact, ((gap.x != 0) & (gap.y > 0)) | (a.counts < 3), point, gap, pairs->unit);
    finish(&contact, face, pairs->b_in_a, a.radius, radius, out);
    out->clearance = out->separation[0];
}

KERNEL face_contact contact_of_edges(wide_edge face, wide2 low, wide2 high, float unit) {
    wide face_length = over_face(face, face.end).x;
    face_contact contact = clip_to_face(low, high, face_length);
    wide_mask missed = (wide_max(low.x, high.x) < 0) | (wide_min(low.x, high.x) > face_length);
    // Two corners are nearest if the edge's nearer end is beyond the face, and the edge leads away from there.
    wide2 low_gap = beyond_face(low, face_length), high_gap = beyond_face(high, face_length);
    wide_mask use_low = wide2_dot(low_gap, low_gap) < wide2_dot(high_gap, high_gap);
    wide2 gap = wide2_select(use_low, low_gap, high_gap), onward = wide2_negate_where(use_low, wide2_sub(low, high));
    wide_mask corner = (gap.y > 0) & (wide_abs(gap.x) > CORNER_SLOPE * gap.y) & (wide2_dot(onward, gap) >= 0);
    use_corner(&contact, missed | corner, wide2_select(use_low, low, high), gap, unit);
    return contact;
}

static void collide_polygons(const wide_pairs *pairs, wide_manifold *out) {
    wide_core a, b;
    load_core(pairs->shapes, &pairs->a, &a);
    load_core(pairs->shapes, &pairs->b, &b);
    wide_pose b_in_a = pairs->b_in_a, a_in_b = wide_relative_pose(b_in_a, (wide_pose){.rotation.x = wide_of(1)});
    for (uint32_t i = 0; i < b.count; i++)
        b.corners[i] = (wide_corner){wide_to_world(b_in_a, b.corners[i].point),
                                     wide2_rotate(b_in_a.rotation, b.corners[i].normal)};

    best_face of_a = find_best_face(&a, &b), of_b = find_best_face(&b, &a);
    wide_mask flip = of_b.separation > of_a.separation + FACE_PREFERENCE * pairs->unit;
    wide_int id_a = ids_of(&pairs->a), id_b = ids_of(&pairs->b);
    wide_edge face = load_edge(pairs->shapes, select_int(flip, id_b, id_a), select_int(flip, of_b.index, of_a.index));
    wide_int opposite = select_int(flip, find_opposite_face(&a, wide2_rotate(b_in_a.rotation, face.normal)),
                                   find_opposite_face(&b, face.normal));
    wide_edge edge = load_edge(pairs->shapes, select_int(flip, id_a, id_b), opposite);
    wide_pose other = {wide2_select(flip, a_in_b.position, b_in_a.position),
                       wide2_select(flip, a_in_b.rotation, b_in_a.rotation)};

    face_contact contact = contact_of_edges(face, over_face(face, wide_to_world(other, edge.end)),
                                            over_face(face, wide_to_world(other, edge.start)), pairs->unit);
    finish(&contact, face, other, wide_select(flip, b.radius, a.radius), wide_select(flip, a.radius, b.radius), out);
    swap_sides(out, flip);
    out->clearance = wide_max(of_a.separation, of_b.separation) - (a.radius + b.radius);
}

void WIDE(find_manifolds)(pair_kind kind, const wide_pairs *pairs, wide_manifold *out) {
    (kind == PAIR_CIRCLE ? collide_circle : collide_polygons)(pairs, out);
}

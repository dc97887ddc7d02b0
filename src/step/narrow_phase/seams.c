#include "step/narrow_phase/seams.h"

#include "geometry/cast.h"
#include "step/step.h"

// Gaps and steps up to this size count as flush. Metres.
#define FLUSH 0.001F
// A face is hidden if a neighbour holds a point this far out from it, either near the corner, for a thin neighbour, or
// far from it, for a sharp one. Metres.
#define PROBE_HEIGHT (2 * FLUSH)
#define NEAR_PROBE (5 * FLUSH)
#define FAR_PROBE (50 * FLUSH)
// How far a normal may lean over a neighbour and still be the corner's own. A sine.
#define LEAN 0.002F

// A hidden face that slants under the surface is met this many times the separation from its corner, at 3 degrees.
#define MARGIN_PER_SEPARATION 20.0F

// More fixed parts than this in one place are a heap rather than a surface, and each would have to look at all.
enum { MOST_NEIGHBOURS = 128 };

typedef struct neighbours {
    uint32_t count, ids[MOST_NEIGHBOURS];
} neighbours;

typedef struct corner_survey {
    vec2 point, probes[4]; // for the faces before and after the corner: near, then far
    bool hidden[2];
    bool covered;
    float nearest;
} corner_survey;

// Lists the other fixed parts whose boxes meet `box`, or none if they are too many.
static void find_neighbours(const skua_world *world, uint32_t fixed, bounds box, neighbours *out) {
    tree_query query;
    tree_query_start(&query, &world->trees, FIXED_TREE, box);
    out->count = 0;
    for (uint32_t id; out->count < MOST_NEIGHBOURS && (id = tree_query_next(&query));)
        if (id != fixed) out->ids[out->count++] = id;
    if (out->count == MOST_NEIGHBOURS) out->count = 0;
}

// Whether any of the neighbour lies ahead of `from` along `normal`, all in the neighbour's frame.
static bool lies_ahead(const convex *neighbour, vec2 from, vec2 normal, float radius) {
    for (uint32_t i = 0; i < neighbour->count; i++) {
        vec2 onward = sub(neighbour->corners[i].point, from);
        float distance = length(onward);
        if (distance > NEAR_PROBE && dot(onward, normal) + neighbour->radius - radius > LEAN * distance) return true;
    }
    return false;
}

static void survey_neighbour(const skua_world *world, const fixed_contact *contact, uint32_t id,
                             corner_survey *survey) {
    const part *fixed = &world->parts[contact->fixed], *part = &world->parts[id];
    const convex *neighbour = &world->convexes[id];
    pose frame = relative_pose(world->motions[part->body].pose, world->motions[fixed->body].pose);
    vec2 corner = to_world(frame, survey->point);
    // A neighbour that the moving part can get through hides nothing, unless the fixed part is just as open.
    if (sk_convex_distance(neighbour, corner).distance > FLUSH || !sk_parts_may_collide(world, id, contact->moving) ||
        (!is_zero(world->shapes[part->shape].one_way) && is_zero(world->shapes[fixed->shape].one_way)))
        return;
    for (int i = 0; i < 4; i++)
        survey->hidden[i % 2] =
            survey->hidden[i % 2] || sk_convex_distance(neighbour, to_world(frame, survey->probes[i])).distance == 0;
    pose moving = {to_world(frame, contact->moving_pose.position),
                   rotate(frame.rotation, contact->moving_pose.rotation)};
    if (convex_is_behind(neighbour, to_world(moving, world->convexes[contact->moving].center)) ||
        !lies_ahead(neighbour, corner, rotate(frame.rotation, contact->normal), world->convexes[contact->fixed].radius))
        return;
    survey->covered = true;
    survey->nearest =
        min_of(survey->nearest, sk_convex_separation(neighbour, &world->convexes[contact->moving], moving).distance);
}

static vec2 probe(const convex *shape, vec2 from, vec2 to, vec2 normal, float distance) {
    vec2 along = sub(to, from);
    return add(add(from, scale(along, min_of(distance / length(along), 0.5F))),
               scale(normal, shape->radius + PROBE_HEIGHT));
}

static corner_survey survey_corner(const skua_world *world, const fixed_contact *contact, const uint32_t faces[2]) {
    const convex *shape = &world->convexes[contact->fixed];
    corner before = shape->corners[faces[0]], at = shape->corners[faces[1]],
           after = shape->corners[(faces[1] + 1) % shape->count];
    corner_survey survey = {.point = at.point, .nearest = NO_CONTACT};
    // Every box has far more than FLUSH to spare.
    vec2 place = to_world(world->motions[world->parts[contact->fixed].body].pose, at.point);
    neighbours near;
    find_neighbours(world, contact->fixed, (bounds){place, place}, &near);
    for (int i = 0; i < 4 && near.count; i++)
        survey.probes[i] = probe(shape, at.point, i % 2 ? after.point : before.point, i % 2 ? at.normal : before.normal,
                                 i < 2 ? NEAR_PROBE : FAR_PROBE);
    for (uint32_t i = 0; i < near.count; i++) survey_neighbour(world, contact, near.ids[i], &survey);
    return survey;
}

static bool is_touched(const fixed_contact *contact, vec2 corner, float radius) {
    vec2 offset = sub(corner, contact->point);
    float along = cross(contact->normal, offset);
    float margin = PROBE_HEIGHT + MARGIN_PER_SEPARATION * contact->farthest;
    return along > min_of(contact->span, 0) - margin && along < max_of(contact->span, 0) + margin &&
           dot(contact->normal, offset) > -(contact->farthest + radius + PROBE_HEIGHT);
}

seam sk_find_seam(const skua_world *world, const fixed_contact *contact) {
    const convex *shape = &world->convexes[contact->fixed];
    vec2 center = to_world(contact->moving_pose, world->convexes[contact->moving].center);
    seam seam = {.face = NO_FACE, .nearest = NO_CONTACT};
    float highest = 0; // a face that the moving part is behind will not do
    for (uint32_t i = 0; i < shape->count; i++) {
        if (!is_touched(contact, shape->corners[i].point, shape->radius)) continue;
        const uint32_t faces[] = {(i + shape->count - 1) % shape->count, i};
        corner_survey survey = survey_corner(world, contact, faces);
        if (!survey.covered) continue;
        seam.found = true;
        seam.nearest = min_of(seam.nearest, survey.nearest);
        for (int side = 0; side < 2; side++) {
            corner face = shape->corners[faces[side]];
            float height = dot(face.normal, sub(center, face.point));
            if (survey.hidden[side] || height <= highest) continue;
            seam.face = (int32_t)faces[side], highest = height;
        }
    }
    return seam;
}

bool sk_is_buried(const skua_world *world, uint32_t fixed, uint32_t moving, pose start, pose then) {
    const convex *shape = &world->convexes[moving];
    neighbours near;
    find_neighbours(world, fixed, sk_convex_bounds(shape, then), &near);
    for (uint32_t i = 0; i < near.count; i++) {
        uint32_t id = near.ids[i];
        if (!sk_parts_may_collide(world, id, moving) || !is_zero(world->shapes[world->parts[id].shape].one_way) ||
            world->convexes[id].flags & CONVEX_ONE_SIDED)
            continue;
        pose place = world->motions[world->parts[id].body].pose;
        float before = sk_convex_separation(&world->convexes[id], shape, relative_pose(place, start)).distance;
        if (sk_convex_separation(&world->convexes[id], shape, relative_pose(place, then)).distance <
            min_of(before, 0) - PROBE_HEIGHT)
            return true;
    }
    return false;
}

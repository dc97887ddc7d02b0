#include "world/one_way.h"

// A body that nears the solid side more slowly than this is moving along it. m/s.
#define SKIMMING_SPEED 0.1F
// A normal within a quarter of a degree of a face's is that face's.
#define FACE_COSINE 0.99999F

static bool skims(const skua_world *world, uint32_t platform_id, uint32_t other_body, vec2 normal) {
    const part *platform = &world->parts[platform_id];
    const motion *motion = &world->motions[platform->body];
    vec2 solid_side = rotate(motion->pose.rotation, world->shapes[platform->shape].one_way);
    if (is_zero(solid_side) ||
        dot(sub(motion->velocity, world->motions[other_body].velocity), solid_side) > SKIMMING_SPEED)
        return false;
    const convex *convex = &world->convexes[platform_id];
    for (uint32_t i = 0; i < convex->count; i++)
        if (dot(rotate(motion->pose.rotation, convex->corners[i].normal), normal) > FACE_COSINE) return false;
    return true;
}

bool sk_skims_one_way_corner(const skua_world *world, const contact_pair *pair, vec2 normal) {
    return skims(world, pair->part_a, pair->body_b, normal) || skims(world, pair->part_b, pair->body_a, negate(normal));
}

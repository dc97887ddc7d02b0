// Bodies that drop through one-way shapes. None stops such a body until it has sunk so far that the ordinary rule lets
// it pass, or something else holds it up.
#include "geometry/cast.h"
#include "step/step.h"
#include "world/solid.h"

// A body that closes on a platform more slowly than this is held by something else: a tenth of what gravity gives in a
// step at 1,000 Hz.
#define SINKING_SPEED(world) in_units(world, 1e-3F)

enum { STILL_DROPPING = 2 * MOTION_DROPPING }; // a motion flag that lasts only within sk_finish_drops

static bool drops_through(const skua_world *world, const contact_pair *pair) {
    return pair->flags & PAIR_ONE_WAY && (is_dropping_through(world, pair->body_a, piece_b(pair)) ||
                                          is_dropping_through(world, pair->body_b, piece_a(pair)));
}

void sk_release_drops(skua_world *world) {
    for (uint32_t i = 0; world->globals.flags & SOME_BODY_DROPS && i < world->pairs.count; i++) {
        contact_pair *pair = &world->pairs.items[i];
        if (drops_through(world, pair)) pair->flags = (pair->flags & ~PAIR_TOUCHING) | PAIR_STALE;
    }
}

// Keeps the visitor dropping if it is on its way into the platform, and the ordinary rule would still stop it.
static void judge_drop(skua_world *world, piece platform, piece visitor) {
    uint32_t owner = world->parts[platform.part].body, body_id = world->parts[visitor.part].body;
    if (!is_dropping_through(world, body_id, platform)) return;
    separation apart = sk_convex_separation(CONVEX_OF(world, platform), CONVEX_OF(world, visitor),
                                            pose_in_frame(world, owner, body_id));
    // The rest of a skin is stopped until the platform has passed the middle of one of its links.
    bool in_skin = has_soft_bodies(world) && is_skin_link(world, body_id);
    if ((in_skin ? apart.distance : abs_of(apart.distance)) > CONTACT_DISTANCE(world) ||
        !piece_allows_normal(world, platform, apart.normal, false))
        return;
    motion *motion = &world->motions[body_id];
    vec2 closing = sub(velocity_at(world, owner, center_of_mass(world, body_id)), motion->velocity);
    if (dot(closing, rotate(world->motions[owner].pose.rotation, apart.normal)) <= SINKING_SPEED(world)) return;
    motion->flags |= STILL_DROPPING;
    if (!in_skin) return;
    FOR_SOFT_LINKS (link, world, soft_body_of(world, body_id)) world->motions[link->body].flags |= STILL_DROPPING;
}

void sk_finish_drops(skua_world *world) {
    if (!(world->globals.flags & SOME_BODY_DROPS)) return;
    for (uint32_t i = 0; i < world->pairs.count; i++) {
        contact_pair *pair = &world->pairs.items[i];
        if (!drops_through(world, pair)) continue;
        pair->flags |= PAIR_STALE;
        judge_drop(world, piece_a(pair), piece_b(pair));
        judge_drop(world, piece_b(pair), piece_a(pair));
    }
    world->globals.flags &= ~SOME_BODY_DROPS;
    id_list awake = awake_ids(world, TABLE_MOTIONS);
    for (uint32_t i = 0; i < awake.count; i++) {
        uint32_t *flags = &world->motions[awake.ids[i]].flags;
        *flags = with_flag(*flags & ~STILL_DROPPING, MOTION_DROPPING, *flags & STILL_DROPPING);
        if (*flags & MOTION_DROPPING) world->globals.flags |= SOME_BODY_DROPS;
    }
}

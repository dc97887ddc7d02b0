#include "net/smoothing.h"

#include "net/wire.h"
#include "world/table.h"

#define FADED 1e-4F       // lengths and rad; an offset below this is dropped
#define DEFAULT_SNAP 5.0F // m

static skua_pose present_pose(const skua_world *world, uint32_t id) {
    return (skua_pose){world->motions[id].pose.position, winding_total(world->motions[id].angle)};
}

skua_pose sk_smoothed(const identities *identities, const skua_world *world, uint32_t id, skua_pose pose) {
    const life *life = life_of_body(identities, id);
    if (!life || life->shown.is_marked || life->shown.teleported_at != world->bodies[id].teleported_at) return pose;
    return (skua_pose){add(pose.position, life->shown.offset.position), pose.angle + life->shown.offset.angle};
}

void sk_smoothing_mark(identities *identities, const skua_world *world) {
    for (uint32_t id = 1; id < identities->by_body.count; id++) {
        life *life = life_of_body(identities, id);
        if (!life) continue;
        life->shown.offset = sk_smoothed(identities, world, id, present_pose(world, id));
        life->shown.teleported_at = world->bodies[id].teleported_at;
        life->shown.is_marked = true;
    }
}

// A teleport in either prediction is a cut: even the same one may have gone elsewhere.
static skua_pose offset_of(const smoothing *smoothing, const skua_world *world, uint32_t id, const appearance *shown,
                           uint64_t step) {
    const uint32_t teleported_at = world->bodies[id].teleported_at;
    const bool cuts =
        teleported_at != shown->teleported_at || (teleported_at && teleported_at - 1 - (uint32_t)step <= INPUT_RING);
    const skua_pose now = present_pose(world, id);
    const vec2 jump = sub(shown->offset.position, now.position);
    // The unit comes with the authority's world.
    if (cuts || smoothing->time == 0 || length(jump) > or_in_units(world, smoothing->snap, DEFAULT_SNAP))
        return (skua_pose){0};
    return (skua_pose){jump, sk_winding_of(shown->offset.angle - now.angle).angle};
}

void sk_smoothing_mend(smoothing *smoothing, identities *identities, const skua_world *world, uint64_t step) {
    for (uint32_t i = 1; i < identities->lives.count; i++) {
        life *life = &identities->lives.items[i];
        if (!life->shown.is_marked) continue;
        const uint32_t id = id_in(life->handle);
        life->shown.offset =
            life_of_body(identities, id) == life ? offset_of(smoothing, world, id, &life->shown, step) : (skua_pose){0};
        life->shown.is_marked = false;
    }
    smoothing->is_fading = smoothing->time > 0;
}

void sk_smoothing_fade(smoothing *smoothing, identities *identities, float elapsed) {
    if (!smoothing->is_fading) return;
    // The start of the series for e^-x, in the form that stays between 0 and 1.
    float x = min_of(elapsed / smoothing->time, SKUA_MAX_MAGNITUDE), kept = 1 / (1 + x + x * x / 2);
    smoothing->is_fading = false;
    for (uint32_t i = 1; i < identities->lives.count; i++) {
        skua_pose *offset = &identities->lives.items[i].shown.offset;
        *offset = (skua_pose){scale(offset->position, kept), offset->angle * kept};
        if (length(offset->position) + abs_of(offset->angle) > FADED)
            smoothing->is_fading = true;
        else
            *offset = (skua_pose){0};
    }
}

#include "net/smoothing.h"

#include "world/table.h"

#define FADED 1e-4F       // lengths and rad; an offset below this is dropped
#define DEFAULT_SNAP 5.0F // m

static uint64_t living_handle(const skua_world *world, uint32_t id) {
    bool alive = id < world->globals.pools[TABLE_BODIES].end && world->bodies[id].slot.flags & ALIVE;
    return alive ? handle_of(world, TABLE_BODIES, id) : 0;
}

static skua_pose present_pose(const skua_world *world, uint32_t id) {
    return (skua_pose){world->motions[id].pose.position, winding_total(world->motions[id].angle)};
}

skua_pose sk_smoothed(const smoothing *smoothing, const skua_world *world, uint32_t id, skua_pose pose) {
    if (id > smoothing->corrections.count) return pose;
    const correction *correction = &smoothing->corrections.items[id - 1];
    if (!correction->body || correction->body != living_handle(world, id)) return pose;
    return (skua_pose){add(pose.position, correction->offset.position), pose.angle + correction->offset.angle};
}

bool sk_smoothing_mark(smoothing *smoothing, skua_world *world) {
    uint32_t count = world->globals.pools[TABLE_BODIES].end - 1;
    if (!ARRAY_RESERVE(&world->heap, smoothing->corrections, count)) return false;
    for (uint32_t id = 1; id <= count; id++)
        smoothing->corrections.items[id - 1] =
            (correction){living_handle(world, id), sk_smoothed(smoothing, world, id, present_pose(world, id))};
    smoothing->corrections.count = count;
    return true;
}

void sk_smoothing_mend(smoothing *smoothing, skua_world *world) {
    float snap = or_in_units(world, smoothing->snap, DEFAULT_SNAP); // the unit comes with the authority's world
    for (uint32_t id = 1; id <= smoothing->corrections.count; id++) {
        correction *correction = &smoothing->corrections.items[id - 1];
        if (correction->body && correction->body == living_handle(world, id)) {
            skua_pose now = present_pose(world, id);
            float turn = correction->offset.angle - now.angle;
            correction->offset = (skua_pose){sub(correction->offset.position, now.position), sk_winding_of(turn).angle};
            if (smoothing->time > 0 && length(correction->offset.position) <= snap) continue;
        }
        *correction = (struct correction){0};
    }
}

void sk_smoothing_fade(smoothing *smoothing, float elapsed) {
    if (smoothing->time == 0) return; // nothing was kept
    // The start of the series for e^-x, in the form that stays between 0 and 1.
    float x = elapsed / smoothing->time, kept = 1 / (1 + x + x * x / 2);
    uint32_t end = 0;
    for (uint32_t i = 0; i < smoothing->corrections.count; i++) {
        skua_pose *offset = &smoothing->corrections.items[i].offset;
        *offset = (skua_pose){scale(offset->position, kept), offset->angle * kept};
        if (length(offset->position) + abs_of(offset->angle) > FADED)
            end = i + 1;
        else
            *offset = (skua_pose){0};
    }
    smoothing->corrections.count = end;
}

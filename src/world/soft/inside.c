// What is inside a jelly or a balloon. Its links only line it, so nothing in the trees stands for that.
#include "geometry/cast.h"
#include "geometry/ring_polygon.h"
#include "world/soft/soft.h"

void sk_trace_core(const skua_world *world, const soft_body *soft, float lag, vec2 origin, skin_core *out) {
    out->count = 0, out->box = NO_BOUNDS;
    FOR_SOFT_LINKS (link, world, soft) {
        const pose where = pose_ago(world, link->body, lag, origin);
        const corner *corners = world->convexes[part_of_link(world, link->body)].corners;
        const bool reversed = dot(sub(corners[1].point, corners[0].point), sub(link->ends[1], link->ends[0])) < 0;
        for (int end = 0; end < 2; end++) {
            const vec2 point = out->points[out->count++] = to_world(where, corners[end != reversed].point);
            out->box = bounds_join(out->box, (bounds){point, point});
        }
    }
}

bool sk_core_holds(const skin_core *core, vec2 point) {
    return bounds_overlap(core->box, (bounds){point, point}) && sk_ring_contains(core->points, core->count, point);
}

bool sk_enters_skin(const skua_world *world, const soft_body *soft, piece piece, float lag) {
    const vec2 origin = world->motions[hub_body(world, soft)].pose.position;
    const pose where = pose_ago(world, world->parts[piece.part].body, lag, origin);
    const convex *shape = CONVEX_OF(world, piece), point = point_convex(0);
    const bounds box = sk_convex_bounds(shape, where);
    skin_core core;
    sk_trace_core(world, soft, lag, origin, &core);
    for (uint32_t i = 0; i < core.count; i++) {
        const vec2 from = core.points[i], to = core.points[after_in_ring(i, core.count)];
        if (bounds_overlap(box, bounds_join((bounds){from, from}, (bounds){to, to})) &&
            sk_convex_cast(shape, &point, (pose){to_local(where, from), {1, 0}},
                           unrotate(where.rotation, sub(to, from)))
                .met)
            return true;
    }
    return sk_core_holds(&core, to_world(where, shape->center));
}

// A closed line is within half its length of its middle. Only a skin that is torn to twice its length goes further.
bool sk_skin_may_reach(const skua_world *world, const soft_body *soft, bounds box) {
    const uint32_t hub = hub_body(world, soft);
    if (!has_skin(soft) || !(world->motions[hub].flags & MOTION_ENABLED)) return false;
    const vec2 link = world->motions[next_in_skin(world, hub)].pose.position;
    return bounds_overlap(box, bounds_grow((bounds){link, link}, soft->perimeter));
}

uint32_t sk_skin_part_round(const skua_world *world, const soft_body *soft, vec2 point) {
    if (!sk_skin_may_reach(world, soft, (bounds){point, point})) return 0;
    skin_core core;
    sk_trace_core(world, soft, 0, point, &core);
    if (!sk_core_holds(&core, (vec2){0, 0})) return 0;
    uint32_t nearest = 0;
    float least = SKUA_MAX_MAGNITUDE;
    FOR_SOFT_LINKS (link, world, soft) {
        const float distance = length(pose_near(&world->motions[link->body], point).position);
        if (distance < least && part_of_link(world, link->body)) least = distance, nearest = link->body;
    }
    return nearest ? part_of_link(world, nearest) : 0;
}

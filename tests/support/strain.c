#include "support/strain.h"

#include "step/step.h"

strain strain_of(skua_world *world) {
    strain found = {.direct = skua_world_get_stats(world).accuracy_work};
    uint32_t last = (uint32_t)skua_world_get_poses(world, 1, NULL, 0);
    for (uint32_t id = 1; id <= last; id++) {
        const motion *motion = &world->motions[id];
        if (!(motion->flags & MOTION_DYNAMIC)) continue;
        const paths *paths = world->stepper ? &world->stepper->paths : NULL;
        found.redirected += paths && id < paths->routes.count && paths->routes.items[id].impacts > 0;
    }
    return found;
}

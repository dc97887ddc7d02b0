// Launching a body, for real or in a dry run.
#ifndef SKUA_BALLISTICS_LAUNCH_H
#define SKUA_BALLISTICS_LAUNCH_H

#include "base/ranges.h"
#include "world/objects.h"

#include <skua/ballistics.h>

bool sk_check_launch(skua_world *world, skua_launch launch);

// The body's definition once it is launched.
skua_body_def sk_launched(skua_world *world, skua_body body, skua_launch launch);

static inline skua_arc arc_of(vec2 velocity, float seconds) {
    return (skua_arc){velocity, skua_atan2(velocity.y, velocity.x), seconds};
}

#endif

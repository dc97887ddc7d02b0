// Its arithmetic reaches the world, so it is built with skua::deterministic.
#include "tick.h"

enum { MOST_BODIES = 16 };

skua_result swirl(skua_world *world) {
    skua_body bodies[MOST_BODIES];
    skua_vec2 turns[MOST_BODIES], velocities[MOST_BODIES], pushes[MOST_BODIES];
    int count = skua_world_get_bodies(world, bodies, MOST_BODIES);
    if (count > MOST_BODIES) return SKUA_OVER_LIMIT;
    for (int i = 0; i < count; i++) {
        skua_body_state state = skua_body_get_state(world, bodies[i]);
        turns[i] = state.rotation;
        velocities[i] = state.velocity;
    }
    for (int i = 0; i < count; i++) {
        pushes[i].x = turns[i].x * velocities[i].x - turns[i].y * velocities[i].y;
        pushes[i].y = turns[i].x * velocities[i].y + turns[i].y * velocities[i].x;
    }
    for (int i = 0; i < count; i++) skua_body_apply_force(world, bodies[i], pushes[i]);
    return skua_world_step(world, 1.0f / 60);
}

// Launching a body: makes it dynamic and enabled, at a given position and velocity.
#include "ballistics/launch.h"

bool sk_check_launch(skua_world *world, skua_launch launch) {
    return check_point(world, "launch.position", launch.position) &&
           sk_check_vector(world, "launch.velocity", launch.velocity, SKUA_MAX_SPEED);
}

skua_body_def sk_launched(skua_world *world, skua_body body, skua_launch launch) {
    skua_body_def def = skua_body_get(world, body);
    def.type = SKUA_DYNAMIC;
    def.disabled = def.asleep = false;
    def.create_at = 0;
    def.position = launch.position;
    def.velocity = launch.velocity;
    return def;
}

skua_result skua_body_launch(skua_world *world, skua_body body, skua_launch launch) {
    if (!sk_table_resolve(world, TABLE_BODIES, body.id) || !sk_check_launch(world, launch)) return refusal(world);
    skua_body_def def = sk_launched(world, body, launch);
    return skua_body_set(world, body, &def);
}

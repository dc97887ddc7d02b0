// What is due at the start of a step: bodies join or are destroyed, and those that lost shapes are measured afresh.
#include "world/objects.h"

void sk_run_schedule(skua_world *world) {
    uint64_t now = world->globals.step_count, next = SKUA_NEVER;
    sk_world_index(world);
    if (now < world->next_scheduled) return;
    id_list scheduled = sk_id_set_list(&world->scheduled_bodies);
    for (uint32_t i = 0; i < scheduled.count; i++) {
        uint32_t id = scheduled.ids[i];
        const body *body = &world->bodies[id];
        if (body->subtracted > 0) sk_body_measure_again(world, id);
        if (body->slot.flags & BODY_PENDING && body->create_at <= now) {
            edit_body(world, id)->slot.flags &= ~BODY_PENDING;
            sk_place(world, id);
        }
        if (body_last_step(body) <= now) sk_body_remove(world, id);
        if (body_due(body) < next) next = body_due(body);
    }
    world->next_scheduled = next;
}

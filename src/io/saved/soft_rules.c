// How the records of soft bodies agree with each other, and with their bodies.
#include "io/saved/validate.h"
#include "world/soft/soft.h"

// A skin is solved whole, so its members join, leave, sleep and wake together.
static bool keeps_with_hub(const skua_world *world, uint32_t id, uint32_t hub) {
    const body *own = &world->bodies[id];
    return id && own->type == SKUA_DYNAMIC && !own->character && own->create_at == world->bodies[hub].create_at &&
           !(own->slot.flags & BODY_STARTS_ASLEEP) &&
           !((own->slot.flags ^ world->bodies[hub].slot.flags) & (BODY_DISABLED | BODY_PENDING)) &&
           !((world->motions[id].flags ^ world->motions[hub].flags) & AWAKE);
}

bool sk_check_soft_body(validator *validator) {
    if (!sk_has_extras) return require(validator, false, "this needs the engine from init({ softBodies: true })");
    const skua_world *world = validator->world;
    const soft_body *soft = &world->soft_bodies[validator->id];
    const bool skinned = has_skin(soft);
    const uint32_t hub = hub_body(world, soft);
    if (!require(validator, !soft->next && !(soft->flags & AWAKE), "its flags are not a soft body's") ||
        !require(validator,
                 !skinned || (soft->link_count >= 3 && soft->link_count <= SKUA_MAX_SKIN_LINKS && soft->area > 0),
                 "its skin has no area, or too few or too many links") ||
        !require(validator, hub && (skinned || world->bodies[hub].type == SKUA_STATIC), "its hub is not one"))
        return false;
    uint32_t id = soft->hub;
    for (uint32_t place = 0; place <= soft->link_count; place++, id = world->soft_members[id].next) {
        const soft_member *member = &world->soft_members[id];
        if (!sk_claim(validator, TABLE_SOFT_MEMBERS, id) ||
            !require(validator, member->owner == validator->id && member->place == place,
                     "its ring of links is broken") ||
            !require(validator, !member->body || world->bodies[member->body].soft_member == id,
                     "one of its links has another's body") ||
            !require(validator, !skinned || keeps_with_hub(world, member->body, hub),
                     "one of its links is at odds with its hub"))
            return false;
    }
    return require(validator, id == soft->hub, "its ring of links is broken");
}

// Keeps fluid out of jellies and balloons. A particle gets in when one is made or teleported round it, or when a heavy
// fluid forces it between light links. It is put back on the outside of the nearest link that touches nothing.
#include "step/soft/skin.h"
#include "step/step.h"
#include "world/fluid.h"

// Each link passes one particle in this many steps, which gives the fluid outside time to make room.
enum { STEPS_PER_DRAIN = 4 };

// By place, less one.
typedef struct outlets {
    bool are_known, is_shut[SKUA_MAX_SKIN_LINKS];
} outlets;

// A particle beside a link that touches something could be put into that, or beyond it.
static void shut_touching(const skua_world *world, const soft_body *soft, outlets *outlets) {
    for (uint32_t i = 0; i < world->pairs.count; i++) {
        const contact_pair *pair = &world->pairs.items[i];
        for (int side = 0; side < 2 && pair->flags & PAIR_TOUCHING; side++) {
            const uint32_t body_id = side ? pair->body_b : pair->body_a;
            if (soft_body_of(world, body_id) == soft && member_of(world, body_id)->place)
                outlets->is_shut[member_of(world, body_id)->place - 1] = true;
        }
    }
    outlets->are_known = true;
}

// Returns the nearest open link that the particle's fluid meets, or NULL.
static const soft_member *outlet_for(const skua_world *world, const soft_body *soft, const outlets *outlets,
                                     const particle *particle) {
    const soft_member *nearest = NULL;
    float least = SKUA_MAX_MAGNITUDE;
    FOR_SOFT_LINKS (link, world, soft) {
        const float distance = length(pose_near(&world->motions[link->body], particle->position).position);
        if (distance < least && !outlets->is_shut[link->place - 1] && part_of_link(world, link->body) &&
            filters_pass(world->fluids[particle->fluid].filter,
                         world->shapes[world->bodies[link->body].first_shape].filter))
            least = distance, nearest = link;
    }
    return nearest;
}

static void put_outside(const skua_world *world, const soft_member *link, particle *particle) {
    const motion *motion = &world->motions[link->body];
    // Nothing is within CONTACT_DISTANCE of the link.
    const float clearance = min_of(CONTACT_DISTANCE(world), world->fluids[particle->fluid].spacing) / 2;
    const vec2 way = add(motion->remainder, scale(outward_of(world, link->body), link->radius + clearance));
    place_particle(particle, (skua_precise_vec2){(double)motion->pose.position.x + way.x,
                                                 (double)motion->pose.position.y + way.y});
    particle->velocity = motion->velocity;
}

// An awake skin wakes the fluid round it, so sleepers need no search.
static void drain(skua_world *world, skua_world *store, const soft_body *soft) {
    const vec2 origin = world->motions[hub_body(world, soft)].pose.position;
    const id_list awake = awake_ids(store, TABLE_PARTICLES);
    outlets outlets = {0};
    skin_core core;
    sk_trace_core(world, soft, 0, origin, &core);
    for (uint32_t i = 0; i < awake.count; i++) {
        particle *particle = &store->particles[awake.ids[i]];
        if (!sk_core_holds(&core, add(sub(particle->position, origin), particle->remainder))) continue;
        if (!outlets.are_known) shut_touching(world, soft, &outlets);
        const soft_member *link = outlet_for(world, soft, &outlets, particle);
        if (!link) continue;
        put_outside(world, link, particle);
        outlets.is_shut[link->place - 1] = true;
        if (store == world) sk_wake(world, link->body);
    }
}

void sk_drain_skins(stepper *step) {
    skua_world *world = step->world;
    skua_world *decoration = step->fluids->decoration.active ? world->decoration : NULL;
    FOR_SOFT_BODIES (soft, world) {
        const uint32_t id = (uint32_t)(soft - world->soft_bodies);
        if (!is_awake_skin(world, soft) || (world->globals.step_count + id) % STEPS_PER_DRAIN) continue;
        if (batch_of(step, hub_body(world, soft))->wet) drain(world, world, soft);
        if (decoration) drain(world, decoration, soft);
    }
}

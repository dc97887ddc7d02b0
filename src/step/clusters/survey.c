// Finds what holds for as long as the plan's constraints do: the bodies' masses and supports, the mechanisms, and the
// contacts through which an impact could bring a strain.
#include "step/clusters/strain.h"
#include "step/step.h"

// A body can pass on the weight of this many times its own mass from one joint to another without a cluster.
#define SAFE_JOINED_RATIO 24.0F

static void survey_mechanisms(const skua_world *world, const plan *plan, clusters *clusters) {
    const island_node *nodes = plan->nodes.items;
    for (uint32_t i = 0; i < plan->dynamic_bodies.count; i++) {
        uint32_t id = plan->dynamic_bodies.items[i];
        if (!nodes[id].mechanism) continue;
        mechanism *whole = &clusters->mechanisms.items[nodes[id].mechanism];
        const surveyed_body *body = &clusters->bodies.items[id];
        if (nodes[id].mechanism == id) *whole = (mechanism){0}, clusters->roots.items[clusters->roots.count++] = id;
        whole->bodies++, whole->supports += body->supports, whole->mass += 1 / body->inverse_mass;
        if (world->bodies[id].joint_count > 1) whole->lightness = max_of(whole->lightness, body->inverse_mass);
    }
    for (uint32_t i = 0; i < plan->joint_count; i++) {
        const constraint *joint = &plan->constraints.items[i];
        mechanism *whole = &clusters->mechanisms.items[nodes[dynamic_body(joint)].mechanism];
        whole->joints++, whole->anchors += has_non_dynamic_body(joint);
    }
}

// A chain can snap taut within a step, so its joints are strained by its masses alone.
uint32_t sk_strain_of_masses(const mechanism *mechanism) {
    float ratio =
        mechanism->mass * mechanism->lightness * (mechanism->anchors > 1 ? TAUT_LEVERAGE : 1) / SAFE_JOINED_RATIO;
    return ratio < 1 ? 0 : (uint32_t)strain_level(wide_of(ratio))[0];
}

static bool is_worth_watching(const surveyed_body *bodies, const constraint *contact) {
    if (has_non_dynamic_body(contact)) return bodies[dynamic_body(contact)].jointed;
    const surveyed_body *a = &bodies[contact->bodies[0]], *b = &bodies[contact->bodies[1]];
    return are_unevenly_matched(a->inverse_mass, b->inverse_mass) | contact->ahead |
           (contact->bounces & (a->backed | b->backed)) | a->jointed | b->jointed;
}

// Returns whether their masses differ by more than is safe.
static bool survey_bodies(const skua_world *world, const plan *plan, surveyed_body *bodies) {
    const island_node *nodes = plan->nodes.items;
    float lightest = 0, heaviest = SKUA_MAX_MAGNITUDE;
    for (uint32_t i = 0; i < plan->dynamic_bodies.count; i++) {
        uint32_t id = plan->dynamic_bodies.items[i];
        float inverse_mass = world->bodies[id].inverse_mass;
        bodies[id] = (surveyed_body){inverse_mass, .backed = nodes[id].mechanism, .jointed = nodes[id].mechanism,
                                     .in_large_island = nodes[nodes[id].root].weight > world->globals.accuracy_budget};
        lightest = max_of(lightest, inverse_mass), heaviest = min_of(heaviest, inverse_mass);
    }
    return lightest > SAFE_MASS_RATIO * heaviest;
}

bool sk_survey_constraints(stepper *step) {
    skua_world *world = step->world;
    const plan *plan = &step->plan;
    clusters *clusters = &step->clusters;
    uint32_t ids = table_end(world, TABLE_BODIES), count = plan->constraints.count;
    const bool jointed = plan->joint_count || has_soft_bodies(world); // a skin is a mechanism without joints
    clusters->watched.count = clusters->next_ends.count = clusters->roots.count = clusters->supports.count = 0;
    if (!ARRAY_RESERVE(&world->heap, clusters->bodies, ids) ||
        !ARRAY_RESERVE(&world->heap, clusters->mechanisms, jointed ? ids : 0) ||
        !ARRAY_RESERVE(&world->heap, clusters->roots,
                       2 * plan->joint_count + world->globals.pools[TABLE_SOFT_BODIES].living) ||
        !ARRAY_RESERVE(&world->heap, clusters->watched, count) ||
        !ARRAY_RESERVE(&world->heap, clusters->supports, count))
        return false;
    surveyed_body *bodies = clusters->bodies.items;
    const constraint *const all = plan->constraints.items;
    const bool uneven = survey_bodies(world, plan, bodies);
    uint32_t *watched = clusters->watched.items, *supports = clusters->supports.items, ahead = 0, fixed = 0, bouncy = 0;
    for (uint32_t i = plan->joint_count; i < count; i++) {
        supports[fixed] = watched[ahead] = i;
        fixed += has_non_dynamic_body(&all[i]), ahead += all[i].ahead, bouncy += all[i].bounces;
    }
    for (uint32_t i = 0; i < fixed; i++) bodies[dynamic_body(&all[supports[i]])].supports++;
    const bool mixed = bouncy && bouncy < count - plan->joint_count;
    for (uint32_t i = 2 * plan->joint_count; mixed && i < 2 * count; i++)
        if (!all[i / 2].bounces && !(all[i / 2].bodies[i % 2] & NOT_DYNAMIC))
            bodies[all[i / 2].bodies[i % 2]].backed = true;
    if (jointed) survey_mechanisms(world, plan, clusters);
    // Among like bodies without joints, only landings are worth watching.
    if (jointed || mixed || uneven) {
        ahead = 0;
        for (uint32_t i = plan->joint_count; i < count; i++)
            watched[ahead] = i, ahead += is_worth_watching(bodies, &all[i]);
    }
    clusters->watched.count = ahead, clusters->supports.count = fixed;
    return true;
}

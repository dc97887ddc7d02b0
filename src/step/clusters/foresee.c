// Finds the loads that this step is about to bring. Waiting to measure them would let a heavy body crush a light one
// first.
#include "step/clusters/strain.h"
#include "step/step.h"

// A body gives back an impact as if it were immovable, to a few percent, if it is this much heavier than its striker.
#define IMMOVABLE_RATIO 50.0F
// A box pressed at its two corners yields this many times as far as one pressed through its centre.
#define CORNER_RESPONSE 2.5F
// Joints take an impact this many times as fast as contacts do before it shows.
#define JOLT_PER_SINKING 3.5F
// What backs a bounce is served before what merely sags.
enum { BOUNCE_STRAIN = STRAINED + 2 };

// The level of strain that this force, in N, gives the body's contacts.
static uint32_t strain_of_force(const skua_world *world, uint32_t body_id, float force) {
    const body *body = &world->bodies[body_id];
    float omega = TURN * CONTACT_CYCLES * world->globals.hz * (float)world->globals.substeps;
    float sag = force * body->inverse_mass * CORNER_RESPONSE / (omega * omega);
    return (uint32_t)strain_level(sag / allowed_sag(world, wide_of(body->thickness)))[0];
}

vec2 sk_contact_normal(const skua_world *world, uint32_t pair_index) {
    const contact_pair *pair = &world->pairs.items[pair_index];
    return rotate(world->motions[pair->flags & PAIR_NORMAL_ON_B ? pair->body_b : pair->body_a].pose.rotation,
                  world->contacts.items[pair_index].normal);
}

// How a contact's bodies are predicted to move towards each other, at the point that closes faster.
typedef struct approach {
    vec2 normal;
    float speeds[2]; // m/s
} approach;

static approach approach_of(const stepper *step, uint32_t pair_index) {
    const skua_world *world = step->world;
    const contact *contact = &world->contacts.items[pair_index];
    const uint32_t ids[] = {world->pairs.items[pair_index].body_a, world->pairs.items[pair_index].body_b};
    const prediction *paths[] = {&step->paths.predictions.items[ids[0]], &step->paths.predictions.items[ids[1]]};
    approach found = {sk_contact_normal(world, pair_index)};
    float span = contact->span * (paths[1]->turn - paths[0]->turn) > 0 ? contact->span : 0;
    for (int side = 0; side < 2; side++) {
        vec2 arm = rotate(world->motions[ids[side]].pose.rotation,
                          sub(side ? contact->anchor_b : contact->anchor_a, world->bodies[ids[side]].center));
        float travel = dot(paths[side]->move, found.normal) + paths[side]->turn * (cross(arm, found.normal) - span);
        found.speeds[side] = (side ? -travel : travel) / step->seconds;
    }
    return found;
}

static float inverse_mass_of(const clusters *clusters, uint32_t tagged) {
    return tagged & NOT_DYNAMIC ? 0 : clusters->bodies.items[tagged].inverse_mass;
}

// The speed of an impact that sinks an iterated contact visibly, since the bodies behind learn of it a substep late.
static float sinking_speed(const skua_world *world) {
    return MOST_SAG(world) * world->globals.hz * (float)world->globals.substeps;
}

// The speed of an impact that opens iterated joints visibly. A dynamic body gives way, which takes half of it.
static float jolting_speed(const skua_world *world, bool on_fixed) {
    return JOLT_PER_SINKING * sinking_speed(world) * (on_fixed ? 1.0F : 2.0F);
}

static uint32_t higher(uint32_t a, uint32_t b) { return a > b ? a : b; }

// The striker's own speed counts even while the two move together, since what it pushes along may meet a wall.
static uint32_t strain_of_striker(const stepper *step, const constraint *contact, const approach *coming, int struck) {
    const skua_world *world = step->world;
    uint32_t id = contact->bodies[struck], striker = contact->bodies[!struck];
    if (striker & NOT_DYNAMIC) return 0;
    float own = inverse_mass_of(&step->clusters, id), other = inverse_mass_of(&step->clusters, striker);
    bool lands = contact->ahead && !contact->bounces && !step->plan.nodes.items[id].mechanism && is_resting(step, id);
    float weight =
        world->bodies[striker].gravity_scale * dot(world->globals.gravity, coming->normal) * (struck ? 1.0F : -1.0F);
    if (!lands && own <= SAFE_MASS_RATIO * other) return 0;
    float closing = coming->speeds[0] + coming->speeds[1], speed = max_of(max_of(coming->speeds[!struck], closing), 0);
    if (closing < -sinking_speed(world)) return 0;
    // Its momentum is taken within the step, and a landing's within half of it on average.
    return strain_of_force(world, id, ((lands ? 2 : 1) * speed / step->seconds + weight) / other);
}

static foreseen_load foresee(const stepper *step, uint32_t index, const approach *coming, int struck) {
    const skua_world *world = step->world;
    const constraint *contact = &step->plan.constraints.items[index];
    float own = inverse_mass_of(&step->clusters, contact->bodies[struck]),
          other = inverse_mass_of(&step->clusters, contact->bodies[!struck]);
    float closing = coming->speeds[0] + coming->speeds[1];
    uint32_t level = strain_of_striker(step, contact, coming, struck);
    // A bounce between a pair of bodies takes the struck one for free, which it is not if something backs it.
    bool bounces = level < STRAINED && contact->bounces && other > 0 && other < IMMOVABLE_RATIO * own &&
                   step->clusters.bodies.items[contact->bodies[struck]].backed && closing > least_bounce_speed(world);
    if (bounces) level = BOUNCE_STRAIN;
    foreseen_load load = {index,
                          (uint8_t)struck,
                          .only_bounces = bounces,
                          .spreads = level >= STRAINED,
                          .direction = struck ? coming->normal : negate(coming->normal),
                          .mass = other > 0 ? 1 / other : 0};
    load.closes = closing > sinking_speed(world);
    load.downward = dot(world->globals.gravity, load.direction) > length(world->globals.gravity) / 2;
    if (step->plan.nodes.items[contact->bodies[struck]].mechanism) {
        float jolt = closing * (other > own ? own / other : 1) / jolting_speed(world, other == 0);
        level = higher(level, (uint32_t)strain_level(wide_of(jolt))[0]);
    }
    load.level = (uint8_t)level;
    return load;
}

// Most contacts are calm, which their bodies' predictions show without their geometry.
static bool may_bring_load(const stepper *step, const constraint *contact) {
    const uint32_t a = contact->bodies[0] & ~NOT_DYNAMIC, b = contact->bodies[1] & ~NOT_DYNAMIC;
    float of_a = inverse_mass_of(&step->clusters, contact->bodies[0]),
          of_b = inverse_mass_of(&step->clusters, contact->bodies[1]);
    bool fixed = has_non_dynamic_body(contact);
    const surveyed_body *bodies = step->clusters.bodies.items;
    if (fixed && !bodies[dynamic_body(contact)].jointed) return false;
    if (!fixed && are_unevenly_matched(of_a, of_b)) return true;
    bool lands = !fixed && contact->ahead && (is_resting(step, a) || is_resting(step, b));
    if (!lands && !contact->bounces && !fixed && !bodies[a].jointed && !bodies[b].jointed) return false;
    const prediction *path_a = &step->paths.predictions.items[a], *path_b = &step->paths.predictions.items[b];
    float least = lands || contact->bounces ? sinking_speed(step->world) : jolting_speed(step->world, fixed);
    if (contact->bounces) least = min_of(least, least_bounce_speed(step->world));
    float room = least * step->seconds - path_a->swing - path_b->swing;
    vec2 move = sub(path_b->move, path_a->move);
    return room < 0 || dot(move, move) > room * room;
}

bool sk_foresee_loads(stepper *step) {
    clusters *clusters = &step->clusters;
    clusters->loads.count = 0;
    for (uint32_t i = 0; i < clusters->watched.count; i++) {
        uint32_t index = clusters->watched.items[i];
        const constraint *contact = &step->plan.constraints.items[index];
        if (!may_bring_load(step, contact)) continue;
        approach coming = approach_of(step, contact->id);
        for (int struck = 0; struck < 2; struck++) {
            if (contact->bodies[struck] & NOT_DYNAMIC) continue;
            foreseen_load load = foresee(step, index, &coming, struck);
            if (load.level >= STRAINED && !ARRAY_PUSH(&step->world->heap, clusters->loads, load)) return false;
        }
    }
    return true;
}

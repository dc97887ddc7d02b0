#include "step/islands/refinement.h"

#include <stdatomic.h>

// Below its level, a body's `refinement` holds two counts of steps. A blow is over before a higher level could help, so
// a strain has to last until it has used up the body's patience. And a level is kept after the strain has gone for
// about as long as it was needed, so a swinging load keeps its level and a passing one costs little.
enum { PATIENCE_UNIT = 64, PATIENCE = 14, CREDIT_PER_SQUARED_LEVEL = 2, MOST_CREDIT = PATIENCE_UNIT - 1 };
_Static_assert(PATIENCE *PATIENCE_UNIT <= BRACED, "the counts fit below the level");

// An island of more than this weight may sag further in proportion, since a level costs it more.
#define COSTLY_WEIGHT 200.0F

// A body can pass on the weight of this many times its own mass without help.
#define SAFE_JOINED_RATIO 24.0F
// What is held at both ends may be taut, and then bears many times its weight.
#define TAUT_LEVERAGE 16.0F
// A blow may squeeze a body by this share of its thickness, were the contact a plain spring of this many radians a
// substep.
#define MOST_SQUEEZE 0.06F
#define CONTACT_RADIANS 1.0F
// A weight that is put down gently counts as if it had fallen for this long. s.
#define SETTLING_TIME 0.15F

static uint32_t level_for(float strain) {
    uint32_t level = 0;
    for (; level < MOST_REFINEMENT && strain > 1; level++) strain /= 4;
    return level;
}

// More than the sag alone calls for, because a tower that is merely stiff enough not to sag can still buckle.
static uint32_t level_under(float strain) { return level_for(strain * strain); }

static uint32_t first_credit(uint32_t level) { return level * level * CREDIT_PER_SQUARED_LEVEL; }
static uint32_t settled_at(uint32_t level) { return level * REFINEMENT_UNIT + first_credit(level); }

uint32_t sk_most_refinement(const skua_world *world, uint32_t weight) {
    uint32_t level = MOST_REFINEMENT;
    while (level && (weight << level > MOST_REFINED_WEIGHT || world->globals.substeps << level > SKUA_MAX_SUBSTEPS))
        level--;
    return level;
}

uint32_t sk_refinement_for_mechanism(mechanism mechanism) {
    // Each weld of a beam bears a moment that grows with its length, and tilts all the rest.
    float leverage = mechanism.anchors ? max_of(2 * (float)mechanism.welds * (float)mechanism.welds, 1) : 1;
    if (mechanism.anchors > 1) leverage = max_of(leverage, TAUT_LEVERAGE);
    // A weight on a chain also jerks it, and the harder the heavier it is.
    float ratio = mechanism.mass * mechanism.lightness / SAFE_JOINED_RATIO;
    return level_for(leverage * ratio * max_of(ratio, 1));
}

bool sk_refine(motion *motion, float strain, uint32_t island_weight) {
    strain *= min_of(COSTLY_WEIGHT / (float)island_weight, 1);
    uint32_t level = refinement_level(motion), wanted = level_under(strain), kept = level_under(strain / RELIEVED);
    uint32_t credit = motion->refinement % PATIENCE_UNIT, waited = motion->refinement % BRACED / PATIENCE_UNIT;
    uint32_t pressing = level_for(strain) > level ? level_for(strain) : level + 1;
    waited = wanted > level ? waited + pressing - level : 0;
    if (waited >= PATIENCE) {
        level = pressing, waited = 0;
    } else if (kept < level && credit == 0) {
        level--;
    } else if (level > 0) {
        credit += kept < level ? -1 : credit < MOST_CREDIT;
    }
    bool changed = level != refinement_level(motion);
    if (changed && credit < first_credit(level)) credit = first_credit(level);
    motion->refinement =
        level * REFINEMENT_UNIT + waited * PATIENCE_UNIT + (level ? (motion->refinement & BRACED) + credit : 0);
    return changed;
}

void sk_refine_for_impact(skua_world *world, uint32_t pair_index) {
    const contact_pair *pair = &world->pairs.items[pair_index];
    bool a_is_light = world->bodies[pair->body_a].inverse_mass > world->bodies[pair->body_b].inverse_mass;
    uint32_t light = a_is_light ? pair->body_a : pair->body_b, heavy = a_is_light ? pair->body_b : pair->body_a;
    vec2 normal = rotate(world->motions[pair->flags & PAIR_NORMAL_ON_B ? pair->body_b : pair->body_a].pose.rotation,
                         world->contacts.items[pair_index].normal);
    vec2 onward = a_is_light ? negate(normal) : normal, velocity = world->motions[heavy].velocity;
    // A light body that does the hitting has nothing behind it to be crushed against.
    float speed = min_of(dot(velocity, onward), dot(sub(velocity, world->motions[light].velocity), onward));
    speed += SETTLING_TIME * world->bodies[heavy].gravity_scale * dot(world->globals.gravity, onward);
    if (speed <= 0) return;
    float frequency = CONTACT_RADIANS * world->globals.hz * (float)world->globals.substeps;
    float squeeze = speed / (frequency * MOST_SQUEEZE * world->bodies[light].thickness);
    uint32_t level =
        level_for(squeeze * squeeze * world->bodies[light].inverse_mass / world->bodies[heavy].inverse_mass);
    if (!level) return;
    // The largest wins, so the order of the workers does not matter.
    _Atomic uint32_t *held = (_Atomic uint32_t *)&world->motions[light].refinement;
    uint32_t seen = atomic_load_explicit(held, memory_order_relaxed), least = settled_at(level);
    while (!atomic_compare_exchange_weak(held, &seen, BRACED | ((seen & ~BRACED) > least ? seen : least))) continue;
}

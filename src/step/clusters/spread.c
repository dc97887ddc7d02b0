// Follows each foreseen impact through the contacts behind the struck body, breadth first, and raises their strain.
#include "base/sort.h"
#include "step/clusters/strain.h"
#include "step/step.h"

// An impact is followed until this many times the striker's mass shares it, which leaves a 25th of its energy per
// kilogram to the iterated contacts beyond, or through this many bodies. One that does not press down must soon
// meet something that holds it, or it only sweeps bodies along.
#define SHARING_MASS_RATIO 4.0F
enum { MOST_SHARING_BODIES = 256, MOST_SWEPT_BODIES = 24 };
// A contact passes an impact on if the cosine between them is above this: within about 75 degrees.
#define ONWARD_COSINE 0.25F
// It holds the impact up, and does not just turn it aside, within 45 degrees.
#define SQUARE_COSINE 0.7F

typedef enum load_visit { NOT_VISITED, VISITED, BEARS_LOAD } load_visit;

// In `visited`, a level lies above the constraint's index.
enum { LEVEL_SHIFT = 28 };

static bool link_contacts(stepper *step) {
    const plan *plan = &step->plan;
    clusters *clusters = &step->clusters;
    if (clusters->next_ends.count) return true;
    if (!ARRAY_RESERVE(&step->world->heap, clusters->next_ends, 2 * plan->constraints.count + 1)) return false;
    clusters->next_ends.count = 2 * plan->constraints.count + 1;
    for (uint32_t end = 2 * plan->constraints.count; end > 2 * plan->joint_count; end--) {
        uint32_t id = plan->constraints.items[(end - 1) / 2].bodies[(end - 1) % 2];
        if (id & NOT_DYNAMIC) continue;
        clusters->next_ends.items[end] = clusters->bodies.items[id].first_end;
        clusters->bodies.items[id].first_end = end;
    }
    return true;
}

static void raise_mechanism(stepper *step, uint32_t body_id, uint32_t level) {
    if (body_id & NOT_DYNAMIC || !step->plan.nodes.items[body_id].mechanism) return;
    mechanism *whole = &step->clusters.mechanisms.items[step->plan.nodes.items[body_id].mechanism];
    if (level > whole->level) whole->level = (uint8_t)level;
}

static void raise_level(stepper *step, uint32_t index, uint32_t level) {
    clusters *clusters = &step->clusters;
    if (!clusters->levels.items[index]) clusters->candidates.items[clusters->candidates.count++] = index;
    if (level > clusters->levels.items[index]) clusters->levels.items[index] = (uint8_t)level;
    for (int side = 0; side < 2; side++) raise_mechanism(step, step->plan.constraints.items[index].bodies[side], level);
}

// One load on its way. Its bodies are the queue's from `first`.
typedef struct search {
    const foreseen_load *load;
    uint32_t first;
    float mass;
    bool resisted; // by something immovable, jointed, or as heavy as the striker
} search;

static void reach(stepper *step, search *search, uint32_t id, bool squarely) {
    clusters *clusters = &step->clusters;
    surveyed_body *body = id & NOT_DYNAMIC ? NULL : &clusters->bodies.items[id];
    bool ends = !body || (clusters->queue.count > search->first && body->inverse_mass * search->load->mass < 1);
    search->resisted |= squarely && (ends || body->visit == BEARS_LOAD || step->plan.nodes.items[id].mechanism);
    if (ends || body->visit != NOT_VISITED) return;
    body->visit = VISITED;
    clusters->queue.items[clusters->queue.count++] = id;
}

static void pass_on(stepper *step, search *search, uint32_t id, uint32_t level) {
    clusters *clusters = &step->clusters;
    search->mass += 1 / clusters->bodies.items[id].inverse_mass;
    for (uint32_t end = clusters->bodies.items[id].first_end; end; end = clusters->next_ends.items[end]) {
        uint32_t index = (end - 1) / 2, side = (end - 1) % 2;
        const constraint *contact = &step->plan.constraints.items[index];
        if (contact->bounces && search->load->only_bounces) continue;
        float onward = dot(sk_contact_normal(step->world, contact->id), search->load->direction);
        if ((side ? -onward : onward) <= ONWARD_COSINE) continue;
        clusters->visited.items[clusters->visited.count++] = level << LEVEL_SHIFT | index;
        reach(step, search, contact->bodies[!side], abs_of(onward) > SQUARE_COSINE);
    }
}

// Light bodies that nothing holds back are simply swept along, which iteration does well enough.
static void spread(stepper *step, const foreseen_load *load) {
    clusters *clusters = &step->clusters;
    search search = {load, clusters->queue.count};
    clusters->visited.count = 0;
    clusters->visited.items[clusters->visited.count++] = (uint32_t)load->level << LEVEL_SHIFT | load->constraint;
    reach(step, &search, step->plan.constraints.items[load->constraint].bodies[load->struck], true);
    bool shared = false;
    const uint32_t last = search.first + (load->downward ? MOST_SHARING_BODIES : MOST_SWEPT_BODIES);
    // A whole layer at a time, so that what is symmetric stays so. Its bodies lie side by side, and each bears its
    // part.
    for (uint32_t next = search.first; next < clusters->queue.count && clusters->queue.count <= last && !shared;) {
        const uint32_t end = clusters->queue.count, halvings = bits_for(end - next) - 1;
        for (; next < end; next++)
            pass_on(step, &search, clusters->queue.items[next], load->level > halvings ? load->level - halvings : 1);
        shared = search.mass > SHARING_MASS_RATIO * load->mass;
    }
    // A weight has the ground somewhere under it, unless what it meets is falling too.
    bool weighs = load->downward && (shared || clusters->queue.count > last);
    if (!search.resisted && !weighs) return;
    for (uint32_t i = search.first; i < clusters->queue.count; i++) {
        surveyed_body *body = &clusters->bodies.items[clusters->queue.items[i]];
        body->visit = BEARS_LOAD, body->jolted = load->closes;
    }
    for (uint32_t i = 0; i < clusters->visited.count; i++)
        raise_level(step, clusters->visited.items[i] % (1U << LEVEL_SHIFT), clusters->visited.items[i] >> LEVEL_SHIFT);
}

bool sk_spread_loads(stepper *step) {
    clusters *clusters = &step->clusters;
    uint32_t spreading = 0; // a bit for each level
    clusters->queue.count = 0;
    for (uint32_t i = 0; i < clusters->loads.count; i++) {
        const foreseen_load *load = &clusters->loads.items[i];
        if (load->spreads)
            spreading |= 1U << load->level;
        else
            raise_mechanism(step, step->plan.constraints.items[load->constraint].bodies[load->struck], load->level);
    }
    if (!spreading) return true;
    if (!link_contacts(step) || !ARRAY_RESERVE(&step->world->heap, clusters->queue, step->plan.dynamic_bodies.count) ||
        !ARRAY_RESERVE(&step->world->heap, clusters->visited, step->plan.constraints.count + 1))
        return false;
    // The budget could not pay for more bodies than it has units.
    uint32_t budget = step->world->globals.accuracy_budget;
    for (uint32_t level = MOST_STRAIN; level >= STRAINED; level--)
        for (uint32_t i = 0; spreading >> level & 1 && i < clusters->loads.count; i++) {
            if (!clusters->loads.items[i].spreads || clusters->loads.items[i].level != level) continue;
            if (clusters->queue.count < budget)
                spread(step, &clusters->loads.items[i]);
            else
                sk_note_shortfall(step->world, CONTACT_WORK);
        }
    return true;
}

void sk_forget_loads(stepper *step) {
    clusters *clusters = &step->clusters;
    for (uint32_t i = 0; i < clusters->queue.count; i++) {
        surveyed_body *body = &clusters->bodies.items[clusters->queue.items[i]];
        body->visit = NOT_VISITED, body->jolted = false;
    }
}

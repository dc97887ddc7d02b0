// Chooses among strained contacts. They are joined into groups level by level, as in Kruskal's algorithm. A group is
// taken only once it holds all that bears a good part of its highest load, and only if that strain is worth its cost.
// So a tower is taken, and a deep pile, which is strained a little all over, is not.
#include "step/clusters/strain.h"
#include "step/step.h"

enum {
    WHOLE_LEVELS = 5,   // a group is whole when it reaches down to a 32nd of its highest strain
    TUMBLING_WORK = 16, // for each body that is turning, whose contacts take several rounds in every solve
    LEAST_WORTH = 768,  // the work that a group may take when its strain is just visible, which a pile of 50 fits
    MOVING_WORTH = 96,  // the same for bodies that are being thrown about; it doubles with each level near crushing
    FELT_LEVELS = 5     // a body feels a contact that strains it no less than this far below visibly
};

// A body is turning if that moves a corner faster than this.
#define TUMBLING_SPEED(world) in_units(world, 0.03F)

uint32_t sk_whole_level(uint32_t top, bool foreseen) {
    return foreseen ? top - 1 : top > WHOLE_LEVELS ? top - WHOLE_LEVELS + (top >= CRUSHING) : 1;
}

static uint32_t work_of_group(const group *group) {
    return sk_work_of(group->bodies, group->contacts,
                      CONTACT_WORK * (group->contacts + group->supports) + TUMBLING_WORK * group->tumbling);
}

// The most work that its strain justifies. Bodies that are being thrown about hide a sag, and cost the most. So do
// round ones in a pile, which any change sets rolling.
static uint32_t worth_of(const skua_world *world, const group *group, bool settling) {
    bool moves =
        group->jolted || 4 * group->tumbling > group->bodies || (group->rolls && group->contacts >= group->bodies);
    if (!moves || settling)
        return group->top >= CRUSHING  ? SKUA_MAX_ACCURACY_BUDGET
               : group->top > STRAINED ? 2 * LEAST_WORTH
                                       : LEAST_WORTH;
    uint32_t worth = (uint32_t)MOVING_WORTH << (group->top + 2 > CRUSHING ? group->top + 2 - CRUSHING : 0);
    return worth < world->globals.accuracy_budget / 4 ? worth : world->globals.accuracy_budget / 4;
}

// A mechanism counts as one body, so that loops through its joints count too.
static uint32_t own_group(const stepper *step, uint32_t body_id) {
    uint32_t mechanism = step->plan.nodes.items[body_id].mechanism;
    return mechanism ? mechanism : body_id;
}

static uint32_t root_of(stepper *step, uint32_t body_id) {
    return root_group(step->clusters.groups.items, own_group(step, body_id));
}

static void join(stepper *step, uint32_t index, uint32_t level) {
    clusters *clusters = &step->clusters;
    const constraint *contact = &step->plan.constraints.items[index];
    uint32_t roots[2] = {0}, count = 0; // the lighter body always feels it
    for (int side = 0; side < 2; side++) {
        uint32_t id = contact->bodies[side], other = contact->bodies[!side];
        if (id & NOT_DYNAMIC) continue;
        float felt = clusters->bodies.items[id].inverse_mass * (float)(1U << (level + FELT_LEVELS - STRAINED));
        if (!(other & NOT_DYNAMIC) && felt < clusters->bodies.items[other].inverse_mass)
            clusters->levels.items[index] |= ENDS_AT_A << side;
        else
            roots[count++] = root_of(step, id);
    }
    group *kept = &clusters->groups.items[roots[0]], *other = &clusters->groups.items[roots[count == 2]];
    if (other->bodies > kept->bodies) {
        group *larger = other;
        other = kept, kept = larger;
    }
    kept->contacts += count == 2;
    kept->supports += count == 1 && !has_non_dynamic_body(contact);
    const uint32_t flags = step->world->pairs.items[contact->id].flags;
    kept->stays += flags & PAIR_DIRECT ? 1 : -1, kept->rolls |= (flags & PAIR_ROUND) != 0;
    if (level > kept->top) kept->top = (uint8_t)level;
    if (other == kept) return;
    other->root = kept->root;
    kept->bodies += other->bodies, kept->contacts += other->contacts, kept->supports += other->supports;
    kept->tumbling += other->tumbling, kept->paid += other->paid, kept->refused |= other->refused,
        kept->jolted |= other->jolted;
    kept->stays += other->stays, kept->rolls |= other->rolls;
    if (other->top > kept->top) kept->top = other->top;
}

// Takes or refuses the contact with its group. False if that is not whole yet.
static bool decide(stepper *step, uint32_t index, uint32_t level, bool foreseen) {
    clusters *clusters = &step->clusters;
    const constraint *contact = &step->plan.constraints.items[index];
    uint32_t id = contact->bodies[!passes_through(contact, clusters->levels.items[index], 0)];
    group *whole = &clusters->groups.items[root_of(step, id)];
    if (whole->refused) return true;
    if (whole->top < STRAINED || level > sk_whole_level(whole->top, foreseen)) return false;
    // Stiffening a pile stirs it. Giving it up for that would let it sag, and so on for ever.
    bool settling = !foreseen && whole->stays > 0 && whole->top < CRUSHING;
    uint32_t work = work_of_group(whole) - (settling ? TUMBLING_WORK * whole->tumbling : 0);
    whole->refused = work > whole->paid &&
                     (work > worth_of(step->world, whole, settling) || !sk_pay(step->world, work - whole->paid));
    if (whole->refused) return true;
    if (work > whole->paid) whole->paid = work;
    sk_choose(step, index);
    return true;
}

static void start_group(stepper *step, uint32_t body_id) {
    const surveyed_body *body = &step->clusters.bodies.items[body_id];
    uint32_t root = own_group(step, body_id);
    bool tumbles = step->paths.predictions.items[body_id].swing > TUMBLING_SPEED(step->world) * step->seconds;
    step->clusters.groups.items[root] =
        (group){.root = root, .bodies = 1, .supports = body->supports, .tumbling = tumbles, .jolted = body->jolted};
}

void sk_start_groups(stepper *step, uint32_t ends[MOST_STRAIN + 2]) {
    clusters *clusters = &step->clusters;
    const uint8_t *levels = clusters->levels.items;
    uint32_t counts[MOST_STRAIN + 1] = {0};
    for (uint32_t i = 0; i < clusters->candidates.count; i++)
        counts[levels[clusters->candidates.items[i]] & MOST_STRAIN]++;
    ends[MOST_STRAIN + 1] = 0;
    for (uint32_t level = MOST_STRAIN, first = 0; level > 0; first += counts[level--]) ends[level] = first;
    for (uint32_t i = 0; i < clusters->candidates.count; i++) {
        const uint32_t index = clusters->candidates.items[i], *ids = step->plan.constraints.items[index].bodies;
        clusters->sorted.items[ends[levels[index] & MOST_STRAIN]++] = index;
        for (int side = 0; side < 2; side++)
            if (!(ids[side] & NOT_DYNAMIC)) start_group(step, ids[side]);
    }
    clusters->candidates.count = 0;
}

// `candidates` now holds those whose groups are not whole yet.
void sk_grow_groups(stepper *step, range sorted, uint32_t level, bool foreseen, bool decides) {
    clusters *clusters = &step->clusters;
    for (uint32_t i = sorted.first; i < sorted.end; i++) {
        join(step, clusters->sorted.items[i], level);
        clusters->candidates.items[clusters->candidates.count++] = clusters->sorted.items[i];
    }
    if (!decides) return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < clusters->candidates.count; i++)
        if (!decide(step, clusters->candidates.items[i], level, foreseen))
            clusters->candidates.items[kept++] = clusters->candidates.items[i];
    clusters->candidates.count = kept;
}

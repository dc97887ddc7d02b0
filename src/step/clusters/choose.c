// Chooses the constraints that are solved directly, from the highest level of strain down, within the budget.
//
// Contacts are joined into groups level by level, as in Kruskal's algorithm. A group is taken only once it holds all
// that bears a good part of its highest load, and only if that strain is worth its cost. So the stack under a heavy
// crate is taken, and a deep pile, which is strained a little all over, is not.
#include "step/clusters/strain.h"
#include "step/step.h"

enum {
    WHOLE_LEVELS = 5,   // a group is whole when it reaches down to a 32nd of its highest strain
    CONTACT_WORK = 2,   // a joint's is 1; a contact has more rows that come and go
    TUMBLING_WORK = 16, // for each body that is turning, whose contacts take several rounds in every solve
    LEAST_WORTH = 768,  // the work that a group may take when its strain is just visible, which a pile of 50 fits
    MOVING_WORTH = 96,  // the same for bodies that are being thrown about; it doubles with each level near crushing
    FELT_LEVELS = 5     // a body feels a contact that strains it no less than this far below visibly
};

// A body is turning if that moves a corner faster than this.
#define TUMBLING_SPEED(world) in_units(world, 0.03F)

// The level down to which a group must reach before it is taken. Of a crushing load or a heavy body's, the worst
// part is better than none.
static uint32_t whole_level(uint32_t top, bool loaded) {
    return top >= STRAINED && (loaded || top >= CRUSHING) ? top - 1 : top > WHOLE_LEVELS ? top - WHOLE_LEVELS : 1;
}

// A loop adds entries to the factored matrix, and in a plane their work grows as the count to the power of 1.5 (George,
// nested dissection, 1973).
static uint32_t work_of(uint32_t bodies, uint32_t links, uint32_t own_work) {
    float loops = links >= bodies ? (float)(links - bodies + 1) : 0;
    return own_work + (uint32_t)min_of(loops * (4 + __builtin_sqrtf(loops)), SKUA_MAX_ACCURACY_BUDGET);
}

static uint32_t work_of_group(const group *group) {
    return work_of(group->bodies, group->contacts,
                   CONTACT_WORK * (group->contacts + group->supports) + TUMBLING_WORK * group->tumbling);
}

// The most work that its strain justifies. Bodies that are being thrown about hide a sag, and cost the most.
static uint32_t worth_of(const group *group) {
    if (group->jolted || 4 * group->tumbling > group->bodies)
        return (uint32_t)MOVING_WORTH << (group->top + 2 > CRUSHING ? group->top + 2 - CRUSHING : 0);
    return group->top >= CRUSHING ? SKUA_MAX_ACCURACY_BUDGET : group->top > STRAINED ? 2 * LEAST_WORTH : LEAST_WORTH;
}

static mechanism *mechanism_of(const stepper *step, uint32_t joint_index) {
    const constraint *joint = &step->plan.constraints.items[joint_index];
    return &step->clusters.mechanisms.items[step->plan.nodes.items[dynamic_body(joint)].mechanism];
}

static void read_levels(stepper *step) {
    const skua_world *world = step->world;
    const plan *plan = &step->plan;
    for (uint32_t i = 0; i < step->clusters.roots.count; i++) {
        mechanism *whole = &step->clusters.mechanisms.items[step->clusters.roots.items[i]];
        whole->level = (uint8_t)sk_strain_of_masses(whole), whole->chosen = false;
    }
    for (uint32_t i = 0; i < plan->joint_count; i++) {
        uint32_t level = world->joint_loads[plan->constraints.items[i].id].strain;
        if (level >= STRAINED && level > mechanism_of(step, i)->level) mechanism_of(step, i)->level = (uint8_t)level;
    }
    memset(step->clusters.levels.items, 0, plan->joint_count);
    for (uint32_t i = plan->joint_count; i < plan->constraints.count; i++)
        step->clusters.levels.items[i] = (uint8_t)pair_strain(world->pairs.items[plan->constraints.items[i].id].flags);
}

// Large islands may have more strained contacts than the budget has units, and no group that reaches below that point
// could be paid for. Returns the lowest level that is worth looking at there, given how many contacts have each.
static uint32_t least_affordable(const uint32_t counts[MOST_STRAIN + 1], uint32_t budget, bool loaded) {
    uint32_t least = MOST_STRAIN + 1, top = 0;
    for (uint32_t sum = 0; least > 1 && (sum += counts[least - 1]) <= budget; least--)
        if (!top && sum) top = least - 1;
    return top >= STRAINED && whole_level(top, loaded) >= least ? least : MOST_STRAIN + 1;
}

// Sorts the strained contacts by level. Those of a level end at its entry of `ends`, and start at the one above.
static void sort_candidates(stepper *step, uint32_t ends[MOST_STRAIN + 2]) {
    const uint8_t *levels = step->clusters.levels.items;
    const constraint *all = step->plan.constraints.items;
    const island_node *nodes = step->plan.nodes.items;
    const range contacts = {step->plan.joint_count, step->plan.constraints.count};
    const uint32_t budget = step->world->globals.accuracy_budget;
    uint32_t counts[2][MOST_STRAIN + 1] = {0}, strained = 0;
    for (uint32_t i = contacts.first; i < contacts.end; i++) strained |= levels[i];
    if (strained < STRAINED) return;
    for (uint32_t i = contacts.first; i < contacts.end; i++)
        counts[nodes[dynamic_body(&all[i])].in_large_island][levels[i]]++;
    const uint32_t least[] = {1, least_affordable(counts[1], budget, step->clusters.some_loaded)};
    strained = 0;
    for (uint32_t level = STRAINED; level <= MOST_STRAIN; level++)
        strained += counts[0][level] + (level >= least[1] ? counts[1][level] : 0);
    if (!strained) return;
    for (uint32_t level = MOST_STRAIN, first = 0; level > 0; level--)
        ends[level] = first, first += counts[0][level] + (level >= least[1] ? counts[1][level] : 0);
    for (uint32_t i = contacts.first; i < contacts.end; i++)
        if (levels[i] && levels[i] >= least[nodes[dynamic_body(&all[i])].in_large_island])
            step->clusters.candidates.items[ends[levels[i]]++] = i;
}

static bool pay(skua_world *world, uint32_t work) {
    bool paid = world->accuracy_work + work <= world->globals.accuracy_budget;
    world->accuracy_work += paid ? work : 0;
    world->accuracy_shortfall =
        (uint32_t)min_of((float)world->accuracy_shortfall + (paid ? 0 : (float)work), INT32_MAX / 2);
    return paid;
}

static void choose_mechanisms(stepper *step, uint32_t level) {
    for (uint32_t i = 0; i < step->clusters.roots.count; i++) {
        mechanism *whole = &step->clusters.mechanisms.items[step->clusters.roots.items[i]];
        if (whole->level != level) continue;
        uint32_t own_work = whole->joints + CONTACT_WORK * whole->supports;
        whole->chosen = pay(step->world, work_of(whole->bodies, whole->joints - whole->anchors, own_work));
    }
}

// A mechanism counts as one body, so that loops through its joints count too.
static uint32_t root_of(stepper *step, uint32_t body_id) {
    uint32_t mechanism = step->plan.nodes.items[body_id].mechanism;
    return root_group(step->clusters.groups.items, mechanism ? mechanism : body_id);
}

static void join(stepper *step, uint32_t index, uint32_t level) {
    clusters *clusters = &step->clusters;
    const constraint *contact = &step->plan.constraints.items[index];
    uint32_t roots[2], count = 0;
    for (int side = 0; side < 2; side++) {
        uint32_t id = contact->bodies[side], other = contact->bodies[!side];
        if (id & NOT_DYNAMIC) continue;
        float felt = clusters->bodies.items[id].inverse_mass * (float)(1U << (level + FELT_LEVELS - STRAINED));
        if (!(other & NOT_DYNAMIC) && felt < clusters->bodies.items[other].inverse_mass)
            clusters->levels.items[index] |= ENDS_AT_A << side;
        else
            roots[count++] = root_of(step, id);
    }
    group *kept = &clusters->groups.items[roots[0]], *other = &clusters->groups.items[roots[count - 1]];
    if (other->bodies > kept->bodies) {
        group *larger = other;
        other = kept, kept = larger;
    }
    kept->contacts += count == 2;
    kept->supports += count == 1 && !has_non_dynamic_body(contact);
    if (level > kept->top) kept->top = (uint8_t)level;
    if (other == kept) return;
    other->root = kept->root;
    kept->bodies += other->bodies, kept->contacts += other->contacts, kept->supports += other->supports;
    kept->tumbling += other->tumbling, kept->paid += other->paid, kept->refused |= other->refused,
        kept->jolted |= other->jolted, kept->loaded |= other->loaded;
    if (other->top > kept->top) kept->top = other->top;
}

// Takes or refuses the contact with its group. False if that is not whole yet.
static bool decide(stepper *step, uint32_t index, uint32_t level) {
    clusters *clusters = &step->clusters;
    const constraint *contact = &step->plan.constraints.items[index];
    uint32_t id = contact->bodies[!passes_through(contact, clusters->levels.items[index], 0)];
    group *whole = &clusters->groups.items[root_of(step, id)];
    if (whole->refused) return true;
    if (whole->top < STRAINED || level > whole_level(whole->top, whole->loaded)) return false;
    uint32_t work = work_of_group(whole);
    whole->refused = work > whole->paid && (work > worth_of(whole) || !pay(step->world, work - whole->paid));
    if (whole->refused) return true;
    if (work > whole->paid) whole->paid = work;
    clusters->levels.items[index] |= CHOSEN;
    return true;
}

static void choose_contacts(stepper *step, range candidates, uint32_t level, uint32_t top) {
    clusters *clusters = &step->clusters;
    for (uint32_t i = candidates.first; i < candidates.end; i++) {
        join(step, clusters->candidates.items[i], level);
        clusters->pending.items[clusters->pending.count++] = clusters->candidates.items[i];
    }
    if (level > whole_level(top, step->clusters.some_loaded)) return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < clusters->pending.count; i++)
        if (!decide(step, clusters->pending.items[i], level))
            clusters->pending.items[kept++] = clusters->pending.items[i];
    clusters->pending.count = kept;
}

// A row has two bodies. A gear that is mounted on a dynamic one has more.
static bool can_be_direct(const skua_world *world, const constraint *constraint) {
    const joint *joint = &world->joints[constraint->id];
    return joint->type != SKUA_JOINT_GEAR || !((world->motions[world->joints[joint->geared[0]].bodies[0]].flags |
                                                world->motions[world->joints[joint->geared[1]].bodies[0]].flags) &
                                               MOTION_DYNAMIC);
}

// A body in a cluster brings its contacts with non-dynamic bodies, since nothing else could stop it there.
static void list_chosen(stepper *step) {
    const plan *plan = &step->plan;
    clusters *clusters = &step->clusters;
    uint8_t *levels = clusters->levels.items;
    for (uint32_t i = 0; i < plan->joint_count; i++)
        if (mechanism_of(step, i)->chosen && can_be_direct(step->world, &plan->constraints.items[i]))
            levels[i] = CHOSEN;
    for (uint32_t i = 0; i < plan->constraints.count; i++)
        for (int side = 0; side < 2 && levels[i] & CHOSEN; side++)
            if (passes_through(&plan->constraints.items[i], levels[i], side))
                clusters->groups.items[plan->constraints.items[i].bodies[side]].member = true;
    for (uint32_t i = 0; i < plan->constraints.count; i++) {
        const constraint *constraint = &plan->constraints.items[i];
        if (levels[i] & CHOSEN || (i >= plan->joint_count && has_non_dynamic_body(constraint) &&
                                   clusters->groups.items[dynamic_body(constraint)].member))
            clusters->chosen.items[clusters->chosen.count++] =
                i << CHOSEN_SHIFT | (levels[i] & (ENDS_AT_A | ENDS_AT_B));
    }
}

static void choose(stepper *step) {
    clusters *clusters = &step->clusters;
    uint32_t ends[MOST_STRAIN + 2] = {0}, mechanism_levels = 0;
    sort_candidates(step, ends);
    for (uint32_t i = 0; i < clusters->roots.count; i++)
        mechanism_levels |= 1U << clusters->mechanisms.items[clusters->roots.items[i]].level;
    clusters->had_loads |= ends[1] > 0;
    if (!ends[1] && !(mechanism_levels >> STRAINED)) return;
    for (uint32_t i = 0; i < step->plan.dynamic_bodies.count; i++) {
        uint32_t id = step->plan.dynamic_bodies.items[i];
        surveyed_body *body = &clusters->bodies.items[id];
        bool tumbles = step->paths.predictions.items[id].swing > TUMBLING_SPEED(step->world) * step->seconds;
        clusters->groups.items[id] = (group){.root = id,
                                             .bodies = 1,
                                             .supports = body->supports,
                                             .tumbling = tumbles,
                                             .loaded = body->loaded,
                                             .jolted = body->jolted};
        uint32_t mechanism = step->plan.nodes.items[id].mechanism;
        if (mechanism && mechanism != id) clusters->groups.items[mechanism].tumbling += tumbles;
    }
    clusters->pending.count = 0;
    for (uint32_t level = MOST_STRAIN, top = 0; level > 0; level--) {
        if (!top && ends[level]) top = level;
        if (level >= STRAINED && mechanism_levels >> level & 1) choose_mechanisms(step, level);
        if (top) choose_contacts(step, (range){ends[level + 1], ends[level]}, level, top);
    }
    if (step->world->accuracy_work) list_chosen(step);
}

bool sk_choose_strained(stepper *step, bool relisted, bool *changed) {
    skua_world *world = step->world;
    clusters *clusters = &step->clusters;
    uint32_t count = step->plan.constraints.count;
    if (!sk_foresee_loads(step)) return false;
    bool stale = atomic_exchange(&step->some_strain_changed, false) || relisted || clusters->had_loads;
    clusters->had_loads = clusters->loads.count > 0;
    *changed = false;
    if (!stale && !clusters->had_loads) return true;
    world->accuracy_work = world->accuracy_shortfall = 0;
    clusters->previous.count = 0;
    if (relisted) clusters->chosen.count = 0;
    if (!ARRAY_RESERVE(&world->heap, clusters->levels, count + 1) ||
        !ARRAY_RESERVE(&world->heap, clusters->candidates, count) ||
        !ARRAY_RESERVE(&world->heap, clusters->pending, count) ||
        !ARRAY_RESERVE(&world->heap, clusters->groups, table_end(world, TABLE_BODIES)) ||
        !ARRAY_RESERVE(&world->heap, clusters->chosen, count) ||
        !ARRAY_RESERVE(&world->heap, clusters->previous, count))
        return false;
    for (; clusters->previous.count < clusters->chosen.count; clusters->previous.count++)
        clusters->previous.items[clusters->previous.count] = clusters->chosen.items[clusters->previous.count];
    clusters->chosen.count = 0;
    read_levels(step);
    if (!sk_spread_loads(step)) return false;
    choose(step);
    sk_forget_loads(step);
    *changed = clusters->chosen.count != clusters->previous.count;
    for (uint32_t i = 0; i < clusters->chosen.count && !*changed; i++)
        *changed = clusters->chosen.items[i] != clusters->previous.items[i];
    return true;
}

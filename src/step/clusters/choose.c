// Chooses the constraints that are solved directly, within the budget: first mechanisms and foreseen loads, and then
// contacts by their measured strain, each from the highest level down.
#include "base/sort.h"
#include "step/clusters/strain.h"
#include "step/step.h"

// A loop adds entries to the factored matrix, and in a plane their work grows as the count to the power of 1.5 (George,
// nested dissection, 1973).
uint32_t sk_work_of(uint32_t bodies, uint32_t links, uint32_t own_work) {
    float loops = links >= bodies ? (float)(links - bodies + 1) : 0;
    return own_work + (uint32_t)min_of(loops * (4 + __builtin_sqrtf(loops)), SKUA_MAX_ACCURACY_BUDGET);
}

void sk_note_shortfall(skua_world *world, uint32_t work) {
    if (world->accuracy_shortfall < SKUA_MAX_ACCURACY_BUDGET) world->accuracy_shortfall += work;
}

bool sk_pay(skua_world *world, uint32_t work) {
    bool paid = world->accuracy_work + work <= world->globals.accuracy_budget;
    world->accuracy_work += paid ? work : 0;
    if (!paid) sk_note_shortfall(world, work);
    return paid;
}

void sk_choose(stepper *step, uint32_t index) {
    clusters *clusters = &step->clusters;
    const constraint *constraint = &step->plan.constraints.items[index];
    uint8_t *flags = &clusters->levels.items[index];
    *flags |= CHOSEN;
    clusters->chosen.items[clusters->chosen.count++] = index << CHOSEN_SHIFT | (*flags & (ENDS_AT_A | ENDS_AT_B));
    for (int side = 0; side < 2; side++)
        if (passes_through(constraint, *flags, side)) clusters->bodies.items[constraint->bodies[side]].member = true;
}

static mechanism *mechanism_of(const stepper *step, uint32_t joint_index) {
    const constraint *joint = &step->plan.constraints.items[joint_index];
    return &step->clusters.mechanisms.items[step->plan.nodes.items[dynamic_body(joint)].mechanism];
}

static void read_joint_strains(stepper *step) {
    const plan *plan = &step->plan;
    for (uint32_t i = 0; i < step->clusters.roots.count; i++) {
        mechanism *whole = &step->clusters.mechanisms.items[step->clusters.roots.items[i]];
        whole->level = (uint8_t)sk_strain_of_masses(whole), whole->chosen = false;
    }
    for (uint32_t i = 0; i < plan->joint_count; i++) {
        uint32_t level = step->world->joint_loads[plan->constraints.items[i].id].strain;
        if (level >= STRAINED && level > mechanism_of(step, i)->level) mechanism_of(step, i)->level = (uint8_t)level;
    }
}

static bool pay_for_mechanisms(stepper *step, uint32_t level) {
    bool some = false;
    for (uint32_t i = 0; i < step->clusters.roots.count; i++) {
        mechanism *whole = &step->clusters.mechanisms.items[step->clusters.roots.items[i]];
        if (whole->level != level) continue;
        uint32_t own_work = whole->joints + CONTACT_WORK * whole->supports;
        some |= whole->chosen =
            sk_pay(step->world, sk_work_of(whole->bodies, whole->joints - whole->anchors, own_work));
    }
    return some;
}

// A row has two bodies. A gear that is mounted on a dynamic one has more.
static bool can_be_direct(const skua_world *world, const constraint *constraint) {
    const joint *joint = &world->joints[constraint->id];
    return joint->type != SKUA_JOINT_GEAR || !((world->motions[world->joints[joint->geared[0]].bodies[0]].flags |
                                                world->motions[world->joints[joint->geared[1]].bodies[0]].flags) &
                                               MOTION_DYNAMIC);
}

static void choose_foreseen(stepper *step) {
    clusters *clusters = &step->clusters;
    uint32_t ends[MOST_STRAIN + 2], mechanism_levels = 0;
    bool some_mechanism = false;
    for (uint32_t i = 0; i < clusters->roots.count; i++)
        mechanism_levels |= 1U << clusters->mechanisms.items[clusters->roots.items[i]].level;
    sk_start_groups(step, ends);
    for (uint32_t level = MOST_STRAIN; level > 0; level--) {
        if (level >= STRAINED && mechanism_levels >> level & 1) some_mechanism |= pay_for_mechanisms(step, level);
        sk_grow_groups(step, (range){ends[level + 1], ends[level]}, level, true, true);
    }
    for (uint32_t i = 0; some_mechanism && i < step->plan.joint_count; i++)
        if (mechanism_of(step, i)->chosen && can_be_direct(step->world, &step->plan.constraints.items[i]))
            sk_choose(step, i);
}

// Large islands may have more strained contacts than the budget has units, and no group that reaches below that point
// could be paid for. Returns the lowest level that is worth looking at there, given how many contacts have each.
static uint32_t least_affordable(const uint32_t counts[MOST_STRAIN + 1], uint32_t budget) {
    uint32_t least = MOST_STRAIN + 1, top = 0;
    for (uint32_t sum = 0; least > 1 && (sum += counts[least - 1]) <= budget; least--)
        if (!top && sum) top = least - 1;
    return top >= STRAINED && sk_whole_level(top, false) >= least ? least : MOST_STRAIN + 1;
}

// Lists the contacts that have a measured strain, and returns the highest. Between measurements only those that were in
// a cluster count.
static uint32_t list_measured(stepper *step) {
    clusters *clusters = &step->clusters;
    const constraint *all = step->plan.constraints.items;
    const bool all_count = step->world->globals.step_count % STEPS_PER_MEASURE == 1;
    uint32_t counts[2][MOST_STRAIN + 1] = {0}, seen = 0, listed = 0, top = 0;
    for (uint32_t i = step->plan.joint_count; i < step->plan.constraints.count; i++) {
        const uint32_t flags = step->world->pairs.items[all[i].id].flags, level = pair_strain(flags);
        seen |= level;
        if (!(all_count || flags & PAIR_DIRECT) || !level) continue;
        uint8_t *own = &clusters->levels.items[i];
        if (*own & CHOSEN) {
            if (level > (*own & MOST_STRAIN)) *own = (uint8_t)((*own & ~MOST_STRAIN) | level);
            continue;
        }
        *own = (uint8_t)level, clusters->candidates.items[listed++] = i;
        counts[clusters->bodies.items[dynamic_body(&all[i])].in_large_island][level]++;
    }
    clusters->is_transient |= seen >= STRAINED;
    const uint32_t least[] = {1, least_affordable(counts[1], step->world->globals.accuracy_budget)};
    for (uint32_t level = STRAINED; level <= MOST_STRAIN; level++)
        if (counts[0][level] || (counts[1][level] && level >= least[1])) top = level;
    for (uint32_t level = CRUSHING; level < least[1]; level++)
        sk_note_shortfall(step->world, CONTACT_WORK * counts[1][level]);
    clusters->candidates.count = 0;
    for (uint32_t i = 0; top && i < listed; i++) {
        const uint32_t index = clusters->candidates.items[i];
        if (clusters->levels.items[index] >= least[clusters->bodies.items[dynamic_body(&all[index])].in_large_island])
            clusters->candidates.items[clusters->candidates.count++] = index;
    }
    return top;
}

static void choose_measured(stepper *step) {
    uint32_t ends[MOST_STRAIN + 2], top = list_measured(step);
    if (top) sk_start_groups(step, ends);
    for (uint32_t level = top; level > 0; level--)
        sk_grow_groups(step, (range){ends[level + 1], ends[level]}, level, false, level <= sk_whole_level(top, false));
}

// A body in a cluster brings its contacts with non-dynamic bodies, since nothing else could stop it there.
static void choose_supports(stepper *step) {
    clusters *clusters = &step->clusters;
    const constraint *all = step->plan.constraints.items;
    for (uint32_t i = 0; clusters->chosen.count && i < clusters->supports.count; i++) {
        uint32_t index = clusters->supports.items[i];
        if (clusters->bodies.items[dynamic_body(&all[index])].member && !(clusters->levels.items[index] & CHOSEN))
            sk_choose(step, index);
    }
    for (uint32_t i = 0; i < 2 * clusters->chosen.count; i++) {
        uint32_t id = all[clusters->chosen.items[i / 2] >> CHOSEN_SHIFT].bodies[i % 2];
        if (!(id & NOT_DYNAMIC)) clusters->bodies.items[id].member = false;
    }
}

// In the order of the constraints, so that the same choice gives the same clusters however it was come by.
static void sort_chosen(stepper *step) {
    clusters *clusters = &step->clusters;
    if (!clusters->chosen.count) return;
    uint64_t *keys = step->plan.sorting.items;
    for (uint32_t i = 0; i < clusters->chosen.count; i++) keys[i] = clusters->chosen.items[i];
    keys = sk_sort(keys, step->sort_spare.items, clusters->chosen.count, CHOSEN_SHIFT,
                   CHOSEN_SHIFT + bits_for(step->plan.constraints.count));
    for (uint32_t i = 0; i < clusters->chosen.count; i++) clusters->chosen.items[i] = (uint32_t)keys[i];
}

static bool reserve(skua_world *world, clusters *clusters, uint32_t count) {
    heap *heap = &world->heap;
    clusters->previous.count = clusters->candidates.count = 0;
    return ARRAY_RESERVE(heap, clusters->levels, count + 1) && ARRAY_RESERVE(heap, clusters->candidates, count) &&
           ARRAY_RESERVE(heap, clusters->sorted, count) &&
           ARRAY_RESERVE(heap, clusters->groups, table_end(world, TABLE_BODIES)) &&
           ARRAY_RESERVE(heap, clusters->chosen, count) && ARRAY_RESERVE(heap, clusters->previous, count);
}

bool sk_choose_strained(stepper *step, bool relisted, bool *changed) {
    skua_world *world = step->world;
    clusters *clusters = &step->clusters;
    if (!sk_foresee_loads(step)) return false;
    bool stale = atomic_exchange(&step->some_strain_changed, false) || relisted || clusters->is_transient;
    clusters->is_transient = clusters->loads.count > 0;
    *changed = false;
    if (!stale && !clusters->is_transient) return true;
    world->accuracy_work = world->accuracy_shortfall = 0;
    if (relisted) clusters->chosen.count = 0;
    if (!reserve(world, clusters, step->plan.constraints.count)) return false;
    for (; clusters->previous.count < clusters->chosen.count; clusters->previous.count++)
        clusters->previous.items[clusters->previous.count] = clusters->chosen.items[clusters->previous.count];
    clusters->chosen.count = 0;
    memset(clusters->levels.items, 0, step->plan.constraints.count);
    read_joint_strains(step);
    if (!sk_spread_loads(step)) return false;
    choose_foreseen(step);
    sk_forget_loads(step);
    choose_measured(step);
    choose_supports(step);
    sort_chosen(step);
    *changed = clusters->chosen.count != clusters->previous.count;
    for (uint32_t i = 0; i < clusters->chosen.count && !*changed; i++)
        *changed = clusters->chosen.items[i] != clusters->previous.items[i];
    return true;
}

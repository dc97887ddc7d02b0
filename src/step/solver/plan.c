// Makes the plan: lists the constraints, packs islands into batches, colours the constraint graph, sorts by colour, and
// cuts the result into blocks.
#include "base/sort.h"
#include "step/step.h"
#include "world/joint_def.h"

enum {
    BATCH_WEIGHT = 1024, // bodies and constraints: about 150 KB of solver data, and enough to fill most vectors
    MASK_COLORS = 32,    // a body with more constraints than this takes further colours one after another
};
_Static_assert(MASK_COLORS == 8 * sizeof((island_node){0}.colors), "a node's mask has a bit for each of these colours");

// A sort key holds, from the top, a constraint's batch, its order and its index. A joint's order is its colour ×
// BLOCK_KINDS + its kind, and contacts' colours follow those. At worst each constraint has a colour of its own.
enum { BATCH_BITS = 14, ORDER_BITS = 26, INDEX_BITS = 24, MAX_CONSTRAINTS = SKUA_MAX_OBJECTS + SKUA_MAX_PAIRS };
_Static_assert(BATCH_BITS + ORDER_BITS + INDEX_BITS <= 64, "a sort key is 64 bits");
_Static_assert((SKUA_MAX_OBJECTS + MAX_CONSTRAINTS) / BATCH_WEIGHT + 2 + MOST_DOUBLINGS <= 1 << BATCH_BITS,
               "BATCH_BITS must hold every batch");
_Static_assert((SKUA_MAX_OBJECTS + MASK_COLORS + 1) * BLOCK_KINDS + SKUA_MAX_PAIRS + MASK_COLORS + 1 < 1 << ORDER_BITS,
               "ORDER_BITS must hold every colour of every block_kind");
_Static_assert(MAX_CONSTRAINTS <= 1 << INDEX_BITS, "INDEX_BITS must hold every constraint");
_Static_assert(BLOCK_CONTACT == 0, "a contact's kind must add nothing to its order");

static block_kind kind_of_joint(const joint *joint) {
    switch (joint->type) {
    case SKUA_JOINT_PRISMATIC: return BLOCK_PRISMATIC;
    case SKUA_JOINT_WHEEL: return BLOCK_WHEEL;
    case SKUA_JOINT_MOTOR: return BLOCK_MOTOR;
    case SKUA_JOINT_GEAR:
    case SKUA_JOINT_PULLEY: return BLOCK_COUPLING;
    // A rigid distance joint of zero length has no direction. It pins two points together, as a revolute joint does.
    case SKUA_JOINT_DISTANCE:
        return joint->length > 0 || joint->slot.flags & (JOINT_LIMIT | JOINT_MOTOR | JOINT_SPRING) ? BLOCK_DISTANCE
                                                                                                   : BLOCK_REVOLUTE;
    default: return BLOCK_REVOLUTE;
    }
}

static uint32_t tagged_body(const skua_world *world, uint32_t body_id) {
    return world->motions[body_id].flags & MOTION_DYNAMIC ? body_id : body_id | NOT_DYNAMIC;
}

// A gear acts only if the bodies that its joints are mounted on are enabled, and either in its island or not dynamic.
static bool gear_is_mounted(const skua_world *world, const joint *gear) {
    for (int side = 0; side < 2; side++) {
        uint32_t mount = world->motions[world->joints[gear->geared[side]].bodies[0]].flags;
        if (!(mount & MOTION_ENABLED) || mount & ~world->motions[gear->bodies[side]].flags & MOTION_DYNAMIC)
            return false;
    }
    return true;
}

static void list_joints(const skua_world *world, id_list joints, constraint *out) {
    for (uint32_t i = 0; i < joints.count; i++) {
        const joint *joint = &world->joints[joints.ids[i]];
        out[i] = (constraint){joints.ids[i],
                              {tagged_body(world, joint->bodies[0]), tagged_body(world, joint->bodies[1])},
                              kind_of_joint(joint)};
    }
}

// Removes the gears that cannot act, and returns the number of joints left. It runs after islands are found, because
// joined bodies must still sleep together.
static uint32_t drop_idle_gears(const skua_world *world, plan *plan, uint32_t joint_count) {
    constraint *all = plan->constraints.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < joint_count; i++)
        if (all[i].kind != BLOCK_COUPLING || world->joints[all[i].id].type != SKUA_JOINT_GEAR ||
            gear_is_mounted(world, &world->joints[all[i].id]))
            all[kept++] = all[i];
    if (kept < joint_count)
        memmove(all + kept, all + joint_count, (plan->constraints.count - joint_count) * sizeof *all);
    plan->constraints.count -= joint_count - kept;
    return kept;
}

// Appends to the `count` that `out` holds, and returns the new count.
static uint32_t list_contacts(const skua_world *world, constraint *out, uint32_t count) {
    for (uint32_t i = 0; i < world->pairs.count; i++) {
        const contact_pair *pair = &world->pairs.items[i];
        out[count] = (constraint){i,
                                  {pair->body_a | (pair->flags & PAIR_A_DYNAMIC ? 0 : NOT_DYNAMIC),
                                   pair->body_b | (pair->flags & PAIR_B_DYNAMIC ? 0 : NOT_DYNAMIC)},
                                  BLOCK_CONTACT,
                                  .bounces = pair->flags & PAIR_BOUNCES,
                                  .ahead = pair->flags & PAIR_AHEAD};
        count += (pair->flags & PAIR_SOLVED) != 0;
    }
    return count;
}

static bool takes_more(const batch *batch) { return !batch->wet && !batch->doublings && batch->weight < BATCH_WEIGHT; }

// Adds the island to the wet batch, to the one for its substeps, to the last one, or to a new one.
static uint32_t choose_batch(plan *plan, const island_node *island) {
    bool ordinary = !island->wet && !island->doublings;
    if (ordinary && (!plan->batches.count || !takes_more(&plan->batches.items[plan->batches.count - 1])))
        plan->batches.items[plan->batches.count++] = (batch){0};
    uint32_t chosen = ordinary ? plan->batches.count - 1 : island->wet ? 0 : plan->fine_batches[island->doublings];
    plan->batches.items[chosen].weight += island->weight;
    return chosen;
}

static void open_wet_batch(plan *plan, id_list wet) {
    island_node *nodes = plan->nodes.items;
    if (wet.count) plan->batches.items[plan->batches.count++] = (batch){.wet = true};
    for (uint32_t i = 0; i < wet.count; i++) nodes[nodes[wet.ids[i]].root].wet = true;
}

static void fill_batches(plan *plan, id_list bodies) {
    island_node *nodes = plan->nodes.items;
    batch *batches = plan->batches.items;
    for (uint32_t i = 0; i < bodies.count; i++) {
        island_node *node = &nodes[bodies.ids[i]];
        node->batch = node->root == bodies.ids[i] ? choose_batch(plan, node) : nodes[node->root].batch;
        node->slot = batches[node->batch].slot_count++;
        node->colors = node->next_extra_color = 0;
    }
    for (uint32_t i = 0, first = 0; i < plan->batches.count; first = batches[i++].members.end) {
        batches[i].members = (range){first, first + batches[i].slot_count};
        batches[i].slot_count = (batches[i].slot_count + MAX_LANES - 1) / MAX_LANES * MAX_LANES;
    }
    for (uint32_t i = 0; i < bodies.count; i++) {
        const island_node *node = &nodes[bodies.ids[i]];
        plan->members.items[batches[node->batch].members.first + node->slot] = bodies.ids[i];
    }
    plan->members.count = bodies.count;
}

static uint32_t take_color(island_node *a, island_node *b, uint32_t used) {
    if (used != UINT32_MAX) {
        uint32_t color = (uint32_t)__builtin_ctz(~used);
        a->colors |= 1U << color;
        b->colors |= 1U << color;
        return color;
    }
    uint32_t extra = a->next_extra_color > b->next_extra_color ? a->next_extra_color : b->next_extra_color;
    a->next_extra_color = b->next_extra_color = extra + 1;
    return MASK_COLORS + extra;
}

// Greedy graph colouring, in order of id. A constraint with a non-dynamic body gets a later colour than the other
// constraints of its dynamic body. It is then solved last, so a crowd cannot push the body through a wall. Returns the
// first order that it left unused.
static uint32_t color(plan *plan, range constraints, uint32_t first_order, uint32_t orders_per_color) {
    island_node *nodes = plan->nodes.items;
    uint32_t colors = 0;
    for (int non_dynamic = 0; non_dynamic < 2; non_dynamic++) {
        for (uint32_t i = constraints.first; i < constraints.end; i++) {
            const constraint *constraint = &plan->constraints.items[i];
            if (has_non_dynamic_body(constraint) != non_dynamic || constraint->kind == BLOCK_COUPLING ||
                constraint->direct)
                continue;
            island_node *a = &nodes[dynamic_body(constraint)], *b = non_dynamic ? a : &nodes[constraint->bodies[1]];
            uint32_t taken =
                take_color(a, b, non_dynamic ? (uint32_t)((1ULL << bits_for(a->colors)) - 1) : a->colors | b->colors);
            plan->sorting.items[i] = first_order + taken * orders_per_color + constraint->kind;
            if (taken >= colors) colors = taken + 1;
        }
    }
    return first_order + colors * orders_per_color;
}

// Each coupling has a colour of its own, after those of the other joints. The constraints of clusters come last among
// the joints, and among the contacts.
static const uint64_t *sort_constraints(stepper *step, id_list bodies) {
    plan *plan = &step->plan;
    const uint32_t count = plan->constraints.count, joint_count = plan->joint_count;
    uint64_t *keys = plan->sorting.items;
    uint32_t direct_joints = color(plan, (range){0, joint_count}, 0, BLOCK_KINDS);
    for (uint32_t i = 0; i < joint_count; i++)
        if (plan->constraints.items[i].kind == BLOCK_COUPLING && !plan->constraints.items[i].direct)
            keys[i] = direct_joints + BLOCK_COUPLING, direct_joints += BLOCK_KINDS;
    for (uint32_t i = 0; joint_count && i < bodies.count; i++)
        plan->nodes.items[bodies.ids[i]].colors = plan->nodes.items[bodies.ids[i]].next_extra_color = 0;
    uint32_t direct_contacts =
                 color(plan, (range){joint_count, count}, joint_count ? direct_joints + BLOCK_KINDS : 0, 1),
             order_bits = bits_for(direct_contacts);
    for (uint32_t i = 0; i < count; i++) {
        const constraint *constraint = &plan->constraints.items[i];
        uint64_t batch = plan->nodes.items[dynamic_body(constraint)].batch;
        if (constraint->direct) keys[i] = i < joint_count ? direct_joints + constraint->kind : direct_contacts;
        keys[i] = (batch << order_bits | keys[i]) << INDEX_BITS | i;
    }
    return sk_sort(keys, step->sort_spare.items, count, INDEX_BITS,
                   INDEX_BITS + order_bits + bits_for(plan->batches.count - 1));
}

// `partner` is a dynamic body of the same constraint.
static bool write_row(skua_world *world, plan *plan, batch *batch, const constraint *constraint, uint32_t partner) {
    uint32_t row = plan->ids.count++;
    plan->ids.items[row] = constraint->id;
    batch->bounces |= constraint->bounces;
    for (int side = 0; side < 2; side++) {
        uint32_t body = constraint->bodies[side] & ~NOT_DYNAMIC;
        bool dynamic = body == constraint->bodies[side];
        plan->slots[side].items[row] = dynamic ? plan->nodes.items[body].slot : batch->slot_count++;
        if (dynamic || !(world->motions[body].flags & AWAKE)) continue;
        extend(&batch->kinematic_slots, plan->kinematic_slots.count);
        if (!ARRAY_PUSH(&world->heap, plan->kinematic_slots, (kinematic_slot){batch->slot_count - 1, body, partner}))
            return false;
    }
    return true;
}

// Makes a block of the last `rows` rows. One that is not direct is in the last stage.
static bool add_block(skua_world *world, plan *plan, batch *batch, block_kind kind, uint32_t rows, bool direct) {
    if (direct)
        ++*(kind == BLOCK_CONTACT ? &batch->direct_contact_blocks : &batch->direct_joint_blocks);
    else
        extend(&plan->stages.items[plan->stages.count - 1], plan->blocks.count);
    extend(kind == BLOCK_CONTACT ? &batch->contact_blocks : &batch->joint_blocks, plan->blocks.count);
    return ARRAY_PUSH(&world->heap, plan->blocks, (planned_block){{plan->ids.count - rows, plan->ids.count}, kind});
}

// Each side is a row between one of its bodies and what that is mounted on: for a pulley, the world.
static bool add_coupling(skua_world *world, plan *plan, batch *batch, const constraint *whole) {
    for (int side = 0; side < 2; side++) {
        uint32_t mount = world->joints[world->joints[whole->id].geared[side]].bodies[0];
        constraint row = {whole->id, {tagged_body(world, mount), whole->bodies[side]}, 0};
        if (!write_row(world, plan, batch, &row, dynamic_body(whole)) ||
            !add_block(world, plan, batch, side ? BLOCK_COUPLING_END : BLOCK_COUPLING, 1, whole->direct))
            return false;
    }
    return true;
}

enum { INDEX_MASK = (1U << INDEX_BITS) - 1 };

// Makes a block of the `count` constraints that these keys stand for. A coupling is one, and takes two blocks.
static bool add_constraints(stepper *step, batch *batch, const uint64_t *keys, uint32_t count) {
    plan *plan = &step->plan;
    const constraint *first = &plan->constraints.items[keys[0] & INDEX_MASK];
    for (uint32_t i = 0; first->direct && i < count; i++)
        step->clusters.places.items[keys[i] & INDEX_MASK] = plan->blocks.count * MAX_LANES + i;
    if (first->kind == BLOCK_COUPLING) return add_coupling(step->world, plan, batch, first);
    for (uint32_t i = 0; i < count; i++) {
        const constraint *row = &plan->constraints.items[keys[i] & INDEX_MASK];
        if (!write_row(step->world, plan, batch, row, dynamic_body(row))) return false;
    }
    return add_block(step->world, plan, batch, first->kind, count, first->direct);
}

static bool cut_into_blocks(stepper *step, const uint64_t *sorted) {
    plan *plan = &step->plan;
    const uint32_t count = plan->constraints.count;
    uint64_t last_stage = UINT64_MAX;
    for (uint32_t next = 0, rows; next < count; next += rows) {
        const constraint *first = &plan->constraints.items[sorted[next] & INDEX_MASK];
        batch *batch = &plan->batches.items[plan->nodes.items[dynamic_body(first)].batch];
        uint64_t key = sorted[next] >> INDEX_BITS;
        if (key - first->kind != last_stage && !first->direct) {
            last_stage = key - first->kind;
            extend(first->kind == BLOCK_CONTACT ? &batch->contact_stages : &batch->joint_stages, plan->stages.count);
            if (!ARRAY_PUSH(&step->world->heap, plan->stages, (range){0})) return false;
        }
        const uint32_t most = first->kind == BLOCK_COUPLING ? 1 : (uint32_t)step->world->host.lanes;
        for (rows = 1; rows < most && next + rows < count && sorted[next + rows] >> INDEX_BITS == key;) rows++;
        if (!add_constraints(step, batch, sorted + next, rows)) return false;
    }
    return true;
}

static bool reserve(stepper *step, uint32_t bodies, uint32_t constraints) {
    plan *plan = &step->plan;
    heap *heap = &step->world->heap;
    return ARRAY_RESERVE(heap, plan->nodes, step->world->globals.pools[TABLE_BODIES].end) &&
           ARRAY_RESERVE(heap, plan->dynamic_bodies, bodies) && ARRAY_RESERVE(heap, plan->members, bodies) &&
           ARRAY_RESERVE(heap, plan->batches, (bodies + constraints) / BATCH_WEIGHT + 2 + MOST_DOUBLINGS) &&
           ARRAY_RESERVE(heap, plan->constraints, constraints) && ARRAY_RESERVE(heap, plan->sorting, constraints) &&
           ARRAY_RESERVE(heap, step->sort_spare, constraints) && ARRAY_RESERVE(heap, plan->ids, constraints) &&
           ARRAY_RESERVE(heap, plan->slots[0], constraints) && ARRAY_RESERVE(heap, plan->slots[1], constraints);
}

static bool list_constraints(stepper *step) {
    skua_world *world = step->world;
    plan *plan = &step->plan;
    id_list awake = awake_ids(world, TABLE_MOTIONS), joints = awake_ids(world, TABLE_JOINT_LOADS);
    plan->ids.count = plan->constraints.count = plan->members.count = plan->batches.count = plan->dynamic_bodies.count =
        0;
    // A coupling takes two rows.
    if (!reserve(step, awake.count, 2 * joints.count + world->pairs.count)) return false;
    for (uint32_t i = 0; i < awake.count; i++)
        if (!id_set_has(&world->awake_kinematics, awake.ids[i]))
            plan->dynamic_bodies.items[plan->dynamic_bodies.count++] = awake.ids[i];
    list_joints(world, joints, plan->constraints.items);
    plan->joint_count = joints.count;
    plan->constraints.count = list_contacts(world, plan->constraints.items, joints.count);
    world->island_count = sk_find_islands(world, plan);
    plan->joint_count = drop_idle_gears(world, plan, joints.count);
    return sk_survey_constraints(step);
}

static bool arrange(stepper *step, bool relisted) {
    plan *plan = &step->plan;
    id_list bodies = {plan->dynamic_bodies.items, plan->dynamic_bodies.count};
    plan->ids.count = plan->batches.count = plan->kinematic_slots.count = plan->blocks.count = plan->stages.count = 0;
    for (uint32_t i = 0; !relisted && i < plan->constraints.count; i++) plan->constraints.items[i].direct = false;
    plan->arrangements++;
    open_wet_batch(plan, wet_bodies(step));
    if (has_soft_bodies(step->world)) sk_open_fine_batches(step->world, plan);
    fill_batches(plan, bodies);
    return sk_form_clusters(step) &&
           (!plan->constraints.count || cut_into_blocks(step, sort_constraints(step, bodies)));
}

skua_result sk_plan_batches(stepper *step) {
    skua_world *world = step->world;
    bool relisted = step->plan.edits != world->edits, rechosen = false;
    bool planned = (!relisted || list_constraints(step)) && sk_choose_strained(step, relisted, &rechosen) &&
                   (!(relisted || rechosen) || arrange(step, relisted));
    step->plan.edits = world->edits - !planned;
    return planned ? SKUA_OK : sk_out_of_memory(world);
}

void sk_plan_free(heap *heap, plan *plan) {
    void *arrays[] = {plan->nodes.items,          plan->constraints.items, plan->sorting.items,
                      plan->dynamic_bodies.items, plan->members.items,     plan->ids.items,
                      plan->slots[0].items,       plan->slots[1].items,    plan->kinematic_slots.items,
                      plan->blocks.items,         plan->stages.items,      plan->batches.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) sk_release(heap, arrays[i]);
}

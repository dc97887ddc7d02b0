// Makes the rows of a batch's clusters from its blocks, as a step starts.
//
// A cluster's rows are soft constraints too, but weigh by what the whole cluster may put on them, and not by their own
// two bodies' masses.
#include "geometry/manifold.h"
#include "step/solver/contact_block.h"
#include "step/solver/direct/linear_system.h"
#include "step/solver/joints/block.h"

// A joint yields as far in a substep as this many times the cluster's mass would. Under the cluster's weight that is a
// few thousandths of a millimetre.
#define WEIGHT_PER_MASS 100.0
// Contacts must give a little, or rounding would decide how a pile shares its load and it would never rest. With these
// weights the most strained one sags by about a 20th of what is visible: for each kilogram of its lighter body times
// 2^level, or of a jointed cluster's whole mass.
#define WEIGHT_PER_LOAD 3.0
#define CONTACT_WEIGHT_PER_MASS 15.0
// Doubles keep five digits of the lightest body's mass beside a weight this many times as large.
#define MOST_WEIGHT_RATIO 1e11
#define SLIGHT_SPEED(world) in_units(world, 1e-3F)
// An error is noticeable from this share of the fastest body's speed, so a cluster that is coming to rest is solved
// exactly and does.
#define NOTICEABLE_SHARE 0.1F

void WIDE(lay_out_clusters)(solver *solver, arena *arena) {
    const batch *batch = solver->batch;
    if (!range_size(batch->clusters)) return;
    const cluster *first = &solver->step->clusters.list.items[batch->clusters.first],
                  *last = first + range_size(batch->clusters) - 1;
    size_t rows = 1 + (size_t)MOST_ROWS * (last->links.end - first->links.first), count = range_size(batch->clusters);
    direct made, *place = solver->direct = arena_take(arena, sizeof made);
    made = (direct){0};
    made.joints = arena_take(arena, batch->direct_joint_blocks * sizeof(direct_block));
    made.contacts = arena_take(arena, batch->direct_contact_blocks * sizeof(direct_block));
    made.clusters = arena_take(arena, count * sizeof(direct_cluster));
    made.nodes = arena_take(arena, (last->nodes.end - first->nodes.first) * sizeof(direct_node));
    made.entries = arena_take(arena, (last->entries.end - first->entries.first + count) * sizeof(matrix3));
    made.rows = arena_take(arena, rows * sizeof(direct_row));
    made.links = arena_take(arena, (last->links.end - first->links.first) * sizeof(direct_link));
    made.saved_rows = arena_take(arena, batch->bounces ? rows * sizeof(direct_row) : 0);
    if (place) *place = made;
}

// The rows of one lane of a block, while they are being listed.
typedef struct lane_rows {
    direct *direct;
    direct_link *link;
    direct_block *block;
    uint32_t lane;
} lane_rows;

KERNEL void add_row(const lane_rows *rows, row_role role, row_law law, bool angular, float impulse) {
    direct_row *row = rows->link->end++;
    rows->block->rows[role].at[rows->lane] = (uint32_t)(row - rows->direct->rows);
    rows->block->roles |= 1U << role;
    row->impulse = impulse, row->impact = 0, row->law = (uint8_t)law, row->angular = angular;
}

KERNEL void list_contact_rows(const lane_rows *rows, const contact_block *block, const contact_extras *extras) {
    const uint32_t lane = rows->lane;
    add_row(rows, ROW_FIRST_POINT, LAW_ONE_SIDED, false, block->impulse[0][lane]);
    if (block->separation[1][lane] < NO_CONTACT / 2)
        add_row(rows, ROW_SECOND_POINT, LAW_ONE_SIDED, false, block->impulse[1][lane]);
    if (block->friction[lane] > 0) add_row(rows, ROW_FRICTION, LAW_FRICTION, false, block->friction_impulse[lane]);
    if (block->rolls && extras->rolling_arm[lane] > 0)
        add_row(rows, ROW_ROLLING, LAW_FRICTION, true, extras->rolling_impulse[lane]);
}

KERNEL void list_linear_drive(const lane_rows *rows, const joint_block *block) {
    const uint32_t lane = rows->lane;
    const wide2 motor = wide2_unrotate(block->drive_axis, block->lock),
                spring = wide2_unrotate(block->drive_axis, block->linear_spring);
    for (int i = 0; i < 2 && block->linear_max[lane] > 0; i++)
        add_row(rows, ROW_FIRST_LOCK + i, LAW_MOTOR, false, (i ? motor.y : motor.x)[lane]);
    for (int i = 0; i < 2 && block->linear_spring_def.max[lane] > 0; i++)
        add_row(rows, ROW_FIRST_LINEAR_SPRING + i, LAW_SPRING, false, (i ? spring.y : spring.x)[lane]);
}

// The row is in the second of its two blocks. It is angular if its first side turns.
KERNEL void list_coupling_row(lane_rows *rows, const joint_block sides[2], float substep) {
    rows->block++;
    add_row(rows, ROW_LIMIT, sides[1].low[0] == sides[1].high[0] ? LAW_RIGID : LAW_ONE_SIDED,
            sides[0].kind == BLOCK_REVOLUTE, sides[1].limit[0]);
    rows->link->is_coupling = true, rows->block->coupling = rows->link;
    for (int i = 0; i < 2; i++)
        rows->link->levers[i] = sides[i].kind == BLOCK_DISTANCE ? substep * wide2_length(sides[i].arm_b)[0] : 0;
}

KERNEL void list_joint_rows(const lane_rows *rows, const joint_block *block, float substep) {
    const uint32_t lane = rows->lane;
    const block_kind kind = block->kind;
    if (kind == BLOCK_MOTOR)
        list_linear_drive(rows, block);
    else
        add_row(rows, ROW_FIRST_LOCK, kind == BLOCK_DISTANCE ? LAW_SPRING : LAW_RIGID, false, block->lock.x[lane]);
    const bool turns = kind == BLOCK_REVOLUTE || kind == BLOCK_MOTOR;
    if (kind == BLOCK_REVOLUTE || kind == BLOCK_PRISMATIC)
        add_row(rows, ROW_SECOND_LOCK, LAW_RIGID, kind == BLOCK_PRISMATIC, block->lock.y[lane]);
    if (block->features & JOINT_LIMIT && block->limited[lane])
        add_row(rows, ROW_LIMIT, block->low[lane] == block->high[lane] ? LAW_RIGID : LAW_ONE_SIDED, turns,
                block->limit[lane]);
    if (block->features & JOINT_MOTOR && block->motor_max[lane] > 0)
        add_row(rows, ROW_MOTOR, LAW_MOTOR, turns || kind == BLOCK_WHEEL, block->motor[lane]);
    if (block->features & JOINT_SPRING && block->spring_def.max[lane] > 0)
        add_row(rows, ROW_SPRING, LAW_SPRING, turns, block->spring[lane]);
    vec2 arm_a = {block->arm_a.x[lane], block->arm_a.y[lane]}, arm_b = {block->arm_b.x[lane], block->arm_b.y[lane]};
    if (kind != BLOCK_REVOLUTE && kind != BLOCK_DISTANCE)
        arm_a = add(arm_a, (vec2){block->gap.x[lane], block->gap.y[lane]});
    rows->link->levers[0] = substep * length(arm_a), rows->link->levers[1] = substep * length(arm_b);
}

// Appends the link to its cluster, with its rows from `first_row` on.
static void list_rows(const solver *solver, uint32_t index, const cluster_link *planned, direct_row *first_row) {
    const batch *batch = solver->batch;
    direct_cluster *cluster = &solver->direct->clusters[index];
    const uint32_t place = solver->step->clusters.places.items[planned->constraint], block = place / MAX_LANES;
    lane_rows rows = {solver->direct, cluster->end++, .lane = place % MAX_LANES};
    *rows.link = (direct_link){first_row,
                               first_row,
                               {&cluster->matrix.nodes[planned->nodes[0]], &cluster->matrix.nodes[planned->nodes[1]]},
                               &cluster->matrix.entries[planned->entry]};
    const lane_index *slots[2];
    if (planned->constraint < solver->plan->joint_count) {
        const joint_block *joints = &solver->joints[block - batch->joint_blocks.first];
        rows.block = &solver->direct->joints[block + batch->direct_joint_blocks - batch->joint_blocks.end];
        if (solver->plan->blocks.items[block].kind == BLOCK_COUPLING)
            list_coupling_row(&rows, joints, solver->substep);
        else
            list_joint_rows(&rows, joints, solver->substep);
        slots[0] = (rows.link->is_coupling ? &joints->bodies.b : &joints->bodies.a),
        slots[1] = &joints[rows.link->is_coupling].bodies.b;
        cluster->jointed = true;
    } else {
        uint32_t own = block - batch->contact_blocks.first;
        rows.link->is_contact = true;
        rows.block = &solver->direct->contacts[block + batch->direct_contact_blocks - batch->contact_blocks.end];
        list_contact_rows(&rows, &solver->contacts[own], &solver->extras[own]);
        slots[0] = &solver->contacts[own].bodies.a, slots[1] = &solver->contacts[own].bodies.b;
    }
    rows.block->clusters.at[rows.lane] = index;
    for (int side = 0; side < 2; side++) rows.link->nodes[side]->slot = slots[side]->at[rows.lane];
}

// The largest of its contacts' lighter masses times 2^level. kg.
static double highest_load(const solver *solver, const direct_cluster *cluster, const cluster_link *planned) {
    double highest = 0;
    FOR_LINKS (link, cluster) {
        uint32_t level = solver->step->clusters.levels.items[planned++->constraint] & MOST_STRAIN;
        if (!link->is_contact) continue;
        double load = (1U << level) / (double)max_of(solver->velocities[link->nodes[0]->slot].inverse_mass,
                                                     solver->velocities[link->nodes[1]->slot].inverse_mass);
        highest = larger(load, highest);
    }
    return highest;
}

static void weigh(const solver *solver, direct_cluster *cluster, const cluster_link *planned) {
    const skua_world *world = solver->world;
    bounds extent = NO_BOUNDS;
    float fastest = 0;
    double mass = 0, inertia = 0, lightest = FIXED_INERTIA;
    for (uint32_t i = 0; i < cluster->node_count; i++) {
        direct_node *node = &cluster->matrix.nodes[i];
        node->mass = node->given = node->change = (vector3){0};
        node->wanted_damping = 0;
        if (i >= cluster->matrix.size) continue;
        const uint32_t id = cluster->matrix.columns[i].body;
        const slot_frame *frame = &solver->frames[node->slot];
        const double own = 1 / (double)solver->velocities[node->slot].inverse_mass;
        node->mass =
            (vector3){own, own, frame->inverse_inertia > 0 ? 1 / (double)frame->inverse_inertia : FIXED_INERTIA};
        node->reach = world->bodies[id].reach, node->free_spin = world->motions[id].spin;
        fastest = max_of(fastest, length(world->motions[id].velocity));
        mass += own, inertia += frame->inverse_inertia > 0 ? node->mass[2] : 0, lightest = smaller(own, lightest);
        vec2 center = add(world->motions[id].pose.position, frame->center);
        extent = bounds_join(extent, (bounds){center, center});
    }
    cluster->noticeable = clamp(NOTICEABLE_SHARE * fastest / SLIGHT_SPEED(world), 1, MOST_UNNOTICED);
    cluster->touching = SAME_TIME_GAP(world) * solver->per_substep / SLIGHT_SPEED(world);
    const vec2 across = sub(extent.high, extent.low);
    const double arm_squared = dot(across, across) + inertia / mass + SAME_TIME_GAP(world) * SAME_TIME_GAP(world);
    const double for_joints = smaller(WEIGHT_PER_MASS * mass, MOST_WEIGHT_RATIO * lightest);
    const double for_contacts = smaller(WEIGHT_PER_LOAD * highest_load(solver, cluster, planned) +
                                            (cluster->jointed ? CONTACT_WEIGHT_PER_MASS * mass : 0),
                                        for_joints);
    for (int angular = 0; angular < 2; angular++) {
        const double scale = angular ? arm_squared : 1;
        cluster->masses[angular] = mass * scale;
        cluster->weights[0][angular] = for_joints * scale, cluster->weights[1][angular] = for_contacts * scale;
        cluster->slight[angular] = SLIGHT_SPEED(world) / (float)__builtin_sqrt(scale);
    }
}

// A bounded row whose impulse was above this share of its bound was slipping.
#define SLIPPING_SHARE 0.9F

// The first guess at which rows hold: those that bore a load, that touch or that are about to, and bounded ones that
// were within their bounds.
KERNEL void start_weights(const solver *solver, const direct_cluster *cluster, const direct_link *link) {
    const uint32_t a = link->nodes[0]->slot, b = link->nodes[1]->slot;
    const slot_velocity *of_a = &solver->velocities[a], *of_b = &solver->velocities[b];
    float load = 0;
    FOR_ROWS (row, link) {
        row->weight = cluster->weights[link->is_contact][row->angular];
        if (row->law == LAW_RIGID) continue;
        row->response = (row->angular ? 0 : of_a->inverse_mass + of_b->inverse_mass) +
                        solver->frames[a].inverse_inertia * row->about_a * row->about_a +
                        solver->frames[b].inverse_inertia * row->about_b * row->about_b;
        float speed = dot(row->linear, sub(of_b->linear, of_a->linear)) + row->about_b * of_b->spin -
                      row->about_a * of_a->spin - dot(link->own, of_a->linear);
        if (row->law == LAW_ONE_SIDED) {
            float noticeable = cluster->noticeable * cluster->slight[row->angular];
            load += row->impulse;
            if (row->limit * row->impulse <= 0 && row->limit * (row->push_target - speed) < -noticeable)
                row->weight = 0;
        } else if (row->law != LAW_SPRING) {
            float bound = row->limit * (row->law == LAW_MOTOR ? 1 : max_of(load, 0));
            double slipping = bound / max_of(abs_of(row->target - speed), cluster->slight[row->angular]);
            if (abs_of(row->impulse) >= SLIPPING_SHARE * bound && slipping < row->weight) row->weight = slipping;
        }
    }
}

void WIDE(start_clusters)(solver *solver) {
    const clusters *planned = &solver->step->clusters;
    const batch *batch = solver->batch;
    const cluster *first = &planned->list.items[batch->clusters.first];
    direct *direct = solver->direct;
    memset(direct->joints, 0, batch->direct_joint_blocks * sizeof(direct_block));
    memset(direct->contacts, 0, batch->direct_contact_blocks * sizeof(direct_block));
    direct->rows[0] = (direct_row){0};
    direct_row *rows = direct->rows + 1;
    for (uint32_t i = 0; i < range_size(batch->clusters); i++) {
        const cluster *plan = first + i;
        direct_link *links = direct->links + (plan->links.first - first->links.first);
        direct_cluster *made = &direct->clusters[i];
        *made = (direct_cluster){{direct->nodes + (plan->nodes.first - first->nodes.first),
                                  direct->entries + (plan->entries.first - first->entries.first) + i,
                                  planned->nodes.items + plan->nodes.first,
                                  planned->entries.items + plan->entries.first, plan->movable},
                                 range_size(plan->nodes),
                                 range_size(plan->entries),
                                 links,
                                 links};
        for (uint32_t k = plan->links.first; k < plan->links.end; k++)
            list_rows(solver, i, &planned->links.items[k], rows), rows = made->end[-1].end;
        weigh(solver, made, &planned->links.items[plan->links.first]);
    }
    WIDE(write_joint_rows)(solver, false), WIDE(write_contact_rows)(solver, false);
    for (direct_cluster *cluster = direct->clusters; cluster < direct->clusters + range_size(batch->clusters);
         cluster++) {
        FOR_LINKS (link, cluster) start_weights(solver, cluster, link);
        if (cluster->jointed) measure_damping(cluster);
    }
}

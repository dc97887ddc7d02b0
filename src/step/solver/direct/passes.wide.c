// The passes of a substep over a batch's clusters.
#include "step/solver/bounces.h"
#include "step/solver/direct/linear_system.h"

// Rows are this many times as stiff in a bounce, since what they yield is lost to it.
#define IMPACT_STIFFNESS 30.0

// The speed that a fraction of a body's own weight gives it in a substep.
#define SLIGHT_PRESSURE(world) in_units(world, 0.01F)

// Whether iterated constraints have changed its bodies' velocities since it was solved.
static bool is_disturbed(const solver *solver, const direct_cluster *cluster) {
    FOR_MOVABLE (node, cluster) {
        const slot_velocity *slot = &solver->velocities[node->slot];
        if (__builtin_fabs(slot->linear.x - node->velocity[0]) + __builtin_fabs(slot->linear.y - node->velocity[1]) >
            cluster->noticeable * cluster->slight[0])
            return true;
    }
    return false;
}

void WIDE(push_clusters)(const solver *solver, bool only_disturbed) {
    for (uint32_t i = 0; i < range_size(solver->batch->clusters); i++) {
        direct_cluster *cluster = &solver->direct->clusters[i];
        if (!only_disturbed || is_disturbed(solver, cluster))
            WIDE(solve_cluster)(cluster, solver->velocities, CLUSTER_PUSH);
    }
}

// The factors for the joints as they are now serve the next push too.
void WIDE(relax_clusters)(const solver *solver) {
    direct *direct = solver->direct;
    direct_cluster *const end = direct->clusters + range_size(solver->batch->clusters);
    WIDE(write_joint_rows)(solver, true), WIDE(write_contact_rows)(solver, true);
    for (direct_cluster *cluster = direct->clusters; cluster < end; cluster++) {
        cluster->factored &= !cluster->jointed, cluster->bounces = 0;
        WIDE(solve_cluster)(cluster, solver->velocities, CLUSTER_RELAX);
    }
    WIDE(read_joint_rows)(solver), WIDE(read_contact_rows)(solver);
    for (direct_row *row = direct->rows; direct->bounced && row < end[-1].end[-1].end; row++) row->impact = 0;
    direct->bounced = false;
}

// Gives a contact's points the speeds to reach in stopping or in parting. A point that takes no part gets a speed that
// it always has.
static void aim_contact(const solver *solver, uint32_t place, double weight, bool parting) {
    const uint32_t lane = place % MAX_LANES, own = place / MAX_LANES - solver->batch->contact_blocks.first;
    const contact_block *contacts = &solver->contacts[own];
    const hit_block *hits = &solver->bounces->hits[own];
    const direct_block *block = direct_contacts_of(solver, own);
    const float restitution = contacts->bounces ? solver->extras[own].restitution[lane] : 0;
    direct_row *rows = solver->direct->rows;
    for (int k = 0; k < 2 && block->rows[k].at[lane]; k++) {
        direct_row *row = &rows[block->rows[k].at[lane]];
        bool hit = contacts->hits && hits->hit[k][lane];
        // A point with restitution backs an impact only if it bears a load, as a slab's does on the ground.
        bool bears = contacts->impulse[k][lane] > SLIGHT_PRESSURE(solver->world) * contacts->mass[k][lane];
        bool acts =
            hit || ((restitution == 0 || bears) && contacts->separation[k][lane] < SAME_TIME_GAP(solver->world));
        if (!parting) row->target = acts ? 0 : -ANY_SPEED, row->weight = acts ? weight : 0;
        if (parting && hit) row->target = hits->rebound[k][lane];
    }
    if (!parting && block->rows[ROW_FRICTION].at[lane])
        rows[block->rows[ROW_FRICTION].at[lane]].limit *= 1 + restitution;
}

static void aim_points(const solver *solver, uint32_t index, double weight, bool parting) {
    const clusters *planned = &solver->step->clusters;
    const range links = planned->list.items[solver->batch->clusters.first + index].links;
    for (uint32_t i = links.first; i < links.end; i++)
        if (planned->links.items[i].constraint >= solver->plan->joint_count)
            aim_contact(solver, planned->places.items[planned->links.items[i].constraint], weight, parting);
}

// Keeps the impulses of the rows with this law as they are.
static void hold(direct_cluster *cluster, row_law law) {
    for (direct_row *row = cluster->links->rows; row < cluster->end[-1].end; row++)
        if (row->law == law) row->law = LAW_HELD, row->weight = 0;
    cluster->factored = false;
}

// As for a pair of bodies, friction acts while the points are stopped, for the whole impact, and they part without it.
// Springs give nothing in no time, and no link turns.
void WIDE(bounce_cluster)(const solver *solver, uint32_t index) {
    direct *direct = solver->direct;
    direct_cluster *cluster = &direct->clusters[index];
    direct_row *rows = cluster->links->rows;
    const size_t count = (size_t)(cluster->end[-1].end - rows);
    memcpy(direct->saved_rows, rows, count * sizeof *rows);
    direct_cluster stiffer = *cluster;
    for (int i = 0; i < 4; i++) stiffer.weights[i / 2][i % 2] = IMPACT_STIFFNESS * cluster->weights[0][i % 2];
    for (size_t i = 0; i < count; i++) {
        rows[i].impulse = 0;
        if (rows[i].law == LAW_RIGID) rows[i].weight = stiffer.weights[0][rows[i].angular];
        if (rows[i].law == LAW_FRICTION) rows[i].weight = 0;
    }
    measure_damping(cluster);
    for (int parting = 0; parting < 2; parting++) {
        hold(&stiffer, parting ? LAW_FRICTION : LAW_SPRING);
        aim_points(solver, index, stiffer.weights[1][0], parting);
        WIDE(solve_cluster)(&stiffer, solver->bounces->velocities, CLUSTER_IMPACT);
    }
    for (size_t i = 0; i < count; i++) direct->saved_rows[i].impact += rows[i].impulse;
    memcpy(rows, direct->saved_rows, count * sizeof *rows);
    measure_damping(cluster);
    cluster->factored = false, cluster->bounces++;
    direct->bounced = true;
}

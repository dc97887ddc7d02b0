// Solves one cluster, and keeps the correction of its errors from doing harm. An exact solve corrects every error at
// once, whatever that takes, where iteration would give way.
#include "step/solver/direct/linear_system.h"

// The fastest that a correction may move a point, in `slight` speeds: 10 m/s.
#define MOST_CORRECTION 1e4
// Energy from rounding is let be: that of the whole cluster at this share of a slight speed.
#define ROUNDING_SPEED 0.1

// The kinetic energy that the cluster will have given its bodies in this substep, with their `change`. J.
KERNEL double energy_given(const direct_cluster *cluster) {
    vector3 sum = {0};
    FOR_MOVABLE (node, cluster) {
        const vector3 given = node->given + node->change;
        sum += node->mass * given * (node->velocity + node->change - given / 2);
    }
    return SUM_OF(sum);
}

// Leaves in each node's `bias` what the solve so far has over one without the bias, and that one in its `change`.
static void split_off_bias(direct_cluster *cluster) {
    FOR_MOVABLE (node, cluster) node->bias = node->change;
    WIDE(solve_rounds)(cluster, CLUSTER_UNBIASED);
    FOR_MOVABLE (node, cluster) node->bias -= node->change;
}

// The relaxation takes back the push's bias only along the rows as they are after the move. What is left is just what
// keeps a smooth swing's energy, but after a large error or a quick turn it can be far more. Then only as much of it is
// kept as adds no energy.
static void limit_energy(direct_cluster *cluster) {
    const double gained = energy_given(cluster), rounding = ROUNDING_SPEED * cluster->slight[0];
    if (!(gained > cluster->masses[0] * rounding * rounding)) return;
    split_off_bias(cluster);
    const double without = energy_given(cluster), kept = without < 0 ? without / (without - gained) : 0;
    FOR_MOVABLE (node, cluster) node->change += node->bias * kept;
}

KERNEL double point_speed(const direct_node *node, const vector3 *velocity) {
    return __builtin_fabs((*velocity)[0]) + __builtin_fabs((*velocity)[1]) +
           __builtin_fabs((*velocity)[2]) * node->reach;
}

// Nearly opposed rows, as in a wedge or a taut chain, can correct a small error only by a large move, for which their
// Jacobians do not hold. Then the correction is slowed.
static void limit_correction(direct_cluster *cluster) {
    const double most = MOST_CORRECTION * cluster->slight[0];
    bool fast = false;
    FOR_MOVABLE (node, cluster) fast |= point_speed(node, &node->change) > most;
    if (!fast) return;
    split_off_bias(cluster);
    double fastest = most;
    FOR_MOVABLE (node, cluster) fastest = larger(point_speed(node, &node->bias), fastest);
    FOR_MOVABLE (node, cluster) node->change += node->bias * (most / fastest);
}

void WIDE(solve_cluster)(direct_cluster *cluster, slot_velocity *velocities, cluster_pass pass) {
    for (direct_node *node = cluster->matrix.nodes; node < cluster->matrix.nodes + cluster->node_count; node++) {
        const slot_velocity *slot = &velocities[node->slot];
        node->velocity = (vector3){slot->linear.x, slot->linear.y, slot->spin};
    }
    cluster->moved = pass == CLUSTER_RELAX;
    WIDE(solve_rounds)(cluster, pass);
    if (pass == CLUSTER_PUSH) limit_correction(cluster);
    if (pass == CLUSTER_RELAX) limit_energy(cluster);
    FOR_MOVABLE (node, cluster) {
        if (pass != CLUSTER_IMPACT) node->given += node->change;
        node->velocity += node->change;
        slot_velocity *slot = &velocities[node->slot];
        slot->linear = (vec2){(float)node->velocity[0], (float)node->velocity[1]};
        if (node->mass[2] < FIXED_INERTIA) slot->spin = (float)node->velocity[2];
        if (pass != CLUSTER_PUSH) node->free_spin = slot->spin;
    }
}

// One round of a cluster's solve, with its rows' weights as they are. Each row is a stiff soft constraint, so the
// change of velocity solves (M + Jᵀ·W·J)·Δv = Jᵀ·W·(target − J·v). Loops and redundant rows need no special case.
#ifndef SKUA_STEP_SOLVER_DIRECT_LINEAR_SYSTEM_H
#define SKUA_STEP_SOLVER_DIRECT_LINEAR_SYSTEM_H

#include "step/solver/direct/cluster.h"

// A Jacobian or an impulse is x, y, and its moments about a and about b. Its first three numbers serve a; these serve
// b.
#define FOR_B(v) ((vector3){(v)[0], (v)[1], (v)[3], (v)[2]})
#define JACOBIAN_OF(row) __builtin_convertvector(quad_load((const char *)&(row)->linear), vector3)
#define FOR_ROWS(row, link) for (direct_row *row = (link)->rows; (row) < (link)->end; (row)++)
#define FOR_LINKS(link, cluster) for (const direct_link *link = (cluster)->links; (link) < (cluster)->end; (link)++)
#define FOR_MOVABLE(node, cluster)                                                                                     \
    for (direct_node *node = (cluster)->matrix.nodes; (node) < (cluster)->matrix.nodes + (cluster)->matrix.size;       \
         (node)++)

// The motion of b relative to a, in the form whose product with a Jacobian is the speed along it.
#define RELATIVE_MOTION(a, b) ((vector3){(b)[0], (b)[1], 0, (b)[2]} - (vector3){(a)[0], (a)[1], (a)[2], 0})

KERNEL double speed_of(const direct_row *row, const vector3 *relative) {
    const vector3 parts = JACOBIAN_OF(row) * *relative;
    return (parts[0] + parts[2]) + (parts[1] + parts[3]);
}

// What a coupling's row loses in speed through the part of a's Jacobian that b does not share.
KERNEL double own_speed(const direct_link *link, const vector3 *of_a) {
    return link->is_coupling ? link->own.x * (*of_a)[0] + link->own.y * (*of_a)[1] : 0;
}

// A joint's force turns a light link towards itself like a spring that is far too stiff for the substep, and a chain
// would explode (Tournier, Nesme, Gilles and Faure, "Stable constrained dynamics", 2015). So that spring is taken
// implicitly, which damps the link's spin by h²·force·lever.
KERNEL void measure_damping(direct_cluster *cluster) {
    for (uint32_t i = 0; i < cluster->node_count; i++) cluster->matrix.nodes[i].wanted_damping = 0;
    FOR_LINKS (link, cluster) {
        float impulse = 0;
        if (link->levers[0] + link->levers[1] == 0) continue;
        FOR_ROWS (row, link) impulse += row->angular ? 0 : abs_of(row->impulse);
        for (int side = 0; side < 2; side++) link->nodes[side]->wanted_damping += (double)impulse * link->levers[side];
    }
}

// Spins are damped towards their mean, which keeps the angular momentum and leaves a steady swing alone.
KERNEL double mean_spin(const direct_cluster *cluster) {
    double sum = 0, total = 0;
    FOR_MOVABLE (node, cluster) sum += node->damping * node->free_spin, total += node->damping;
    return total > 0 ? sum / total : 0;
}

KERNEL void add_coupling(const direct_link *link) {
    const vector3 jacobian = JACOBIAN_OF(link->rows), own = {link->own.x, link->own.y};
    const vector3 sides[] = {jacobian + own, FOR_B(jacobian)};
    const bool later = link->nodes[0] < link->nodes[1];
    for (int r = 0; r < 3; r++) {
        for (int side = 0; side < 2; side++)
            link->nodes[side]->diagonal.rows[r] += link->rows->weight * sides[side][r] * sides[side];
        link->entry->rows[r] -= link->rows->weight * sides[!later][r] * sides[later];
    }
}

KERNEL void add_link(const direct_link *link) {
    vector3 x = {0}, y = {0}, about_a = {0}, about_b = {0};
    FOR_ROWS (row, link) {
        const vector3 jacobian = JACOBIAN_OF(row), weighted = jacobian * row->weight;
        x += jacobian[0] * weighted, y += jacobian[1] * weighted;
        about_a += jacobian[2] * weighted, about_b += jacobian[3] * weighted;
    }
    vector3 *a = link->nodes[0]->diagonal.rows, *b = link->nodes[1]->diagonal.rows, *entry = link->entry->rows;
    a[0] += x, a[1] += y, a[2] += about_a;
    b[0] += FOR_B(x), b[1] += FOR_B(y), b[2] += FOR_B(about_b);
    if (link->nodes[0] < link->nodes[1])
        entry[0] -= FOR_B(x), entry[1] -= FOR_B(y), entry[2] -= FOR_B(about_a);
    else
        entry[0] -= x, entry[1] -= y, entry[2] -= about_b;
}

KERNEL void factor(direct_cluster *cluster) {
    static const vector3 x = {1}, y = {0, 1}, turn = {0, 0, 1};
    for (direct_node *node = cluster->matrix.nodes; node < cluster->matrix.nodes + cluster->node_count; node++) {
        node->damping = node->wanted_damping;
        vector3 *rows = node->diagonal.rows;
        rows[0] = node->mass * x, rows[1] = node->mass * y, rows[2] = (node->mass + node->damping) * turn;
    }
    memset(cluster->matrix.entries, 0, (cluster->entry_count + 1) * sizeof(matrix3));
    FOR_LINKS (link, cluster) link->is_coupling ? add_coupling(link) : add_link(link);
    factor_matrix(&cluster->matrix);
    cluster->factored = true;
}

KERNEL double added_impulse(const direct_row *row) {
    return (double)row->base - row->prior + row->weight * row->shortfall;
}

// Leaves the changes of velocity in the nodes. `afresh`: they also take back what the cluster has given so far.
KERNEL void solve_linear(direct_cluster *cluster, bool afresh) {
    static const vector3 turn = {0, 0, 1};
    if (!cluster->factored) factor(cluster);
    const double mean = cluster->jointed && afresh ? mean_spin(cluster) : 0;
    FOR_MOVABLE (node, cluster)
        node->change =
            afresh ? node->damping * (mean - node->velocity) * turn - node->mass * node->given : (vector3){0};
    FOR_LINKS (link, cluster) {
        vector3 impulse = {0};
        FOR_ROWS (row, link) impulse += added_impulse(row) * JACOBIAN_OF(row);
        if (link->is_coupling)
            link->nodes[0]->change -= added_impulse(link->rows) * (vector3){link->own.x, link->own.y};
        link->nodes[0]->change -= impulse;
        link->nodes[1]->change += FOR_B(impulse);
    }
    substitute(&cluster->matrix);
    for (uint32_t i = cluster->matrix.size; i < cluster->node_count; i++)
        cluster->matrix.nodes[i].change = (vector3){0};
}

#endif

// Factors and solves a cluster's sparse matrix of 3×3 blocks as L·D·Lᵀ, in doubles: its rows weigh so much more than
// its bodies that floats would lose the masses altogether. A body's three unknowns are x, y and its turn.
#ifndef SKUA_STEP_SOLVER_DIRECT_CHOLESKY_H
#define SKUA_STEP_SOLVER_DIRECT_CHOLESKY_H

#include "math/wide.h"
#include "step/clusters/clusters.h"

// The fourth number is zero in a velocity, and means nothing elsewhere. It is there so that one instruction can take
// all three.
typedef double vector3 __attribute__((vector_size(32)));

typedef struct matrix3 {
    vector3 rows[3];
} matrix3;

typedef struct direct_node {
    matrix3 diagonal; // once factored: the inverse pivots, and then L's three numbers below its diagonal
    vector3 change;   // the right-hand side, an impulse; once solved, the change of velocity
    vector3 mass, velocity;
    vector3 given;                  // the velocity that the cluster has given it in this substep
    vector3 bias;                   // see cluster.wide.c
    double damping, wanted_damping; // of its spin, in kg·m²: see linear_system.h
    float free_spin;                // as the substep began
    float reach;
    uint32_t slot;
} direct_node;

// An entry's block has a row for each unknown of its column's node.
typedef struct sparse_matrix {
    direct_node *nodes;
    matrix3 *entries;
    const cluster_node *columns;
    const uint32_t *entry_nodes;
    uint32_t size;
} sparse_matrix;

KERNEL double larger(double a, double b) { return a > b ? a : b; }
KERNEL double smaller(double a, double b) { return a < b ? a : b; }

#define SUM_OF(v) ((v)[0] + (v)[1] + (v)[2])

// The exact pivot is at least the body's own mass, so anything less is rounding.
KERNEL double inverse_pivot(double pivot, double mass) { return 1 / larger(pivot, mass); }

KERNEL void subtract_product(matrix3 *from, const matrix3 *scaled, const matrix3 *other) {
    for (int r = 0; r < 3; r++)
        from->rows[r] -= scaled->rows[0][r] * other->rows[0] + scaled->rows[1][r] * other->rows[1] +
                         scaled->rows[2][r] * other->rows[2];
}

KERNEL void factor_column(const sparse_matrix *matrix, uint32_t index) {
    direct_node *node = &matrix->nodes[index];
    const range column = matrix->columns[index].entries;
    const vector3 *a = node->diagonal.rows;
    double first = inverse_pivot(a[0][0], node->mass[0]), l10 = a[0][1] * first, l20 = a[0][2] * first;
    double second = inverse_pivot(a[1][1] - l10 * a[0][1], node->mass[1]), rest = a[1][2] - l10 * a[0][2];
    double l21 = rest * second, third = inverse_pivot(a[2][2] - l20 * a[0][2] - l21 * rest, node->mass[2]);
    node->diagonal.rows[0] = (vector3){first, second, third};
    node->diagonal.rows[1] = (vector3){l10, l20, l21};
    for (uint32_t i = column.first; i < column.end; i++) {
        vector3 *rows = matrix->entries[i].rows;
        rows[1] -= l10 * rows[0];
        rows[2] -= l20 * rows[0] + l21 * rows[1];
    }
    for (uint32_t i = column.first; i < column.end; i++) {
        const matrix3 *entry = &matrix->entries[i];
        const matrix3 scaled = {{entry->rows[0] * first, entry->rows[1] * second, entry->rows[2] * third}};
        uint32_t neighbour = matrix->entry_nodes[i];
        subtract_product(&matrix->nodes[neighbour].diagonal, &scaled, entry);
        // The neighbour's column has all the later nodes of this one, in the same order.
        for (uint32_t k = i + 1, place = matrix->columns[neighbour].entries.first; k < column.end; k++) {
            while (matrix->entry_nodes[place] != matrix->entry_nodes[k]) place++;
            subtract_product(&matrix->entries[place], &scaled, &matrix->entries[k]);
        }
        matrix->entries[i] = scaled;
    }
}

KERNEL void factor_matrix(const sparse_matrix *matrix) {
    for (uint32_t i = 0; i < matrix->size; i++) factor_column(matrix, i);
}

KERNEL void substitute(const sparse_matrix *matrix) {
    for (uint32_t i = 0; i < matrix->size; i++) {
        direct_node *node = &matrix->nodes[i];
        const vector3 *lower = &node->diagonal.rows[1];
        double x = node->change[0], y = node->change[1] - (*lower)[0] * x,
               z = node->change[2] - (*lower)[1] * x - (*lower)[2] * y;
        node->change = (vector3){x, y, z} * node->diagonal.rows[0];
        for (uint32_t k = matrix->columns[i].entries.first; k < matrix->columns[i].entries.end; k++) {
            const vector3 *rows = matrix->entries[k].rows;
            matrix->nodes[matrix->entry_nodes[k]].change -= x * rows[0] + y * rows[1] + z * rows[2];
        }
    }
    for (uint32_t i = matrix->size; i-- > 0;) {
        direct_node *node = &matrix->nodes[i];
        vector3 sums[3] = {0};
        for (uint32_t k = matrix->columns[i].entries.first; k < matrix->columns[i].entries.end; k++)
            for (int r = 0; r < 3; r++)
                sums[r] += matrix->entries[k].rows[r] * matrix->nodes[matrix->entry_nodes[k]].change;
        const vector3 *lower = &node->diagonal.rows[1];
        double z = node->change[2] - SUM_OF(sums[2]), y = node->change[1] - SUM_OF(sums[1]) - (*lower)[2] * z;
        node->change = (vector3){node->change[0] - SUM_OF(sums[0]) - (*lower)[1] * z - (*lower)[0] * y, y, z};
    }
}

#endif

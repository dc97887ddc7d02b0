// One cluster while it is being solved.
#ifndef SKUA_STEP_SOLVER_DIRECT_CLUSTER_H
#define SKUA_STEP_SOLVER_DIRECT_CLUSTER_H

#include "step/solver/direct/cholesky.h"
#include "step/solver/direct/rows.h"

// Stands for the inertia of a body that cannot turn. kg·m².
#define FIXED_INERTIA 1e60

// An error of this many `slight` speeds is always noticeable.
#define MOST_UNNOTICED 50.0F

// A joint or a contact. A contact's points come before its friction.
typedef struct direct_link {
    direct_row *rows, *end;
    direct_node *nodes[2];
    matrix3 *entry;
    float levers[2]; // m·s: of a joint's force on each body, times the substep
    vec2 own;        // a gear or a pulley has one row, whose Jacobian for a has this added to its `linear`
    bool is_contact, is_coupling;
} direct_link;

typedef struct direct_cluster {
    sparse_matrix matrix;
    uint32_t node_count, entry_count; // the nodes beyond the matrix's size cannot move
    direct_link *links, *end;
    double masses[2];     // of all its bodies: kg, and kg·m² about its far end; indexed by a row's `angular`
    double weights[2][2]; // of rows that hold: by a link's `is_contact`, and then likewise
    float slight[2];      // m/s and rad/s: errors of speed that are let be
    float noticeable; // times `slight`: an error that is worth another round. A smaller one waits for the next solve
    float touching;   // likewise: the speed that closes SAME_TIME_GAP in a substep
    uint32_t bounces; // its rounds of them in this substep
    bool moved;       // its bodies have, in this substep
    bool jointed;
    bool factored; // the matrix is that of the rows' Jacobians and weights
} direct_cluster;

// A round of bounces costs as much as the push, so a cluster has one, and then as many as come to this many links.
enum { MOST_BOUNCING_LINKS = 64 };
static inline bool can_afford_bounce(const direct_cluster *cluster) {
    return cluster->bounces * (cluster->end - cluster->links) < MOST_BOUNCING_LINKS;
}

typedef enum cluster_pass {
    CLUSTER_PUSH,     // afresh, with the bias
    CLUSTER_UNBIASED, // afresh, without it
    CLUSTER_RELAX,    // from the push's impulses, without it
    CLUSTER_IMPACT    // on top of the rows' impulses, and no part of the warm start
} cluster_pass;

// Finds the rows' impulses and the nodes' changes of velocity.
void WIDE(solve_rounds)(direct_cluster *cluster, cluster_pass pass);

// Does that for these velocities, and changes them.
void WIDE(solve_cluster)(direct_cluster *cluster, slot_velocity *velocities, cluster_pass pass);

#endif

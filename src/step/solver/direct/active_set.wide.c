// Finds which rows of a cluster hold. Rows that may only push are released or taken in, and the solve is repeated (an
// active set method). A row that has reached its bound is not given that impulse outright, but the weight that yields
// it at the present speed (iteratively reweighted least squares), so it can only take energy out even if the rounds do
// not converge.
#include "step/solver/direct/linear_system.h"

// Rows come and go freely in the first rounds, which may cycle. After those a row that touches is only taken in, since
// pulling with it adds no energy, and one that is apart is only released. A small cluster can afford more, and the
// relaxation needs fewer, since it starts from the push's answer.
enum { FREE_ROUNDS = 4, FEW_LINKS = 24, MOST_ROUNDS = 12 };
// A bounded row gets a new weight when its impulse is off by the first fraction, and a new round from the second.
#define REWEIGHT_ERROR 0.001
#define RESOLVE_ERROR 0.2
// A link's spin is stable until its joints' forces are twice what its damping was measured for.
#define OUTGROWN_DAMPING 1.5

typedef struct revision {
    direct_cluster *cluster;
    bool is_free, repeats;
    const double *weights; // of the link in hand
} revision;

KERNEL void set_weight(revision *revision, direct_row *row, double weight, bool matters) {
    row->weight = weight;
    revision->cluster->factored = false;
    revision->repeats |= matters;
}

KERNEL void revise_one_sided(revision *revision, direct_row *row, double shortfall) {
    const float slight = revision->cluster->slight[row->angular], noticeable = revision->cluster->noticeable * slight;
    bool apart = row->limit * row->target < -revision->cluster->touching * slight;
    if (row->weight == 0) {
        // After the move, a point that has not touched yet is left to the next push, so that it bounces from its full
        // speed.
        if (row->limit * shortfall > slight && (!apart || (revision->is_free && !revision->cluster->moved)))
            set_weight(revision, row, revision->weights[row->angular], row->limit * shortfall > noticeable);
    } else if ((revision->is_free || apart) && row->limit * row->impulse * row->response < -slight) {
        row->base = 0;
        set_weight(revision, row, 0, abs_of(row->impulse) * row->response > noticeable);
    }
}

// What a row that holds may build on. More would be an impact's, and repeating it would move the row noticeably.
KERNEL float steady_part(const direct_cluster *cluster, const direct_row *row, double weight, float impulse) {
    double most = weight * MOST_UNNOTICED * cluster->slight[row->angular];
    return impulse > most ? (float)most : impulse < -most ? (float)-most : impulse;
}

KERNEL void revise_bounded(revision *revision, direct_row *row, double shortfall, double bound) {
    const direct_cluster *cluster = revision->cluster;
    double full = row->law == LAW_SPRING ? row->stiffness : revision->weights[row->angular];
    double excess = abs_of(row->impulse) - bound, slight = cluster->slight[row->angular];
    bool holds = row->weight >= full;
    if ((holds && excess * row->response <= slight) || __builtin_fabs(excess) <= REWEIGHT_ERROR * bound) return;
    // What has just given way slips at least as fast as if the excess moved the whole cluster.
    double slip = holds ? larger(larger(__builtin_fabs(row->shortfall), excess / cluster->masses[row->angular]), slight)
                        : __builtin_fabs(shortfall);
    double weight = slip < slight && excess < 0 ? full : bound / larger(slip, slight);
    row->base = weight < full || row->law == LAW_SPRING
                    ? 0
                    : steady_part(cluster, row, full, clamp(row->impulse, (float)-bound, (float)bound));
    set_weight(revision, row, smaller(weight, full),
               revision->is_free && __builtin_fabs(excess) > RESOLVE_ERROR * bound &&
                   __builtin_fabs(excess) * row->response > cluster->noticeable * slight &&
                   (excess > 0 || slip > cluster->noticeable * slight));
}

KERNEL int free_rounds(const direct_cluster *cluster, cluster_pass pass) {
    return cluster->end - cluster->links <= FEW_LINKS ? 2 * FREE_ROUNDS
           : pass == CLUSTER_RELAX                    ? FREE_ROUNDS / 2
                                                      : FREE_ROUNDS;
}

// Works out the impulses, and returns whether the rows' weights had to change enough for another round.
KERNEL bool revise(direct_cluster *cluster, cluster_pass pass, int round) {
    revision revision = {cluster, round < free_rounds(cluster, pass)};
    FOR_LINKS (link, cluster) {
        const vector3 gained = RELATIVE_MOTION(link->nodes[0]->change, link->nodes[1]->change);
        double load = 0;
        revision.weights = cluster->weights[link->is_contact];
        FOR_ROWS (row, link) {
            double shortfall = row->shortfall - speed_of(row, &gained) + own_speed(link, &link->nodes[0]->change);
            row->impulse = (float)(row->base + row->weight * shortfall);
            if (row->law == LAW_RIGID || row->law == LAW_HELD || (row->law == LAW_SPRING && pass == CLUSTER_RELAX))
                continue;
            if (row->law == LAW_ONE_SIDED)
                load += row->impulse, revise_one_sided(&revision, row, shortfall);
            else
                revise_bounded(&revision, row, shortfall,
                               row->limit * (row->law == LAW_FRICTION ? larger(load, 0) : 1));
        }
    }
    return revision.repeats;
}

KERNEL bool lacks_damping(direct_cluster *cluster) {
    measure_damping(cluster);
    bool lacks = false;
    FOR_MOVABLE (node, cluster) lacks |= node->wanted_damping > OUTGROWN_DAMPING * (node->damping + node->mass[2]);
    cluster->factored &= !lacks;
    return lacks;
}

// The relaxation corrects the push's impulses as little as it can, which keeps the way that they share a load.
// Friction and motors that hold always build on their last impulse, since no position error would stop their creeping.
KERNEL void start_rows(direct_cluster *cluster, cluster_pass pass, bool afresh) {
    FOR_LINKS (link, cluster) {
        const vector3 motion = RELATIVE_MOTION(link->nodes[0]->velocity, link->nodes[1]->velocity);
        FOR_ROWS (row, link) {
            row->shortfall = (pass == CLUSTER_PUSH ? row->push_target : row->target) - speed_of(row, &motion) +
                             own_speed(link, &link->nodes[0]->velocity);
            row->base = row->prior = afresh ? 0 : row->impulse;
            if (row->law == LAW_RIGID || row->law == LAW_HELD) continue;
            if (row->law != LAW_SPRING) {
                bool holds = row->weight >= cluster->weights[link->is_contact][row->angular];
                row->base = !holds ? 0
                            : row->law == LAW_ONE_SIDED || !afresh
                                ? row->prior
                                : steady_part(cluster, row, row->weight, row->impulse);
                continue;
            }
            if (!afresh) row->shortfall = 0;
            double most = row->limit / larger(__builtin_fabs(row->shortfall), cluster->slight[row->angular]);
            if (!cluster->factored) row->weight = smaller(row->stiffness, most);
        }
    }
}

void WIDE(solve_rounds)(direct_cluster *cluster, cluster_pass pass) {
    const bool afresh = pass == CLUSTER_PUSH || pass == CLUSTER_UNBIASED,
               damps = cluster->jointed && pass == CLUSTER_PUSH;
    start_rows(cluster, pass, afresh);
    int round = 0;
    bool repeats;
    do {
        solve_linear(cluster, afresh);
        repeats = revise(cluster, pass, ++round);
        if (damps) repeats |= lacks_damping(cluster);
    } while (repeats && round < MOST_ROUNDS);
}

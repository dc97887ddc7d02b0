// Clusters: the strained constraints, which are solved together exactly instead of by iteration. They are chosen before
// each step from the state alone, the worst strain first, until the world's budget is spent. All of it is derived.
#ifndef SKUA_STEP_CLUSTERS_CLUSTERS_H
#define SKUA_STEP_CLUSTERS_CLUSTERS_H

#include "step/solver/plan.h"
#include "world/state.h"

// Masses within this ratio can meet without a cluster.
#define SAFE_MASS_RATIO 8.0F
// What is held at both ends may be taut, and then bears many times its weight.
#define TAUT_LEVERAGE 16.0F

// Bodies that joints connect. Its joints are in a cluster all together or not at all.
typedef struct mechanism {
    float mass;
    float lightness; // the largest inverse mass of a body that passes a load on from one joint to another
    uint32_t bodies, joints, anchors, supports;
    uint8_t level;
    bool chosen;
} mechanism;

// For each awake dynamic body, by id.
typedef struct surveyed_body {
    float inverse_mass;
    uint32_t supports;  // its contacts with non-dynamic bodies
    uint32_t first_end; // of its contacts, in `next_ends`; 0 for none
    bool backed;        // a joint or a contact without restitution may pass an impact on
    bool jolted;        // an impact is foreseen to reach it
    bool member;        // it is in a cluster, and not merely at the edge of one
    bool jointed;
    bool in_large_island; // its island's weight is above the budget
    uint8_t visit;        // a load_visit
} surveyed_body;

// A contact through which an impact is about to load the `struck` one of its bodies.
typedef struct foreseen_load {
    uint32_t constraint;
    uint8_t struck, level;
    bool spreads;      // through the contacts behind that body
    bool only_bounces; // so other contacts with restitution pass it on by themselves
    bool closes;       // otherwise the two bodies only move or rest together
    bool downward;     // within 60 degrees
    vec2 direction;
    float mass; // of the striker
} foreseen_load;

// Bodies that strained contacts connect, at its root. For each body that such a contact has, by id.
typedef struct group {
    uint32_t root;
    uint32_t bodies, contacts, supports, tumbling, paid;
    uint8_t top;   // its highest level
    int32_t stays; // how many more of its contacts were in a cluster than not
    bool jolted, rolls, refused;
    uint32_t label, node; // of each body: the last cluster that it was put in, and its place in `graph` there
} group;

typedef struct cluster_link {
    uint32_t constraint;
    uint32_t nodes[2]; // counted from the cluster's first
    uint32_t entry;    // where the two nodes meet in the matrix, counted likewise; one past the last if they do not
} cluster_link;

// A body of a cluster, and its column of the factored matrix.
typedef struct cluster_node {
    uint32_t body;
    range entries; // counted from the cluster's first
} cluster_node;

typedef struct cluster {
    range links;
    range nodes;      // the dynamic bodies in order of elimination, then a node for each other end of a link
    uint32_t movable; // how many are dynamic
    range entries;
} cluster;

typedef struct graph_edge {
    uint32_t node, next;
} graph_edge;

typedef struct graph_node {
    uint32_t body, first_edge, degree;
    uint32_t rank; // in the order of elimination
    bool queued;
} graph_node;

// In `levels` and `chosen`: that body is too heavy to feel the constraint, so clusters that share it stay apart.
enum { ENDS_AT_A = 16, ENDS_AT_B = 32, CHOSEN = 64, CHOSEN_SHIFT = 6 };

typedef struct clusters {
    ARRAY(surveyed_body) bodies;
    ARRAY(mechanism) mechanisms; // at the id of each one's root
    ARRAY(uint32_t) roots;       // those ids
    ARRAY(uint32_t) watched;     // the contacts through which an impact could strain something
    ARRAY(uint32_t) next_ends;   // by end of a constraint, which is its index × 2 + its side + 1; empty until needed
    ARRAY(foreseen_load) loads;
    ARRAY(uint32_t) queue, visited;
    ARRAY(uint8_t) levels;              // by constraint, with the flags above
    ARRAY(uint32_t) candidates, sorted; // contacts, while their groups are being made
    ARRAY(uint32_t) supports;           // the contacts with non-dynamic bodies
    ARRAY(group) groups;
    ARRAY(uint32_t) chosen, previous; // each is a constraint's index, shifted above its flags
    bool is_transient;                // the choice depends on the bodies' motion or on the step count

    ARRAY(cluster) list; // batch by batch
    ARRAY(cluster_link) links;
    ARRAY(cluster_node) nodes;
    ARRAY(uint32_t) entries; // the node of each, in rising order within a column
    ARRAY(uint32_t) places;  // by constraint: its block × MAX_LANES + its lane
    ARRAY(graph_node) graph;
    ARRAY(graph_edge) edges;
} clusters;

static inline uint32_t root_group(group *groups, uint32_t id) {
    while (groups[id].root != id) id = groups[id].root = groups[groups[id].root].root;
    return id;
}

// From the inverse masses of two dynamic bodies.
static inline bool are_unevenly_matched(float a, float b) { return max_of(a, b) > SAFE_MASS_RATIO * min_of(a, b); }

// Whether the constraint joins the body on that side to its cluster.
static inline bool passes_through(const constraint *constraint, uint32_t flags, int side) {
    return !(constraint->bodies[side] & NOT_DYNAMIC) && !(flags & ENDS_AT_A << side);
}

struct stepper;

// Those of these that return a bool, but for sk_pay, return false if there is no memory.

// Finds what holds until the plan's constraints are listed again.
bool sk_survey_constraints(struct stepper *step);

// Lists the loads that impacts are about to bring, and then raises the levels of what will bear them.
bool sk_foresee_loads(struct stepper *step);
bool sk_spread_loads(struct stepper *step);
void sk_forget_loads(struct stepper *step); // clears what that marked on bodies

// Brings `chosen` up to date, and says whether it changed. `relisted`: the plan's constraints are new.
bool sk_choose_strained(struct stepper *step, bool relisted, bool *changed);

// The parts of that. A choice of contacts takes the `candidates` and their `levels`: it starts by sorting them, so that
// those of a level end at its entry of `ends`, and then adds one level after another to the groups.
void sk_start_groups(struct stepper *step, uint32_t ends[MOST_STRAIN + 2]);
void sk_grow_groups(struct stepper *step, range sorted, uint32_t level, bool foreseen, bool decides);
void sk_choose(struct stepper *step, uint32_t index);
bool sk_pay(skua_world *world, uint32_t work);
void sk_note_shortfall(skua_world *world, uint32_t work);

// The level down to which a group must reach before it is taken. Of a foreseen load, the worst part is better
// than none.
uint32_t sk_whole_level(uint32_t top, bool foreseen);

// A joint's work is 1. A contact has more rows that come and go.
enum { CONTACT_WORK = 2 };
uint32_t sk_work_of(uint32_t bodies, uint32_t links, uint32_t own_work);

// Makes clusters of what was chosen, and marks their constraints as direct. The bodies have their batches.
bool sk_form_clusters(struct stepper *step);

// Orders the last cluster's nodes, which are in `graph`, and appends them and their entries. `fits` is false if
// factoring would take more than `most_updates` block operations.
bool sk_order_nodes(heap *heap, clusters *clusters, cluster *cluster, uint64_t most_updates, bool *fits);

// The level that a mechanism has whatever its load.
uint32_t sk_strain_of_masses(const mechanism *mechanism);

// From a to b, in the world.
vec2 sk_contact_normal(const skua_world *world, uint32_t pair_index);

void sk_clusters_free(heap *heap, clusters *clusters);

#endif

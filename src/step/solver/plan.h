// The constraint graph's colouring, and the order in which constraints are solved. It is derived, and kept until the
// world is edited.
//
// Islands are packed into batches small enough to stay in cache through all their substeps. Within a batch, constraints
// are coloured so that no two of a colour share a dynamic body; a colour is a stage, and a stage is cut into blocks of
// one vector. The constraints of clusters have no colour, and blocks of their own. Colours follow from ids alone, and
// clusters from the state; nothing else here can change a result.
#ifndef SKUA_STEP_SOLVER_PLAN_H
#define SKUA_STEP_SOLVER_PLAN_H

#include "base/memory.h"

// Which kernel solves a block.
typedef enum block_kind {
    BLOCK_CONTACT,
    BLOCK_REVOLUTE,
    BLOCK_PRISMATIC,
    BLOCK_WHEEL,
    BLOCK_DISTANCE,
    BLOCK_MOTOR,
    BLOCK_COUPLING,     // the first side of a gear or pulley
    BLOCK_COUPLING_END, // its second
    BLOCK_KINDS
} block_kind;

typedef struct range {
    uint32_t first, end;
} range;

static inline uint32_t range_size(range range) { return range.end - range.first; }

static inline void extend(range *range, uint32_t index) {
    if (range->first == range->end) range->first = index;
    range->end = index + 1;
}

typedef struct planned_block {
    range rows;
    block_kind kind;
} planned_block;

// Each constraint with a static or kinematic body gets a slot of its own for that body, so that no two lanes or workers
// ever write to the same one. The slots of moving kinematic bodies are listed, because they need a velocity.
typedef struct kinematic_slot {
    uint32_t slot, body;
    uint32_t partner; // the dynamic body that it touches or is joined to
} kinematic_slot;

// An island with a small or firm soft body takes the world's substeps doubled, up to this many times.
enum { MOST_DOUBLINGS = 2 };

typedef struct batch {
    range members, kinematic_slots;
    range joint_stages, contact_stages;
    range joint_blocks, contact_blocks;
    uint32_t direct_joint_blocks, direct_contact_blocks; // how many of the last of those belong to clusters
    range clusters;
    uint32_t slot_count;   // its members, rounded up to whole vectors, then the non-dynamic slots
    uint32_t weight;       // bodies and constraints
    uint32_t first_vector; // this and the next two: see generator_plan.h
    range drags;
    uint8_t doublings;
    bool has_samples;
    bool bounces; // some contact has restitution
    bool wet;     // it holds the islands that fluid may push, and takes the fluid's substeps; only the first can be
} batch;

static inline uint32_t iterated_joint_blocks(const batch *batch) {
    return range_size(batch->joint_blocks) - batch->direct_joint_blocks;
}
static inline uint32_t iterated_contact_blocks(const batch *batch) {
    return range_size(batch->contact_blocks) - batch->direct_contact_blocks;
}

// For each awake dynamic body, by id.
typedef struct island_node {
    uint32_t root;      // its island's lowest id
    uint32_t weight;    // in a root: the island's bodies and constraints
    uint32_t mechanism; // the lowest id of what joints alone connect it to, or 0 if it has no joint
    uint32_t batch, slot;
    uint8_t doublings;         // in a root
    uint32_t colors;           // a bit for each of the first colours that its constraints have
    uint32_t next_extra_color; // beyond those
    range shares;              // the generators that act on it
    bool wet;                  // in a root
    bool restless;             // in a root: something keeps the island awake
} island_node;

#define NOT_DYNAMIC 0x80000000U
_Static_assert(SKUA_MAX_OBJECTS < NOT_DYNAMIC, "NOT_DYNAMIC must be above every body's id");

// A joint or a solved pair.
typedef struct constraint {
    uint32_t id;
    uint32_t bodies[2]; // with NOT_DYNAMIC set where that is so
    uint8_t kind;       // a block_kind
    bool bounces;       // a contact with restitution
    bool ahead;         // a speculative contact
    bool direct;        // it is in a cluster
} constraint;

static inline bool has_non_dynamic_body(const constraint *constraint) {
    return (constraint->bodies[0] | constraint->bodies[1]) & NOT_DYNAMIC;
}
static inline uint32_t dynamic_body(const constraint *constraint) {
    return constraint->bodies[constraint->bodies[0] / NOT_DYNAMIC];
}

typedef struct plan {
    uint64_t edits;        // the world's count when this was made: it holds until something is edited
    uint64_t arrangements; // counts the times that its batches were made
    ARRAY(island_node) nodes;
    ARRAY(constraint) constraints; // joints first
    uint32_t joint_count;
    ARRAY(uint64_t) sorting;
    ARRAY(uint32_t) dynamic_bodies; // the awake ones, in order of id
    ARRAY(uint32_t) members;        // the same, batch by batch
    ARRAY(uint32_t) ids, slots[2];  // the rows: constraints in solving order
    ARRAY(kinematic_slot) kinematic_slots;
    ARRAY(planned_block) blocks;
    ARRAY(range) stages; // of blocks
    ARRAY(batch) batches;
    uint32_t fine_batches[MOST_DOUBLINGS + 1]; // the one for each number of doublings
} plan;

void sk_plan_free(heap *heap, plan *plan);

#endif

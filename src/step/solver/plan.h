// The constraint graph's colouring, and the order in which constraints are solved. It is derived, and kept until the
// world is edited.
//
// Islands are packed into batches small enough to stay in cache through all their substeps. Within a batch, constraints
// are coloured so that no two of a colour share a dynamic body; a colour is a stage, and a stage is cut into blocks of
// one vector. Colours follow from ids alone, and levels of refinement from the state; nothing else here can change a
// result.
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

typedef struct batch {
    range members, kinematic_slots;
    range joint_stages, contact_stages;
    range joint_blocks, contact_blocks;
    uint32_t slot_count;   // its members, rounded up to whole vectors, then the non-dynamic slots
    uint32_t weight;       // bodies and constraints
    uint32_t first_vector; // this and the next two: see generator_plan.h
    range drags;
    bool has_samples;
    uint8_t level;  // of refinement, which all its islands share
    bool braced;    // of all its islands, or of none: see refinement.h
    bool refinable; // its islands are small enough for extra substeps
} batch;

// Bodies that joints connect.
typedef struct mechanism {
    float mass;
    float lightness; // the largest inverse mass of a body that passes a load on from one joint to another
    uint32_t welds, anchors;
} mechanism;

// For each awake dynamic body, by id.
typedef struct island_node {
    uint32_t root;   // its island's lowest id
    uint32_t weight; // in a root: the island's bodies and constraints
    union {
        struct {
            uint32_t batch, slot;
            uint32_t colors;           // a bit for each of the first colours that its constraints have
            uint32_t next_extra_color; // beyond those
        };
        mechanism mechanism; // before those, in the root of what joints alone connect
    };
    range shares;  // the generators that act on it
    uint8_t level; // in a root: of refinement
    bool braced;   // in a root
    bool restless; // in a root: something keeps the island awake
} island_node;

#define NOT_DYNAMIC 0x80000000U
_Static_assert(SKUA_MAX_OBJECTS < NOT_DYNAMIC, "NOT_DYNAMIC must be above every body's id");

// A joint or a solved pair.
typedef struct constraint {
    uint32_t id;
    uint32_t bodies[2]; // with NOT_DYNAMIC set where that is so
    uint32_t order;     // its block_kind, until colouring makes it the sort key: see plan.c
} constraint;

static inline bool has_non_dynamic_body(const constraint *constraint) {
    return (constraint->bodies[0] | constraint->bodies[1]) & NOT_DYNAMIC;
}
static inline uint32_t dynamic_body(const constraint *constraint) {
    return constraint->bodies[constraint->bodies[0] / NOT_DYNAMIC];
}

typedef struct plan {
    uint64_t edits; // the world's count when this was made: it holds until something is edited
    ARRAY(island_node) nodes;
    ARRAY(constraint) constraints; // joints first
    ARRAY(uint64_t) sorting;
    ARRAY(uint32_t) dynamic_bodies; // the awake ones, in order of id
    ARRAY(uint32_t) members;        // the same, batch by batch
    ARRAY(uint32_t) ids, slots[2];  // the rows: constraints in solving order
    ARRAY(kinematic_slot) kinematic_slots;
    ARRAY(planned_block) blocks;
    ARRAY(range) stages; // of blocks
    ARRAY(batch) batches;
} plan;

void sk_plan_free(heap *heap, plan *plan);

#endif

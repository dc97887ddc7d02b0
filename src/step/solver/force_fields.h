// Finds the force fields, which are the generators that belong to no body, that may act on a body. Derived.
#ifndef SKUA_STEP_SOLVER_FORCE_FIELDS_H
#define SKUA_STEP_SOLVER_FORCE_FIELDS_H

#include "world/world.h"

// A field's age is its place in `by_age`, from 1 for the oldest.
typedef struct force_fields {
    uint64_t edits;             // the world's generator_edits when this was built
    ARRAY(uint32_t) by_age;     // generators' ids
    ARRAY(uint32_t) everywhere; // the ages of those without a region
    forest regions;             // the others, with their ages as the leaves of tree 0
    bool has_water;             // which acts on any part of a body, and not only on its centre
    id_set near;                // the last answer
} force_fields;

// Builds it again if a field has come, gone or changed its region. False if there is no memory.
bool sk_update_fields(skua_world *world, force_fields *fields);

// Returns ages, ascending. The list lasts until the next call.
id_list sk_fields_near(const skua_world *world, force_fields *fields, uint32_t body_id);

void sk_fields_free(heap *heap, force_fields *fields);

#endif

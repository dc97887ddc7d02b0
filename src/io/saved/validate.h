// Decides whether a state that came from outside is one that the engine can be trusted with.
#ifndef SKUA_IO_SAVED_VALIDATE_H
#define SKUA_IO_SAVED_VALIDATE_H

#include "io/saved/schema.h"

// Reads only the state, not the indices, and takes time in proportion to it. Without `same_simulation`, what pairs
// have cached from their parts is not judged, and the caller must mark the parts changed.
bool sk_validate_world(skua_world *world, bool same_simulation, skua_error *error);

typedef struct validator {
    const skua_world *world;
    skua_error *error;
    bool same_simulation;
    const section *section; // with `id`: the record being judged
    uint32_t id;
    id_set claimed[TABLE_COUNT]; // the records that an owner has been found for
    uint64_t ends[TABLE_COUNT];  // how many ends of joints and of sleeping touches have been met in rings
} validator;

// Records a fault in the record being judged, and returns false.
__attribute__((format(printf, 2, 3))) bool sk_reject(validator *validator, const char *format, ...);

static inline bool require(validator *validator, bool holds, const char *fault) {
    if (!holds) sk_reject(validator, "%s", fault);
    return holds;
}

// Takes a living record for the one being judged. Each can be taken once, so a walk that claims as it goes must end.
bool sk_claim(validator *validator, table_id table, uint32_t id);

// Whether a blob is a sound name. It claims its chunks.
bool sk_check_name(validator *validator, uint32_t blob);

// Whether every fluid, tap, particle and sleeping bin is sound.
bool sk_check_fluids(validator *validator);

// A unit vector's squared length may be a thousand roundings from 1.
static inline bool is_unit(vec2 v) { return abs_of(dot(v, v) - 1) < 1e-4F; }

// For any shape whose parts have been claimed: whether it is a sound tile map, or has nothing of one.
bool sk_check_tile_map(validator *validator);

// Whether a piece of a living part is the part itself, or a part of what its cell holds. The maps are sound.
bool sk_piece_exists(const skua_world *world, piece piece);

// Whether a soft body is sound. It claims its members.
bool sk_check_soft_body(validator *validator);

// How records must agree with each other. Every field is known to be in its range, and every id inside its table.
bool sk_check_rules(validator *validator);

#endif

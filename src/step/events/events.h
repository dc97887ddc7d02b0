// Contact, sensor, hit, move and break events. Each step lists the pairs of shapes that touch now, and compares them
// with the world's list of those that did. So whatever the user has done in between, every begin gets exactly one end.
// The memory here is derived.
#ifndef SKUA_STEP_EVENTS_EVENTS_H
#define SKUA_STEP_EVENTS_EVENTS_H

#include "world/objects.h"

#include <stdatomic.h>

// The solver's result for a pair whose shapes want events.
typedef struct contact_outcome {
    float impulse;    // N·s over the step
    float speed;      // m/s at which the points that took an impulse were closing
    float separation; // m at the end of the step
    float along;      // m from the first point to where the impulse acted
} contact_outcome;

// Two parts that touch in this step. There may be several for one pair of shapes.
typedef struct overlap {
    uint32_t shapes[2];
    bool is_sensor;
    uint32_t source; // of a contact: the index of its pair or, counting on from those, of its bounce
    float from, to;  // the fractions of the step between which they touch
} overlap;

typedef struct event_memory {
    ARRAY(contact_outcome) outcomes; // by pair
    ARRAY(overlap) overlaps;
    ARRAY(uint64_t) order;
    ARRAY(touch) touches;             // the next list
    atomic_bool some_joint_breakable; // and awake
    forest sensor_paths;              // one tree, of the awake sensors
} event_memory;

void sk_event_memory_free(heap *heap, event_memory *memory);

struct stepper;

// Moves the changed parts' sleeping touches back to the world's list. Called before PART_CHANGED is cleared.
skua_result sk_note_changed_parts(struct stepper *step);

// The parts of sk_find_events. False if there is no memory, or there would be over SKUA_MAX_PAIRS overlaps.
bool sk_recall_touches(struct stepper *step);
bool sk_find_sensor_overlaps(struct stepper *step);
bool sk_compare_touches(struct stepper *step);

// Moves the touches that have nothing awake out of the world's list. sk_compare_touches has made room.
void sk_park_touches(skua_world *world);

#endif

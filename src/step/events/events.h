// Finding events. Each step lists the pairs of shapes that touch now, and compares them with the world's list of those
// that did; so whatever the user has done in between, every begin gets exactly one end.
#ifndef SKUA_STEP_EVENTS_EVENTS_H
#define SKUA_STEP_EVENTS_EVENTS_H

#include "world/objects.h"

#include <stdatomic.h>

// What the solver did with a pair that reports.
typedef struct contact_outcome {
    float impulse;    // N·s over the step
    float speed;      // m/s at which the points that took an impulse were closing
    float separation; // m at the end of the step
    float along;      // m from the first point to where the impulse acted
} contact_outcome;

typedef enum sighting_kind {
    SEEN_CONTACT,
    SEEN_INSIDE,  // a sensor
    SEEN_CROSSING // inside a sensor at some time in the step, but not at its end
} sighting_kind;

// Two parts that touch in this step. There may be several for one pair of shapes.
typedef struct sighting {
    uint32_t shapes[2];
    sighting_kind kind;
    uint32_t pair; // for a contact
} sighting;

typedef struct strain {
    float force, torque;
} strain;

// Where a fast body bounced in this step.
typedef struct bend {
    vec2 travel;
    float turn, share; // of the step; zero if it did not
} bend;

typedef struct event_memory {
    ARRAY(contact_outcome) outcomes; // by pair
    ARRAY(sighting) sightings;
    ARRAY(uint64_t) order;
    ARRAY(touch) touches;  // the next list
    ARRAY(strain) strains; // by joint; zero unless it broke
    ARRAY(bend) bends;     // by body, if any shape is watched
    atomic_bool some_bend;
    atomic_uint broken_count;
    forest sensor_paths; // one tree, of the awake sensors
} event_memory;

void sk_event_memory_free(heap *heap, event_memory *memory);

// Takes a breakable joint's worst load in the step. Safe on any worker.
void sk_note_strain(const skua_world *world, event_memory *memory, uint32_t joint_id, float force, float torque);

struct stepper;

// Before the changed parts are settled: brings their sleeping touches back to the world's list.
skua_result sk_note_changed_parts(struct stepper *step);

// The parts of sk_find_events. False if there is no memory, or there would be over SKUA_MAX_PAIRS sightings.
bool sk_sight_sensors(struct stepper *step);
bool sk_compare_touches(struct stepper *step);

// Moves the touches that have nothing awake out of the world's list. sk_compare_touches has made room.
void sk_park_touches(skua_world *world);

#endif

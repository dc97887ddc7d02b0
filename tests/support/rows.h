// What the files of random calls share, and the rows that they give to the table in calls.c.
#ifndef SKUA_TESTS_ROWS_H
#define SKUA_TESTS_ROWS_H

#include "support/calls.h"

enum { MOST_BODIES = 70 }; // keeps the pens from filling until nothing can rest

static inline bool one_in(const turn *turn, int count) { return random_below(turn->dice, count) == 0; }
static inline uint32_t any_bits(const turn *turn) { return (uint32_t)random_below(turn->dice, INT32_MAX); }
static inline float up_to(const turn *turn, float high) { return random_between(turn->dice, 0, high); }
static inline skua_vec2 vector_of(const turn *turn, float size) {
    return (skua_vec2){size * turn->vector.x, size * turn->vector.y};
}

static inline const char *any_name(const turn *turn) {
    static const char *const names[] = {
        NULL, "", "crate", "a name that is too long to be kept in one piece, as the short ones are, and takes several"};
    return names[random_below(turn->dice, 4)];
}

static inline bool created(const turn *turn, uint64_t id) {
    DIGEST(turn->answers, id);
    return id != 0;
}

// fluid_calls.c
bool set_fluid(const turn *turn);
bool destroy_fluid(const turn *turn);
bool add_particles(const turn *turn);
bool remove_particles(const turn *turn);
bool tag_particles(const turn *turn);
bool stir_particles(const turn *turn);
bool create_tap(const turn *turn);
bool set_tap(const turn *turn);
bool destroy_tap(const turn *turn);

// character_calls.c
bool create_character(const turn *turn);
bool set_character(const turn *turn);
bool steer_character(const turn *turn);
bool script_character(const turn *turn);
bool move_probe(const turn *turn);

// soft_calls.c
bool create_soft_body(const turn *turn);
bool create_rope(const turn *turn);
bool firm_soft_body(const turn *turn);
bool move_soft_body(const turn *turn);
bool cut_rope(const turn *turn);

#endif

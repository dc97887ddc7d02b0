// Checking arguments, and recording why a call was refused. The checks return false once they have recorded an error.
#ifndef SKUA_WORLD_CHECK_H
#define SKUA_WORLD_CHECK_H

#include "world/world.h"

// Records the error, tells the host, and returns `code`. With a NULL world it only returns the code.
__attribute__((format(printf, 3, 4))) skua_result sk_refuse(skua_world *world, skua_result code, const char *format,
                                                            ...);
skua_result sk_out_of_memory(skua_world *world);

// Refuses with the code and message of an error that is not the world's own.
skua_result sk_pass_on(skua_world *world, const skua_error *error);

// The code of the refusal that was just recorded.
static inline skua_result refusal(const skua_world *world) { return world ? world->error.code : SKUA_BAD_ARGUMENT; }

// What a search returns in place of its count, so that a refusal does not look like a miss.
enum { REFUSED_COUNT = -1 };

// Refuses with SKUA_BAD_ARGUMENT and this message unless `holds`.
bool sk_check(skua_world *world, bool holds, const char *message);

bool sk_check_range(skua_world *world, const char *field, float value, float low, float high);
bool sk_check_vector(skua_world *world, const char *field, vec2 value, float limit);
bool sk_check_given(skua_world *world, const char *field, const void *pointer);

static inline bool check_output(skua_world *world, const void *out, int capacity) {
    if (capacity == 0 || (capacity > 0 && out)) return true;
    sk_check(world, false, capacity < 0 ? "capacity is negative" : "out is NULL, but capacity is not 0");
    return false;
}

// In a definition that started from zeros, a field that is still zero takes its default.
#define TAKE_DEFAULT(def, defaults, field)                                                                             \
    ((def).field = (def).from_defaults || (def).field != 0 ? (def).field : (defaults).field)

static inline bool check_size(skua_world *world, const char *field, float value, float limit) {
    return sk_check_range(world, field, value, -limit, limit);
}
static inline bool check_amount(skua_world *world, const char *field, float value) {
    return sk_check_range(world, field, value, 0, SKUA_MAX_MAGNITUDE);
}
static inline bool check_amount_or_auto(skua_world *world, const char *field, float value) {
    return value == SKUA_AUTO || check_amount(world, field, value);
}
// An angle that was read back passes, however far it has wound since it was given.
static inline bool check_angle(skua_world *world, const char *field, float angle, winding present) {
    return angle == winding_total(present) || check_size(world, field, angle, SKUA_MAX_ANGLE);
}
static inline bool check_point(skua_world *world, const char *field, vec2 point) {
    return sk_check_vector(world, field, point, SKUA_MAX_COORDINATE);
}

#endif

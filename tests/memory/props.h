// A concave outline, which also serves as parameters, and a custom force.
#ifndef SKUA_TESTS_MEMORY_PROPS_H
#define SKUA_TESTS_MEMORY_PROPS_H

#include <skua/generator.h>

enum { LIFT = 7 }; // the number that `lift` is bound to

static const skua_vec2 cup[] = {{0, 0}, {1, 0}, {1, 1}, {0.8f, 1}, {0.8f, 0.2f}, {0.2f, 0.2f}, {0.2f, 1}, {0, 1}};

static inline skua_force_load lift(const skua_body_sample *body, const void *parameters, size_t size) {
    (void)parameters;
    return (skua_force_load){{0, body->mass * (float)size / 100}};
}

#endif

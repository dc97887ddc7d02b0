// Checking that a call on one world is refused in words, is reported once, and changes nothing.
#ifndef SKUA_TESTS_REFUSING_H
#define SKUA_TESTS_REFUSING_H

#include "support/stage.h"

static skua_world *world;
static uint64_t hash; // of the world before the call
static int reports;   // the context of count_report

static const float unusable[] = {NAN, INFINITY, -INFINITY, 3e38f};

static inline void count_report(void *context, const skua_error *error) { *(int *)context += error->code != SKUA_OK; }

static inline void check_refusal(bool returned_refusal, skua_result code, const char *words, int line) {
    const skua_error *error = skua_world_get_error(world);
    if (!returned_refusal) fail_at(__FILE__, line, "not refused, or with another code: \"%s\"", error->message);
    if (reports != 1) fail_at(__FILE__, line, "on_error was called %d times", reports);
    if (error->code != code) fail_at(__FILE__, line, "%s: %s", skua_result_name(error->code), error->message);
    check_contains(error->message, words, __FILE__, line);
    if (skua_world_hash(world) != hash) fail_at(__FILE__, line, "the world changed");
    reports = 0;
}

#endif

// Argument checks that need no world to record a refusal in. `error` may be NULL.
#ifndef SKUA_BASE_RANGES_H
#define SKUA_BASE_RANGES_H

#include "base/error.h"
#include "base/memory.h"

// The least mass or speed that counts as above zero.
#define LEAST_AMOUNT (1 / SKUA_MAX_MAGNITUDE)

// Fails with SKUA_BAD_ARGUMENT unless the value is in the range. The message names the field, with the suffix after it.
skua_result sk_check_number(const char *field, const char *suffix, double value, double low, double high,
                            skua_error *error);

typedef struct ranged {
    const char *field;
    float value, low, high;
} ranged;

// Fails with SKUA_BAD_ARGUMENT at the first number that is outside its range.
skua_result sk_check_ranges(const ranged *numbers, size_t count, skua_error *error);

static inline skua_result refuse_null(skua_error *error, const char *field) {
    return sk_error_set(error, SKUA_BAD_ARGUMENT, "%s is NULL; it must be given", field);
}

#endif

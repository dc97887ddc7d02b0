// Range checks, and the wording of their messages.
#include "base/ranges.h"

skua_result sk_check_number(const char *field, const char *suffix, double value, double low, double high,
                            skua_error *error) {
    if (value >= low && value <= high) return SKUA_OK;
    if (__builtin_isnan(value)) // C libraries spell it in different ways
        return sk_error_set(error, SKUA_BAD_ARGUMENT, "%s%s is NaN; it must be from %g to %g", field, suffix, low,
                            high);
    return sk_error_set(error, SKUA_BAD_ARGUMENT, "%s%s is %g; it must be from %g to %g", field, suffix, value, low,
                        high);
}

skua_result sk_check_ranges(const ranged *numbers, size_t count, skua_error *error) {
    for (const ranged *number = numbers; number < numbers + count; number++)
        if (sk_check_number(number->field, "", number->value, number->low, number->high, error))
            return SKUA_BAD_ARGUMENT;
    return SKUA_OK;
}

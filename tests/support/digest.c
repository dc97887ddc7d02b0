#include "support/digest.h"

#include <math.h>

// The FNV-1a step, with its 64-bit prime. Adding one makes leading zeros count.
void digest_bytes(digest *digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) digest->value = (digest->value ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3 + 1;
}

void digest_numbers(digest *digest, const double *numbers, size_t size) {
    for (size_t i = 0; i < size / sizeof *numbers; i++) digest->saw_non_finite |= !isfinite(numbers[i]);
    digest_bytes(digest, numbers, size);
}

void digest_floats(digest *digest, const void *floats, size_t size) {
    for (size_t i = 0; i < size / sizeof(float); i++) digest->saw_non_finite |= !isfinite(((const float *)floats)[i]);
    digest_bytes(digest, floats, size);
}

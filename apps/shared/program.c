#include "program.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

void *reallocate(void *memory, size_t count, size_t item_size) {
    void *moved = count < SIZE_MAX / item_size ? realloc(memory, count * item_size + 1) : NULL;
    if (moved) return moved;
    (void)fprintf(stderr, "%s: out of memory\n", program_name);
    exit(EXIT_FAILED);
}

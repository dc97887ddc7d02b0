// What every program here has: a name, exit statuses, and memory that it cannot do without.
#ifndef SKUA_SHARED_PROGRAM_H
#define SKUA_SHARED_PROGRAM_H

#include <stddef.h>

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_DIFFERS = 3 };

// Each program defines it.
extern const char program_name[];

// As realloc, for `count` items, but ends the program if there is no memory.
__attribute__((returns_nonnull)) void *reallocate(void *memory, size_t count, size_t item_size);

#endif

// Lays arrays out in a stage's scratch memory.
#ifndef SKUA_STEP_ARENA_H
#define SKUA_STEP_ARENA_H

#include <stddef.h>

// A bump allocator of whole cache lines. With NULL memory it only measures.
typedef struct arena {
    char *memory;
    size_t used;
} arena;

static inline void *arena_take(arena *arena, size_t size) {
    const size_t cache_line = 64, start = arena->used;
    arena->used += (size + cache_line - 1) / cache_line * cache_line;
    return arena->memory ? arena->memory + start : NULL;
}

#endif

// Aligns and counts the blocks of the host's allocator, and grows arrays geometrically.
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// The padding round each block would hide a short overrun from AddressSanitizer.
#ifdef __has_feature
#define CLANG_SANITIZES __has_feature(address_sanitizer)
#endif
#if defined(__SANITIZE_ADDRESS__) || CLANG_SANITIZES
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)0)
#endif

enum { CACHE_LINE = 64, SMALLEST_ARRAY = 16 };

// Stored just before each block, so that callers need not remember sizes and any allocator's blocks can be aligned.
typedef struct block_header {
    void *start;
    size_t size;
} block_header;

static void *default_allocate(void *context, size_t size) {
    (void)context;
    return malloc(size);
}

static void default_release(void *context, void *memory, size_t size) {
    (void)context, (void)size;
    free(memory);
}

heap sk_heap_make(skua_allocator allocator) {
    if (!allocator.allocate || !allocator.release)
        allocator = (skua_allocator){default_allocate, default_release, NULL};
    return (heap){.allocator = allocator};
}

void *sk_allocate(heap *heap, size_t size) {
    size_t padding = sizeof(block_header) + CACHE_LINE - 1;
    if (size > SIZE_MAX / 2) return NULL;
    char *start = heap->allocator.allocate(heap->allocator.context, size + padding);
    if (!start) return NULL;
    char *memory = start + padding - ((uintptr_t)start + padding) % CACHE_LINE;
    ((block_header *)memory)[-1] = (block_header){start, size + padding};
    ASAN_POISON_MEMORY_REGION(start, size + padding);
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    heap->bytes += size + padding;
    if (heap->bytes > heap->peak_bytes) heap->peak_bytes = heap->bytes;
    return memory;
}

void sk_release(heap *heap, void *memory) {
    if (!memory) return;
    ASAN_UNPOISON_MEMORY_REGION((block_header *)memory - 1, sizeof(block_header));
    block_header header = ((block_header *)memory)[-1];
    ASAN_UNPOISON_MEMORY_REGION(header.start, header.size);
    heap->bytes -= header.size;
    heap->allocator.release(heap->allocator.context, header.start, header.size);
}

bool sk_resize(heap *heap, void *memory_pointer, size_t kept, size_t size) {
    void *fresh = sk_allocate(heap, size), *old;
    if (!fresh) return false;
    memcpy(&old, memory_pointer, sizeof old);
    if (kept) memcpy(fresh, old, kept);
    sk_release(heap, old);
    memcpy(memory_pointer, &fresh, sizeof fresh);
    return true;
}

bool sk_array_grow(heap *heap, void *items_pointer, uint32_t *capacity, size_t kept, size_t wanted, size_t item_size) {
    uint64_t grown = (uint64_t)*capacity + *capacity / 2;
    if (grown < wanted) grown = (uint64_t)wanted + wanted / 16;
    if (grown < SMALLEST_ARRAY) grown = SMALLEST_ARRAY;
    if (grown > UINT32_MAX || grown > SIZE_MAX / item_size) return false;
    if (!sk_resize(heap, items_pointer, kept * item_size, (size_t)grown * item_size)) return false;
    *capacity = (uint32_t)grown;
    return true;
}

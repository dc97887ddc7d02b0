// No two free blocks are neighbours. Each run of pages ends in a header that is never free.
#include "blocks.h"

#include <stdint.h>

// Each doubling of size has four classes. Only so many blocks are tried in a class where some may be too small.
enum { SUBCLASS_BITS = 2, SIZE_BITS = 32, CLASSES = SIZE_BITS << SUBCLASS_BITS, MOST_TRIES = 16 };

typedef struct block {
    size_t size, size_before;   // with their headers; nothing is before the first of a run
    struct block *next, **link; // in its free list, and what points to it there; the link is NULL while it is in use
} block;

static block *free_lists[CLASSES];
static block *last_header; // of the latest run

static block *after(block *own) { return (block *)((char *)own + own->size); }

static unsigned class_of(size_t size) {
    const unsigned shift = SIZE_BITS - 1 - (unsigned)__builtin_clz((uint32_t)size) - SUBCLASS_BITS;
    return (shift << SUBCLASS_BITS) + (unsigned)(size >> shift);
}

static void resize(block *own, size_t size) {
    own->size = size;
    after(own)->size_before = size;
}

static void unlist(block *own) {
    *own->link = own->next;
    if (own->next) own->next->link = own->link;
    own->link = NULL;
}

// Merges a block with its free neighbours, and lists the result.
static block *set_free(block *own) {
    block *following = after(own), *before = (block *)((char *)own - own->size_before);
    if (following->link) unlist(following), resize(own, own->size + following->size);
    if (before->link) unlist(before), resize(before, before->size + own->size), own = before;
    own->link = &free_lists[class_of(own->size)];
    own->next = *own->link;
    if (own->next) own->next->link = &own->next;
    return *own->link = own;
}

static block *find_free(size_t size) {
    for (unsigned size_class = class_of(size); size_class < CLASSES; size_class++) {
        block *own = free_lists[size_class];
        for (int tries = 0; own && tries < MOST_TRIES; tries++, own = own->next)
            if (own->size >= size) return own;
    }
    return NULL;
}

static block *grow(size_t size) {
    const size_t pages = (size + sizeof(block) + MODULE_PAGE - 1) / MODULE_PAGE;
    block *own = module_add_pages(pages);
    if (!own) return NULL;
    block *end = (block *)((char *)own + pages * MODULE_PAGE) - 1;
    if (last_header && own == last_header + 1)
        own = last_header;
    else
        *own = (block){0};
    *(last_header = end) = (block){0};
    resize(own, (size_t)((char *)end - (char *)own));
    return set_free(own);
}

void *module_take_block(size_t size) {
    if (size > INT32_MAX) return NULL;
    size = (size + 2 * sizeof(block) - 1) / sizeof(block) * sizeof(block);
    block *own = find_free(size);
    if (!own && !(own = grow(size))) return NULL;
    unlist(own);
    const size_t spare = own->size - size;
    if (spare) {
        resize(own, size);
        after(own)->link = NULL;
        resize(after(own), spare);
        set_free(after(own));
    }
    return own + 1;
}

void module_return_block(void *memory) {
    if (memory) set_free((block *)memory - 1);
}

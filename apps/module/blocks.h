// A small allocator for one thread: boundary tags, and a free list for each class of size.
#ifndef SKUA_MODULE_BLOCKS_H
#define SKUA_MODULE_BLOCKS_H

#include <stddef.h>

enum { MODULE_PAGE = 65536 }; // bytes

// As malloc and free.
void *module_take_block(size_t size);
void module_return_block(void *memory);

// The allocator's source, which it never gives back to. Returns new pages, not always after the last, or NULL.
void *module_add_pages(size_t count);

#endif

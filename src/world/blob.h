// Bytes of any length, kept in the state as a list of chunks. A blob is its first chunk's id; 0 is the empty one.
#ifndef SKUA_WORLD_BLOB_H
#define SKUA_WORLD_BLOB_H

#include "world/table.h"

static inline uint32_t chunks_for(size_t size) { return (uint32_t)((size + CHUNK_BYTES - 1) / CHUNK_BYTES); }

// Its chunks have been reserved.
uint32_t sk_blob_create(skua_world *world, const void *bytes, size_t size);
void sk_blob_destroy(skua_world *world, uint32_t blob);

// Copies up to `capacity` bytes, and returns the whole size.
uint32_t sk_blob_read(const skua_world *world, uint32_t blob, void *out, size_t capacity);

#endif

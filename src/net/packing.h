// Packs a saved world as copies from a level that the other end has, and from its own earlier bytes: Lempel and Ziv's
// method of 1977, with the level as a preset dictionary. See docs/protocol.md.
#ifndef SKUA_NET_PACKING_H
#define SKUA_NET_PACKING_H

#include "net/wire.h"

// Names a level. Copies are of its bytes, which a release with another saved format writes differently for the same
// world, so the checksum that ends them is mixed in.
static inline uint64_t level_hash(uint64_t world_hash, skua_bytes saved) {
    return world_hash ^ load_u32((const uint8_t *)saved.data + saved.size - sizeof(uint32_t));
}

// For each hash of a few bytes, a place where they stand, plus 1. Zeros are an empty one.
typedef ARRAY(uint32_t) byte_index;

// False if there is no memory.
bool sk_index_bytes(heap *heap, byte_index *index, skua_bytes bytes);

// `level` may be empty, and then its index is not read. Running out of memory fails the writer.
void sk_pack(byte_writer *out, skua_bytes bytes, skua_bytes level, const byte_index *level_index);

// `out` is empty. False if the bytes are malformed, or if memory ran out, which fails the writer.
bool sk_unpack(byte_writer *out, skua_bytes packed, skua_bytes level);

#endif

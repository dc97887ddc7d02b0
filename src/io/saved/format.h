// The frame of a saved world, which docs/formats.md describes. It is the same in every format version, so that a newer
// file can be told from a corrupt one.
#ifndef SKUA_IO_SAVED_FORMAT_H
#define SKUA_IO_SAVED_FORMAT_H

#include "io/bytes.h"

#include <skua/scene.h>

// No text starts with the first byte, and a transfer that rewrites line ends changes the last two.
#define SAVED_MAGIC "\x89SKUAW\r\n"

enum {
    SAVED_FORMAT_VERSION = 1,
    SAVED_MAGIC_SIZE = sizeof SAVED_MAGIC - 1,
    SAVED_FORMAT_AT = SAVED_MAGIC_SIZE,
    SAVED_SIMULATION_AT = SAVED_FORMAT_AT + 4,
    SAVED_LENGTH_AT = SAVED_SIMULATION_AT + 4,
    SAVED_HEADER_SIZE = SAVED_LENGTH_AT + 4,
    SAVED_CHECKSUM_SIZE = 4,
    LONGEST_SAVED_NAME = 63 // of a section or a field
};

// Bytes of records for each byte of a file. A record's mask alone is 1/32 of its fields, so whatever is written stays
// near 32; the rest is room for records to outgrow older files. With their indices they come to SKUA_MAX_LOAD_RATIO.
enum { MOST_RECORD_EXPANSION = 40 };

// A record starts with a bit for each of its words.
static inline uint32_t mask_size(uint32_t words) { return (words + 7) / 8; }

// Whether the bytes start as a saved world does, however soon they end.
bool sk_is_saved_world(const void *bytes, size_t size);

// skua_world_load for a saved world. Nothing may be NULL but `bytes`, if there are none.
skua_world *sk_saved_world_load(const void *bytes, size_t size, const skua_load_options *options, skua_error *error);

#endif

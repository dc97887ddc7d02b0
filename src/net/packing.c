#include "net/packing.h"

#include "base/sort.h"

#include <string.h>

enum {
    HASHED_BYTES = 6,
    LEAST_COPY = 4, // bytes; shorter ones cost more than they save
    MOST_INDEX_BITS = 18,
    // Beyond the level's own size, no copy is longer. So a few hostile bytes cannot unpack to gigabytes.
    LONGEST_FREE_COPY = 512,
    LEAST_COPY_BYTES = 3 // that one takes to write
};

static uint32_t slot_of(const byte_index *index, const uint8_t *at) {
    uint64_t word = 0;
    memcpy(&word, at, HASHED_BYTES);
    return (uint32_t)((word * 0x9E3779B97F4A7C15ULL >> 32) * index->count >> 32);
}

static bool make_index(heap *heap, byte_index *index, size_t size) {
    uint32_t bits = bits_for((uint32_t)size), slots = 1U << (bits < MOST_INDEX_BITS ? bits : MOST_INDEX_BITS);
    index->count = 0;
    if (!ARRAY_RESERVE(heap, *index, slots)) return false;
    index->count = slots;
    // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): there is at least one slot
    memset(index->items, 0, slots * sizeof *index->items);
    return true;
}

bool sk_index_bytes(heap *heap, byte_index *index, skua_bytes bytes) {
    if (!make_index(heap, index, bytes.size)) return false;
    for (uint32_t at = 0; at + HASHED_BYTES <= bytes.size; at++)
        index->items[slot_of(index, (const uint8_t *)bytes.data + at)] = at + 1;
    return true;
}

// A source is a place in the level followed by the bytes themselves.
typedef struct copy {
    uint32_t source, size;
} copy;

typedef struct packer {
    const uint8_t *bytes, *level;
    uint32_t size, level_size;
    const byte_index *level_index;
    byte_index own_index;
    uint32_t level_offset; // of the last copy from the level: its source less its place
} packer;

static uint32_t longest_copy(uint32_t at, uint32_t level_size) {
    return at + LONGEST_FREE_COPY < level_size ? level_size - at : LONGEST_FREE_COPY;
}

static void try_source(const packer *packer, uint32_t at, uint32_t source, copy *best) {
    const bool in_level = source < packer->level_size;
    const uint8_t *from = in_level ? packer->level + source : packer->bytes + (source - packer->level_size);
    uint32_t most = longest_copy(at, packer->level_size), size = 0;
    if (packer->size - at < most) most = packer->size - at;
    if (in_level && packer->level_size - source < most) most = packer->level_size - source;
    while (size < most && from[size] == packer->bytes[at + size]) size++;
    if (size > best->size) *best = (copy){source, size};
}

// Most of a state lies as it did in the level, so going on from the last copy is tried first.
static copy find_copy(packer *packer, uint32_t at) {
    copy best = {0};
    if (at + packer->level_offset < packer->level_size) try_source(packer, at, at + packer->level_offset, &best);
    if (at + HASHED_BYTES > packer->size) return best;
    const uint8_t *here = packer->bytes + at;
    uint32_t in_level = packer->level_size ? packer->level_index->items[slot_of(packer->level_index, here)] : 0;
    uint32_t *earlier = &packer->own_index.items[slot_of(&packer->own_index, here)];
    copy other = {0, best.size + LEAST_COPY_BYTES - 1}; // it must pay for a longer source
    if (in_level) try_source(packer, at, in_level - 1, &other);
    if (*earlier) try_source(packer, at, packer->level_size + *earlier - 1, &other);
    *earlier = at + 1;
    return other.size >= best.size + LEAST_COPY_BYTES ? other : best;
}

// Even numbers say how far back in the bytes themselves, and odd ones how far from the last copy's line in the level.
static void write_source(byte_writer *out, packer *packer, uint32_t at, uint32_t source) {
    if (source >= packer->level_size) {
        sk_write_number(out, 2 * (uint64_t)(at - (source - packer->level_size)));
        return;
    }
    int64_t jump = (int32_t)(source - at - packer->level_offset);
    sk_write_number(out, (uint64_t)(jump < 0 ? -4 * jump - 1 : 4 * jump + 1));
    packer->level_offset = source - at;
}

void sk_pack(byte_writer *out, skua_bytes bytes, skua_bytes level, const byte_index *level_index) {
    packer packer = {bytes.data, level.data, (uint32_t)bytes.size, (uint32_t)level.size, level_index};
    out->failed |= !make_index(out->heap, &packer.own_index, bytes.size);
    for (uint32_t at = 0; at < packer.size && !out->failed;) {
        const uint32_t first = at;
        copy found = {0};
        while (at < packer.size && (found = find_copy(&packer, at)).size < LEAST_COPY) at++;
        sk_write_number(out, at - first);
        sk_write_bytes(out, packer.bytes + first, at - first);
        if (at == packer.size) break;
        sk_write_number(out, found.size);
        write_source(out, &packer, at, found.source);
        at += found.size;
    }
    ARRAY_FREE(out->heap, packer.own_index);
}

static bool unpack_copy(byte_writer *out, byte_reader *in, skua_bytes level, uint32_t *level_offset) {
    const uint32_t at = out->bytes.count, size = sk_read_up_to(in, longest_copy(at, (uint32_t)level.size));
    const uint64_t code = sk_read_number(in);
    uint8_t *to = size && !in->failed ? sk_write_room(out, size) : NULL;
    if (!to) return false;
    if (code % 2 == 0) {
        if (!code || code / 2 > at) return false;
        const uint8_t *from = to - code / 2;
        for (uint32_t i = 0; i < size; i++) to[i] = from[i]; // it may overlap what it writes
        return true;
    }
    *level_offset += code % 4 == 1 ? (uint32_t)(code / 4) : 0 - (uint32_t)(code / 4 + 1);
    const uint32_t source = at + *level_offset;
    if ((uint64_t)source + size > level.size) return false;
    memcpy(to, (const uint8_t *)level.data + source, size);
    return true;
}

bool sk_unpack(byte_writer *out, skua_bytes packed, skua_bytes level) {
    byte_reader in = {packed.data, packed.size};
    for (uint32_t level_offset = 0; in.left;) {
        uint32_t size = sk_read_up_to(&in, SKUA_MAX_SESSION_STATE);
        const uint8_t *plain = read_bytes(&in, size);
        if (!plain) return false;
        sk_write_bytes(out, plain, size);
        if ((in.left && !unpack_copy(out, &in, level, &level_offset)) || out->bytes.count > SKUA_MAX_SESSION_STATE)
            return false;
    }
    return !out->failed;
}

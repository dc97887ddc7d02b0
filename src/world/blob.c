#include "world/blob.h"

static size_t within_chunk(size_t size) { return size < CHUNK_BYTES ? size : CHUNK_BYTES; }

uint32_t sk_blob_create(skua_world *world, const void *bytes, size_t size) {
    uint32_t first = 0;
    for (size_t i = chunks_for(size); i-- > 0;) {
        uint32_t id = sk_table_take(world, TABLE_CHUNKS);
        chunk *chunk = sk_edit(world, TABLE_CHUNKS, id);
        chunk->next = first;
        chunk->size = (uint32_t)(size - i * CHUNK_BYTES);
        memcpy(chunk->bytes, (const char *)bytes + i * CHUNK_BYTES, within_chunk(chunk->size));
        first = id;
    }
    return first;
}

void sk_blob_destroy(skua_world *world, uint32_t blob) {
    while (blob) {
        uint32_t next = world->chunks[blob].next;
        sk_table_give_back(world, TABLE_CHUNKS, blob);
        blob = next;
    }
}

uint32_t sk_blob_read(const skua_world *world, uint32_t blob, void *out, size_t capacity) {
    uint32_t size = world->chunks[blob].size;
    size_t wanted = capacity < size ? capacity : size;
    for (size_t done = 0; done < wanted; done += CHUNK_BYTES, blob = world->chunks[blob].next)
        memcpy((char *)out + done, world->chunks[blob].bytes, within_chunk(wanted - done));
    return size;
}

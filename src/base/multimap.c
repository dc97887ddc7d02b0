// A hash table with a doubly linked list in each bucket, and as many buckets as ids.
#include "base/multimap.h"

#include <string.h>

bool sk_multimap_reset(heap *heap, multimap *map, uint32_t end) {
    map->entries.count = map->buckets.count = 0;
    if (!ARRAY_RESERVE(heap, map->entries, end) || !ARRAY_RESERVE(heap, map->buckets, end) ||
        !sk_id_set_reserve(heap, &map->found, map->entries.capacity))
        return false;
    map->entries.count = map->buckets.count = end;
    memset(map->entries.items, 0, end * sizeof *map->entries.items);
    memset(map->buckets.items, 0, end * sizeof *map->buckets.items);
    return true;
}

void sk_multimap_free(heap *heap, multimap *map) {
    ARRAY_FREE(heap, map->entries);
    ARRAY_FREE(heap, map->buckets);
    sk_id_set_free(heap, &map->found);
}

// Fibonacci hashing (Knuth, volume 3, section 6.4), which spreads consecutive keys evenly.
static uint32_t *bucket_of(multimap *map, uint32_t key) {
    const uint32_t golden_ratio = 0x9E3779B9U;
    return &map->buckets.items[(uint64_t)(uint32_t)(key * golden_ratio) * map->buckets.count >> 32];
}

void sk_multimap_put(multimap *map, uint32_t id, uint32_t key) {
    multimap_entry *entries = map->entries.items, before = entries[id];
    if (before.key == key) return;
    if (before.key) {
        *(before.previous ? &entries[before.previous].next : bucket_of(map, before.key)) = before.next;
        if (before.next) entries[before.next].previous = before.previous;
    }
    entries[id] = (multimap_entry){.key = key};
    if (!key) return;
    uint32_t *first = bucket_of(map, key);
    entries[id].next = *first;
    if (*first) entries[*first].previous = id;
    *first = id;
}

id_list sk_multimap_find(multimap *map, uint32_t key) {
    sk_id_set_clear(&map->found);
    for (uint32_t id = *bucket_of(map, key); id; id = map->entries.items[id].next)
        if (map->entries.items[id].key == key) id_set_put(&map->found, id, true);
    return sk_id_set_list(&map->found);
}

// Walks the bucket and the ids side by side, so a key that many ids share is found as soon as the first of them is.
uint32_t sk_multimap_lowest(multimap *map, uint32_t key, uint32_t after) {
    const multimap_entry *entries = map->entries.items;
    uint32_t lowest = 0, in_order = after;
    for (uint32_t id = *bucket_of(map, key); id; id = entries[id].next) {
        if (++in_order < map->entries.count && entries[in_order].key == key) return in_order;
        if (entries[id].key == key && id > after && (!lowest || id < lowest)) lowest = id;
    }
    return lowest;
}

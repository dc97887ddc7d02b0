// Finds ids by key. Each id has at most one key, and many may share it. Putting takes constant time and never
// allocates, and no answer depends on the order in which ids were put.
#ifndef SKUA_BASE_MULTIMAP_H
#define SKUA_BASE_MULTIMAP_H

#include "base/id_set.h"

typedef struct multimap_entry {
    uint32_t key;            // 0 if the id is not in the map
    uint32_t next, previous; // in its bucket; 0 at either end
} multimap_entry;

typedef struct multimap {
    ARRAY(multimap_entry) entries; // by id; id 0 means none
    ARRAY(uint32_t) buckets;       // each one's first id
    id_set found;                  // the last answer
} multimap;

// Empties the map, and makes room for the ids below `end`. False if there is no memory; it then holds no ids.
bool sk_multimap_reset(heap *heap, multimap *map, uint32_t end);
void sk_multimap_free(heap *heap, multimap *map);

// Gives the id this key in place of the one that it had. A key of 0 takes it out.
void sk_multimap_put(multimap *map, uint32_t id, uint32_t key);

// Returns the ids with this key, ascending. The list lasts until the next find or reset.
id_list sk_multimap_find(multimap *map, uint32_t key);

// Returns the lowest id above `after` that has the key, or 0.
uint32_t sk_multimap_lowest(multimap *map, uint32_t key, uint32_t after);

#endif

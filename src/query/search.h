// What all queries share: their checked arguments, the trees to look in, and their scratch memory.
#ifndef SKUA_QUERY_SEARCH_H
#define SKUA_QUERY_SEARCH_H

#include "geometry/cast.h"
#include "geometry/tree_walk.h"
#include "math/ordered_bits.h"
#include "world/objects.h"

#include <skua/query.h>

#define NO_ROTATION ((vec2){1, 0})

// A move, or a range, that spans the world. Metres.
#define LONGEST_QUERY (4 * SKUA_MAX_COORDINATE)

typedef struct part_hit {
    uint32_t part, shape;
    meeting meeting; // in the part's frame
} part_hit;

typedef struct blast_push {
    uint32_t body;
    vec2 impulse, point;
} blast_push;

// Derived. Nothing in it lasts from one query to the next.
typedef struct query_memory {
    ARRAY(part_hit) hits;
    ARRAY(uint64_t) keys, spare_keys;
    ARRAY(vec2) outline;
    ARRAY(blast_push) pushes;
} query_memory;

typedef struct search {
    skua_world *world;
    collision_filter filter;
    uint32_t ignored_body, ignored_flags;
    bool skip_inside;
    uint32_t tree_count;
    tree_view trees[TREE_COUNT + LAZY_TREE_VIEWS]; // between them, every part that it can find
} search;

// Checks the filter, and makes the trees and `world->queries` ready. False once it has recorded a refusal.
bool sk_search_start(search *out, skua_world *world, const skua_query_filter *filter);

static inline bool search_accepts(const search *search, const part *part) {
    if (part->body == search->ignored_body || part->flags & search->ignored_flags) return false;
    collision_filter own = search->filter;
    if (!own.ignore && !own.category && !own.group) return true;
    collision_filter other = search->world->shapes[part->shape].filter;
    // A query without a category is not subject to the shape's own filter, even one that collides with nothing.
    if (!own.category) own.category = 1, other.ignore = 0, other.category |= !other.category;
    return filters_pass(own, other);
}

// Parts are taken from a tree this many at a time, so that the waits for their records overlap.
enum { SEARCH_BATCH = 32 };

// Goes through the accepted parts whose boxes overlap a box.
typedef struct box_search {
    const search *search;
    uint32_t next_tree;
    tree_query query;
    uint32_t next, count, batch[SEARCH_BATCH];
} box_search;

void sk_box_search_start(box_search *out, const search *search, bounds box);

// Refills the batch. False if no parts are left.
bool sk_box_search_more(box_search *boxes);

// Returns 0 when there are no more.
static inline uint32_t box_search_next(box_search *boxes) {
    while (boxes->next < boxes->count || sk_box_search_more(boxes)) {
        uint32_t id = boxes->batch[boxes->next++];
        if (search_accepts(boxes->search, &boxes->search->world->parts[id])) return id;
    }
    return 0;
}

typedef struct placed_probe {
    convex convex;
    pose pose;
} placed_probe;

// False once it has recorded a refusal.
bool sk_place_probe(placed_probe *out, skua_world *world, const skua_probe *probe);

// The corners are finite, and `low` is not above `high`.
convex sk_box_convex(bounds box);

// Sorts the scratch keys, as sk_sort does. False if there is no memory; it records no error.
bool sk_sort_keys(skua_world *world, uint32_t low_bit, uint32_t high_bit);

static inline pose pose_of_part(const skua_world *world, uint32_t id) {
    return world->motions[world->parts[id].body].pose;
}

#endif

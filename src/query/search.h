// What all queries share: their checked arguments, the trees to look in, and their scratch memory.
#ifndef SKUA_QUERY_SEARCH_H
#define SKUA_QUERY_SEARCH_H

#include "geometry/cast.h"
#include "geometry/tree_walk.h"
#include "math/ordered_bits.h"
#include "world/soft/soft.h"
#include "world/solid.h"

#include <skua/query.h>

#define NO_ROTATION ((vec2){1, 0})

// A move, or a range, that spans the world. Metres.
#define LONGEST_QUERY (4 * SKUA_MAX_COORDINATE)

typedef struct part_hit {
    piece piece;
    uint32_t shape;
    meeting meeting; // in the part's frame
    bool at_corner;  // a thin probe passed within a flush gap of one
} part_hit;

typedef struct part_push {
    piece piece;
    vec2 point, normal; // in the world
    float depth;
} part_push;

typedef struct blast_push {
    uint32_t body;
    vec2 impulse, point;
} blast_push;

typedef struct rewound_pose {
    pose pose;
    vec2 remainder;
} rewound_pose;

// Derived. Nothing in it lasts from one query to the next.
typedef struct query_memory {
    ARRAY(part_hit) hits;
    ARRAY(uint64_t) keys, spare_keys;
    ARRAY(part_push) part_pushes;
    ARRAY(blast_push) pushes;
    ARRAY(rewound_pose) rewound; // by place among the owned bodies
} query_memory;

typedef struct search {
    skua_world *world;
    collision_filter filter;
    uint32_t ignored_body, ignored_flags;
    bool ignores_hub; // the ignored body is one, and stands for its links
    bool skip_inside, one_way_as_solid;
    uint32_t tree_count;
    tree_view trees[TREE_COUNT + LAZY_TREE_VIEWS]; // between them, every part that it can find
} search;

// Checks the filter, and makes the trees and `world->queries` ready. False once it has recorded a refusal.
bool sk_search_start(search *out, skua_world *world, const skua_query_filter *filter);

static inline bool search_accepts(const search *search, const part *part) {
    if (part->body == search->ignored_body || part->flags & search->ignored_flags) return false;
    if (search->ignores_hub && whole_of(search->world, part->body) == search->ignored_body) return false;
    collision_filter own = search->filter;
    if (!own.ignore && !own.category && !own.group) return true;
    return query_filter_passes(own, search->world->shapes[part->shape].filter);
}

// The part that answers for the inside of a soft body, if that holds the point and the search accepts it; otherwise 0.
static inline uint32_t skin_part_round(const search *search, const soft_body *soft, vec2 point) {
    const uint32_t id = sk_skin_part_round(search->world, soft, point);
    return id && search_accepts(search, &search->world->parts[id]) ? id : 0;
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

// Sorts the scratch keys, as sk_sort does. False if there is no memory; it records no error.
bool sk_sort_keys(skua_world *world, uint32_t low_bit, uint32_t high_bit);

// The order of equal answers: by shape, and then as a map's cells would come if they were shapes.
static inline uint64_t answer_key(const skua_world *world, piece piece) {
    return pair_key(world->parts[piece.part].shape, cell_key(piece));
}

static inline vec2 rotation_of_part(const skua_world *world, uint32_t id) {
    return world->motions[world->parts[id].body].pose.rotation;
}

// As precise far from the origin as near it.
static inline pose probe_in_part(const skua_world *world, uint32_t id, const placed_probe *probe) {
    return (pose){point_in_body(&world->motions[world->parts[id].body], probe->pose.position),
                  unrotate(rotation_of_part(world, id), probe->pose.rotation)};
}

static inline bool ignores_one_way(const search *search, uint32_t id) {
    return search->one_way_as_solid || search->world->parts[id].flags & PART_SENSOR;
}

// A search as it stands at one piece, which decides the neighbours that count.
typedef struct visit {
    const search *search;
    piece piece;
} visit;

// `context` is a visit. A sensor is joined only by its own parts.
bool sk_joins_visited(const void *context, uint32_t part);

// The solid round the visited part, for a probe at `where` in its frame. It points to the visit.
static inline solid solid_for_probe(const visit *visit, const convex *probe, pose where) {
    const search *search = visit->search;
    return (solid){.world = search->world,
                   .part = visit->piece.part,
                   .trees = search->trees,
                   .tree_count = search->tree_count,
                   .collides = sk_joins_visited,
                   .context = visit,
                   .visitor = probe,
                   .visitor_pose = where,
                   .ignores_one_way = ignores_one_way(search, visit->piece.part),
                   .cell = visit->piece.cell};
}

// Whether the visitor, which overlaps the part, is held by it and not on its way through a one-way shape. If it is held
// beside a seam, this lifts it on to the top, from where the solid can tell its open face.
bool sk_is_held(solid *solid);

static inline bool may_be_one_solid(const skua_world *world, piece one, piece other) {
    const part *a = &world->parts[one.part], *b = &world->parts[other.part];
    if ((a->flags | b->flags) & PART_SENSOR) return a->shape == b->shape && cell_key(one) == cell_key(other);
    return a->body == b->body || !((a->flags | b->flags) & PART_DYNAMIC);
}

#endif

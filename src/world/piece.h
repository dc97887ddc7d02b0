// Pieces: the convex things that collide. An ordinary part is one piece. A tile map's part only bounds the map, and
// stands for a piece for each convex part of each cell, which is looked up and never stored. A map with sensor tiles
// has a second part for those. Nothing here allocates, and all is safe on any worker.
#ifndef SKUA_WORLD_PIECE_H
#define SKUA_WORLD_PIECE_H

#include "world/extras.h"
#include "world/ring.h"

static inline bool has_tile_maps(const skua_world *world) {
    return sk_has_extras && world->globals.pools[TABLE_TILE_MAPS].living;
}

static inline bool is_map_shape(const shape *shape) { return sk_has_extras && shape->tile_map; }
static inline bool is_map_part(const part *part) { return sk_has_extras && part->flags & PART_MAP; }
static inline bool is_cell(piece piece) { return sk_has_extras && piece.cell; }

static inline const tile_map *map_of(const skua_world *world, uint32_t part_id) {
    return &world->tile_maps[world->shapes[world->parts[part_id].shape].tile_map];
}

static inline uint32_t cell_value(const skua_world *world, const tile_map *map, uint32_t place) {
    return world->cell_blocks[map->first_block + place / BLOCK_CELLS].cells[place % BLOCK_CELLS];
}

// A piece's `cell` is 0 for an ordinary part. In a map it counts the parts of the cells, from SKUA_MAX_TILE_PARTS.
static inline uint32_t cell_code(uint32_t place) { return (place + 1) * SKUA_MAX_TILE_PARTS; }
static inline uint32_t place_of(piece piece) { return piece.cell / SKUA_MAX_TILE_PARTS - 1; }

// A cell stands for a shape: this is equal for its pieces, and 0 for an ordinary part.
static inline uint32_t cell_key(piece piece) { return piece.cell / SKUA_MAX_TILE_PARTS; }
static inline piece piece_of_key(uint32_t part_id, uint32_t key) { return (piece){part_id, key * SKUA_MAX_TILE_PARTS}; }

// The record of a cell's piece, which exists.
const tile *sk_tile_of(const skua_world *world, piece piece);

// Write the convex of one part of a tile in a cell with these flips, or of a cell's piece, and return `room`.
const convex *sk_tile_convex(const tile_map *map, const tile *tile, uint32_t flips, uint32_t place, convex *room);
const convex *sk_cell_convex(const skua_world *world, piece piece, convex *room);

// The piece's convex, in its body's frame. Neighbouring cells share their corners bit for bit.
static inline const convex *piece_convex(const skua_world *world, piece piece, convex *room) {
    return is_cell(piece) ? sk_cell_convex(world, piece, room) : &world->convexes[piece.part];
}

// The same, with room that lasts to the end of the enclosing block.
#define CONVEX_OF(world, piece)                                                                                        \
    (is_cell(piece) ? sk_cell_convex(world, piece, &(convex){0}) : &(world)->convexes[(piece).part])

static inline const surface_material *piece_material(const skua_world *world, piece piece) {
    const tile *tile = is_cell(piece) ? sk_tile_of(world, piece) : NULL;
    return tile && tile->flags & TILE_HAS_MATERIAL ? &tile->material
                                                   : &world->shapes[world->parts[piece.part].shape].material;
}

// A unit vector in the body's frame, or zero.
static inline vec2 piece_one_way(const skua_world *world, piece piece) {
    vec2 own = is_cell(piece) ? sk_tile_of(world, piece)->one_way : (vec2){0, 0};
    return is_zero(own) ? world->shapes[world->parts[piece.part].shape].one_way : own;
}

static inline bool is_one_way_piece(const skua_world *world, piece piece) {
    return !is_zero(piece_one_way(world, piece));
}

// The piece's `convex_flag`s.
static inline uint32_t piece_flags(const skua_world *world, piece piece) {
    if (!is_cell(piece)) return world->convexes[piece.part].flags;
    return sk_tile_of(world, piece)->corner_count == 2 ? CONVEX_LINE | CONVEX_CHAIN : 0;
}

// Lines do not collide with each other.
static inline bool are_lines(const skua_world *world, piece a, piece b) {
    return piece_flags(world, a) & CONVEX_LINE && piece_flags(world, b) & CONVEX_LINE;
}

// These two take any piece of a living part, even one whose cell has since been changed or is not in the map.
skua_cell sk_cell_of(const skua_world *world, piece piece);
bool sk_cell_is_edited(const skua_world *world, piece piece);

// The cells from `low` to `high`, both included. Index 0 is the column, and 1 the row.
typedef struct cell_range {
    int32_t low[2], high[2];
} cell_range;

// What the cells cover, in the body's frame.
bounds sk_range_bounds(const tile_map *map, cell_range range);

static inline cell_range whole_range(const tile_map *map) {
    return (cell_range){{0, 0}, {(int32_t)map->columns - 1, (int32_t)map->rows - 1}};
}

static inline cell_range range_at(const tile_map *map, uint32_t place) {
    int32_t column = (int32_t)(place % map->columns), row = (int32_t)(place / map->columns);
    return (cell_range){{column, row}, {column, row}};
}

// Goes through some of the pieces of one part. An ordinary part gives itself, wherever it is.
typedef struct piece_search {
    piece piece;         // the present one
    uint32_t left;       // further pieces of the present cell; for an ordinary part, 1 until it has been given
    const tile_map *map; // NULL for an ordinary part, which uses nothing below
    const skua_world *world;
    cell_range range; // its first row is the present one
    int32_t column;   // the next
    // A moving box takes one column or row at a time, from near to far.
    int32_t slab, slabs_left, axis;
    float low[2], high[2], move[2]; // in cells
    float entry;                    // the fraction of the move before which the box cannot reach the present piece
    float limit;                    // lower it to leave out what has a later entry
} piece_search;

// These start a search of a map's part: of a range, of the cells that a box touches, and of those that it touches as it
// moves. Boxes and moves are in the body's frame.
void sk_search_range(piece_search *search, const skua_world *world, uint32_t part_id, cell_range range);
void sk_search_box(piece_search *search, const skua_world *world, uint32_t part_id, bounds box);
void sk_search_along(piece_search *search, const skua_world *world, uint32_t part_id, bounds box, vec2 move);
bool sk_next_cell_piece(piece_search *search);

// A box in a frame, or in that of a part's body, that holds a box of the world.
bounds sk_box_in_frame(pose frame, bounds box);

static inline bounds box_in_part(const skua_world *world, uint32_t part_id, bounds box) {
    return sk_box_in_frame(world->motions[world->parts[part_id].body].pose, box);
}

// Starts a search of an ordinary part. False, with nothing done, for a map's.
static inline bool search_ordinary(piece_search *search, const skua_world *world, uint32_t part_id) {
    if (is_map_part(&world->parts[part_id])) return false;
    search->piece = (piece){part_id, 0}, search->left = 1, search->map = NULL, search->entry = 0;
    return true;
}

// False when there are no more.
static inline bool next_piece(piece_search *search) {
    if (sk_has_extras && search->map) return sk_next_cell_piece(search);
    bool more = search->left;
    search->left = 0;
    return more;
}

// Start a search of any part. The other arguments are evaluated only for a map.
#define SEARCH_PIECES_IN(search, world, part_id, box_in_body)                                                          \
    (search_ordinary(search, world, part_id) ? (void)0 : sk_search_box(search, world, part_id, box_in_body))
#define SEARCH_PIECES_NEAR(search, world, part_id, box_in_world)                                                       \
    SEARCH_PIECES_IN(search, world, part_id, box_in_part(world, part_id, box_in_world))

#define EVERYWHERE ((bounds){{-SKUA_MAX_MAGNITUDE, -SKUA_MAX_MAGNITUDE}, {SKUA_MAX_MAGNITUDE, SKUA_MAX_MAGNITUDE}})

// Loops in which `found.piece` is each piece of the part that a box may touch, row by row.
// NOLINTBEGIN(bugprone-macro-parentheses): `found` is being declared
#define FOR_PIECES_IN(found, world, part_id, box_in_body)                                                              \
    for (piece_search found, *found##_at = (SEARCH_PIECES_IN(&found, world, part_id, box_in_body), &found);            \
         next_piece(found##_at);)
// NOLINTEND(bugprone-macro-parentheses)
#define FOR_PIECES_NEAR(found, world, part_id, box_in_world)                                                           \
    FOR_PIECES_IN (found, world, part_id, box_in_part(world, part_id, box_in_world))
#define FOR_PIECES(found, world, part_id) FOR_PIECES_IN (found, world, part_id, EVERYWHERE)

// `found.piece` is each piece of the body.
#define FOR_BODY_PIECES(found, world, body_id)                                                                         \
    FOR_BODY_PARTS (found##_part, world, body_id)                                                                      \
        FOR_PIECES (found, world, found##_part)

// False if the part is a map's, and has no piece that the box of the world may touch.
static inline bool has_piece_near(const skua_world *world, uint32_t part_id, bounds box) {
    piece_search found;
    SEARCH_PIECES_NEAR(&found, world, part_id, box);
    return next_piece(&found);
}

#endif

// A coarse occupancy grid of some AABBs, which saves a query of their tree in most places where there are none. It is a
// grid of bits that wraps around, so it may give false positives, but never false negatives.
#ifndef SKUA_GEOMETRY_FOOTPRINT_H
#define SKUA_GEOMETRY_FOOTPRINT_H

#include "math/vec2.h"

enum { FOOTPRINT_SIDE = 64 }; // cells
#define FOOTPRINT_CELL 2.0F   // m

_Static_assert(FOOTPRINT_SIDE == 64, "a row is one uint64_t");

typedef struct footprint {
    uint64_t rows[FOOTPRINT_SIDE];
    uint32_t marks; // AABBs marked so far
    float cells_per_unit;
} footprint;

typedef struct footprint_cells {
    uint64_t columns;
    uint32_t first_row, rows;
} footprint_cells;

// Truncation merges the two cells beside zero, which is harmless because the mapping stays monotonic.
static inline int32_t footprint_cell(float x) { return (int32_t)clamp(x, -1e9F, 1e9F); }

static inline footprint_cells cells_under(const footprint *map, bounds box) {
    box = (bounds){scale(box.low, map->cells_per_unit), scale(box.high, map->cells_per_unit)};
    uint32_t column = (uint32_t)footprint_cell(box.low.x), wide = (uint32_t)footprint_cell(box.high.x) - column;
    uint32_t row = (uint32_t)footprint_cell(box.low.y), high = (uint32_t)footprint_cell(box.high.y) - row;
    uint64_t run = wide < FOOTPRINT_SIDE - 1 ? (2ULL << wide) - 1 : UINT64_MAX;
    return (footprint_cells){run << column % FOOTPRINT_SIDE | run >> -column % FOOTPRINT_SIDE, row,
                             high < FOOTPRINT_SIDE ? high + 1 : FOOTPRINT_SIDE};
}

// After a change of `units_per_meter`, every AABB must be marked again.
static inline void footprint_mark(footprint *map, bounds box, float units_per_meter) {
    map->cells_per_unit = 1 / (FOOTPRINT_CELL * units_per_meter);
    footprint_cells cells = cells_under(map, box);
    for (uint32_t i = 0; i < cells.rows; i++) map->rows[(cells.first_row + i) % FOOTPRINT_SIDE] |= cells.columns;
    map->marks++;
}

static inline bool footprint_meets(const footprint *map, bounds box) {
    footprint_cells cells = cells_under(map, box);
    uint64_t marked = 0;
    for (uint32_t i = 0; i < cells.rows; i++) marked |= map->rows[(cells.first_row + i) % FOOTPRINT_SIDE];
    return marked & cells.columns;
}

static inline bool footprint_holds(const footprint *map, bounds box) {
    footprint_cells cells = cells_under(map, box);
    uint64_t marked = UINT64_MAX;
    for (uint32_t i = 0; i < cells.rows; i++) marked &= map->rows[(cells.first_row + i) % FOOTPRINT_SIDE];
    return !(~marked & cells.columns);
}

#endif

// Convex decomposition: turns any simple outline into convex pieces.
#ifndef SKUA_GEOMETRY_OUTLINE_H
#define SKUA_GEOMETRY_OUTLINE_H

#include "base/memory.h"
#include "math/vec2.h"

enum { MAX_CORNERS = 8 };

// Convex and anticlockwise, with 3 to MAX_CORNERS distinct corners and an area above zero.
typedef struct outline_piece {
    uint32_t count;
    uint16_t corners[MAX_CORNERS]; // indices into the outline's points
} outline_piece;
_Static_assert(SKUA_MAX_OUTLINE_POINTS <= UINT16_MAX + 1, "a piece's corners must index every point");

typedef struct outline {
    ARRAY(vec2) points;          // anticlockwise, without repeated points or those on a straight edge
    ARRAY(outline_piece) pieces; // they tile the outline exactly
    // Scratch memory of partition.c.
    ARRAY(struct side) sides;
    ARRAY(struct diagonal) diagonals;
    ARRAY(struct face) faces;
} outline;

// Replaces the contents of `out`, whose memory is reused, from up to SKUA_MAX_OUTLINE_POINTS finite points in either
// winding. Fails with SKUA_BAD_GEOMETRY or SKUA_OUT_OF_MEMORY.
skua_result sk_outline_split(heap *heap, const vec2 *points, int count, outline *out, skua_error *error);

void sk_outline_free(heap *heap, outline *outline);

#endif

// What sorting points and listing their neighbours agree on.
#ifndef SKUA_STEP_FLUIDS_GRID_H
#define SKUA_STEP_FLUIDS_GRID_H

// Finer columns make tighter blocks, and cost bits in the sort.
enum { COLUMNS_PER_RADIUS = 3 };

// A key of the sort holds a row, a column, and in its lowest bits the point.
enum { POINT_BITS = 24 };

// Searches of the columns and the spots read this many beyond the last.
enum { SEARCH_MARGIN = 32 };

// Where spare points lie: beyond any real one, and small enough that its fourth power is finite.
#define NOWHERE 1e9F

#endif

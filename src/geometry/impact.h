// Time of impact (TOI), for continuous collision detection: when two moving convex shapes first meet, by conservative
// advancement (Mirtich 1996).
#ifndef SKUA_GEOMETRY_IMPACT_H
#define SKUA_GEOMETRY_IMPACT_H

#include "geometry/convex.h"

// A translation and a rotation at constant speeds, from fraction 0 to 1.
typedef struct sweep {
    pose start;
    vec2 pivot; // in the shape's frame: the point that moves in a straight line
    vec2 move;
    float turn;
} sweep;

pose sk_sweep_pose(const sweep *path, float fraction);

// A bound on how much nearer the two come at any time.
float sk_most_approach(const convex *a, const sweep *path_a, const convex *b, const sweep *path_b);

typedef enum impact_kind {
    IMPACT_NONE,     // they miss, or only graze
    IMPACT_HIT,      // they touch at `fraction` and would go on to overlap by the given depth
    IMPACT_CLOSE,    // they start within the given distance
    IMPACT_UNSETTLED // the iterations ran out, as for a very fast spin; they are apart up to `fraction`
} impact_kind;

typedef struct impact {
    impact_kind kind;
    float fraction;
} impact;

// `close` is the distance of IMPACT_CLOSE, and `depth` that of IMPACT_HIT, in metres.
impact sk_find_impact(const convex *a, const sweep *path_a, const convex *b, const sweep *path_b, float close,
                      float depth);

#endif

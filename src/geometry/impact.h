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

typedef struct sweeping {
    const convex *a, *b;
    sweep path_a, path_b;
} sweeping;

// How two sweeping shapes stand at some time.
typedef struct moment {
    float fraction;
    pose b_in_a;
    separation apart;
} moment;

moment sk_moment_at(const sweeping *shapes, float fraction);

// A bound on how far any point of one shape moves relative to the other.
float sk_most_approach(const sweeping *shapes);

// Advances `now` to the first time at which the separation is within `tolerance` of `target`, and says whether there is
// one. A very fast spin can use up the iterations; it then says yes, and stops early.
bool sk_advance_to(const sweeping *shapes, moment *now, float target, float tolerance);

#endif

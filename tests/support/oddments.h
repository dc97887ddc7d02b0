// Bodies of random shapes and sizes, and how deep they are in each other, for tests that state general rules.
#ifndef SKUA_TESTS_ODDMENTS_H
#define SKUA_TESTS_ODDMENTS_H

#include "support/plane.h"
#include "support/stage.h"

enum oddment { ODD_BALL, ODD_CRATE, ODD_CAPSULE, ODD_PLANK, ODD_POLYGON, ODD_CONCAVE, ODDMENTS };

// It reaches at most `reach` from its origin, which is inside it.
skua_body new_oddment(skua_world *world, dice *dice, int kind, float reach, const skua_body_def *def,
                      const skua_shape_def *shape);

// The deepest overlap of a convex part of one body with one of the other, or zero. It looks inside the world.
double overlap_of(skua_world *world, skua_body a, skua_body b);

#endif

// The rules of a user's game, in C that is also C++.
#ifndef SKUA_TESTS_TICK_H
#define SKUA_TESTS_TICK_H

#include <skua/skua.h>

// Pushes each body in a turning direction, and steps.
skua_result swirl(skua_world *world);

#endif

// Looks inside a world, so that tests of rollback and same bits can prove that they reach the solver's rarer state.
#ifndef SKUA_TESTS_STRAIN_H
#define SKUA_TESTS_STRAIN_H

#include <skua/skua.h>

typedef struct strain {
    int direct;     // work spent on clusters in the last step
    int redirected; // bodies, by the time-of-impact stage, in the last step
} strain;

strain strain_of(skua_world *world);

#endif

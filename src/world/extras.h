// The extras are tile maps, characters, fluids, soft bodies, penetration queries and the test of a session. The npm
// package's default module leaves them out, to keep its download small: it defines sk_has_extras as false, and
// optimising the module as a whole drops what that leaves unreachable.
#ifndef SKUA_WORLD_EXTRAS_H
#define SKUA_WORLD_EXTRAS_H

#include "world/check.h"

#ifdef __wasm__
extern const bool sk_has_extras;
#else
static const bool sk_has_extras = true;
#endif

#define NEEDS_EXTRAS "this needs the engine from init({ %s: true })"

// Refuses in a build without them. `option` is that of JavaScript's init.
static inline bool check_has_extras(skua_world *world, const char *option) {
    if (!sk_has_extras) sk_refuse(world, SKUA_UNSUPPORTED, NEEDS_EXTRAS, option);
    return sk_has_extras;
}

#endif

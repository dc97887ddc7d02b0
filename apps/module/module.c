// What JavaScript needs beside the public API: memory for the arguments and results of calls, and the world in which an
// authority that JavaScript did not make records its refusals.
#include "net/authority.h"

#include <stdlib.h>

#ifdef WITHOUT_EXTRAS
const bool sk_has_extras = false; // see src/world/extras.h
#endif

SKUA_API void *module_allocate(size_t size);
SKUA_API void module_release(void *memory);
SKUA_API skua_world *module_get_world(skua_authority *authority);

void *module_allocate(size_t size) { return malloc(size); }
void module_release(void *memory) { free(memory); }
skua_world *module_get_world(skua_authority *authority) { return authority->session.world; }

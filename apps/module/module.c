// What JavaScript needs beside the public API: memory for the arguments and results of calls.
#include <skua/base.h>

#include <stdlib.h>

#ifdef WITHOUT_EXTRAS
const bool sk_has_extras = false; // see src/world/extras.h
#endif

SKUA_API void *module_allocate(size_t size);
SKUA_API void module_release(void *memory);

void *module_allocate(size_t size) { return malloc(size); }
void module_release(void *memory) { free(memory); }

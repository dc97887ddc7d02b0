// The names of bodies, shapes, joints and generators.
#ifndef SKUA_WORLD_NAMES_H
#define SKUA_WORLD_NAMES_H

#include "world/table.h"

// Checks a name, which may be NULL, and reserves room for it and for another blob of `other_size` bytes. False once it
// has recorded a refusal.
bool sk_reserve_name(skua_world *world, const char *name, size_t other_size);

// Gives the object a name that has been reserved. NULL keeps the present one.
void sk_set_name(skua_world *world, table_id table, uint32_t id, const char *name);

// A hash of the object's name, or 0 if it has none.
uint32_t sk_name_key_of(const skua_world *world, table_id table, uint32_t id);

#endif

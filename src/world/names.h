// The names of objects.
#ifndef SKUA_WORLD_NAMES_H
#define SKUA_WORLD_NAMES_H

#include "world/table.h"

// A hash of the object's name, or 0 if it has none.
uint32_t sk_name_key_of(const skua_world *world, table_id table, uint32_t id);

#endif

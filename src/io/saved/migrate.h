// Brings a world that another simulation version saved up to this one.
#ifndef SKUA_IO_SAVED_MIGRATE_H
#define SKUA_IO_SAVED_MIGRATE_H

#include "world/objects.h"

// Gives a meaning to fields that the version lacked, and clears those that it alone had. It trusts no id, because it
// runs before validation.
void sk_migrate_records(skua_world *world, uint32_t simulation_version);

// Has sizes, AABBs, pairs and manifolds made again by this version's rules. Nothing wakes or moves.
void sk_renew_caches(skua_world *world);

#endif

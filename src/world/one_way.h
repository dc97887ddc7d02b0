// Which new contacts a one-way shape takes.
#ifndef SKUA_WORLD_ONE_WAY_H
#define SKUA_WORLD_ONE_WAY_H

#include "world/objects.h"

// Says whether either part is level with a corner of the other's one-way shape, rather than coming down on it. A
// contact made ahead of time there would throw a ball up at each seam between platforms. `normal` is from a to b.
bool sk_skims_one_way_corner(const skua_world *world, const contact_pair *pair, vec2 normal);

#endif

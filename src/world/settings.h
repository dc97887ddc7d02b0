// A world's settings: the part of its definition that is state.
#ifndef SKUA_WORLD_SETTINGS_H
#define SKUA_WORLD_SETTINGS_H

#include "world/world.h"

// Checks the settings, and stores them with the defaults filled in. False once it has recorded a refusal.
bool sk_apply_settings(skua_world *world, const skua_world_def *def);

#endif

// Between a joint's public definition and its record.
#ifndef SKUA_WORLD_JOINT_DEF_H
#define SKUA_WORLD_JOINT_DEF_H

#include "world/objects.h"

#include <skua/joint.h>

// Checks the definition, and fills in all of `out` but its slot, rings and name. False once it has recorded a refusal.
bool sk_joint_from_def(skua_world *world, const skua_joint_def *def, joint *out);

static inline bool has_axis(uint32_t type) { return type == SKUA_JOINT_PRISMATIC || type == SKUA_JOINT_WHEEL; }
static inline bool is_coupling(uint32_t type) { return type == SKUA_JOINT_GEAR || type == SKUA_JOINT_PULLEY; }

// What a gear or a pulley holds constant, as the bodies stand now: one side's measure plus the ratio times the other's.
double sk_coupling_total(const skua_world *world, const joint *coupling);

skua_joint_def sk_joint_to_def(const skua_world *world, const joint *joint);

// Moves a new joint's anchors by what the floats of their world points left out.
void sk_joint_refine(skua_world *world, uint32_t id, const vec2 remainders[2], bool measures_length);

#endif

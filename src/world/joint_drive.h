// A joint's limit, motors and springs: between their public form and the record.
#ifndef SKUA_WORLD_JOINT_DRIVE_H
#define SKUA_WORLD_JOINT_DRIVE_H

#include "world/joint_def.h"

// `present` is all zero for a joint that is being created. False once they have recorded a refusal.
bool sk_check_drive(skua_world *world, const skua_joint_def *def, const joint *present);
bool sk_check_motor(skua_world *world, uint32_t type, skua_motor motor, const joint *present);

void sk_store_drive(joint *joint, const skua_joint_def *def);
void sk_store_motor(joint *joint, skua_motor motor);
void sk_read_drive(const joint *joint, skua_joint_def *def);

#endif

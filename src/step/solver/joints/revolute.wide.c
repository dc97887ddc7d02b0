// Revolute joints and welds: the anchors are held together, and the drive acts on the angle.
#include "step/solver/joints/drive.h"

KERNEL wrench revolute_wrench(const joint_block *block, wide2 force, wide torque) {
    return with_torque(row_at(block->arm_a, block->arm_b, force), torque);
}

KERNEL wrench total(const joint_block *block) { return revolute_wrench(block, block->lock, drive_impulse(block)); }

KERNEL void iterate(const solver *solver, joint_block *block, body_pair *pair) {
    lock_rows lock = {.mass = point_mass(pair, block->arm_a, block->arm_b),
                      .error = block->gap,
                      .speed = point_velocity(pair, block->arm_a, block->arm_b)};
    wide2 change = solve_lock(solver, block, &lock);
    free_row turning = turning_row(block, pair);
    if (block->features & JOINT_DRIVE) {
        lock.coupling = wide2_left(
            wide2_along(wide2_scale(block->arm_a, pair->inverse_inertia_a), block->arm_b, pair->inverse_inertia_b));
        wide2 reaction = eliminate_lock(solver, &lock, change, &turning);
        solve_drive(solver, block, &turning);
        change = wide2_along(change, reaction, turning.change);
    }
    block->lock = wide2_add(block->lock, change);
    apply_joint(block, pair, revolute_wrench(block, change, turning.change));
}

void WIDE(solve_revolute_joints)(const solver *solver, joint_block *block) {
    run_joints(solver, block, false, total, iterate);
}

// Revolute joints and welds: the anchors are held together, and the drive acts on the angle.
#include "step/solver/joints/drive.h"

KERNEL wrench revolute_wrench(const joint_block *block, wide2 force, wide torque) {
    hinge_arms arms = arms_to_hinge(block);
    return with_torque(row_at(arms.a, arms.b, force), torque);
}

KERNEL wrench total(const joint_block *block) { return revolute_wrench(block, block->lock, drive_impulse(block)); }

KERNEL void iterate(const solver *solver, joint_block *block, body_pair *pair) {
    hinge_arms arms = arms_to_hinge(block);
    lock_rows lock = {
        .mass = point_mass(pair, arms.a, arms.b), .error = block->gap, .speed = point_velocity(pair, arms.a, arms.b)};
    if (solver->pass == PASS_PUSH) lock.speed = wide2_add(lock.speed, hinge_drift(solver, block, pair));
    wide2 change = solve_lock(solver, block, &lock);
    free_row turning = turning_row(block, pair);
    if (block->features & JOINT_DRIVE) {
        lock.coupling =
            wide2_left(wide2_along(wide2_scale(arms.a, pair->inverse_inertia_a), arms.b, pair->inverse_inertia_b));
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

// Wheel joints: b's anchor is held on a line fixed in a. Spring and limit act along the line, and the motor turns b.
#include "step/solver/joints/drive.h"

KERNEL wrench suspension_wrench(const joint_block *block, wide across, wide along) {
    return row_fixed_in_a(block, wide2_along(wide2_scale(wide2_left(block->axis), across), block->axis, along));
}

KERNEL wrench total(const joint_block *block) {
    return with_torque(suspension_wrench(block, block->lock.x, block->spring + block->limit), block->motor);
}

KERNEL void iterate(const solver *solver, joint_block *block, body_pair *pair) {
    free_row turning = turning_row(block, pair);
    solve_motor(block, &turning, block->motor_speed);
    apply_joint(block, pair, with_torque((wrench){0}, turning.change));

    wrench across = row_fixed_in_a(block, wide2_left(block->axis)), along = row_fixed_in_a(block, block->axis);
    lock_rows lock = {.mass.xx = wide_inverse(response_along(pair, across)),
                      .error.x = wide2_dot(block->gap, across.linear),
                      .speed.x = speed_along(pair, across),
                      .coupling.x = turning_response(pair, across, along)};
    wide2 change = solve_lock(solver, block, &lock);
    free_row sliding = sliding_row(pair, along, wide2_dot(block->gap, block->axis));
    wide2 reaction = eliminate_lock(solver, &lock, change, &sliding);
    solve_spring(solver, block, &sliding);
    solve_limit(solver, block, &sliding);
    change.x += reaction.x * sliding.change;
    block->lock.x += change.x;
    apply_joint(block, pair, suspension_wrench(block, change.x, sliding.change));
}

void WIDE(solve_wheel_joints)(const solver *solver, joint_block *block) {
    run_joints(solver, block, true, total, iterate);
}

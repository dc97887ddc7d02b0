// Prismatic joints: b's anchor is held on a line fixed in a, the angle is held, and the drive acts along the line.
#include "step/solver/joints/drive.h"

KERNEL wrench prismatic_wrench(const joint_block *block, wide2 lock, wide along) {
    return with_torque(
        row_fixed_in_a(block, wide2_along(wide2_scale(wide2_left(block->axis), lock.x), block->axis, along)), lock.y);
}

KERNEL wrench total(const joint_block *block) { return prismatic_wrench(block, block->lock, drive_impulse(block)); }

KERNEL void iterate(const solver *solver, joint_block *block, body_pair *pair) {
    wrench across = row_fixed_in_a(block, wide2_left(block->axis)), along = row_fixed_in_a(block, block->axis);
    wrench turn = with_torque((wrench){0}, wide_of(1));
    wide m = pair->inverse_mass_a + pair->inverse_mass_b, offset = across.about_a - across.about_b;
    // If neither body can turn, the angular row is replaced by an identity row, which keeps the matrix invertible.
    wide_mask turns = turning_response(pair, turn, turn) > 0;
    wide turning = wide_select(turns, turning_response(pair, turn, turn), wide_of(1));
    lock_rows lock = {
        .mass = inverse_of(response_along(pair, across), turning_response(pair, across, turn), turning,
                           m * turning + (pair->inverse_inertia_a * offset) * (pair->inverse_inertia_b * offset)),
        .error = {wide2_dot(block->gap, across.linear), wide_where(turns, block->angle)},
        .speed = {speed_along(pair, across), wide_where(turns, pair->spin_b - pair->spin_a)},
        .coupling = {turning_response(pair, across, along), turning_response(pair, turn, along)},
    };
    wide2 change = solve_lock(solver, block, &lock);
    free_row sliding = sliding_row(pair, along, wide2_dot(block->gap, block->axis));
    wide2 reaction = eliminate_lock(solver, &lock, change, &sliding);
    solve_drive(solver, block, &sliding);
    change = wide2_along(change, reaction, sliding.change);
    block->lock = wide2_add(block->lock, change);
    apply_joint(block, pair, prismatic_wrench(block, change, sliding.change));
}

void WIDE(solve_prismatic_joints)(const solver *solver, joint_block *block) {
    run_joints(solver, block, true, total, iterate);
}

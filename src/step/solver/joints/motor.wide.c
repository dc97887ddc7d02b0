// Motor joints: there are no rigid rows. The drive acts on the angle, and a linear motor and a linear spring of limited
// force act between the anchors.
#include "step/solver/joints/drive.h"

KERNEL wrench total(const joint_block *block) {
    return with_torque(row_fixed_in_a(block, wide2_add(block->lock, block->linear_spring)), drive_impulse(block));
}

// Replaces an accumulated impulse by `wanted`, shortened to `max`, and applies the difference.
KERNEL void set_clamped_impulse(joint_block *block, body_pair *pair, wide2 *impulse, wide2 wanted, wide max) {
    wide size = wide2_length(wanted);
    wanted = wide2_scale(wanted, wide_select(size > max, max * wide_inverse(size), wide_where(max > 0, wide_of(1))));
    apply_joint(block, pair, row_fixed_in_a(block, wide2_sub(wanted, *impulse)));
    *impulse = wanted;
}

KERNEL void iterate(const solver *solver, joint_block *block, body_pair *pair) {
    free_row turning = turning_row(block, pair);
    solve_drive(solver, block, &turning);
    apply_joint(block, pair, with_torque((wrench){0}, turning.change));

    wide2 arm_a = wide2_add(block->arm_a, block->gap);
    mass_matrix mass = point_mass(pair, arm_a, block->arm_b);
    if (solver->pass == PASS_PUSH) {
        const wide_spring *spring = &block->linear_spring_def;
        wide2 excess = wide2_along(point_velocity(pair, arm_a, block->arm_b), block->gap, spring->softness.rate);
        wide2 rigid = wide2_sub(block->linear_spring, times(mass, excess));
        set_clamped_impulse(block, pair, &block->linear_spring,
                            wide2_scale(rigid, 1 / (1 + spring->softness.compliance)), spring->max);
    }
    // The axis is a's own x axis, which makes it a's rotation.
    wide2 excess =
        wide2_sub(point_velocity(pair, arm_a, block->arm_b), wide2_rotate(block->axis, block->linear_velocity));
    set_clamped_impulse(block, pair, &block->lock, wide2_sub(block->lock, times(mass, excess)), block->linear_max);
}

void WIDE(solve_motor_joints)(const solver *solver, joint_block *block) {
    run_joints(solver, block, true, total, iterate);
}

// Distance joints (rods, ropes and springs): the drive acts along the line between the anchors, and there are no rigid
// rows.
#include "step/solver/joints/drive.h"

KERNEL wrench total(const joint_block *block) { return wrench_scale(row_between_anchors(block), drive_impulse(block)); }

KERNEL void iterate(const solver *solver, joint_block *block, body_pair *pair) {
    wrench row = row_between_anchors(block);
    free_row stretching = sliding_row(pair, row, wide2_length(block->gap));
    solve_drive(solver, block, &stretching);
    apply_joint(block, pair, wrench_scale(row, stretching.change));
}

void WIDE(solve_distance_joints)(const solver *solver, joint_block *block) {
    run_joints(solver, block, false, total, iterate);
}

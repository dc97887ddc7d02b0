// Turns the joints of clusters into rows, and takes their impulses back.
#include "step/solver/direct/cluster.h"
#include "step/solver/joints/drive.h"

// A joint's Jacobians, by role, and its positions along them.
typedef struct joint_rows {
    wrench locks[2], free, motor;
    wide2 error;
    wide position;
} joint_rows;

static joint_rows rows_of(const joint_block *block) {
    const wrench turn = with_torque((wrench){0}, wide_of(1));
    if (block->kind == BLOCK_REVOLUTE) {
        hinge_arms arms = arms_to_hinge(block);
        return (joint_rows){
            {row_at(arms.a, arms.b, (wide2){wide_of(1), {0}}), row_at(arms.a, arms.b, (wide2){{0}, wide_of(1)})},
            turn,
            turn,
            block->gap,
            block->angle};
    }
    if (block->kind == BLOCK_MOTOR)
        return (joint_rows){
            {row_fixed_in_a(block, block->drive_axis), row_fixed_in_a(block, wide2_left(block->drive_axis))},
            turn,
            turn,
            wide2_unrotate(block->drive_axis, block->gap),
            block->angle};
    if (block->kind == BLOCK_DISTANCE) {
        wrench along = row_between_anchors(block);
        return (joint_rows){{row_at(block->arm_a, block->arm_b, wide2_left(along.linear))},
                            along,
                            along,
                            .position = wide2_length(block->gap)};
    }
    wrench across = row_fixed_in_a(block, wide2_left(block->axis)), along = row_fixed_in_a(block, block->axis);
    return (joint_rows){{across, turn},
                        along,
                        block->kind == BLOCK_WHEEL ? turn : along,
                        {wide2_dot(block->gap, across.linear), block->angle},
                        wide2_dot(block->gap, block->axis)};
}

static void write_row(const solver *solver, const direct_block *rows, row_role role, wrench jacobian,
                      wide_row_law law) {
    if (!(rows->roles >> role & 1)) return;
    store_jacobian(solver->direct->rows, &rows->rows[role], jacobian);
    store_law(solver->direct->rows, &rows->rows[role], law);
}

// Only the nearer end of a limit is a row.
static wide_row_law limit_law(const solver *solver, const joint_block *block, wide position) {
    wide above = position - block->low, below = block->high - position;
    wide_mask locked = block->low == block->high, upper = below < above;
    wide room = wide_min(above, below), apart = wide_where(~locked, wide_positive(room) * solver->per_substep);
    wide bias = wide_select(locked | (room <= 0), solver->joint.rate * room, apart);
    return (wide_row_law){wide_negate_where(~upper, bias), wide_negate_where(~upper, apart),
                          .limit = wide_negate_where(upper, wide_of(1))};
}

// Tension resists a rod's turning as a spring of force ÷ length would, which is far too stiff for a light bead: see
// linear_system.h. Taken implicitly, it pulls the rod towards this share of its present turning, which damps a rope's
// shivering and hardly its swing.
#define KEPT_TURNING 0.8F

KERNEL wide_row_law turning_rod_law(const solver *solver, const joint_block *block, const body_pair *pair,
                                    const joint_rows *rows) {
    wide speed = speed_along(pair, rows->locks[0]), tension = wide_positive(-drive_impulse(block));
    return (wide_row_law){speed * KEPT_TURNING, speed * KEPT_TURNING,
                          tension * solver->substep * wide_inverse(rows->position), wide_of(MAX_STORED_MAGNITUDE)};
}

// As hinge_drift: how fast a rod lengthens while its ends move across it in straight lines.
KERNEL wide rod_drift(const solver *solver, const body_pair *pair, const joint_rows *rows) {
    wide across = wide_min(wide_abs(speed_along(pair, rows->locks[0])),
                           rows->position * (MOST_FORESEEN_TURN * solver->per_substep));
    return across * across * wide_inverse(rows->position) * (solver->substep / 2);
}

// A motor joint's bounds are circles, for which squares along its last force stand in.
KERNEL void write_linear_drive(const solver *solver, const joint_block *block, const body_pair *pair,
                               const joint_rows *rows, const direct_block *to) {
    const wide2 wanted = wide2_unrotate(block->drive_axis, wide2_rotate(block->axis, block->linear_velocity));
    const wide_spring *spring = &block->linear_spring_def;
    for (int i = 0; i < 2; i++) {
        wide speed = i ? wanted.y : wanted.x, restoring = -spring->softness.rate * (i ? rows->error.y : rows->error.x);
        write_row(solver, to, ROW_FIRST_LOCK + i, rows->locks[i],
                  (wide_row_law){speed, speed, .limit = block->linear_max});
        write_row(solver, to, ROW_FIRST_LINEAR_SPRING + i, rows->locks[i],
                  (wide_row_law){restoring, restoring,
                                 wide_inverse(spring->softness.compliance * response_along(pair, rows->locks[i])),
                                 spring->max});
    }
}

KERNEL void write_locks(const solver *solver, const joint_block *block, const body_pair *pair, const joint_rows *rows,
                        const direct_block *to) {
    wide2 bias = wide2_scale(rows->error, solver->joint.rate);
    if (block->kind == BLOCK_REVOLUTE) bias = wide2_add(bias, hinge_drift(solver, block, pair));
    write_row(solver, to, ROW_FIRST_LOCK, rows->locks[0],
              block->kind == BLOCK_DISTANCE ? turning_rod_law(solver, block, pair, rows) : (wide_row_law){-bias.x});
    write_row(solver, to, ROW_SECOND_LOCK, rows->locks[1], (wide_row_law){-bias.y});
}

// Each side's row is between a body and a mount that is not dynamic, whose motion counts towards the targets.
KERNEL void write_coupling(const solver *solver, const joint_block sides[2], const direct_block *to) {
    const float ratio = sides[1].ratio;
    const wrench rows[] = {coupling_row(&sides[0]), wrench_scale(coupling_row(&sides[1]), wide_of(ratio))};
    wide_row_law law =
        limit_law(solver, &sides[1], coupling_coordinate(&sides[0]) + ratio * coupling_coordinate(&sides[1]));
    for (int i = 0; i < 2; i++) {
        body_pair mount = load_pair(solver->velocities, &sides[i].bodies);
        mount.linear_b = (wide2){0}, mount.spin_b = (wide){0};
        law.push_target -= speed_along(&mount, rows[i]), law.target -= speed_along(&mount, rows[i]);
    }
    write_row(solver, to, ROW_LIMIT, (wrench){rows[1].linear, -rows[0].about_b, rows[1].about_b}, law);
    to->coupling->own = (vec2){-rows[0].linear.x[0] - rows[1].linear.x[0], -rows[0].linear.y[0] - rows[1].linear.y[0]};
}

KERNEL void write_block(const solver *solver, const joint_block *block, const direct_block *to) {
    body_pair pair = load_pair(solver->velocities, &block->bodies);
    joint_rows rows = rows_of(block);
    if (block->kind == BLOCK_MOTOR)
        write_linear_drive(solver, block, &pair, &rows, to);
    else
        write_locks(solver, block, &pair, &rows, to);
    if (!block->features) return;
    wide_row_law limit = limit_law(solver, block, rows.position);
    if (block->kind == BLOCK_DISTANCE) limit.push_target -= rod_drift(solver, &pair, &rows);
    write_row(solver, to, ROW_LIMIT, rows.free, limit);
    wide_row_law motor = {block->motor_speed, block->motor_speed, .limit = block->motor_max};
    if (block->kind != BLOCK_WHEEL) {
        motor.push_target = speed_within_limit(solver, block, rows.position, true);
        motor.target = speed_within_limit(solver, block, rows.position, false);
    }
    write_row(solver, to, ROW_MOTOR, rows.motor, motor);
    const wide_spring *spring = &block->spring_def;
    wide response =
        turning_response(&pair, rows.free, rows.free) + (block->kind == BLOCK_REVOLUTE || block->kind == BLOCK_MOTOR
                                                             ? (wide){0}
                                                             : pair.inverse_mass_a + pair.inverse_mass_b);
    wide restoring = -spring->softness.rate * (rows.position - spring->target);
    write_row(solver, to, ROW_SPRING, rows.free,
              (wide_row_law){restoring, restoring, wide_inverse(spring->softness.compliance * response), spring->max});
}

void WIDE(write_joint_rows)(const solver *solver, bool moved) {
    const uint32_t first = iterated_joint_blocks(solver->batch);
    for (uint32_t i = 0; i < solver->batch->direct_joint_blocks; i++) {
        joint_block *block = &solver->joints[first + i];
        if (moved) follow_bodies(solver, block, block->kind != BLOCK_REVOLUTE && block->kind != BLOCK_DISTANCE);
        if (solver->direct->joints[i].coupling)
            write_coupling(solver, block - 1, &solver->direct->joints[i]);
        else if (solver->plan->blocks.items[solver->batch->joint_blocks.first + first + i].kind != BLOCK_COUPLING)
            write_block(solver, block, &solver->direct->joints[i]);
    }
}

KERNEL void read_block(const solver *solver, joint_block *block, const direct_block *from) {
    joint_rows rows = rows_of(block);
    if (from->coupling) rows.free = wrench_scale(coupling_row(block), wide_of(block->ratio));
    const wrench *jacobians[MOST_ROWS] = {&rows.locks[0], &rows.locks[1], &rows.free,    &rows.motor,
                                          &rows.free,     &rows.locks[0], &rows.locks[1]};
    wide *const impulses[MOST_ROWS] = {&block->lock.x, &block->lock.y,          &block->limit,          &block->motor,
                                       &block->spring, &block->linear_spring.x, &block->linear_spring.y};
    wrench total = {0}, impact = {0};
    if (block->kind == BLOCK_MOTOR) block->lock = block->linear_spring = (wide2){0};
    for (uint32_t roles = from->roles & (block->kind == BLOCK_DISTANCE ? ~1U : ~0U); roles; roles &= roles - 1) {
        const int role = __builtin_ctz(roles);
        wide_row_impulse found = load_row_impulse(solver->direct->rows, &from->rows[role]);
        *impulses[role] = found.impulse;
        total = wrench_add(total, wrench_scale(*jacobians[role], found.impulse));
        if (solver->direct->bounced) impact = wrench_add(impact, wrench_scale(*jacobians[role], found.impact));
    }
    if (block->kind == BLOCK_MOTOR)
        block->lock = wide2_rotate(block->drive_axis, block->lock),
        block->linear_spring = wide2_rotate(block->drive_axis, block->linear_spring);
    note_peak(block, wrench_add(total, impact));
    block->applied = total;
}

void WIDE(read_joint_rows)(const solver *solver) {
    for (uint32_t i = 0; i < solver->batch->direct_joint_blocks; i++)
        read_block(solver, &solver->joints[iterated_joint_blocks(solver->batch) + i], &solver->direct->joints[i]);
}

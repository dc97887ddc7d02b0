// Prepares joint blocks from their records, runs each block's kernel, and stores the resulting forces.
#include "step/solver/joints/drive.h"

#include <skua/joint.h>

// The maximum force of a spring that was given none. N or N·m.
#define UNLIMITED 1e24F
// The cap on a weld's estimated lever (torque over force), in lengths of its own arm. It applies where there is torque
// with little force.
#define MAX_LEVER_PER_ARM 20.0F
// A joint's gap shows less than an overlap does.
#define SAG_PER_STRETCH 0.5F
enum { STALE_LEVELS = 3 };

const size_t WIDE(joint_block_size) = sizeof(joint_block);

static joint_kernel *const kernel_of[BLOCK_KINDS] = {[BLOCK_REVOLUTE] = WIDE(solve_revolute_joints),
                                                     [BLOCK_PRISMATIC] = WIDE(solve_prismatic_joints),
                                                     [BLOCK_WHEEL] = WIDE(solve_wheel_joints),
                                                     [BLOCK_DISTANCE] = WIDE(solve_distance_joints),
                                                     [BLOCK_MOTOR] = WIDE(solve_motor_joints)};

KERNEL wide_mask is_type(wide_uint types, skua_joint_type type) { return (wide_int)types == (int32_t)type; }

KERNEL void start_geometry(const skua_world *world, joint_block *block, const lane_index *ids, wide_joint_ends ends,
                           const wide_slot_frame frames[2]) {
    lane_index a = lanes_in(ends.bodies[0]), b = lanes_in(ends.bodies[1]);
    wide_pose pose_a = load_pose(world->motions, a.at), pose_b = load_pose(world->motions, b.at);
    wide_joint_anchors local = load_joint_anchors(world->joints, ids->at);
    wide_joint_axis joint = load_joint_axis(world->joints, ids->at);
    wide2 offset_a = wide2_rotate(pose_a.rotation, local.anchors[0]),
          offset_b = wide2_rotate(pose_b.rotation, local.anchors[1]);
    block->arm_a = wide2_sub(offset_a, frames[0].center);
    block->arm_b = wide2_sub(offset_b, frames[1].center);
    wide_fine_pose fine_a = load_fine_pose(world->motions, a.at), fine_b = load_fine_pose(world->motions, b.at);
    block->gap = gap_between(wide2_sub(pose_b.position, pose_a.position), offset_a, offset_b,
                             wide2_sub(fine_b.remainder, fine_a.remainder));
    block->axis = wide2_rotate(pose_a.rotation, joint.axis);

    wide_winding of_a = fine_a.angle, of_b = fine_b.angle;
    wide turns = __builtin_convertvector((wide_int)(of_b.turns - of_a.turns - joint.reference.turns), wide);
    wide angle = of_b.angle - of_a.angle - joint.reference.angle;
    // In a joint that locks rotation, a whole turn of difference is no error.
    wide_mask held = is_type(ends.type, SKUA_JOINT_PRISMATIC) | is_type(ends.type, SKUA_JOINT_WELD);
    block->angle = wide_select(held, wide_wrap_angle(angle), angle + turns * TURN);
}

KERNEL wide_spring start_spring(const solver *solver, wide_joint_spring def, wide_mask enabled) {
    wide max = wide_select(def.max > 0, def.max, wide_of(UNLIMITED)) * solver->substep;
    return (wide_spring){softness_of(def.hertz, def.damping, solver->substep), def.target, wide_where(enabled, max)};
}

KERNEL wide within(wide impulse, wide max) { return wide_clamp(impulse, -max, max); }

// A rigid distance joint's length and a weld's angle are solved as limits with equal ends.
KERNEL void start_drive(const solver *solver, joint_block *block, const lane_index *ids, wide_uint flags,
                        wide_joint_ends ends) {
    const skua_world *world = solver->world;
    wide_limit_and_motor drive = load_limit_and_motor(world->joints, ids->at);
    wide_joint_spring spring = load_spring(world->joints, ids->at);
    wide_mask sprung = wide_has(flags, JOINT_SPRING) & (spring.hertz > 0), motored = wide_has(flags, JOINT_MOTOR);
    wide_mask rigid =
        block->kind == BLOCK_DISTANCE ? ~wide_has(flags, JOINT_DRIVE) : is_type(ends.type, SKUA_JOINT_WELD) & ~sprung;
    block->limited = wide_has(flags, JOINT_LIMIT) | rigid;
    block->low = wide_select(rigid, ends.length, drive.low);
    block->high = wide_select(rigid, ends.length, drive.high);
    block->motor_speed = drive.motor_speed;
    block->motor_max = wide_where(motored, drive.motor_max * solver->substep);
    block->spring_def = start_spring(solver, spring, sprung);
    block->spring_def.target += ends.length;
    block->features = (wide_any(sprung) ? JOINT_SPRING : 0) | (wide_any(motored) ? JOINT_MOTOR : 0) |
                      (wide_any(block->limited) ? JOINT_LIMIT : 0);

    wide_drive_forces forces = load_drive_forces(world->joint_loads, ids->at);
    block->limit = wide_where(block->limited, forces.limit * solver->held_substep);
    block->motor = within(forces.motor * solver->substep, block->motor_max);
    block->spring = within(forces.spring * solver->substep, block->spring_def.max);
}

KERNEL void start_linear_drive(const solver *solver, joint_block *block, const lane_index *ids, wide_uint flags) {
    wide_linear_motor motor = load_linear_motor(solver->world->joints, ids->at);
    wide_joint_spring spring = load_linear_spring(solver->world->joints, ids->at);
    block->linear_velocity = motor.linear_velocity;
    block->linear_max = wide_where(wide_has(flags, JOINT_LINEAR_MOTOR), motor.linear_max * solver->substep);
    block->linear_spring_def = start_spring(solver, spring, wide_has(flags, JOINT_LINEAR_SPRING) & (spring.hertz > 0));
}

// The strain that its load gives an iterated joint, over what is allowed. A weld's angular error displaces what it
// carries, whose distance is estimated as torque over force.
KERNEL wide strain_ratio(const solver *solver, const joint_block *block, wide2 impulse) {
    wide force = wide2_length(impulse), stretch = force * block->inverse_mass;
    if (block->kind == BLOCK_REVOLUTE && block->features & JOINT_LIMIT && wide_any(block->low == block->high)) {
        wide torque = wide_where(block->low == block->high, wide_abs(block->limit));
        wide lever = wide_min(torque * wide_inverse(force), MAX_LEVER_PER_ARM * wide2_length(block->arm_b));
        stretch += torque * (block->bodies.inverse_inertia_a + block->bodies.inverse_inertia_b) * lever;
    }
    return stretch * solver->joint.sag * (SAG_PER_STRETCH / MOST_SAG(solver->world));
}

// A load that is far above the joint's lasting strain was left by an impact, by a cluster, or by bodies that have since
// been made lighter. Warm starting with it would throw the bodies about.
KERNEL void drop_stale_load(const solver *solver, joint_block *block, const lane_index *ids) {
    wide2 impulse = block->kind == BLOCK_REVOLUTE ? block->lock
                                                  : (wide2){block->lock.x, block->features ? block->limit : (wide){0}};
    wide_int level = strain_level(strain_ratio(solver, block, impulse));
    if (!wide_any(level > STRAINED)) return;
    wide_mask kept = (level <= STRAINED) |
                     (level <= (wide_int)load_drive_forces(solver->world->joint_loads, ids->at).strain + STALE_LEVELS);
    block->lock = (wide2){wide_where(kept, block->lock.x), wide_where(kept, block->lock.y)};
    if (block->features) block->limit = wide_where(kept, block->limit), block->motor = wide_where(kept, block->motor);
}

static void start(const solver *solver, const planned_block *planned, joint_block *block, bool direct) {
    const skua_world *world = solver->world;
    lane_index ids = lanes_listed(solver->plan->ids.items, planned->rows.first, planned->rows.end);
    wide_joint_ends ends = load_joint_ends(world->joints, ids.at);
    wide_lock_forces locks = load_lock_forces(world->joint_loads, ids.at);
    wide_uint flags = load_joint_flags(world->joints, ids.at);
    wide_slot_frame frames[2];
    block->kind = planned->kind;
    start_block(solver, planned->rows, &block->bodies, frames);
    start_geometry(world, block, &ids, ends, frames);
    block->features = 0;
    block->breaks = wide_any(wide_has(flags, JOINT_BREAKS));
    if (block->kind != BLOCK_REVOLUTE || wide_any(wide_has(flags, JOINT_DRIVE) | is_type(ends.type, SKUA_JOINT_WELD)))
        start_drive(solver, block, &ids, flags, ends);
    // A motor joint's `lock` is its linear motor, whose force is limited.
    float held = block->kind == BLOCK_MOTOR ? solver->substep : solver->held_substep;
    block->lock = wide2_scale(locks.lock, wide_of(held));
    block->applied = (wrench){0};
    block->peak_force = block->peak_torque = (wide){0};
    body_pair pair = load_pair(solver->velocities, &block->bodies);
    block->inverse_mass = pair.inverse_mass_a + pair.inverse_mass_b;
    block->hinge_share = pair.inverse_mass_b / block->inverse_mass;
    if (block->kind != BLOCK_MOTOR) {
        if (!direct) drop_stale_load(solver, block, &ids);
        return;
    }
    start_linear_drive(solver, block, &ids, flags);
    block->linear_spring = wide2_scale(locks.second_lock, wide_of(solver->substep));
    wide2 pushed = wide2_add(block->lock, block->linear_spring);
    wide per_size = wide_inverse(wide2_length(pushed));
    block->drive_axis = wide2_select(per_size > 0, wide2_scale(pushed, per_size), (wide2){{0}, wide_of(1)});
}

KERNEL wide_uint strain_of(const solver *solver, const lane_index *ids, const joint_block *block, bool direct) {
    wide_int before = (wide_int)load_drive_forces(solver->world->joint_loads, ids->at).strain;
    wide_int after = next_strain(
        before, strain_ratio(solver, block, block->kind == BLOCK_MOTOR ? block->lock : block->applied.linear), direct,
        (wide_mask){0});
    if (wide_any((before != after) & ((before >= STRAINED) | (after >= STRAINED))))
        raise_flag(&solver->step->some_strain_changed);
    return (wide_uint)after;
}

KERNEL wide2 storable_forces(const solver *solver, wide2 impulse) {
    return (wide2){storable_force(solver, impulse.x), storable_force(solver, impulse.y)};
}

static void finish(const solver *solver, const planned_block *planned, const joint_block *block, bool direct) {
    joint_load *loads = solver->world->joint_loads;
    lane_index ids = lanes_listed(solver->plan->ids.items, planned->rows.first, planned->rows.end);
    wrench total = block->applied;
    wide2 second = block->kind == BLOCK_MOTOR ? block->linear_spring : (wide2){0};
    store_reaction(loads, ids.at,
                   (wide_reaction){.flags = (wide_uint){0} + AWAKE,
                                   .force = storable_forces(solver, total.linear),
                                   .torque = storable_force(solver, torque_about_anchor(block, total))});
    wide_drive_forces drive = {0};
    if (block->features)
        drive = (wide_drive_forces){.limit = held_force(solver, block->limit),
                                    .motor = storable_force(solver, block->motor),
                                    .spring = storable_force(solver, block->spring)};
    drive.strain = strain_of(solver, &ids, block, direct);
    store_drive_forces(loads, ids.at, drive);
    store_peak_load(loads, ids.at,
                    (wide_peak_load){storable_force(solver, wide_sqrt(block->peak_force)),
                                     storable_force(solver, block->peak_torque)});
    if (block->breaks) raise_flag(&solver->events->some_joint_breakable);
    wide2 lock = block->kind == BLOCK_MOTOR
                     ? storable_forces(solver, block->lock)
                     : (wide2){held_force(solver, block->lock.x), held_force(solver, block->lock.y)};
    store_lock_forces(loads, ids.at, (wide_lock_forces){lock, storable_forces(solver, second)});
}

KERNEL void prefetch_joints(const solver *solver, range rows) {
    PREFETCH(solver->world->joints, offsetof(joint, low), solver->plan->ids.items, rows.first, rows.end);
    PREFETCH(solver->world->joint_loads, sizeof(joint_load), solver->plan->ids.items, rows.first, rows.end);
}

void WIDE(solve_joints)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const solver *solver = context;
    for (uint32_t i = solver->first_block + first; i < solver->first_block + end; i++) {
        const planned_block *planned = &solver->plan->blocks.items[i];
        joint_block *block = &solver->joints[i - solver->batch->joint_blocks.first];
        bool direct = i >= solver->batch->joint_blocks.end - solver->batch->direct_joint_blocks;
        if (planned->kind == BLOCK_COUPLING) continue;
        if (planned->kind == BLOCK_COUPLING_END) {
            WIDE(solve_coupling)(solver, planned - 1, block - 1, direct);
        } else {
            if (solver->pass == PASS_START && i + VECTORS_AHEAD < solver->first_block + end)
                prefetch_joints(solver, planned[VECTORS_AHEAD].rows);
            if (solver->pass == PASS_START) start(solver, planned, block, direct);
            if (!direct) kernel_of[planned->kind](solver, block);
        }
        if (solver->pass == PASS_FINISH) finish(solver, planned, block, direct);
    }
}

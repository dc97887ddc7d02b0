// The solver's passes over dynamic bodies: integration by semi-implicit Euler, a substep at a time, and storing the
// result with its sleep timer.
#include "step/solver/bounces.h"
#include "step/solver/off_course.h"
#include "step/solver/stillness.h"

const size_t WIDE(body_block_size) = sizeof(body_block);

KERNEL wide_motion accelerate(const solver *solver, uint32_t vector, wide_slot_velocity slot) {
    body_block *block = &solver->bodies[vector];
    wide_motion velocity = motion_of(slot);
    if (solver->batch->has_samples || solver->bounces) block->at_start = velocity;
    if (solver->bounces) store_slot_velocity(solver->bounces->velocities + first_slot(vector), in_order, slot);
    block->unconstrained = (wide_motion){wide2_along(block->gain.linear, velocity.linear, block->linear_keep),
                                         block->gain.angular + velocity.angular * block->spin_keep};
    return block->unconstrained;
}

KERNEL void prefetch_bodies(const solver *solver, uint32_t vector) {
    range members = {solver->batch->members.first + (vector + VECTORS_AHEAD) * LANES, solver->batch->members.end};
    PREFETCH(solver->world->bodies, offsetof(body, given_mass), solver->plan->members.items, members.first,
             members.end);
    PREFETCH(solver->world->motions, sizeof(motion), solver->plan->members.items, members.first, members.end);
}

void WIDE(start_bodies)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const solver *solver = context;
    const skua_world *world = solver->world;
    const float h = solver->substep;
    const wide2 gravity = {wide_of(world->globals.gravity.x), wide_of(world->globals.gravity.y)};
    for (uint32_t i = first; i < end; i++) {
        prefetch_bodies(solver, i);
        lane_index ids = members_of(solver, i);
        wide_mass mass = load_mass(world->bodies, ids.at);
        wide_damping body = load_damping(world->bodies, ids.at);
        wide_applied_force applied = load_applied_force(world->motions, ids.at);
        wide2 acceleration = wide2_along(wide2_scale(gravity, body.gravity_scale), applied.force, mass.inverse_mass);

        body_block *block = &solver->bodies[i];
        block->gain = (wide_motion){wide2_scale(acceleration, wide_of(h)), applied.torque * mass.inverse_inertia * h};
        block->linear_keep = 1 / (1 + h * body.linear_damping);
        block->spin_keep = 1 / (1 + h * body.angular_damping);
        block->travel = block->bend = (wide_motion){0};
        block->bend_time = (wide){0};
        block->driven = block->afloat = (wide_mask){0};
        wide_velocity stored = load_velocity(world->motions, ids.at);
        wide_motion velocity =
            accelerate(solver, i, (wide_slot_velocity){stored.velocity, stored.spin, mass.inverse_mass});
        wide2 center = wide2_rotate(load_pose(world->motions, ids.at).rotation, mass.center);
        store_velocities(solver, i, velocity, mass.inverse_mass);
        store_slot_frame(
            solver->frames + first_slot(i), in_order,
            (wide_slot_frame){center, mass.inverse_inertia,
                              wide_where(wide_has(load_motion_status(world->motions, ids.at).flags, MOTION_FLYING),
                                         body.gravity_scale)});
        wide allowed = allowed_sag(world, load_body_size(world->bodies, ids.at).thickness);
        memcpy(solver->allowed_sags + first_slot(i), &allowed, sizeof allowed);
    }
}

// Integrates velocities, and does the warm starting of every constraint at once. What their impulses did to a body in
// the last substep is its velocity less its unconstrained one, so no pass over the constraints is needed.
void WIDE(accelerate_bodies)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const solver *solver = context;
    for (uint32_t i = first; i < end; i++) {
        body_block *block = &solver->bodies[i];
        wide_slot_velocity slot = load_velocities(solver, i);
        wide_motion constrained = motion_sub(motion_of(slot), block->unconstrained);
        store_velocities(solver, i, motion_add(accelerate(solver, i, slot), constrained), slot.inverse_mass);
    }
}

void WIDE(move_bodies)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const solver *solver = context;
    const wide most = wide_of(SKUA_MAX_SPEED), h = wide_of(solver->substep);
    for (uint32_t i = first; i < end; i++) {
        wide_motion *travel = &solver->bodies[i].travel;
        wide_motion velocity = motion_of(load_velocities(solver, i));
        wide_motion shift = {
            {h * wide_clamp(velocity.linear.x, -most, most), h * wide_clamp(velocity.linear.y, -most, most)},
            h * wide_clamp(velocity.angular, -most, most)};
        // A velocity that overflowed to NaN moves nothing.
        shift.linear = (wide2){wide_where(wide_abs(velocity.linear.x) >= 0, shift.linear.x),
                               wide_where(wide_abs(velocity.linear.y) >= 0, shift.linear.y)};
        shift.angular = wide_where(wide_abs(velocity.angular) >= 0, shift.angular);
        if (solver->lags) {
            wide_slot_shift lag = load_slot_shift(solver->lags + first_slot(i), in_order);
            shift = motion_add(shift, (wide_motion){lag.linear, lag.turn});
        }
        *travel = motion_add(*travel, shift);
        store_slot_shift(solver->shifts + first_slot(i), in_order,
                         (wide_slot_shift){shift.linear, shift.angular, .spare = shift.angular});
    }
}

// Moves the bodies by `travel`, which is that of their centres of mass. As shift_motion and turn_motion.
KERNEL void advance_pose(skua_world *world, const lane_index *ids, wide2 old_center, wide_motion travel) {
    wide_fine_pose fine = load_fine_pose(world->motions, ids->at);
    wide angle = fine.angle.angle + travel.angular, turns = wide_whole_turns(angle);
    fine.angle.angle = storable(wide_less_quarter_turns(angle, 4 * turns), TURN);
    fine.angle.turns += (wide_uint) __builtin_convertvector(turns, wide_int);
    wide2 rotation = wide_rotation_of(fine.angle.angle);
    wide2 center = wide2_rotate(rotation, load_mass(world->bodies, ids->at).center);
    wide2 before = load_pose(world->motions, ids->at).position;
    wide2 wanted = wide2_add(fine.remainder, wide2_add(travel.linear, wide2_sub(old_center, center)));
    wide2 after = wide2_add(before, wanted), taken = wide2_sub(after, before);
    fine.remainder = storable_vectors(wide2_add(wide2_sub(before, wide2_sub(after, taken)), wide2_sub(wanted, taken)),
                                      MOST_REMAINDER);
    store_fine_pose(world->motions, ids->at, fine);
    store_pose(world->motions, ids->at, (wide_pose){storable_vectors(after, SKUA_MAX_COORDINATE), rotation});
}

KERNEL void finish_vector(const solver *solver, uint32_t vector) {
    skua_world *world = solver->world;
    const body_block *block = &solver->bodies[vector];
    uint32_t used = lanes_used(vector * LANES, range_size(solver->batch->members));
    lane_index ids = members_of(solver, vector);
    wide_motion velocity = motion_of(load_velocities(solver, vector));
    wide_body_size size = load_body_size(world->bodies, ids.at);
    // Lags can take a body beyond what the speed limit allows in a step.
    wide_motion travel = {storable_vectors(block->travel.linear, MOST_TRAVEL),
                          storable(block->travel.angular, MOST_TRAVEL)};
    wide_motion_status status = load_motion_status(world->motions, ids.at);
    note_off_course(solver, block, &ids, used, travel, size, wide_has(status.flags, MOTION_FLYING));
    wide_mask flying = ~block->afloat & (velocity.linear.x == block->unconstrained.linear.x) &
                       (velocity.linear.y == block->unconstrained.linear.y);
    status.flags = (status.flags & ~(uint32_t)MOTION_FLYING) | (wide_uint)(flying & MOTION_FLYING);

    // Spare lanes hold the last body again, without its constraints. That is harmless: the lowest lane wins a store.
    store_motion_status(world->motions, ids.at, time_stillness(solver, block, &ids, status, velocity, size));
    advance_pose(world, &ids, load_slot_frame(solver->frames + first_slot(vector), in_order).center, travel);
    store_velocity(world->motions, ids.at,
                   (wide_velocity){.velocity = storable_vectors(velocity.linear, SKUA_MAX_SPEED),
                                   .spin = storable(velocity.angular, SKUA_MAX_SPEED)});
    store_applied_force(world->motions, ids.at, (wide_applied_force){0});
    store_travel(world->motions, ids.at, (wide_travel){travel.linear, travel.angular});
}

void WIDE(finish_bodies)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) prefetch_bodies(context, i), finish_vector(context, i);
}

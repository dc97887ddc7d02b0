// The solver's passes over dynamic bodies: integration by semi-implicit Euler, a substep at a time, and storing the
// result with its sleep timer.
#include "step/solver/bodies.h"
#include "step/continuous/continuous.h"

// The sleep threshold: a body is still while none of its points moves faster than this. m/s.
#define STILL_SPEED 0.05F
// A body that only generators hold up has no friction to stop it, so it must be far stiller to sleep. m/s and m/s².
#define BALANCED_SPEED 0.004F
#define BALANCED_ACCELERATION 0.01F
// Spin is judged at no less than this distance from the centre, so that a small wheel does not sleep as it turns. m.
#define MIN_SPIN_LEVER 0.25F

const size_t WIDE(body_block_size) = sizeof(body_block);

KERNEL wide_motion accelerate(const solver *solver, body_block *block, wide_motion velocity) {
    if (solver->batch->has_samples || solver->impacts || !solver->substeps_done) block->at_start = velocity;
    block->unconstrained = (wide_motion){wide2_along(block->gain.linear, velocity.linear, block->linear_keep),
                                         block->gain.angular + velocity.angular * block->spin_keep};
    return block->unconstrained;
}

void WIDE(start_bodies)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    solver *solver = context;
    const skua_world *world = solver->world;
    const float h = solver->substep;
    wide thinnest = wide_of(SKUA_MAX_COORDINATE);
    const wide2 gravity = {wide_of(world->globals.gravity.x), wide_of(world->globals.gravity.y)};
    for (uint32_t i = first; i < end; i++) {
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
        block->driven = (wide_mask){0};
        wide_velocity stored = load_velocity(world->motions, ids.at);
        wide_motion velocity = accelerate(solver, block, (wide_motion){stored.velocity, stored.spin});
        wide2 center = wide2_rotate(load_pose(world->motions, ids.at).rotation, mass.center);
        store_velocities(solver, i, velocity, mass.inverse_mass);
        store_slot_frame(solver->frames + first_slot(i), in_order,
                         (wide_slot_frame){center, mass.inverse_inertia, body.gravity_scale});
        if (solver->batch->refinable) thinnest = wide_min(thinnest, load_body_size(world->bodies, ids.at).thickness);
    }
    if (!solver->batch->refinable) return;
    wide slight = RELIEVED * allowed_sag(thinnest);
    FOR_LANES (lane) solver->slight_sag = min_of(solver->slight_sag, slight[lane]);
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
        store_velocities(solver, i, motion_add(accelerate(solver, block, motion_of(slot)), constrained),
                         slot.inverse_mass);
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

// Adds to the velocity of a body in free flight what its forces give in `seconds`, which may be negative.
KERNEL void accelerate_for(const solver *solver, const body_block *block, wide_motion *velocity, wide seconds) {
    wide substeps = wide_where(~block->driven, seconds * solver->per_substep);
    velocity->linear.x += wide_where(substeps != 0, substeps * block->gain.linear.x);
    velocity->linear.y += wide_where(substeps != 0, substeps * block->gain.linear.y);
}

// Advances a body by the seconds that continuous collision took from it in the last step.
KERNEL void make_up_time(const solver *solver, const body_block *block, wide owed, wide_motion *velocity,
                         wide_motion *travel) {
    wide_motion mean = *velocity;
    accelerate_for(solver, block, &mean, wide_where(owed > 0, (owed + solver->substep) / 2));
    accelerate_for(solver, block, velocity, owed);
    travel->linear.x += wide_where(owed > 0, owed * storable(mean.linear.x, SKUA_MAX_SPEED));
    travel->linear.y += wide_where(owed > 0, owed * storable(mean.linear.y, SKUA_MAX_SPEED));
    travel->angular += wide_where(owed > 0, owed * storable(mean.angular, SKUA_MAX_SPEED));
}

// Continuous collision: stops each fast body at its time of impact with anything immovable, and returns the seconds of
// the step that it loses.
static wide stop_short(const solver *solver, const body_block *block, const lane_index *ids, wide seconds,
                       wide_motion *travel, uint32_t fast) {
    wide lost = {0};
    for (; fast; fast &= fast - 1) {
        int lane = __builtin_ctz(fast);
        flight flight = {.travel = {travel->linear.x[lane], travel->linear.y[lane]},
                         .turn = travel->angular[lane],
                         .seconds = seconds[lane],
                         .bend = {block->bend.linear.x[lane], block->bend.linear.y[lane]},
                         .bend_turn = block->bend.angular[lane],
                         .bend_time = block->bend_time[lane]};
        lost[lane] = sk_stop_short(solver->step, ids->at[lane], &flight);
        travel->linear.x[lane] = flight.travel.x, travel->linear.y[lane] = flight.travel.y;
        travel->angular[lane] = flight.turn;
    }
    return lost;
}

KERNEL wide2 storable_vector(wide2 v, float limit) { return (wide2){storable(v.x, limit), storable(v.y, limit)}; }

// Moves the bodies by `travel`, which is that of their centres of mass. Also stores `status`, with the new angle.
KERNEL void advance_pose(skua_world *world, const lane_index *ids, wide_motion_status status, wide2 old_center,
                         wide_motion travel) {
    wide angle = status.angle.angle + travel.angular, turns = wide_whole_turns(angle);
    status.angle.angle = storable(wide_less_quarter_turns(angle, 4 * turns), TURN);
    status.angle.turns += (wide_uint) __builtin_convertvector(turns, wide_int);
    wide2 rotation = wide_rotation_of(status.angle.angle);
    wide2 center = wide2_rotate(rotation, load_mass(world->bodies, ids->at).center);
    wide2 position =
        wide2_add(load_pose(world->motions, ids->at).position, wide2_add(travel.linear, wide2_sub(old_center, center)));
    store_motion_status(world->motions, ids->at, status);
    store_pose(world->motions, ids->at, (wide_pose){storable_vector(position, SKUA_MAX_COORDINATE), rotation});
}

KERNEL wide_mask is_still(const solver *solver, const body_block *block, const lane_index *ids, wide_motion velocity,
                          wide_mask free, wide size) {
    wide lever = wide_max(size, wide_of(MIN_SPIN_LEVER)),
         speed = wide2_length(velocity.linear) + wide_abs(velocity.angular) * lever;
    // Displacement counts too: resolving an overlap moves a body without giving it a velocity, and a sleeping body must
    // stay inside its fat AABB.
    wide travel = wide2_length(block->travel.linear) + wide_abs(block->travel.angular) * lever;
    wide_mask still =
        (speed < STILL_SPEED) & (travel < min_of(2 * STILL_SPEED * solver->seconds, CONTACT_DISTANCE / 2));
    // An unconstrained body under any net force is accelerating and must not sleep, unless a generator balances that
    // force.
    wide_mask going = (block->gain.linear.x != 0) | (block->gain.linear.y != 0);
    if (wide_any(still & free & block->driven)) {
        wide2 gained = wide2_sub(velocity.linear, load_velocity(solver->world->motions, ids->at).velocity);
        wide_mask balanced =
            (speed < BALANCED_SPEED) & (wide2_length(gained) < BALANCED_ACCELERATION * solver->seconds);
        going = (block->driven & ~balanced) | (~block->driven & going);
    }
    return still & ~(free & going);
}

static void refine(const solver *solver, uint32_t vector, const lane_index *ids, uint32_t used, wide thickness) {
    motion *motions = solver->world->motions;
    const island_node *nodes = solver->plan->nodes.items;
    wide strain = wide_load(solver->sags + first_slot(vector)) / allowed_sag(thickness);
    wide_mask refined = load_travel(motions, ids->at).refinement != 0;
    for (uint32_t lanes = wide_bits(refined | (strain > 1)) & used; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        uint32_t id = ids->at[lane];
        if (sk_refine(&motions[id], strain[lane], nodes[nodes[id].root].weight))
            raise_flag(&solver->step->some_level_changed);
    }
}

KERNEL void finish_vector(const solver *solver, uint32_t vector) {
    skua_world *world = solver->world;
    const body_block *block = &solver->bodies[vector];
    uint32_t used = lanes_used(vector * LANES, range_size(solver->batch->members));
    lane_index ids = members_of(solver, vector);
    wide_motion velocity = motion_of(load_velocities(solver, vector));
    wide_motion_status status = load_motion_status(world->motions, ids.at);
    wide_body_size size = load_body_size(world->bodies, ids.at);
    wide reach = size.reach, thickness = size.thickness;
    wide_motion travel = block->travel;
    wide_mask free =
        (velocity.linear.x == block->unconstrained.linear.x) & (velocity.linear.y == block->unconstrained.linear.y);

    wide owed = wide_where(free, load_applied_force(world->motions, ids.at).owed), lost = {0};
    if (wide_any(owed > 0)) make_up_time(solver, block, owed, &velocity, &travel);
    // Lags and time made up can take the rotation beyond what the speed limit allows in a step.
    travel.angular = wide_clamp(travel.angular, wide_of(-MOST_TRAVEL), wide_of(MOST_TRAVEL));
    // A body that bounced may have gone out and back, so its net travel understates its path.
    wide distance = wide2_length(travel.linear) + wide2_length(block->bend.linear);
    uint32_t fast = wide_bits(distance + wide_abs(travel.angular) * reach > FAST_TRAVEL * thickness) & used;
    if (fast) {
        lost = stop_short(solver, block, &ids, solver->seconds + owed, &travel, fast);
        accelerate_for(solver, block, &velocity, wide_where(free, -lost));
    }

    wide_mask still =
        is_still(solver, block, &ids, velocity, free, reach + wide_where(thickness < SKUA_MAX_COORDINATE, thickness));
    status.still_time = wide_where(still & ~wide_has(status.flags, MOTION_NEVER_SLEEP),
                                   wide_min(status.still_time + solver->seconds, wide_of(SKUA_MAX_STEP)));

    if (solver->batch->refinable) refine(solver, vector, &ids, used, thickness);

    // Spare lanes hold the last body again, without its constraints. That is harmless: the lowest lane wins a store.
    advance_pose(world, &ids, status, load_slot_frame(solver->frames + first_slot(vector), in_order).center, travel);
    store_velocity(world->motions, ids.at,
                   (wide_velocity){.velocity = storable_vector(velocity.linear, SKUA_MAX_SPEED),
                                   .spin = storable(velocity.angular, SKUA_MAX_SPEED)});
    // `lost` is negative after a bounce that was due just after the end of the step. That time is not paid back.
    store_applied_force(world->motions, ids.at,
                        (wide_applied_force){.owed = storable(wide_positive(lost), solver->seconds)});
    store_travel(world->motions, ids.at,
                 (wide_travel){storable_vector(travel.linear, MOST_TRAVEL), storable(travel.angular, MOST_TRAVEL),
                               load_travel(world->motions, ids.at).refinement});
}

void WIDE(finish_bodies)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) finish_vector(context, i);
}

// The solver's passes over dynamic bodies: semi-implicit Euler, a substep at a time.
#include "step/solver/bodies.h"
#include "step/continuous/continuous.h"

// A body is still while none of its points moves faster than this. m/s.
#define STILL_SPEED 0.05F
// A floating or hanging body has no friction to stop it, so it must be far stiller than that. m/s and m/s².
#define BALANCED_SPEED 0.004F
#define BALANCED_ACCELERATION 0.01F
// Spin is judged at no less than this distance from the centre, so that a small wheel does not sleep as it turns. m.
#define LEAST_SPIN_LEVER 0.25F

const size_t WIDE(body_block_size) = sizeof(body_block);

KERNEL wide_motion accelerate(const solver *solver, body_block *block, wide4 velocity) {
    if (solver->batch->has_samples || solver->impacts || !solver->substeps_done)
        block->at_start = (wide_motion){first_pair(velocity), velocity.z};
    block->unconstrained = (wide_motion){wide2_along(block->gain.linear, first_pair(velocity), block->linear_keep),
                                         block->gain.angular + velocity.z * block->spin_keep};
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
        wide4 mass = GATHER(world->bodies, center, ids.at), damping = GATHER(world->bodies, linear_damping, ids.at);
        wide4 load = GATHER(world->motions, force, ids.at);
        wide2 acceleration = wide2_along(wide2_scale(gravity, damping.z), first_pair(load), mass.z);

        body_block *block = &solver->bodies[i];
        block->gain = (wide_motion){wide2_scale(acceleration, wide_of(h)), load.z * mass.w * h};
        block->linear_keep = 1 / (1 + h * damping.x);
        block->spin_keep = 1 / (1 + h * damping.y);
        block->travel = block->bend = (wide_motion){0};
        block->bend_time = (wide){0};
        block->driven = (wide_mask){0};
        wide_motion velocity = accelerate(solver, block, GATHER(world->motions, velocity, ids.at));
        wide2 center = wide2_rotate(second_pair(GATHER(world->motions, pose, ids.at)), first_pair(mass));
        STORE_SLOTS(solver->velocities, linear, i, velocity.linear.x, velocity.linear.y, velocity.angular, mass.z);
        STORE_SLOTS(solver->frames, center, i, center.x, center.y, mass.w, damping.z);
        if (solver->batch->refinable) thinnest = wide_min(thinnest, GATHER(world->bodies, thickness, ids.at).x);
    }
    if (!solver->batch->refinable) return;
    wide slight = RELIEVED * allowed_sag(thinnest);
    FOR_LANES (lane) solver->slight_sag = min_of(solver->slight_sag, slight[lane]);
}

// Also warm-starts every constraint at once: what their impulses did to a body in the last substep is simply the
// difference between its velocity and its unconstrained one, so no pass over the constraints is needed.
void WIDE(accelerate_bodies)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const solver *solver = context;
    for (uint32_t i = first; i < end; i++) {
        body_block *block = &solver->bodies[i];
        wide4 velocity = LOAD_SLOTS(solver->velocities, linear, i);
        wide_motion before = block->unconstrained, next = accelerate(solver, block, velocity);
        STORE_SLOTS(solver->velocities, linear, i, next.linear.x + (velocity.x - before.linear.x),
                    next.linear.y + (velocity.y - before.linear.y), next.angular + (velocity.z - before.angular),
                    velocity.w);
    }
}

void WIDE(move_bodies)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const solver *solver = context;
    const wide most = wide_of(SKUA_MAX_SPEED), h = wide_of(solver->substep);
    for (uint32_t i = first; i < end; i++) {
        wide_motion *travel = &solver->bodies[i].travel;
        wide4 velocity = LOAD_SLOTS(solver->velocities, linear, i);
        wide_motion shift = {{h * wide_clamp(velocity.x, -most, most), h * wide_clamp(velocity.y, -most, most)},
                             h * wide_clamp(velocity.z, -most, most)};
        // A velocity that overflowed to NaN moves nothing.
        shift.linear = (wide2){wide_where(wide_abs(velocity.x) >= 0, shift.linear.x),
                               wide_where(wide_abs(velocity.y) >= 0, shift.linear.y)};
        shift.angular = wide_where(wide_abs(velocity.z) >= 0, shift.angular);
        if (solver->lags) {
            wide4 lag = LOAD_SLOTS(solver->lags, linear, i);
            shift = (wide_motion){wide2_add(shift.linear, first_pair(lag)), shift.angular + lag.z};
        }
        *travel = (wide_motion){wide2_add(travel->linear, shift.linear), travel->angular + shift.angular};
        STORE_SLOTS(solver->shifts, linear, i, shift.linear.x, shift.linear.y, shift.angular, shift.angular);
    }
}

// A body in free flight goes on for this many more seconds, or back for negative ones.
KERNEL void gain_for(const solver *solver, const body_block *block, wide4 *velocity, wide seconds) {
    wide substeps = wide_where(~block->driven, seconds * solver->per_substep);
    velocity->x += wide_where(substeps != 0, substeps * block->gain.linear.x);
    velocity->y += wide_where(substeps != 0, substeps * block->gain.linear.y);
}

KERNEL void make_up_time(const solver *solver, const body_block *block, wide owed, wide4 *velocity,
                         wide_motion *travel) {
    wide4 mean = *velocity;
    gain_for(solver, block, &mean, wide_where(owed > 0, (owed + solver->substep) / 2));
    gain_for(solver, block, velocity, owed);
    travel->linear.x += wide_where(owed > 0, owed * storable(mean.x, SKUA_MAX_SPEED));
    travel->linear.y += wide_where(owed > 0, owed * storable(mean.y, SKUA_MAX_SPEED));
    travel->angular += wide_where(owed > 0, owed * storable(mean.z, SKUA_MAX_SPEED));
}

// Stops each fast body before it would pass into something immovable, and returns the seconds that it loses by that.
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

KERNEL void store_pose(skua_world *world, const lane_index *ids, wide4 head, wide2 old_center, wide_motion travel) {
    wide angle = head.z + travel.angular, turns = wide_whole_turns(angle);
    angle = storable(wide_less_quarter_turns(angle, 4 * turns), TURN);
    wide2 rotation = wide_rotation_of(angle),
          center = wide2_rotate(rotation, first_pair(GATHER(world->bodies, center, ids->at)));
    wide2 position = wide2_add(first_pair(GATHER(world->motions, pose, ids->at)),
                               wide2_add(travel.linear, wide2_sub(old_center, center)));
    SCATTER(world->motions, flags, ids->at, head.x,
            (wide)((wide_uint)head.y + (wide_uint) __builtin_convertvector(turns, wide_int)), angle, head.w);
    SCATTER(world->motions, pose, ids->at, storable(position.x, SKUA_MAX_COORDINATE),
            storable(position.y, SKUA_MAX_COORDINATE), rotation.x, rotation.y);
}

KERNEL wide_mask is_still(const solver *solver, const body_block *block, const lane_index *ids, wide4 velocity,
                          wide_mask free, wide size) {
    wide lever = wide_max(size, wide_of(LEAST_SPIN_LEVER)),
         speed = wide2_length(first_pair(velocity)) + wide_abs(velocity.z) * lever;
    // Travel counts too: pushing out of an overlap moves a body without a velocity, and a sleeper must stay in its box.
    wide travel = wide2_length(block->travel.linear) + wide_abs(block->travel.angular) * lever;
    wide_mask still =
        (speed < STILL_SPEED) & (travel < min_of(2 * STILL_SPEED * solver->seconds, CONTACT_DISTANCE / 2));
    // However gently, a force with nothing against it is taking the body somewhere, unless a generator balances it.
    wide_mask going = (block->gain.linear.x != 0) | (block->gain.linear.y != 0);
    if (wide_any(still & free & block->driven)) {
        wide2 gained = wide2_sub(first_pair(velocity), first_pair(GATHER(solver->world->motions, velocity, ids->at)));
        wide_mask balanced =
            (speed < BALANCED_SPEED) & (wide2_length(gained) < BALANCED_ACCELERATION * solver->seconds);
        going = (block->driven & ~balanced) | (~block->driven & going);
    }
    return still & ~(free & going);
}

static void refine(const solver *solver, uint32_t vector, const lane_index *ids, uint32_t used, wide thickness) {
    motion *motions = solver->world->motions;
    const island_node *nodes = solver->plan->nodes.items;
    wide strain = wide_load(solver->sags + (size_t)vector * LANES) / allowed_sag(thickness);
    wide_mask refined = (wide_int)GATHER(motions, travel, ids->at).w != 0;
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
    wide4 velocity = LOAD_SLOTS(solver->velocities, linear, vector), head = GATHER(world->motions, flags, ids.at);
    wide reach = GATHER(world->bodies, linear_damping, ids.at).w,
         thickness = GATHER(world->bodies, thickness, ids.at).x;
    wide_motion travel = block->travel;
    wide_mask free = (velocity.x == block->unconstrained.linear.x) & (velocity.y == block->unconstrained.linear.y);

    wide owed = wide_where(free, GATHER(world->motions, force, ids.at).w), lost = {0};
    if (wide_any(owed > 0)) make_up_time(solver, block, owed, &velocity, &travel);
    // Lags and time made up can add to the most that a step turns.
    travel.angular = wide_clamp(travel.angular, wide_of(-MOST_TRAVEL), wide_of(MOST_TRAVEL));
    // One that bounced may have gone out and back.
    wide distance = wide2_length(travel.linear) + wide2_length(block->bend.linear);
    uint32_t fast = wide_bits(distance + wide_abs(travel.angular) * reach > FAST_TRAVEL * thickness) & used;
    if (fast) {
        lost = stop_short(solver, block, &ids, solver->seconds + owed, &travel, fast);
        gain_for(solver, block, &velocity, wide_where(free, -lost));
    }

    wide_mask still =
        is_still(solver, block, &ids, velocity, free, reach + wide_where(thickness < SKUA_MAX_COORDINATE, thickness));
    head.w = wide_where(still & ~wide_has(head.x, MOTION_NEVER_SLEEP),
                        wide_min(head.w + solver->seconds, wide_of(SKUA_MAX_STEP)));

    if (solver->batch->refinable) refine(solver, vector, &ids, used, thickness);

    // Spare lanes hold the last body again, unconstrained. A scatter leaves the lowest lane's values, which are its
    // own.
    store_pose(world, &ids, head, first_pair(LOAD_SLOTS(solver->frames, center, vector)), travel);
    SCATTER(world->motions, velocity, ids.at, storable(velocity.x, SKUA_MAX_SPEED),
            storable(velocity.y, SKUA_MAX_SPEED), storable(velocity.z, SKUA_MAX_SPEED), (wide){0});
    // One stopped at a bounce that was due just after the step's end is ahead of time, and keeps that.
    SCATTER(world->motions, force, ids.at, .w = storable(wide_positive(lost), solver->seconds));
    SCATTER(world->motions, travel, ids.at, storable(travel.linear.x, MOST_TRAVEL),
            storable(travel.linear.y, MOST_TRAVEL), storable(travel.angular, MOST_TRAVEL),
            GATHER(world->motions, travel, ids.at).w);
}

void WIDE(finish_bodies)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) finish_vector(context, i);
}

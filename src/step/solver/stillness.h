// Whether a body has come to rest: it must be slow, and not gathering speed.
#ifndef SKUA_STEP_SOLVER_STILLNESS_H
#define SKUA_STEP_SOLVER_STILLNESS_H

#include "step/solver/bodies.h"

// The sleep threshold: a body is slow while none of its points moves faster than this.
#define STILL_SPEED(world) in_units(world, 0.05F)
// A body that only generators hold up has no friction to stop it, so it must be far slower.
#define FLOATING_SPEED(world) in_units(world, 0.004F)
// Spin is judged at no less than this distance from the centre, so that a small wheel does not sleep as it turns.
#define MIN_SPIN_LEVER(world) in_units(world, 0.25F)
// A slow body is under way if it accelerates by more than this in one direction for STEADY_TIME, as a seesaw does when
// it starts to tip. The jitter of a settling pile changes direction sooner.
#define STILL_ACCELERATION(world) in_units(world, 0.002F)
#define STEADY_TIME 0.25F // s

// A trend is the largest part of the acceleration when it began: 1 to MOST_TREND for +x, -x, +y, -y and each way of
// turning. It lasts while that part keeps its sign and stays above `least`.
KERNEL void follow_trend(wide_motion_status *status, wide_motion gained, float least, float seconds) {
    const wide parts[MOST_TREND] = {gained.linear.x,  -gained.linear.x, gained.linear.y,
                                    -gained.linear.y, gained.angular,   -gained.angular};
    wide largest = wide_of(least);
    wide_mask lasts = {0};
    wide_int fresh = {0};
    for (int32_t i = 0; i < MOST_TREND; i++) {
        wide_mask larger = parts[i] > largest;
        lasts |= ((wide_int)status->trend == i + 1) & (parts[i] > least);
        fresh = (fresh & ~larger) | (larger & (i + 1));
        largest = wide_max(largest, parts[i]);
    }
    status->trend = (wide_uint)(((wide_int)status->trend & lasts) | (fresh & ~lasts));
    status->trend_time = wide_where(lasts, wide_min(status->trend_time + seconds, wide_of(STEADY_TIME)));
}

// Returns the bodies' status with its timers advanced. Their motions still hold the velocities of the step's start.
KERNEL wide_motion_status time_stillness(const solver *solver, const body_block *block, const lane_index *ids,
                                         wide_motion_status status, wide_motion velocity, wide_body_size size) {
    const skua_world *world = solver->world;
    wide lever = wide_max(size.reach + wide_where(size.thickness < SKUA_MAX_COORDINATE, size.thickness),
                          wide_of(MIN_SPIN_LEVER(world)));
    wide speed = wide2_length(velocity.linear) + wide_abs(velocity.angular) * lever;
    // Displacement counts too: resolving an overlap moves a body without giving it a velocity, and a sleeping body must
    // stay inside its fat AABB.
    wide travel = wide2_length(block->travel.linear) + wide_abs(block->travel.angular) * lever;
    wide_mask slow = (speed < STILL_SPEED(world)) & ~wide_has(status.flags, MOTION_NEVER_SLEEP) &
                     (travel < min_of(2 * STILL_SPEED(world) * solver->seconds, CONTACT_DISTANCE(world) / 2));
    if (!wide_any(slow)) return (wide_motion_status){status.flags};

    wide_velocity before = load_velocity(world->motions, ids->at);
    wide2 gained = wide2_sub(velocity.linear, before.velocity);
    follow_trend(&status,
                 (wide_motion){{wide_where(slow, gained.x), wide_where(slow, gained.y)},
                               wide_where(slow, (velocity.angular - before.spin) * lever)},
                 STILL_ACCELERATION(world) * solver->seconds, solver->seconds);
    // A body that nothing touches must not sleep under any force, however faint, unless a generator balances that.
    wide_mask free = wide_has(status.flags, MOTION_FLYING);
    wide_mask going = (block->driven & (speed >= FLOATING_SPEED(world))) |
                      (~block->driven & ((block->gain.linear.x != 0) | (block->gain.linear.y != 0)));
    // One that is under way keeps most of its time, so that a swaying pile sleeps as soon as its sway turns back.
    wide most = wide_select(status.trend_time < STEADY_TIME, wide_of(SKUA_MAX_STEP),
                            wide_of(max_of(TIME_TO_SLEEP - 2 * solver->seconds, 0)));
    status.still_time = wide_where(slow & ~(free & going), wide_min(status.still_time + solver->seconds, most));
    return status;
}

#endif

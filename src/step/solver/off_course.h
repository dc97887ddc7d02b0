// Hands the time-of-impact stage the bodies that their contacts may not have held.
#ifndef SKUA_STEP_SOLVER_OFF_COURSE_H
#define SKUA_STEP_SOLVER_OFF_COURSE_H

#include "step/continuous/prediction.h"
#include "step/solver/bodies.h"

// How far a point of each body may be from where its contacts took it to be. Contacts follow a turn along its tangent,
// and a body that bounced, at `share` of the step, may have gone out and back.
KERNEL wide stray_of(const body_block *block, wide_prediction predicted, wide_motion travel, wide reach, wide share) {
    wide turning = wide_abs(travel.angular - predicted.turn) + 0.5F * travel.angular * travel.angular;
    return wide_max(wide2_length(wide2_sub(travel.linear, predicted.move)) + turning * reach,
                    wide2_length(wide2_along(block->bend.linear, travel.linear, -share)));
}

KERNEL void note_off_course(const solver *solver, const body_block *block, const lane_index *ids, uint32_t used,
                            wide_motion travel, wide_body_size size, wide_mask was_flying) {
    paths *paths = &solver->step->paths;
    const float tolerance = COURSE_TOLERANCE(solver->world);
    wide share = block->bend_time * (1 / solver->seconds);
    wide stray = stray_of(block, load_prediction(paths->predictions.items, ids->at), travel, size.reach, share);
    wide allowed = wide_clamp(size.thickness / 2, wide_of(LEAST_COURSE_SHARE * tolerance), wide_of(tolerance));
    wide passing = wide_max(PASSING_DEPTH * size.thickness, allowed);
    wide way = wide2_length(travel.linear) + wide_abs(travel.angular) * size.reach;
    wide_mask strayed = stray > allowed, fast = way > passing;
    wide_mask tumbles = (wide_abs(travel.angular) > TUMBLING_TURN) & (size.reach > SLENDERNESS * size.thickness);
    wide_mask meets_dynamic = strayed & (was_flying | tumbles | (stray > passing)), near_solid = {0};
    if (!wide_any(strayed | fast | was_flying)) return;
    FOR_LANES (lane) {
        sweep_hints *hints = &paths->hints.items[ids->at[lane]];
        near_solid[lane] = -atomic_load_explicit(&hints->near_solid, memory_order_relaxed);
        meets_dynamic[lane] |= -atomic_load_explicit(&hints->unguarded, memory_order_relaxed);
    }
    for (uint32_t lanes = wide_bits(meets_dynamic | strayed | (fast & near_solid)) & used; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        uint32_t id = ids->at[lane];
        if (!(meets_dynamic | near_solid)[lane] && !sk_is_near_solid(solver->step, id, 2 * stray[lane])) continue;
        vec2 offset = storable_vector((vec2){block->bend.linear.x[lane], block->bend.linear.y[lane]}, MOST_TRAVEL);
        sk_note_off_course(paths, id, meets_dynamic[lane],
                           (waypoint){share[lane], offset, storable_number(block->bend.angular[lane], MOST_TRAVEL)});
    }
}

#endif

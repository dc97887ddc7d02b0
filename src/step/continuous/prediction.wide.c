// Predicts each awake body's motion in the step, from its velocity, its weight and its accumulated force. Swept AABBs
// and speculative contacts follow from that. What else moves a body is left to the time-of-impact stage.
#include "step/continuous/prediction.h"

// A turn below this moves no corner within 100 m by a centimetre, so the body's size need not be read. rad.
#define SLIGHT_TURN 1e-4F

// What forces add to the mean velocity. Weight counts only in free flight: otherwise something bears it.
KERNEL wide_velocity with_forces(const stepper *step, const lane_index *ids, wide_velocity now) {
    const skua_world *world = step->world;
    wide_uint flags = load_motion_status(world->motions, ids->at).flags;
    wide_applied_force applied = load_applied_force(world->motions, ids->at);
    wide_mask falls = wide_has(flags, MOTION_FLYING);
    // A kinematic body keeps its target in place of a force.
    wide_mask forced = wide_has(flags, MOTION_DYNAMIC) &
                       (falls | (applied.force.x != 0) | (applied.force.y != 0) | (applied.torque != 0));
    if (!wide_any(forced)) return now;
    // Each substep moves at the velocity with which it ends, so the mean velocity is that of this time.
    const wide lead = wide_of(step->seconds * (0.5F + 0.5F / (float)world->globals.substeps));
    const wide2 gravity = {wide_of(world->globals.gravity.x), wide_of(world->globals.gravity.y)};
    wide_mass mass = load_mass(world->bodies, ids->at);
    wide2 weight = wide2_scale(gravity, wide_where(falls, load_damping(world->bodies, ids->at).gravity_scale));
    wide2 velocity = wide2_along(now.velocity, wide2_along(weight, applied.force, mass.inverse_mass), lead);
    return (wide_velocity){wide2_select(forced, velocity, now.velocity),
                           wide_select(forced, now.spin + applied.torque * mass.inverse_inertia * lead, now.spin)};
}

void WIDE(predict_motion)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    stepper *step = context;
    const skua_world *world = step->world;
    const wide most = wide_of(SKUA_MAX_SPEED), seconds = wide_of(step->seconds);
    for (uint32_t i = first; i < end; i += LANES) {
        lane_index ids = lanes_listed(step->paths.predicted.items, i, end);
        wide_velocity mean = with_forces(step, &ids, load_velocity(world->motions, ids.at));
        wide_prediction path = {
            {seconds * wide_clamp(mean.velocity.x, -most, most), seconds * wide_clamp(mean.velocity.y, -most, most)},
            seconds * wide_clamp(mean.spin, -most, most)};
        wide_mask turns = wide_abs(path.turn) > SLIGHT_TURN;
        if (wide_any(turns))
            path.swing = wide_where(turns, wide_min(wide_abs(path.turn), wide_of(LONGEST_CHORD)) *
                                               load_body_size(world->bodies, ids.at).reach);
        store_prediction(step->paths.predictions.items, ids.at, path);
    }
}

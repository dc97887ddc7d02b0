// Predicts each awake body's motion in the step, from its velocity, its weight and its accumulated force. Swept AABBs
// and speculative contacts follow from that. What else moves a body is left to the time-of-impact stage.
#include "step/continuous/prediction.h"

void WIDE(predict_motion)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    stepper *step = context;
    const skua_world *world = step->world;
    const wide2 gravity = {wide_of(world->globals.gravity.x), wide_of(world->globals.gravity.y)};
    // Each substep moves at the velocity with which it ends, so the mean velocity is that of this time.
    const wide lead = wide_of(step->seconds * (0.5F + 0.5F / (float)world->globals.substeps));
    const wide most = wide_of(SKUA_MAX_SPEED), seconds = wide_of(step->seconds);
    for (uint32_t i = first; i < end; i += LANES) {
        lane_index ids = lanes_listed(step->paths.predicted.items, i, end);
        wide_mass mass = load_mass(world->bodies, ids.at);
        wide_velocity now = load_velocity(world->motions, ids.at);
        wide_applied_force applied = load_applied_force(world->motions, ids.at);
        // A body at rest is taken to be held up, as one that a contact wakes in this step is.
        wide_mask moving = (now.velocity.x != 0) | (now.velocity.y != 0);
        wide2 weight = wide2_scale(gravity, wide_where(moving, load_damping(world->bodies, ids.at).gravity_scale));
        wide2 gain = wide2_scale(wide2_along(weight, applied.force, mass.inverse_mass), lead);
        wide_mask dynamic = mass.inverse_mass > 0; // a kinematic body keeps its target in place of a force
        wide x = now.velocity.x + wide_where(dynamic, gain.x), y = now.velocity.y + wide_where(dynamic, gain.y);
        wide spin = now.spin + wide_where(dynamic, applied.torque * mass.inverse_inertia * lead);
        wide turn = seconds * wide_clamp(spin, -most, most);
        store_prediction(step->paths.predictions.items, ids.at,
                         (wide_prediction){{seconds * wide_clamp(x, -most, most), seconds * wide_clamp(y, -most, most)},
                                           turn,
                                           wide_min(wide_abs(turn), wide_of(LONGEST_CHORD)) *
                                               load_body_size(world->bodies, ids.at).reach});
    }
}

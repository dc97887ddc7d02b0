// Foresees the swing of a body that a hinge's motor is speeding up, such as a pinball flipper. Its velocity at the
// start of the step says too little about where it will be.
#include "step/continuous/continuous.h"

// A stalled motor is held, and not just slow to start, if its body turns by less than this share of what it would add.
#define STALLED_TURN 0.1F

// The radians that a motor adds to b's turn in this step if nothing is in its way. Braking counts for none.
static float added_turn(const stepper *step, const joint *joint, float spin, float inertia) {
    float wanted = joint->motor_speed - spin, most = joint->motor_max / inertia * step->seconds;
    if (!(wanted * joint->motor_speed > 0 && most > 0)) return 0;
    float gain = clamp(wanted, -most, most);
    // The gain is spread over the substeps, and each moves at the speed with which it ends.
    float lag = (1 - 1 / (float)step->world->globals.substeps) / 2;
    return gain * step->seconds * (1 - lag * abs_of(gain) / most);
}

float sk_drive_path(const stepper *step, uint32_t body_id, sweep *path) {
    const skua_world *world = step->world;
    const body *body = &world->bodies[body_id];
    const motion *motion = &world->motions[body_id];
    if (body->inverse_inertia == 0) return 0;
    FOR_JOINTS (end, world, body_id) {
        const joint *joint = &world->joints[end / 2];
        const joint_load *load = &world->joint_loads[end / 2];
        if (joint->type != SKUA_JOINT_REVOLUTE || !(joint->slot.flags & JOINT_MOTOR) || !(load->flags & AWAKE) ||
            world->motions[body_across(world, end)].flags & AWAKE)
            continue;
        vec2 arm = rotate(motion->pose.rotation, sub(body->center, joint->anchors[end % 2]));
        float sign = end % 2 ? 1 : -1, turn = motion->spin * step->seconds;
        float added = added_turn(step, joint, sign * motion->spin,
                                 1 / body->inverse_inertia + dot(arm, arm) / body->inverse_mass);
        if (added == 0 || (load->motor * added > 0 && motor_is_stalled(joint, load) &&
                           abs_of(turn) + abs_of(motion->turn) < STALLED_TURN * abs_of(added)))
            continue;
        path->turn = turn + sign * added;
        path->move = sub(rotate(sk_rotation_of(path->turn), arm), arm);
        return min_of(abs_of(added), 2) * (length(arm) + body->reach);
    }
    return 0;
}

// The flight model. An airplane that faces left is the mirror image of one that faces right, so every angle and torque
// is worked out as "towards the airplane's top" and multiplied by `facing` on its way to or from the world.
#include "forces/aerodynamics.h"

#include "base/ranges.h"
#include "math/float_mode.h"
#include "math/trig.h"
#include "world/flight_check.h"

#define DEGREE (PI / 180)

// Radians. More than the rounding in an angle of attack, so that one given exactly on a threshold always has lift.
#define ANGLE_SLACK 1e-6F

skua_flight skua_flight_preset(void) {
    return (skua_flight){.thrust = 7.5F,
                         .lift = 0.3F,
                         .max_lift = 100,
                         .min_lift_speed = 2,
                         .dead_angle = (float)(3 * DEGREE),
                         .stall_angle = (float)(17 * DEGREE),
                         .drag = 0.02F,
                         .min_drag_speed = 0.1F,
                         .pitch_torque = 1,
                         .max_pitch = 2};
}

static skua_flight_forces forces_in_metres(const skua_flight *flight, vec2 velocity, vec2 rotation, bool faces_left,
                                           skua_flight_controls controls) {
    float facing = faces_left ? -1.0F : 1.0F, speed_squared = dot(velocity, velocity);
    vec2 nose = scale(rotation, facing), heading = direction_of(velocity);
    float sine = facing * cross(heading, nose);

    skua_flight_forces out = {.speed = square_root(speed_squared), .thrust = controls.engine ? flight->thrust : 0};
    if (out.speed > 0) out.angle_of_attack = skua_atan2(sine, dot(heading, nose));
    float attack = abs_of(out.angle_of_attack);
    out.stalled = attack > flight->stall_angle + ANGLE_SLACK;
    if (!out.stalled && attack >= flight->dead_angle - ANGLE_SLACK && out.speed >= flight->min_lift_speed)
        out.lift = clamp(flight->lift * speed_squared * sine, -flight->max_lift, flight->max_lift);
    if (out.speed >= flight->min_drag_speed) out.drag = flight->drag * speed_squared;

    out.thrust_force = scale(nose, out.thrust);
    out.lift_force = scale(left_of(heading), facing * out.lift);
    out.drag_force = scale(heading, -out.drag);
    out.force = add(add(out.thrust_force, out.lift_force), out.drag_force);
    float pitch = clamp(controls.pitch, -flight->max_pitch, flight->max_pitch);
    out.torque = facing * (flight->pitch_torque * pitch - flight->weathervane * speed_squared * sine);
    return out;
}

static vec2 stretch(vec2 v, vec2 by) { return (vec2){v.x * by.x, v.y * by.y}; }

skua_flight_forces sk_flight_forces(const skua_flight *flight, vec2 velocity, vec2 rotation, bool faces_left,
                                    skua_flight_controls controls, vec2 metre) {
    rotation.y *= metre.y / metre.x;
    skua_flight_forces out =
        forces_in_metres(flight, (vec2){velocity.x / metre.x, velocity.y / metre.y}, rotation, faces_left, controls);
    out.force = stretch(out.force, metre);
    out.thrust_force = stretch(out.thrust_force, metre);
    out.lift_force = stretch(out.lift_force, metre);
    out.drag_force = stretch(out.drag_force, metre);
    out.torque *= metre.x * metre.y;
    out.speed *= metre.x, out.lift *= metre.x, out.drag *= metre.x, out.thrust *= metre.x;
    return out;
}

skua_result skua_flight_evaluate(const skua_flight *flight, const skua_flight_state *state, skua_flight_forces *out,
                                 skua_error *error) {
    STANDARD_FLOATS;
    if (!flight) return refuse_null(error, "flight");
    if (!state) return refuse_null(error, "state");
    if (!out) return refuse_null(error, "out");
    const ranged numbers[] = {
        {"velocity.x", state->velocity.x, -SKUA_MAX_SPEED, SKUA_MAX_SPEED},
        {"velocity.y", state->velocity.y, -SKUA_MAX_SPEED, SKUA_MAX_SPEED},
        {"angle", state->angle, -SKUA_MAX_ANGLE, SKUA_MAX_ANGLE},
    };
    if (sk_flight_check(flight, state->controls, error) || sk_check_ranges(numbers, COUNT_OF(numbers), error))
        return SKUA_BAD_ARGUMENT;
    *out = sk_flight_forces(flight, state->velocity, sk_rotation_of(state->angle), state->faces_left, state->controls,
                            (vec2){1, 1});
    return SKUA_OK;
}

// Skua's scene format: the numbers of the flight model and of an airframe.
#include "io/scene/scene.h"

#define RANGE_HALF_TURN RANGE(0, (float)PI)

static void override(fields *fields, const char *key, float *number, range range) {
    *number = sk_field_number(fields, key, *number, range);
}

skua_flight sk_scene_flight(fields *owner, skua_flight_controls *controls, bool *faces_left) {
    *faces_left = sk_field_flag(owner, "faces_left", false);
    controls->engine = sk_field_flag(owner, "engine", false);
    controls->pitch = sk_field_number(owner, "pitch", 0, RANGE_SIGNED);

    fields part = sk_fields_open(owner->loader, sk_field(owner, "flight"));
    skua_flight flight = skua_flight_preset();
    override(&part, "thrust", &flight.thrust, RANGE_AMOUNT);
    override(&part, "lift", &flight.lift, RANGE_AMOUNT);
    override(&part, "max_lift", &flight.max_lift, RANGE_AMOUNT);
    override(&part, "min_lift_speed", &flight.min_lift_speed, RANGE_AMOUNT);
    override(&part, "dead_angle", &flight.dead_angle, RANGE_HALF_TURN);
    override(&part, "stall_angle", &flight.stall_angle, RANGE_HALF_TURN);
    override(&part, "drag", &flight.drag, RANGE_AMOUNT);
    override(&part, "min_drag_speed", &flight.min_drag_speed, RANGE_AMOUNT);
    override(&part, "pitch_torque", &flight.pitch_torque, RANGE_AMOUNT);
    override(&part, "max_pitch", &flight.max_pitch, RANGE_AMOUNT);
    override(&part, "weathervane", &flight.weathervane, RANGE_AMOUNT);
    sk_fields_close(&part);
    return flight;
}

skua_airframe sk_scene_airframe(fields *owner) {
    fields part = sk_fields_open(owner->loader, sk_field(owner, "airframe"));
    skua_airframe airframe = skua_airframe_preset();
    sk_scene_points(part.loader, sk_field(&part, "corners"), airframe.corners, COUNT_OF(airframe.corners));
    override(&part, "density", &airframe.density, RANGE_AMOUNT);
    override(&part, "friction", &airframe.friction, RANGE_AMOUNT);
    override(&part, "linear_damping", &airframe.linear_damping, RANGE_AMOUNT);
    override(&part, "angular_damping", &airframe.angular_damping, RANGE_AMOUNT);
    sk_scene_points(part.loader, sk_field(&part, "wheels"), airframe.wheels, COUNT_OF(airframe.wheels));
    override(&part, "wheel_radius", &airframe.wheel_radius, RANGE_SIZE);
    override(&part, "wheel_density", &airframe.wheel_density, RANGE_AMOUNT);
    override(&part, "wheel_friction", &airframe.wheel_friction, RANGE_AMOUNT);
    sk_fields_close(&part);
    return airframe;
}

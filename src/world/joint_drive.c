#include "world/joint_drive.h"

// Turning a part off passes, whether its numbers are repeated or left out.
static bool is_new(float given, float held) { return given != 0 && given != held; }

static bool check_enabled(skua_world *world, const char *part, bool enabled_or_meant, bool has_new_numbers) {
    return enabled_or_meant || !has_new_numbers ||
           !sk_refuse(world, SKUA_BAD_ARGUMENT,
                      "%s is given, but %s.enabled is not set; set it, or %s.as_given to leave it off", part, part,
                      part);
}

// Only for a part that is off until now, since a game may turn a strength down to nothing later.
static bool check_strength(skua_world *world, bool was_on, const char *field, bool needed, float value) {
    return was_on || !needed || value != 0 ||
           !sk_refuse(world, SKUA_BAD_ARGUMENT, "%s is 0, so that part would do nothing; give it, or set its as_given",
                      field);
}

static bool check_limit(skua_world *world, uint32_t type, skua_limit limit, const joint *present) {
    return check_size(world, "limit.low", limit.low, SKUA_MAX_MAGNITUDE) &&
           check_size(world, "limit.high", limit.high, SKUA_MAX_MAGNITUDE) &&
           sk_check(world, limit.low <= limit.high, "limit.low is above limit.high") &&
           sk_check(world, !limit.enabled || type != SKUA_JOINT_WELD, "a weld takes no limit") &&
           check_enabled(world, "limit", limit.enabled || limit.as_given,
                         is_new(limit.low, present->low) || is_new(limit.high, present->high));
}

bool sk_check_motor(skua_world *world, uint32_t type, skua_motor motor, const joint *present) {
    return check_size(world, "motor.speed", motor.speed, SKUA_MAX_SPEED) &&
           check_amount(world, "motor.max", motor.max) &&
           sk_check(world, !motor.enabled || (type != SKUA_JOINT_WELD && !is_coupling(type)),
                    "a weld, gear or pulley takes no motor") &&
           check_enabled(world, "motor", motor.enabled || motor.as_given,
                         is_new(motor.speed, present->motor_speed) || is_new(motor.max, present->motor_max)) &&
           check_strength(world, present->slot.flags & JOINT_MOTOR, "motor.max",
                          motor.enabled && !motor.as_given && motor.speed != 0, motor.max);
}

static bool check_linear_motor(skua_world *world, uint32_t type, skua_linear_motor motor, const joint *present) {
    bool has_new_numbers = is_new(motor.velocity.x, present->linear_velocity.x) ||
                           is_new(motor.velocity.y, present->linear_velocity.y) ||
                           is_new(motor.max, present->linear_max);
    return sk_check_vector(world, "linear_motor.velocity", motor.velocity, SKUA_MAX_SPEED) &&
           check_amount(world, "linear_motor.max", motor.max) &&
           sk_check(world, type == SKUA_JOINT_MOTOR || !motor.enabled, "only a motor joint takes a linear_motor") &&
           check_enabled(world, "linear_motor", motor.enabled || motor.as_given, has_new_numbers) &&
           check_strength(world, present->slot.flags & JOINT_LINEAR_MOTOR, "linear_motor.max",
                          motor.enabled && !motor.as_given && !is_zero(motor.velocity), motor.max);
}

static bool has_new_numbers(skua_spring spring, joint_spring held) {
    return is_new(spring.hertz, held.hertz) || is_new(spring.damping, held.damping) ||
           is_new(spring.target, held.target) || is_new(spring.max, held.max);
}

static bool check_spring(skua_world *world, skua_spring spring, const joint *present) {
    bool is_given = has_new_numbers(spring, present->spring);
    return sk_check_range(world, "spring.hertz", spring.hertz, 0, SKUA_MAX_SPRING) &&
           sk_check_range(world, "spring.damping", spring.damping, 0, SKUA_MAX_SPRING) &&
           check_size(world, "spring.target", spring.target, SKUA_MAX_ANGLE) &&
           check_amount(world, "spring.max", spring.max) &&
           check_enabled(world, "spring", spring.enabled || spring.as_given, is_given) &&
           check_strength(world, present->slot.flags & JOINT_SPRING, "spring.hertz",
                          spring.enabled && !spring.as_given && is_given, spring.hertz);
}

static bool check_linear_spring(skua_world *world, uint32_t type, skua_spring spring, const joint *present) {
    bool is_given = has_new_numbers(spring, present->linear_spring);
    return sk_check_range(world, "linear_spring.hertz", spring.hertz, 0, SKUA_MAX_SPRING) &&
           sk_check_range(world, "linear_spring.damping", spring.damping, 0, SKUA_MAX_SPRING) &&
           sk_check(world, spring.target == 0, "linear_spring.target must be 0; move the anchors instead") &&
           check_amount(world, "linear_spring.max", spring.max) &&
           sk_check(world, type == SKUA_JOINT_MOTOR || !spring.enabled, "only a motor joint takes a linear_spring") &&
           check_enabled(world, "linear_spring", spring.enabled || spring.as_given, is_given) &&
           check_strength(world, present->slot.flags & JOINT_LINEAR_SPRING, "linear_spring.hertz",
                          spring.enabled && !spring.as_given && is_given, spring.hertz);
}

bool sk_check_drive(skua_world *world, const skua_joint_def *def, const joint *present) {
    return check_limit(world, def->type, def->limit, present) &&
           sk_check_motor(world, def->type, def->motor, present) && check_spring(world, def->spring, present) &&
           check_linear_motor(world, def->type, def->linear_motor, present) &&
           check_linear_spring(world, def->type, def->linear_spring, present);
}

void sk_store_motor(joint *joint, skua_motor motor) {
    joint->slot.flags = with_flag(joint->slot.flags, JOINT_MOTOR, motor.enabled);
    joint->motor_speed = motor.speed;
    joint->motor_max = motor.max;
}

static joint_spring spring_record(skua_spring spring) {
    return (joint_spring){spring.hertz, spring.damping, spring.target, spring.max};
}

void sk_store_drive(joint *joint, const skua_joint_def *def) {
    uint32_t flags = with_flag(joint->slot.flags, JOINT_LIMIT, def->limit.enabled);
    flags = with_flag(flags, JOINT_SPRING, def->spring.enabled);
    flags = with_flag(flags, JOINT_LINEAR_MOTOR, def->linear_motor.enabled);
    joint->slot.flags = with_flag(flags, JOINT_LINEAR_SPRING, def->linear_spring.enabled);
    joint->low = def->limit.low;
    joint->high = def->limit.high;
    joint->spring = spring_record(def->spring);
    joint->linear_spring = spring_record(def->linear_spring);
    joint->linear_velocity = def->linear_motor.velocity;
    joint->linear_max = def->linear_motor.max;
    sk_store_motor(joint, def->motor);
}

static skua_spring spring_def(joint_spring held, bool enabled) {
    skua_spring spring = {enabled, held.hertz, held.damping, held.target, held.max};
    spring.as_given = enabled || has_new_numbers(spring, (joint_spring){0});
    return spring;
}

void sk_read_drive(const joint *joint, skua_joint_def *def) {
    uint32_t flags = joint->slot.flags;
    bool limit = flags & JOINT_LIMIT, motor = flags & JOINT_MOTOR, linear = flags & JOINT_LINEAR_MOTOR;
    def->limit = (skua_limit){limit, joint->low, joint->high, .as_given = limit || joint->low != 0 || joint->high != 0};
    def->motor = (skua_motor){motor, joint->motor_speed, joint->motor_max,
                              .as_given = motor || joint->motor_speed != 0 || joint->motor_max != 0};
    def->linear_motor =
        (skua_linear_motor){linear, joint->linear_velocity, joint->linear_max,
                            .as_given = linear || !is_zero(joint->linear_velocity) || joint->linear_max != 0};
    def->spring = spring_def(joint->spring, flags & JOINT_SPRING);
    def->linear_spring = spring_def(joint->linear_spring, flags & JOINT_LINEAR_SPRING);
}

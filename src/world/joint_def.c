#include "world/joint_def.h"

static bool has_two_anchors(uint32_t type) { return type == SKUA_JOINT_DISTANCE || type == SKUA_JOINT_PULLEY; }

bool sk_check_motor(skua_world *world, uint32_t type, skua_motor motor) {
    return check_size(world, "motor.speed", motor.speed, SKUA_MAX_SPEED) &&
           check_amount(world, "motor.max", motor.max) &&
           sk_check(world, !motor.enabled || (type != SKUA_JOINT_WELD && !is_coupling(type)),
                    "a weld, gear or pulley takes no motor");
}

static bool check_springs(skua_world *world, const skua_spring *spring, const skua_spring *linear) {
    return sk_check_range(world, "spring.hertz", spring->hertz, 0, SKUA_MAX_SPRING) &&
           sk_check_range(world, "spring.damping", spring->damping, 0, SKUA_MAX_SPRING) &&
           check_size(world, "spring.target", spring->target, SKUA_MAX_ANGLE) &&
           check_amount(world, "spring.max", spring->max) &&
           sk_check_range(world, "linear_spring.hertz", linear->hertz, 0, SKUA_MAX_SPRING) &&
           sk_check_range(world, "linear_spring.damping", linear->damping, 0, SKUA_MAX_SPRING) &&
           sk_check(world, linear->target == 0, "linear_spring.target must be 0; move the anchors instead") &&
           check_amount(world, "linear_spring.max", linear->max);
}

static bool check_drive(skua_world *world, const skua_joint_def *def) {
    return check_size(world, "limit.low", def->limit.low, SKUA_MAX_MAGNITUDE) &&
           check_size(world, "limit.high", def->limit.high, SKUA_MAX_MAGNITUDE) &&
           sk_check(world, def->limit.low <= def->limit.high, "limit.low is above limit.high") &&
           sk_check(world, !def->limit.enabled || def->type != SKUA_JOINT_WELD, "a weld takes no limit") &&
           sk_check_motor(world, def->type, def->motor) && check_springs(world, &def->spring, &def->linear_spring) &&
           sk_check_vector(world, "linear_motor.velocity", def->linear_motor.velocity, SKUA_MAX_SPEED) &&
           check_amount(world, "linear_motor.max", def->linear_motor.max) &&
           sk_check(world, def->type == SKUA_JOINT_MOTOR || !def->linear_motor.enabled,
                    "only a motor joint takes a linear_motor") &&
           sk_check(world, def->type == SKUA_JOINT_MOTOR || !def->linear_spring.enabled,
                    "only a motor joint takes a linear_spring");
}

// A joint between bodies that are far apart holds more than may be given, so what was read back passes.
static bool check_reach(skua_world *world, const skua_joint_def *def, const joint *present) {
    const vec2 anchors[] = {def->anchor_a, def->anchor_b};
    for (int side = 0; side < 2; side++)
        if (!(def->local && same_point(anchors[side], present->anchors[side])) &&
            !check_point(world, side ? "anchor_b" : "anchor_a", anchors[side]))
            return false;
    return (def->length == present->length || sk_check_range(world, "length", def->length, 0, SKUA_MAX_COORDINATE)) &&
           check_angle(world, "reference_angle", def->reference_angle, present->reference);
}

static bool check_placement(skua_world *world, const skua_joint_def *def, const joint *present) {
    bool two_anchors = def->local || has_two_anchors(def->type);
    return check_point(world, "anchor", def->anchor) && check_reach(world, def, present) &&
           check_point(world, "axis", def->axis) &&
           sk_check(world, !two_anchors || is_zero(def->anchor),
                    "anchor is not used by a distance, pulley or local joint; give anchor_a and anchor_b") &&
           sk_check(world, two_anchors || (is_zero(def->anchor_a) && is_zero(def->anchor_b)),
                    "anchor_a and anchor_b are for distance, pulley and local joints; give anchor, or set local") &&
           sk_check(world, has_axis(def->type) || is_zero(def->axis), "only prismatic and wheel joints take an axis") &&
           sk_check(world, has_two_anchors(def->type) || def->length == 0,
                    "only a distance joint or a pulley takes a length") &&
           sk_check(world, def->local || def->reference_angle == 0, "reference_angle needs local to be set");
}

static bool check_coupling(skua_world *world, const skua_joint_def *def) {
    bool gear = def->type == SKUA_JOINT_GEAR, pulley = def->type == SKUA_JOINT_PULLEY;
    return sk_check_range(world, "ratio", def->ratio, gear ? -SKUA_MAX_COEFFICIENT : 0, SKUA_MAX_COEFFICIENT) &&
           check_point(world, "ground_a", def->ground_a) && check_point(world, "ground_b", def->ground_b) &&
           sk_check(world, gear || pulley || def->ratio == 0, "only a gear or a pulley takes a ratio") &&
           sk_check(world, gear || (!def->joint_a.id && !def->joint_b.id), "only a gear takes joint_a and joint_b") &&
           sk_check(world, pulley || (is_zero(def->ground_a) && is_zero(def->ground_b) && !def->rigid),
                    "only a pulley takes ground_a, ground_b and rigid") &&
           sk_check(world, !(gear || pulley) || (!def->limit.enabled && !def->spring.enabled),
                    "a gear or a pulley takes no limit or spring");
}

// A gear's bodies follow from its joints.
static bool resolve_geared(skua_world *world, const skua_joint_def *def, joint *out) {
    const uint64_t joints[] = {def->joint_a.id, def->joint_b.id}, given[] = {def->a.id, def->b.id};
    for (int side = 0; side < 2; side++) {
        out->geared[side] = sk_table_find(world, TABLE_JOINTS, joints[side]);
        const joint *geared = &world->joints[out->geared[side]];
        char letter = "ab"[side];
        if (!out->geared[side]) return !sk_refuse(world, SKUA_BAD_HANDLE, "joint_%c is zero or stale", letter);
        if (geared->type != SKUA_JOINT_REVOLUTE && !has_axis(geared->type))
            return !sk_refuse(world, SKUA_BAD_ARGUMENT, "joint_%c must be a revolute, prismatic or wheel joint",
                              letter);
        out->bodies[side] = geared->bodies[1];
        if (world->bodies[geared->bodies[1]].type == SKUA_STATIC)
            return !sk_refuse(world, SKUA_BAD_ARGUMENT, "the b of joint_%c is static; make the moving body its b",
                              letter);
        if (given[side] && given[side] != body_handle(world, geared->bodies[1]).id)
            return !sk_refuse(world, SKUA_BAD_ARGUMENT, "%c must be zero, or the b of joint_%c", letter, letter);
    }
    return sk_check(world, out->bodies[0] != out->bodies[1], "joint_a and joint_b move the same body");
}

static bool resolve_bodies(skua_world *world, const skua_joint_def *def, uint32_t bodies[2]) {
    const skua_body handles[] = {def->a, def->b};
    for (int side = 0; side < 2; side++) {
        bodies[side] = sk_table_find(world, TABLE_BODIES, handles[side].id);
        if (bodies[side] || !handles[side].id) continue;
        return !sk_refuse(world, SKUA_BAD_HANDLE,
                          "%c is a stale body handle: that body was destroyed, or is of another world", "ab"[side]);
    }
    return sk_check(world, bodies[0] || bodies[1], "a and b are both zero; at least one must be a body") &&
           sk_check(world, bodies[0] != bodies[1], "a and b are the same body");
}

static void place(const skua_world *world, const skua_joint_def *def, joint *out) {
    out->anchors[0] = def->anchor_a;
    out->anchors[1] = def->anchor_b;
    out->axis = is_zero(def->axis) ? (vec2){1, 0} : unit_or_zero(def->axis);
    out->length = def->length;
    out->reference = sk_winding_of(def->reference_angle);
    if (def->local) return;
    const motion *a = &world->motions[out->bodies[0]], *b = &world->motions[out->bodies[1]];
    bool distance = has_two_anchors(def->type);
    out->anchors[0] = to_local(a->pose, distance ? def->anchor_a : def->anchor);
    out->anchors[1] = to_local(b->pose, distance ? def->anchor_b : def->anchor);
    if (has_axis(def->type)) out->axis = unrotate(a->pose.rotation, out->axis);
    if (def->type == SKUA_JOINT_DISTANCE && def->length == 0) out->length = length(sub(def->anchor_b, def->anchor_a));
    if (def->type == SKUA_JOINT_PULLEY && def->length == 0) out->length = (float)sk_coupling_total(world, out);
    out->reference = sk_winding_of(winding_between(a->angle, b->angle));
}

// A gear keeps the sum that it has when it is made, or when its ratio is changed.
static void couple(const skua_world *world, const skua_joint_def *def, joint *out) {
    if (!is_coupling(def->type)) return;
    float ratio_before = out->ratio;
    out->ratio = def->ratio != 0 ? def->ratio : 1;
    out->grounds[0] = def->ground_a;
    out->grounds[1] = def->ground_b;
    if (def->type != SKUA_JOINT_GEAR || out->ratio == ratio_before) return;
    double total = sk_coupling_total(world, out);
    out->gear_total[0] = (float)total;
    out->gear_total[1] = (float)(total - out->gear_total[0]);
}

static joint_spring spring_record(skua_spring spring) {
    return (joint_spring){spring.hertz, spring.damping, spring.target, spring.max};
}

static skua_spring spring_def(joint_spring spring, bool enabled) {
    return (skua_spring){enabled, spring.hertz, spring.damping, spring.target, spring.max};
}

bool sk_joint_from_def(skua_world *world, const skua_joint_def *def, joint *out) {
    if (!sk_check_given(world, "def", def) ||
        !sk_check(world, def->type >= SKUA_JOINT_REVOLUTE && def->type <= SKUA_JOINT_PULLEY,
                  "type must be one of the SKUA_JOINT_ values") ||
        !(def->type == SKUA_JOINT_GEAR ? resolve_geared(world, def, out) : resolve_bodies(world, def, out->bodies)) ||
        !check_coupling(world, def) || !check_amount(world, "break_force", def->break_force) ||
        !check_amount(world, "break_torque", def->break_torque) || !check_placement(world, def, out) ||
        !check_drive(world, def))
        return false;
    uint32_t flags = with_flag(ALIVE, JOINT_COLLIDE, def->collide);
    flags = with_flag(flags, JOINT_LIMIT, def->limit.enabled);
    flags = with_flag(flags, JOINT_MOTOR, def->motor.enabled);
    flags = with_flag(flags, JOINT_SPRING, def->spring.enabled);
    flags = with_flag(flags, JOINT_LINEAR_MOTOR, def->linear_motor.enabled);
    flags = with_flag(flags, JOINT_RIGID, def->rigid);
    flags = with_flag(flags, JOINT_BREAKS, def->break_force > 0 || def->break_torque > 0);
    out->slot.flags = with_flag(flags, JOINT_LINEAR_SPRING, def->linear_spring.enabled);
    out->type = def->type;
    couple(world, def, out);
    place(world, def, out);
    out->break_force = def->break_force;
    out->break_torque = def->break_torque;
    out->low = def->limit.low;
    out->high = def->limit.high;
    out->motor_speed = def->motor.speed;
    out->motor_max = def->motor.max;
    out->spring = spring_record(def->spring);
    out->linear_spring = spring_record(def->linear_spring);
    out->linear_velocity = def->linear_motor.velocity;
    out->linear_max = def->linear_motor.max;
    out->user_data = def->user_data;
    return true;
}

skua_joint_def sk_joint_to_def(const skua_world *world, const joint *joint) {
    uint32_t flags = joint->slot.flags;
    return (skua_joint_def){.type = joint->type,
                            .a = body_handle(world, joint->bodies[0]),
                            .b = body_handle(world, joint->bodies[1]),
                            .anchor_a = joint->anchors[0],
                            .anchor_b = joint->anchors[1],
                            .axis = has_axis(joint->type) ? joint->axis : (vec2){0, 0},
                            .length = joint->length,
                            .local = true,
                            .reference_angle = winding_total(joint->reference),
                            .limit = {flags & JOINT_LIMIT, joint->low, joint->high},
                            .motor = {flags & JOINT_MOTOR, joint->motor_speed, joint->motor_max},
                            .spring = spring_def(joint->spring, flags & JOINT_SPRING),
                            .linear_motor = {flags & JOINT_LINEAR_MOTOR, joint->linear_velocity, joint->linear_max},
                            .linear_spring = spring_def(joint->linear_spring, flags & JOINT_LINEAR_SPRING),
                            .joint_a = {handle_of(world, TABLE_JOINTS, joint->geared[0])},
                            .joint_b = {handle_of(world, TABLE_JOINTS, joint->geared[1])},
                            .ratio = joint->ratio,
                            .ground_a = joint->grounds[0],
                            .ground_b = joint->grounds[1],
                            .rigid = flags & JOINT_RIGID,
                            .break_force = joint->break_force,
                            .break_torque = joint->break_torque,
                            .collide = flags & JOINT_COLLIDE,
                            .user_data = joint->user_data};
}

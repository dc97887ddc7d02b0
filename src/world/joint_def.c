#include "world/joint_def.h"

#include "world/joint_drive.h"

static bool has_two_anchors(uint32_t type) { return type == SKUA_JOINT_DISTANCE || type == SKUA_JOINT_PULLEY; }

skua_joint_def skua_joint_defaults(skua_joint_type type) {
    return (skua_joint_def){.type = type,
                            .axis = {has_axis(type) ? 1 : 0, 0},
                            .length = has_two_anchors(type) ? SKUA_AUTO : 0,
                            .ratio = is_coupling(type) ? 1 : 0,
                            .from_defaults = true};
}

// A local joint has no placement to take a length from.
static skua_joint_def with_defaults(skua_joint_def def) {
    skua_joint_def defaults = skua_joint_defaults(def.type);
    if (!def.from_defaults && is_zero(def.axis)) def.axis = defaults.axis;
    if (!def.local) TAKE_DEFAULT(def, defaults, length);
    TAKE_DEFAULT(def, defaults, ratio);
    return def;
}

// A joint between bodies that are far apart holds more than may be given, so what was read back passes.
static bool check_reach(skua_world *world, const skua_joint_def *def, const joint *present) {
    const vec2 anchors[] = {def->anchor_a, def->anchor_b};
    for (int side = 0; side < 2; side++)
        if (!(def->local && same_point(anchors[side], present->anchors[side])) &&
            !check_point(world, side ? "anchor_b" : "anchor_a", anchors[side]))
            return false;
    if (def->length == SKUA_AUTO && def->local) return sk_check(world, false, "a local joint needs its length");
    return (def->length == present->length || def->length == SKUA_AUTO ||
            sk_check_range(world, "length", def->length, 0, SKUA_MAX_COORDINATE)) &&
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
           sk_check(world, !has_axis(def->type) || !is_zero(def->axis), "axis is zero, and so has no direction") &&
           sk_check(world, has_two_anchors(def->type) || def->length == 0,
                    "only a distance joint or a pulley takes a length") &&
           sk_check(world, def->local || def->reference_angle == 0, "reference_angle needs local to be set");
}

static bool check_coupling(skua_world *world, const skua_joint_def *def) {
    bool gear = def->type == SKUA_JOINT_GEAR, pulley = def->type == SKUA_JOINT_PULLEY;
    return sk_check_range(world, "ratio", def->ratio, gear ? -SKUA_MAX_COEFFICIENT : 0, SKUA_MAX_COEFFICIENT) &&
           check_point(world, "ground_a", def->ground_a) && check_point(world, "ground_b", def->ground_b) &&
           sk_check(world, gear || pulley || def->ratio == 0, "only a gear or a pulley takes a ratio") &&
           sk_check(world, !(gear || pulley) || def->ratio != 0, "ratio is 0") &&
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
    out->anchors[0] = point_in_body(a, distance ? def->anchor_a : def->anchor);
    out->anchors[1] = point_in_body(b, distance ? def->anchor_b : def->anchor);
    if (has_axis(def->type)) out->axis = unrotate(a->pose.rotation, out->axis);
    if (def->type == SKUA_JOINT_DISTANCE && def->length == SKUA_AUTO)
        out->length = length(sub(def->anchor_b, def->anchor_a));
    if (def->type == SKUA_JOINT_PULLEY && def->length == SKUA_AUTO) out->length = (float)sk_coupling_total(world, out);
    out->reference = sk_winding_of(winding_between(a->angle, b->angle));
}

// A gear keeps the sum that it has when it is made, or when its ratio is changed.
static void couple(const skua_world *world, const skua_joint_def *def, joint *out) {
    if (!is_coupling(def->type)) return;
    float ratio_before = out->ratio;
    out->ratio = def->ratio;
    out->grounds[0] = def->ground_a;
    out->grounds[1] = def->ground_b;
    if (def->type != SKUA_JOINT_GEAR || out->ratio == ratio_before) return;
    double total = sk_coupling_total(world, out);
    out->gear_total[0] = (float)total;
    out->gear_total[1] = (float)(total - out->gear_total[0]);
}

bool sk_joint_from_def(skua_world *world, const skua_joint_def *given, joint *out) {
    if (!sk_check_given(world, "def", given)) return false;
    const skua_joint_def filled = with_defaults(*given), *def = &filled;
    if (!sk_check(world, def->type >= SKUA_JOINT_REVOLUTE && def->type <= SKUA_JOINT_PULLEY,
                  "type must be one of the SKUA_JOINT_ values") ||
        !(def->type == SKUA_JOINT_GEAR ? resolve_geared(world, def, out) : resolve_bodies(world, def, out->bodies)) ||
        !check_coupling(world, def) || !check_amount(world, "break_force", def->break_force) ||
        !check_amount(world, "break_torque", def->break_torque) || !check_placement(world, def, out) ||
        !sk_check_drive(world, def, out))
        return false;
    uint32_t flags = with_flag(ALIVE, JOINT_COLLIDE, def->collide);
    flags = with_flag(flags, JOINT_RIGID, def->rigid);
    out->slot.flags = with_flag(flags, JOINT_BREAKS, def->break_force > 0 || def->break_torque > 0);
    out->type = def->type;
    couple(world, def, out);
    place(world, def, out);
    out->break_force = def->break_force;
    out->break_torque = def->break_torque;
    sk_store_drive(out, def);
    out->user_data = def->user_data;
    return true;
}

skua_joint_def sk_joint_to_def(const skua_world *world, const joint *joint) {
    uint32_t flags = joint->slot.flags;
    skua_joint_def def = {.type = joint->type,
                          .a = body_handle(world, joint->bodies[0]),
                          .b = body_handle(world, joint->bodies[1]),
                          .anchor_a = joint->anchors[0],
                          .anchor_b = joint->anchors[1],
                          .axis = has_axis(joint->type) ? joint->axis : (vec2){0, 0},
                          .length = joint->length,
                          .local = true,
                          .reference_angle = winding_total(joint->reference),
                          .joint_a = {handle_of(world, TABLE_JOINTS, joint->geared[0])},
                          .joint_b = {handle_of(world, TABLE_JOINTS, joint->geared[1])},
                          .ratio = joint->ratio,
                          .ground_a = joint->grounds[0],
                          .ground_b = joint->grounds[1],
                          .rigid = flags & JOINT_RIGID,
                          .break_force = joint->break_force,
                          .break_torque = joint->break_torque,
                          .collide = flags & JOINT_COLLIDE,
                          .user_data = joint->user_data,
                          .from_defaults = true};
    sk_read_drive(joint, &def);
    return def;
}

// Creating, changing, reading and destroying joints.
#include "world/blob.h"
#include "world/joint_drive.h"
#include "world/names.h"
#include "world/soft/soft.h"

static void attach_end(skua_world *world, uint32_t end) {
    body *body = edit_body(world, world->joints[end / 2].bodies[end % 2]);
    body->first_joint_end = sk_ends_append(world, TABLE_JOINTS, body->first_joint_end, end);
    body->joint_count++;
}

static void detach_end(skua_world *world, uint32_t end) {
    body *body = edit_body(world, world->joints[end / 2].bodies[end % 2]);
    body->first_joint_end = sk_ends_remove(world, TABLE_JOINTS, body->first_joint_end, end);
    body->joint_count--;
}

static void wake_bodies(skua_world *world, const joint *joint) {
    for (int side = 0; side < 2; side++) sk_wake(world, joint->bodies[side]);
}

static bool check_world_is_meant(skua_world *world, const joint *made) {
    return (made->bodies[0] && made->bodies[1]) || world->missing_body.code == SKUA_OK ||
           !sk_refuse(
               world, SKUA_BAD_HANDLE,
               "%c is zero, which means the world, but %s; if the world is meant, call skua_world_clear_error first",
               made->bodies[0] ? 'b' : 'a', world->missing_body.message);
}

skua_joint sk_joint_add(skua_world *world, joint *made, const char *name) {
    uint32_t id = sk_table_take(world, TABLE_JOINTS);
    made->slot.generation = world->joints[id].slot.generation;
    *edit_joint(world, id) = *made;
    sk_set_name(world, TABLE_JOINTS, id, name);
    for (uint32_t side = 0; side < 2; side++) attach_end(world, 2 * id + side);
    for (uint32_t side = 0; side < 2; side++) sk_wake_unless_new(world, made->bodies[side]);
    if ((world->motions[made->bodies[0]].flags | world->motions[made->bodies[1]].flags) & AWAKE)
        wake_bodies(world, made);
    if (!(made->slot.flags & JOINT_COLLIDE)) sk_judge_pairs_again(world, made->bodies);
    sk_place_joint(world, id);
    return (skua_joint){handle_of(world, TABLE_JOINTS, id)};
}

skua_joint skua_joint_create(skua_world *world, const skua_joint_def *def) {
    STANDARD_FLOATS;
    joint made = {0};
    if (!sk_joint_from_def(world, def, &made) || !check_world_is_meant(world, &made) ||
        (has_soft_bodies(world) && !sk_check_soft_joint(world, made.bodies)) || !sk_reserve_name(world, def->name, 0) ||
        sk_table_reserve(world, TABLE_JOINTS, 1))
        return (skua_joint){0};
    return sk_joint_add(world, &made, def->name);
}

// A gear is attached to the b of each joint that it ties.
static uint32_t find_gear_on(const skua_world *world, uint32_t id) {
    uint32_t body_id = world->joints[id].bodies[1];
    if (body_id)
        FOR_JOINTS (end, world, body_id)
            if (world->joints[end / 2].geared[end % 2] == id) return end / 2;
    return 0;
}

static void remove_joint(skua_world *world, uint32_t id) {
    const joint *joint = &world->joints[id];
    wake_bodies(world, joint);
    if (!(joint->slot.flags & JOINT_COLLIDE)) sk_judge_pairs_again(world, joint->bodies);
    for (uint32_t side = 0; side < 2; side++) detach_end(world, 2 * id + side);
    sk_blob_destroy(world, joint->name);
    sk_table_give_back(world, TABLE_JOINTS, id);
}

void sk_joint_remove(skua_world *world, uint32_t id) {
    sk_world_index(world);
    for (uint32_t gear; world->gears.count && (gear = find_gear_on(world, id));) remove_joint(world, gear);
    remove_joint(world, id);
}

skua_result skua_joint_destroy(skua_world *world, skua_joint handle) {
    uint32_t id = sk_table_resolve(world, TABLE_JOINTS, handle.id);
    if (!id) return refusal(world);
    sk_joint_remove(world, id);
    return SKUA_OK;
}

bool skua_joint_exists(skua_world *world, skua_joint handle) { return sk_table_find(world, TABLE_JOINTS, handle.id); }

skua_joint_def skua_joint_get(skua_world *world, skua_joint handle) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_JOINTS, handle.id);
    return id ? sk_joint_to_def(world, &world->joints[id]) : (skua_joint_def){0};
}

// Setting what is already there leaves the bodies asleep, so a game can set its throttle every frame.
static skua_result replace(skua_world *world, uint32_t id, const joint *changed) {
    const joint *present = &world->joints[id];
    if (memcmp((const char *)present, (const char *)changed, sizeof *changed) == 0) return SKUA_OK;
    wake_bodies(world, present);
    if ((present->slot.flags ^ changed->slot.flags) & JOINT_COLLIDE) sk_judge_pairs_again(world, present->bodies);
    *edit_joint(world, id) = *changed;
    return SKUA_OK;
}

skua_result skua_joint_set(skua_world *world, skua_joint handle, const skua_joint_def *def) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_JOINTS, handle.id);
    if (!id) return refusal(world);
    const joint *present = &world->joints[id];
    joint changed = *present;
    if (!sk_joint_from_def(world, def, &changed) ||
        !sk_check(world, changed.type == present->type, "type cannot be changed; create another joint") ||
        !sk_check(world, changed.geared[0] == present->geared[0] && changed.geared[1] == present->geared[1],
                  "joint_a and joint_b cannot be changed; create another gear") ||
        !sk_check(world, changed.bodies[0] == present->bodies[0] && changed.bodies[1] == present->bodies[1],
                  "a and b cannot be changed; create another joint") ||
        !sk_check(world, def->local,
                  "a joint is set in its local form: get its definition and change that, or give local too") ||
        !sk_reserve_name(world, def->name, 0))
        return refusal(world);
    // The reference held is more precise than the one that was read back.
    if (def->reference_angle == winding_total(present->reference)) changed.reference = present->reference;
    replace(world, id, &changed);
    sk_set_name(world, TABLE_JOINTS, id, def->name);
    return SKUA_OK;
}

skua_result skua_joint_set_motor(skua_world *world, skua_joint handle, skua_motor motor) {
    uint32_t id = sk_table_resolve(world, TABLE_JOINTS, handle.id);
    if (!id || !sk_check_motor(world, world->joints[id].type, motor, &world->joints[id])) return refusal(world);
    joint changed = world->joints[id];
    sk_store_motor(&changed, motor);
    return replace(world, id, &changed);
}

skua_result skua_joint_set_target(skua_world *world, skua_joint handle, skua_vec2 point) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_JOINTS, handle.id);
    if (!id || !check_point(world, "point", point)) return refusal(world);
    joint changed = world->joints[id];
    changed.anchors[0] = point_in_body(&world->motions[changed.bodies[0]], point);
    return replace(world, id, &changed);
}

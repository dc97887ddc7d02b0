#include "world/presence.h"

#include "world/character.h"
#include "world/fluid.h"
#include "world/soft/soft.h"

void sk_place_joint(skua_world *world, uint32_t joint_id) {
    const joint *joint = &world->joints[joint_id];
    uint32_t a = world->motions[joint->bodies[0]].flags, b = world->motions[joint->bodies[1]].flags;
    bool enabled = a & b & MOTION_ENABLED, awake = enabled && (is_awake_dynamic(a) || is_awake_dynamic(b));
    if (awake == (bool)(world->joint_loads[joint_id].flags & AWAKE)) return;
    joint_load *load = sk_edit(world, TABLE_JOINT_LOADS, joint_id);
    load->flags = awake ? AWAKE : 0;
}

void sk_place_character(skua_world *world, uint32_t body_id) {
    uint32_t id = world->bodies[body_id].character;
    if (!id) return;
    controller *own = edit_controller(world, id);
    own->flags = with_flag(own->flags, AWAKE, world->motions[body_id].flags & AWAKE);
}

bounds sk_resting_aabb(const skua_world *world, uint32_t body_id, const convex *convex) {
    const motion *motion = &world->motions[body_id];
    float room = min_of(AABB_MARGIN_PER_REACH * convex->reach, MAX_AABB_MARGIN(world));
    // A static part needs no room to move.
    if (!(motion->flags & (MOTION_DYNAMIC | MOTION_KINEMATIC))) room = 0;
    bounds tight = sk_convex_bounds(convex, motion->pose);
    return bounds_grow(tight, CONTACT_DISTANCE(world) / 2 + room + rounding_at(tight.low));
}

void sk_place_part(skua_world *world, uint32_t part_id) {
    part *part = edit_part(world, part_id);
    const motion *motion = &world->motions[part->body];
    uint32_t flags =
        (part->flags & (PART_NEW | PART_MAP | PART_SENSOR_TILES)) | ALIVE | PART_CHANGED | (motion->flags & AWAKE);
    flags = with_flag(flags, PART_PLACED, motion->flags & MOTION_ENABLED);
    flags = with_flag(flags, PART_DYNAMIC, motion->flags & MOTION_DYNAMIC);
    flags = with_flag(flags, PART_CHARACTER, is_character_shape(world, part->shape));
    part->flags = with_flag(flags, PART_SENSOR,
                            flags & PART_SENSOR_TILES || world->shapes[part->shape].slot.flags & SHAPE_SENSOR);
    part->fat_aabb = sk_resting_aabb(world, part->body, &world->convexes[part_id]);
}

// Wakes the ring of sleepers that holds this body, and pushes them on a stack threaded through the same links.
static uint32_t wake_ring(skua_world *world, uint32_t body_id, uint32_t stack) {
    while (!(world->motions[body_id].flags & AWAKE)) {
        motion *motion = edit_motion(world, body_id);
        uint32_t next = motion->next_sleeper;
        motion->flags |= AWAKE;
        motion->still_time = 0;
        motion->next_sleeper = stack;
        stack = body_id;
        body_id = next;
    }
    return stack;
}

static void wake_island(skua_world *world, uint32_t body_id) {
    for (uint32_t stack = wake_ring(world, body_id, 0); stack;) {
        uint32_t id = stack;
        stack = world->motions[id].next_sleeper;
        world->motions[id].next_sleeper = 0;
        if (world->bodies[id].slot.flags & BODY_STARTS_ASLEEP) edit_body(world, id)->slot.flags &= ~BODY_STARTS_ASLEEP;
        FOR_BODY_PARTS (part_id, world, id) edit_part(world, part_id)->flags |= AWAKE | PART_CHANGED;
        sk_place_character(world, id);
        if (is_soft_member(world, id) && is_asleep(world->motions[next_in_skin(world, id)].flags))
            stack = wake_ring(world, next_in_skin(world, id), stack);
        FOR_JOINTS (end, world, id) {
            // Bodies that were created asleep have a ring each, joined or not.
            if (is_asleep(world->motions[body_across(world, end)].flags))
                stack = wake_ring(world, body_across(world, end), stack);
            sk_place_joint(world, end / 2);
        }
    }
}

void sk_wake(skua_world *world, uint32_t body_id) {
    motion *motion = &world->motions[body_id];
    if (is_asleep(motion->flags))
        wake_island(world, body_id);
    else if (motion->flags & AWAKE)
        motion->still_time = 0;
}

void sk_wake_unless_new(skua_world *world, uint32_t body_id) {
    if (!(world->bodies[body_id].slot.flags & BODY_STARTS_ASLEEP)) sk_wake(world, body_id);
}

// Whether the AABB that one of the part's pieces would have at rest may overlap the box.
static bool has_piece_beside(const skua_world *world, uint32_t part_id, bounds box) {
    return has_piece_near(world, part_id, bounds_grow(box, CONTACT_DISTANCE(world) / 2 + MAX_AABB_MARGIN(world)));
}

void sk_wake_within(skua_world *world, uint32_t part_id, bounds box) {
    const part *part = &world->parts[part_id];
    if ((part->flags & (PART_PLACED | PART_SENSOR)) != PART_PLACED) return;
    if (has_fluids(world)) sk_wake_fluids_within(world, box);
    // What a dynamic body touches is in its island, unless no step has seen that yet.
    if (part->flags & PART_DYNAMIC && !world->had_new_sleeper) return;
    sk_world_index(world);
    tree_query query;
    tree_query_start(&query, &world->trees, SLEEPING_TREE, box);
    for (uint32_t found; (found = tree_query_next(&query));) {
        uint32_t body_id = world->parts[found].body;
        if ((!(part->flags & PART_DYNAMIC) || world->bodies[body_id].slot.flags & BODY_STARTS_ASLEEP) &&
            has_piece_beside(world, found, box) && has_piece_beside(world, part_id, world->parts[found].fat_aabb))
            sk_wake(world, body_id);
    }
}

void sk_wake_near(skua_world *world, uint32_t part_id) {
    sk_wake_within(world, part_id, world->parts[part_id].fat_aabb);
}

// A gear depends on both bodies of each joint that it ties, but is attached only to their b.
static void wake_geared(skua_world *world, uint32_t joint_id) {
    uint32_t wheel = world->joints[joint_id].bodies[1];
    if (!(world->motions[wheel].flags & MOTION_KINEMATIC)) return;
    FOR_JOINTS (end, world, wheel)
        if (world->joints[end / 2].geared[end % 2] == joint_id) sk_wake(world, body_across(world, end));
}

void sk_wake_dependants(skua_world *world, uint32_t body_id) {
    sk_wake(world, body_id);
    FOR_BODY_PARTS (part_id, world, body_id) sk_wake_near(world, part_id);
    FOR_JOINTS (end, world, body_id) {
        sk_wake(world, body_across(world, end));
        if (end % 2 == 0) wake_geared(world, end / 2);
    }
}

void sk_wake_kinematic(skua_world *world, uint32_t body_id) {
    if ((world->motions[body_id].flags & (MOTION_KINEMATIC | AWAKE)) != MOTION_KINEMATIC) return;
    sk_wake_dependants(world, body_id);
    edit_motion(world, body_id)->flags |= AWAKE;
    FOR_BODY_PARTS (part_id, world, body_id) edit_part(world, part_id)->flags |= AWAKE | PART_CHANGED;
}

void sk_put_to_sleep(skua_world *world, uint32_t body_id, uint32_t next_sleeper) {
    motion *motion = edit_motion(world, body_id);
    motion->flags &= ~(AWAKE | MOTION_FLYING | MOTION_AT_TARGET | MOTION_DROPPING);
    motion->velocity = motion->travel = (vec2){0, 0};
    motion->spin = motion->turn = motion->trend_time = 0;
    motion->trend = 0;
    motion->next_sleeper = next_sleeper;
    FOR_BODY_PARTS (part_id, world, body_id) edit_part(world, part_id)->flags &= ~AWAKE;
    sk_place_character(world, body_id);
    FOR_JOINTS (end, world, body_id) sk_place_joint(world, end / 2);
}

static void place_attachments(skua_world *world, uint32_t body_id) {
    FOR_BODY_PARTS (part_id, world, body_id) sk_place_part(world, part_id);
    sk_place_character(world, body_id);
    FOR_JOINTS (end, world, body_id) sk_place_joint(world, end / 2);
}

void sk_withdraw(skua_world *world, uint32_t body_id) {
    if (!(world->motions[body_id].flags & MOTION_ENABLED)) return;
    sk_wake_dependants(world, body_id);
    edit_motion(world, body_id)->flags &= ~(MOTION_ENABLED | MOTION_DYNAMIC | MOTION_KINEMATIC | AWAKE);
    place_attachments(world, body_id);
}

static bool is_joined_to_something_awake(const skua_world *world, uint32_t body_id) {
    FOR_JOINTS (end, world, body_id)
        if (world->motions[body_across(world, end)].flags & AWAKE) return true;
    return false;
}

void sk_place(skua_world *world, uint32_t body_id) {
    const body *body = &world->bodies[body_id];
    if (body->slot.flags & (BODY_DISABLED | BODY_PENDING)) return;
    world->had_new_sleeper |= (body->slot.flags & BODY_STARTS_ASLEEP) != 0;
    motion *motion = edit_motion(world, body_id);
    motion->flags |= MOTION_ENABLED;
    if (body->type == SKUA_KINEMATIC) motion->flags |= MOTION_KINEMATIC;
    if (body->type == SKUA_DYNAMIC) motion->flags |= MOTION_DYNAMIC, motion->next_sleeper = body_id;
    bool moving = !is_zero(motion->velocity) || motion->spin != 0 || motion->flags & MOTION_HAS_TARGET;
    bool may_sleep = !(motion->flags & MOTION_NEVER_SLEEP) && !(world->globals.flags & SETTINGS_NEVER_SLEEP);
    place_attachments(world, body_id);
    if (body->slot.flags & BODY_STARTS_ASLEEP && may_sleep && !is_joined_to_something_awake(world, body_id)) return;
    sk_wake_dependants(world, body_id);
    if (moving) sk_wake_kinematic(world, body_id);
}

// Marking the parts of a static or resting kinematic body would end the contacts of all that sleeps on it.
static bool is_cheap_to_mark(const skua_world *world, uint32_t body_id) {
    return !world->bodies[body_id].first_shape ||
           (world->motions[body_id].flags & (MOTION_DYNAMIC | AWAKE) && !sk_has_many_shapes(world, body_id));
}

// Marking either body's parts will do, so one of many shapes is spared where it can be.
void sk_judge_pairs_again(skua_world *world, const uint32_t bodies[2]) {
    for (int i = 0; i < 2; i++)
        if (is_hub(world, bodies[i])) sk_renew_soft_links(world, soft_body_of(world, bodies[i]));
    bool side = world->motions[bodies[1]].flags & MOTION_DYNAMIC;
    if (!(world->motions[bodies[side]].flags & MOTION_DYNAMIC)) return;
    if (sk_has_many_shapes(world, bodies[side]) && is_cheap_to_mark(world, bodies[!side])) side = !side;
    FOR_BODY_PARTS (part_id, world, bodies[side]) edit_part(world, part_id)->flags |= PART_CHANGED;
}

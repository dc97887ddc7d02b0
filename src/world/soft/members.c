// What calls on ordinary bodies do for the hub and the links of a soft body.
#include "world/shape.h"
#include "world/soft/soft.h"

// Links this near each other along the skin overlap as it bends, and never collide.
enum { NEAR_PLACES = 2 };
// Nor do those that are nearer at rest than this share of the thinner one's radius.
#define LEAST_CLEARANCE 0.25F

void sk_leave_soft_body(skua_world *world, uint32_t body_id) {
    const uint32_t own = world->bodies[body_id].soft_member, owner = world->soft_members[own].owner;
    const soft_body soft = world->soft_bodies[owner];
    if (!has_skin(&soft) && own != soft.hub) {
        ((soft_member *)sk_edit(world, TABLE_SOFT_MEMBERS, own))->body = 0;
        edit_body(world, body_id)->soft_member = 0;
        return;
    }
    sk_wake(world, body_id);
    for (uint32_t i = 0, id = soft.hub; i <= soft.link_count; i++) {
        const soft_member member = world->soft_members[id];
        sk_table_give_back(world, TABLE_SOFT_MEMBERS, id);
        id = member.next;
        if (member.body) edit_body(world, member.body)->soft_member = 0;
        if (member.body && member.body != body_id) sk_body_remove(world, member.body);
    }
    sk_table_give_back(world, TABLE_SOFT_BODIES, owner);
}

bool sk_check_soft_member(skua_world *world, uint32_t body_id, const skua_body_def *def) {
    const bool skinned = has_skin(soft_body_of(world, body_id));
    if (!is_hub(world, body_id))
        return sk_check(world, !skinned, "a link of a soft body's skin cannot be set alone; set its hub");
    return skinned ? sk_check(world, def->type == SKUA_DYNAMIC, "a soft body stays dynamic; hold it with a joint")
                   : sk_check(world, def->type == SKUA_STATIC, "a rope's hub stays static; set its links");
}

bool sk_check_soft_joint(skua_world *world, const uint32_t bodies[2]) {
    for (int side = 0; side < 2; side++)
        if (is_hub(world, bodies[side]) && !has_skin(soft_body_of(world, bodies[side])))
            return sk_check(world, false, "a rope's hub does not move, and takes no joints; join one of its links");
    return true;
}

// The link has been withdrawn.
static void carry_link(skua_world *world, uint32_t id, const motion *hub, const motion *before) {
    const double turn = winding_between(before->angle, hub->angle);
    if (turn == 0 && same_point(hub->pose.position, before->pose.position) &&
        same_point(hub->remainder, before->remainder))
        return;
    motion *link = edit_motion(world, id);
    const vec2 arm = sub(pose_near(link, before->pose.position).position, before->remainder);
    const vec2 rotation = unrotate(before->pose.rotation, hub->pose.rotation);
    link->pose.position = hub->pose.position, link->remainder = hub->remainder;
    shift_motion(link, turn == 0 ? arm : rotate(rotation, arm));
    link->angle.turns += hub->angle.turns - before->angle.turns;
    turn_motion(link, hub->angle.angle - before->angle.angle);
    link->travel = (vec2){0, 0}, link->turn = 0;
    // The hub keeps its velocity, and the link its wobble about the hub.
    if (turn != 0)
        link->velocity = storable_vector(add(before->velocity, rotate(rotation, sub(link->velocity, before->velocity))),
                                         SKUA_MAX_SPEED);
}

void sk_move_with_hub(skua_world *world, uint32_t hub, const motion *before) {
    FOR_SOFT_LINKS (link, world, soft_body_of(world, hub)) {
        if (!link->body) continue;
        sk_withdraw(world, link->body);
        carry_link(world, link->body, &world->motions[hub], before);
        edit_body(world, link->body)->teleported_at = world->bodies[hub].teleported_at;
        sk_place(world, link->body);
    }
}

static void copy_settings(skua_world *world, uint32_t id, uint32_t hub_id) {
    const uint32_t shared = BODY_DISABLED | BODY_PENDING | BODY_NO_GRAVITY;
    const body *hub = &world->bodies[hub_id];
    body *link = edit_body(world, id);
    link->slot.flags = (link->slot.flags & ~(shared | BODY_ENDS_AT_ZERO)) | (hub->slot.flags & shared);
#define COPY(name, member, fallback, least, most) link->member = hub->member;
    BODY_SETTINGS(COPY)
    link->gravity_scale = hub->gravity_scale;
    link->create_at = hub->create_at, link->destroy_at = 0;
    motion *motion = edit_motion(world, id);
    motion->flags = with_flag(motion->flags, MOTION_NEVER_SLEEP, world->motions[hub_id].flags & MOTION_NEVER_SLEEP);
    if (!(hub->slot.flags & (BODY_DISABLED | BODY_PENDING))) return;
    motion->flags &= ~(MOTION_HAS_TARGET | MOTION_AT_TARGET | MOTION_DROPPING);
    motion->target = motion->travel = (vec2){0, 0}, motion->target_angle = (winding){0}, motion->turn = 0;
}

void sk_define_with_hub(skua_world *world, uint32_t hub, const motion *before) {
    FOR_SOFT_LINKS (link, world, soft_body_of(world, hub)) {
        if (!link->body) continue;
        sk_withdraw(world, link->body);
        carry_link(world, link->body, &world->motions[hub], before);
        copy_settings(world, link->body, hub);
        sk_place(world, link->body);
    }
    if (!same_point(world->motions[hub].velocity, before->velocity)) sk_match_hub_velocity(world, hub);
    if (world->motions[hub].spin != before->spin) sk_match_hub_spin(world, hub);
}

// The motion of a skin as if it were rigid. Its centre is measured from the hub's position.
typedef struct mean_motion {
    vec2 center, velocity;
    float spin;
} mean_motion;

static vec2 place_of_link(const skua_world *world, uint32_t hub, const soft_member *link) {
    return pose_near(&world->motions[link->body], world->motions[hub].pose.position).position;
}

static mean_motion mean_motion_of(const skua_world *world, uint32_t hub) {
    mean_motion mean = {0};
    float mass = 0, momentum = 0, inertia = 0;
    FOR_SOFT_LINKS (link, world, soft_body_of(world, hub)) mass += 1 / world->bodies[link->body].inverse_mass;
    FOR_SOFT_LINKS (link, world, soft_body_of(world, hub)) {
        const float share = 1 / (mass * world->bodies[link->body].inverse_mass);
        mean.center = add(mean.center, scale(place_of_link(world, hub, link), share));
        mean.velocity = add(mean.velocity, scale(world->motions[link->body].velocity, share));
    }
    FOR_SOFT_LINKS (link, world, soft_body_of(world, hub)) {
        const float share = 1 / (mass * world->bodies[link->body].inverse_mass);
        const vec2 arm = sub(place_of_link(world, hub, link), mean.center);
        momentum += share * cross(arm, sub(world->motions[link->body].velocity, mean.velocity));
        inertia += share * dot(arm, arm);
    }
    mean.spin = inertia > 0 ? momentum / inertia : 0;
    return mean;
}

static void add_motion(skua_world *world, uint32_t hub, mean_motion added) {
    FOR_SOFT_LINKS (link, world, soft_body_of(world, hub)) {
        const vec2 swing = scale(left_of(sub(place_of_link(world, hub, link), added.center)), added.spin);
        motion *motion = write_motion(world, link->body);
        motion->velocity = storable_vector(add(motion->velocity, add(added.velocity, swing)), SKUA_MAX_SPEED);
        motion->spin = storable_number(motion->spin + added.spin, SKUA_MAX_SPEED);
    }
}

void sk_match_hub_velocity(skua_world *world, uint32_t hub) {
    add_motion(world, hub,
               (mean_motion){.velocity = sub(world->motions[hub].velocity, mean_motion_of(world, hub).velocity)});
}

void sk_match_hub_spin(skua_world *world, uint32_t hub) {
    const mean_motion mean = mean_motion_of(world, hub);
    add_motion(world, hub, (mean_motion){mean.center, .spin = world->motions[hub].spin - mean.spin});
}

void sk_renew_soft_links(skua_world *world, const soft_body *soft) {
    FOR_SOFT_LINKS (link, world, soft) {
        if (!(world->motions[link->body].flags & MOTION_ENABLED)) continue;
        FOR_SHAPES (shape_id, world, link->body) sk_shape_renew(world, shape_id);
    }
}

bool sk_links_may_touch(const skua_world *world, uint32_t part_a, uint32_t part_b) {
    // In order of id, so that rounding gives one answer for the pair.
    const uint32_t first = part_a < part_b ? part_a : part_b, second = part_a + part_b - first;
    const soft_member *a = member_of(world, world->parts[first].body), *b = member_of(world, world->parts[second].body);
    const soft_body *soft = &world->soft_bodies[a->owner];
    const uint32_t apart = a->place > b->place ? a->place - b->place : b->place - a->place;
    if (!has_skin(soft) || soft->flags & SOFT_TANGLED || !a->place || !b->place || apart <= NEAR_PLACES ||
        apart + NEAR_PLACES >= soft->link_count)
        return false;
    const pose at_rest = {sub(b->rest, a->rest), {1, 0}};
    return sk_convex_separation(&world->convexes[first], &world->convexes[second], at_rest).distance >
           LEAST_CLEARANCE * min_of(a->radius, b->radius);
}

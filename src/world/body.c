// Creating, defining and destroying bodies.
#include "world/blob.h"
#include "world/generator.h"
#include "world/objects.h"

static bool check_definition(skua_world *world, const skua_body_def *def, winding present) {
    return sk_check(world, (unsigned)def->type <= SKUA_KINEMATIC,
                    "type must be SKUA_DYNAMIC, SKUA_STATIC or SKUA_KINEMATIC") &&
           check_point(world, "position", def->position) && check_angle(world, "angle", def->angle, present) &&
           sk_check_vector(world, "velocity", def->velocity, SKUA_MAX_SPEED) &&
           check_size(world, "angular_velocity", def->angular_velocity, SKUA_MAX_SPEED) &&
           check_amount(world, "linear_damping", def->linear_damping) &&
           check_amount(world, "angular_damping", def->angular_damping) &&
           check_size(world, "gravity_scale", def->gravity_scale, SKUA_MAX_MAGNITUDE) &&
           check_amount(world, "mass.mass", def->mass.mass) && check_point(world, "mass.center", def->mass.center) &&
           check_amount(world, "mass.inertia", def->mass.inertia) &&
           sk_check(world, def->mass.mass > 0 || (def->mass.inertia == 0 && is_zero(def->mass.center)),
                    "mass.mass is 0, but its center or inertia is given; give the mass too") &&
           sk_check(world, !def->destroy_at || def->destroy_at >= def->create_at, "destroy_at is before create_at") &&
           sk_check_name(world, def->name);
}

static size_t name_size(const skua_body_def *def) { return def->name ? strlen(def->name) : 0; }

static void define_body(skua_world *world, uint32_t id, const skua_body_def *def) {
    body *body = edit_body(world, id);
    uint32_t flags = with_flag(ALIVE, BODY_FIXED_ROTATION, def->fixed_rotation);
    flags = with_flag(flags, BODY_DISABLED, def->disabled);
    flags = with_flag(flags, BODY_NO_GRAVITY, def->no_gravity);
    body->slot.flags = with_flag(flags, BODY_PENDING, def->create_at > world->globals.step_count);
    body->type = def->type;
    body->linear_damping = def->linear_damping;
    body->angular_damping = def->angular_damping;
    body->given_gravity_scale = setting_of(def->gravity_scale, def->filled_in, 1);
    body->gravity_scale = def->no_gravity ? 0 : body->given_gravity_scale;
    body->given_mass = def->mass;
    body->create_at = def->create_at;
    body->destroy_at = def->destroy_at;
    body->user_data = def->user_data;
    if (def->name) {
        sk_blob_destroy(world, body->name);
        body->name = sk_blob_create(world, def->name, name_size(def));
    }
    sk_body_measure(world, id);
}

static void define_motion(skua_world *world, uint32_t id, const skua_body_def *def, bool same_type) {
    motion *motion = edit_motion(world, id);
    // A velocity that was read back from a move to a target is not one to keep going at.
    bool targeted = motion->flags & (MOTION_HAS_TARGET | MOTION_AT_TARGET);
    bool same_velocity = same_point(def->velocity, motion->velocity) && def->angular_velocity == motion->spin;

    bool leaves = def->disabled || world->bodies[id].slot.flags & BODY_PENDING;
    bool stops = targeted && same_type && leaves && same_velocity;
    if (!same_type || leaves || (targeted && !same_velocity)) {
        motion->flags &= ~(MOTION_HAS_TARGET | MOTION_AT_TARGET);
        motion->target = (vec2){0, 0};
        motion->target_angle = (winding){0};
        motion->travel = (vec2){0, 0};
        motion->turn = 0;
        motion->refinement = 0;
    }
    motion->flags = with_flag(motion->flags, MOTION_BULLET, def->bullet);
    motion->flags = with_flag(motion->flags, MOTION_NEVER_SLEEP, def->never_sleep);
    set_pose(motion, def->position, def->angle);
    bool moves = def->type != SKUA_STATIC && !stops;
    motion->velocity = moves ? def->velocity : (vec2){0, 0};
    motion->spin = moves && !def->fixed_rotation ? def->angular_velocity : 0;
}

skua_body skua_body_create(skua_world *world, const skua_body_def *def) {
    STANDARD_FLOATS;
    static const skua_body_def defaults = {0};
    if (!def) def = &defaults;
    if (!world || !check_definition(world, def, (winding){0}) ||
        !sk_check(world, def->type != SKUA_STATIC || (is_zero(def->velocity) && def->angular_velocity == 0),
                  "a static body cannot have a velocity or angular_velocity; make it kinematic") ||
        sk_table_reserve(world, TABLE_BODIES, 1) || sk_blob_reserve(world, name_size(def)))
        return (skua_body){0};
    uint32_t id = sk_table_take(world, TABLE_BODIES);
    define_body(world, id, def);
    define_motion(world, id, def, false);
    if (def->asleep && def->type == SKUA_DYNAMIC) edit_body(world, id)->slot.flags |= BODY_STARTS_ASLEEP;
    sk_place(world, id);
    return body_handle(world, id);
}

skua_result skua_body_set(skua_world *world, skua_body handle, const skua_body_def *def) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    if (!id || !sk_check_given(world, "def", def) || !check_definition(world, def, world->motions[id].angle) ||
        sk_blob_reserve(world, name_size(def)))
        return refusal(world);
    bool same_type = def->type == world->bodies[id].type;
    sk_withdraw(world, id);
    define_body(world, id, def);
    define_motion(world, id, def, same_type);
    sk_place(world, id);
    return SKUA_OK;
}

skua_body_def skua_body_get(skua_world *world, skua_body handle) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    if (!id) return (skua_body_def){0};
    const body *body = &world->bodies[id];
    const motion *motion = &world->motions[id];
    return (skua_body_def){.type = body->type,
                           .position = motion->pose.position,
                           .angle = winding_total(motion->angle),
                           .velocity = motion->velocity,
                           .angular_velocity = motion->spin,
                           .linear_damping = body->linear_damping,
                           .angular_damping = body->angular_damping,
                           .gravity_scale = body->given_gravity_scale,
                           .no_gravity = body->slot.flags & BODY_NO_GRAVITY,
                           .fixed_rotation = body->slot.flags & BODY_FIXED_ROTATION,
                           .bullet = motion->flags & MOTION_BULLET,
                           .asleep = is_asleep(motion->flags) || body->slot.flags & BODY_STARTS_ASLEEP,
                           .never_sleep = motion->flags & MOTION_NEVER_SLEEP,
                           .disabled = body->slot.flags & BODY_DISABLED,
                           .mass = body->given_mass,
                           .create_at = body->create_at,
                           .destroy_at = body->destroy_at,
                           .user_data = body->user_data,
                           .filled_in = true};
}

void sk_body_remove(skua_world *world, uint32_t id) {
    const body *body = &world->bodies[id];
    sk_withdraw(world, id);
    while (body->first_joint_end) sk_joint_remove(world, body->first_joint_end / 2);
    while (body->first_generator) sk_generator_remove(world, body->first_generator);
    while (body->first_shape) sk_shape_remove(world, body->first_shape);
    // The next body with this id must not inherit its shares.
    for (id_range at = sk_shares_of(world, id); at.first < at.end; at.first++)
        world->shares.items[at.first].load = (skua_force_load){0};
    sk_blob_destroy(world, body->name);
    sk_table_give_back(world, TABLE_BODIES, id);
}

skua_result skua_body_destroy(skua_world *world, skua_body handle) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    if (!id) return refusal(world);
    sk_body_remove(world, id);
    return SKUA_OK;
}

bool skua_body_exists(skua_world *world, skua_body handle) { return sk_table_find(world, TABLE_BODIES, handle.id); }

// Creating, defining and destroying bodies.
#include "base/error.h"
#include "world/blob.h"
#include "world/character.h"
#include "world/exclusion.h"
#include "world/fluid.h"
#include "world/generator.h"
#include "world/names.h"
#include "world/soft/soft.h"

skua_body_def skua_body_defaults(void) {
#define DEFAULT(name, member, fallback, least, most) .name = (fallback),
    return (skua_body_def){BODY_SETTINGS(DEFAULT).destroy_at = SKUA_NEVER, .from_defaults = true};
}

static skua_body_def with_defaults(skua_body_def def) {
    skua_body_def defaults = skua_body_defaults();
#define TAKE(name, member, fallback, least, most) TAKE_DEFAULT(def, defaults, name);
    BODY_SETTINGS(TAKE)
    TAKE_DEFAULT(def, defaults, destroy_at);
    return def;
}

static bool check_definition(skua_world *world, const skua_body_def *def, winding present) {
#define CHECK(name, member, fallback, least, most)                                                                     \
    if (!sk_check_range(world, #name, def->name, least, most)) return false;
    BODY_SETTINGS(CHECK)
    return sk_check(world, (unsigned)def->type <= SKUA_KINEMATIC,
                    "type must be SKUA_DYNAMIC, SKUA_STATIC or SKUA_KINEMATIC") &&
           check_point(world, "position", def->position) && check_angle(world, "angle", def->angle, present) &&
           sk_check_vector(world, "velocity", def->velocity, SKUA_MAX_SPEED) &&
           check_size(world, "angular_velocity", def->angular_velocity, SKUA_MAX_SPEED) &&
           check_amount(world, "mass.mass", def->mass.mass) && check_point(world, "mass.center", def->mass.center) &&
           check_amount(world, "mass.inertia", def->mass.inertia) &&
           sk_check(world, def->mass.mass > 0 || (def->mass.inertia == 0 && is_zero(def->mass.center)),
                    "mass.mass is 0, but its center or inertia is given; give the mass too") &&
           sk_check(world, def->destroy_at >= def->create_at, "destroy_at is before create_at");
}

static void define_body(skua_world *world, uint32_t id, const skua_body_def *def) {
    body *body = edit_body(world, id);
    uint32_t flags = with_flag(ALIVE, BODY_FIXED_ROTATION, def->fixed_rotation);
    flags = with_flag(flags, BODY_DISABLED, def->disabled);
    flags = with_flag(flags, BODY_NO_GRAVITY, def->no_gravity);
    flags = with_flag(flags, BODY_ENDS_AT_ZERO, def->destroy_at == 0);
    body->slot.flags = with_flag(flags, BODY_PENDING, def->create_at > world->globals.step_count);
    body->type = def->type;
#define STORE(name, member, fallback, least, most) body->member = def->name;
    BODY_SETTINGS(STORE)
    body->gravity_scale = def->no_gravity ? 0 : body->given_gravity_scale;
    body->given_mass = def->mass;
    body->create_at = def->create_at;
    body->destroy_at = def->destroy_at == SKUA_NEVER ? 0 : def->destroy_at;
    body->user_data = def->user_data;
    sk_set_name(world, TABLE_BODIES, id, def->name);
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
        motion->flags &= ~(MOTION_HAS_TARGET | MOTION_AT_TARGET | MOTION_DROPPING);
        motion->target = (vec2){0, 0};
        motion->target_angle = (winding){0};
        motion->travel = (vec2){0, 0};
        motion->turn = 0;
    }
    motion->flags = with_flag(motion->flags, MOTION_BULLET, def->bullet);
    motion->flags = with_flag(motion->flags, MOTION_NEVER_SLEEP, def->never_sleep);
    set_pose(motion, def->position, def->angle);
    bool moves = def->type != SKUA_STATIC && !stops;
    motion->velocity = moves ? def->velocity : (vec2){0, 0};
    motion->spin = moves && !def->fixed_rotation ? def->angular_velocity : 0;
}

skua_body skua_body_create(skua_world *world, const skua_body_def *given) {
    STANDARD_FLOATS;
    if (!world) return (skua_body){0};
    skua_body_def def = given ? with_defaults(*given) : skua_body_defaults();
    if (!check_definition(world, &def, (winding){0}) ||
        !sk_check(world, def.type != SKUA_STATIC || (is_zero(def.velocity) && def.angular_velocity == 0),
                  "a static body cannot have a velocity or angular_velocity; make it kinematic") ||
        !sk_reserve_name(world, def.name, 0) || sk_table_reserve(world, TABLE_BODIES, 1)) {
        // After running out of memory the call is tried again, and that must leave no trace.
        if (world->error.code != SKUA_OUT_OF_MEMORY)
            sk_error_set(&world->missing_body, SKUA_BAD_HANDLE, "skua_body_create has just been refused");
        return (skua_body){0};
    }
    uint32_t id = sk_table_take(world, TABLE_BODIES);
    define_body(world, id, &def);
    define_motion(world, id, &def, false);
    if (def.asleep && def.type == SKUA_DYNAMIC) edit_body(world, id)->slot.flags |= BODY_STARTS_ASLEEP;
    sk_place(world, id);
    return body_handle(world, id);
}

skua_result skua_body_set(skua_world *world, skua_body handle, const skua_body_def *given) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    if (!id || !sk_check_given(world, "def", given)) return refusal(world);
    skua_body_def def = with_defaults(*given);
    // Whoever sets it to 0 is far more likely to mean never than to mean at once.
    if (!sk_check(world, def.destroy_at != 0 || body_last_step(&world->bodies[id]) == 0,
                  "destroy_at is 0; give SKUA_NEVER to keep the body, or call skua_body_destroy") ||
        !check_definition(world, &def, world->motions[id].angle) || !sk_check_character_body(world, id, &def) ||
        (is_soft_member(world, id) && !sk_check_soft_member(world, id, &def)) ||
        (def.type == SKUA_DYNAMIC && def.mass.mass == 0 && !sk_check_shapes_mass(world, id)) ||
        !sk_reserve_name(world, def.name, 0))
        return refusal(world);
    bool same_type = def.type == world->bodies[id].type;
    const motion before = world->motions[id];
    sk_withdraw(world, id);
    define_body(world, id, &def);
    define_motion(world, id, &def, same_type);
    note_teleport(world, id, &before);
    sk_place(world, id);
    if (is_hub(world, id)) sk_define_with_hub(world, id, &before);
    return SKUA_OK;
}

skua_body_def skua_body_get(skua_world *world, skua_body handle) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    if (!id) return (skua_body_def){0};
    const body *body = &world->bodies[id];
    const motion *motion = &world->motions[id];
#define READ(name, member, fallback, least, most) .name = body->member,
    return (skua_body_def){BODY_SETTINGS(READ).type = body->type,
                           .position = motion->pose.position,
                           .angle = winding_total(motion->angle),
                           .velocity = motion->velocity,
                           .angular_velocity = motion->spin,
                           .no_gravity = body->slot.flags & BODY_NO_GRAVITY,
                           .fixed_rotation = body->slot.flags & BODY_FIXED_ROTATION,
                           .bullet = motion->flags & MOTION_BULLET,
                           .asleep = is_asleep(motion->flags) || body->slot.flags & BODY_STARTS_ASLEEP,
                           .never_sleep = motion->flags & MOTION_NEVER_SLEEP,
                           .disabled = body->slot.flags & BODY_DISABLED,
                           .mass = body->given_mass,
                           .create_at = body->create_at,
                           .destroy_at = body_last_step(body),
                           .user_data = body->user_data,
                           .from_defaults = true};
}

void sk_body_remove(skua_world *world, uint32_t id) {
    const body *body = &world->bodies[id];
    if (is_soft_member(world, id)) sk_leave_soft_body(world, id);
    sk_withdraw(world, id);
    while (body->first_joint_end) sk_joint_remove(world, body->first_joint_end / 2);
    while (body->first_exclusion_end) sk_exclusion_remove(world, body->first_exclusion_end / 2);
    while (body->first_generator) sk_generator_remove(world, body->first_generator);
    if (sk_has_extras) sk_remove_taps(world, id, 0);
    while (body->first_shape) sk_shape_remove(world, body->first_shape);
    if (body->character) {
        sk_blob_destroy(world, world->characters[body->character].script);
        sk_table_give_back(world, TABLE_CHARACTERS, body->character);
    }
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

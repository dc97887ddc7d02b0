// What making a skin and making a rope share.
#include "world/blob.h"
#include "world/names.h"
#include "world/shape.h"
#include "world/soft/soft.h"

float sk_check_link_shape(skua_world *world, const skua_shape_def *given) {
    if (!given) return SOLID_DENSITY(world);
    if (!sk_check_shape_def(world, given)) return 0;
    shape made = {0};
    sk_shape_define(world, &made, given);
    return sk_check(world, !given->sensor && is_zero(given->one_way),
                    "the shape of a soft body or a rope cannot be a sensor or one-way") &&
                   sk_check(world, !given->massless && made.density > 0,
                            "a soft body or a rope needs a mass; give its shape a density above 0")
               ? made.density
               : 0;
}

bool sk_reserve_soft_body(skua_world *world, uint32_t links, const char *name, const skua_shape_def *shape) {
    const char *shape_name = shape ? shape->name : NULL;
    return sk_reserve_name(world, shape_name, 0) &&
           sk_reserve_name(world, name,
                           shape_name ? (size_t)links * chunks_for(strlen(shape_name)) * CHUNK_BYTES : 0) &&
           !sk_table_reserve(world, TABLE_BODIES, links + 1) && !sk_table_reserve(world, TABLE_SHAPES, links) &&
           !sk_table_reserve(world, TABLE_PARTS, links) && !sk_table_reserve(world, TABLE_SOFT_BODIES, 1) &&
           !sk_table_reserve(world, TABLE_SOFT_MEMBERS, links + 1);
}

// It is alone in its ring.
static uint32_t add_member(skua_world *world, soft_member member, const skua_body_def *def) {
    const uint32_t id = sk_table_take(world, TABLE_SOFT_MEMBERS);
    member.flags = ALIVE, member.next = id, member.body = id_in(skua_body_create(world, def).id);
    *(soft_member *)sk_edit(world, TABLE_SOFT_MEMBERS, id) = member;
    edit_body(world, member.body)->soft_member = id;
    return id;
}

uint32_t sk_start_soft_body(skua_world *world, soft_body soft, const skua_body_def *hub) {
    const uint32_t id = sk_table_take(world, TABLE_SOFT_BODIES);
    soft.flags = ALIVE, soft.hub = add_member(world, (soft_member){.owner = id}, hub);
    *(soft_body *)sk_edit(world, TABLE_SOFT_BODIES, id) = soft;
    return soft.hub;
}

uint32_t sk_add_soft_link(skua_world *world, uint32_t last, soft_member link, const skua_body_def *def, vec2 half,
                          const skua_shape_def *shape) {
    const soft_member before = world->soft_members[last];
    link.owner = before.owner, link.place = before.place + 1;
    const uint32_t id = add_member(world, link, def), body_id = world->soft_members[id].body;
    ((soft_member *)sk_edit(world, TABLE_SOFT_MEMBERS, id))->next = before.next;
    ((soft_member *)sk_edit(world, TABLE_SOFT_MEMBERS, last))->next = id;
    // It was made at the hub, and is moved from there so that it is as precise far from the origin.
    motion *motion = edit_motion(world, body_id);
    shift_motion(motion,
                 rotate(world->motions[hub_body(world, &world->soft_bodies[link.owner])].pose.rotation, link.rest));
    skua_shape_add_capsule(world, body_handle(world, body_id), &(skua_capsule){negate(half), half, link.radius}, shape);
    return id;
}

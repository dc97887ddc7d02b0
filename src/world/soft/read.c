// Reading soft bodies: which there are, their links, their outlines and their meshes.
#include "geometry/fill.h"
#include "world/soft/soft.h"

const soft_body *sk_resolve_soft_body(skua_world *world, skua_body handle, soft_need need) {
    const uint32_t id = check_has_extras(world, "softBodies") ? sk_table_resolve(world, TABLE_BODIES, handle.id) : 0;
    if (!id) return NULL;
    if (!is_soft_member(world, id)) {
        sk_refuse(world, SKUA_BAD_HANDLE, "the body is not the hub or a link of a soft body or a rope");
        return NULL;
    }
    const soft_body *soft = soft_body_of(world, id);
    return sk_check(world, need != NEEDS_SKIN || has_skin(soft),
                    "this is for jellies and balloons, and that is a rope") &&
                   sk_check(world, need != NEEDS_ROPE || !has_skin(soft), "this is for ropes, and that is not one")
               ? soft
               : NULL;
}

skua_body skua_soft_body_of(skua_world *world, skua_body body) {
    const uint32_t id = sk_table_find(world, TABLE_BODIES, body.id);
    return body_handle(world, id && is_soft_member(world, id) ? hub_body(world, soft_body_of(world, id)) : 0);
}

int skua_world_get_soft_bodies(skua_world *world, skua_body *out, int capacity) {
    if (!world || !check_output(world, out, capacity) || !has_soft_bodies(world)) return 0;
    int count = 0;
    FOR_SOFT_BODIES (soft, world)
        if (soft->flags & ALIVE && count++ < capacity) *out++ = body_handle(world, hub_body(world, soft));
    return count;
}

void sk_link_ends(const skua_world *world, const soft_member *link, float lag, vec2 origin, vec2 ends[2]) {
    const pose where = pose_ago(world, link->body, lag, origin);
    for (int i = 0; i < 2; i++) ends[i] = to_world(where, link->ends[i]);
}

// A stretched skin has gaps between its links' edges, and each point is in the middle of one.
void sk_soft_outline(const skua_world *world, const soft_body *soft, float lag, vec2 origin, vec2 *out) {
    memset(out, 0, soft->link_count * sizeof *out);
    FOR_SOFT_LINKS (link, world, soft) {
        vec2 ends[2], *start = &out[link->place - 1], *end = &out[link->place % soft->link_count];
        sk_link_ends(world, link, lag, origin, ends);
        *start = add(*start, scale(ends[0], 0.5F)), *end = add(*end, scale(ends[1], 0.5F));
    }
}

skua_soft_body_state skua_soft_body_get_state(skua_world *world, skua_body body) {
    STANDARD_FLOATS;
    const soft_body *soft = sk_resolve_soft_body(world, body, ANY_SOFT_BODY);
    if (!soft) return (skua_soft_body_state){0};
    const uint32_t hub = hub_body(world, soft);
    skua_soft_body_state state = {.type = soft->type,
                                  .link_count = (int)soft->link_count,
                                  .piece_count = has_skin(soft) ? 1 : (int)sk_count_rope_pieces(world, soft),
                                  .mass = skua_body_get_mass(world, body_handle(world, hub)).mass,
                                  .rest_area = soft->area,
                                  .hertz = soft->hertz,
                                  .damping = soft->damping,
                                  .pressure = soft->pressure};
    FOR_SOFT_LINKS (link, world, soft)
        if (link->body) state.mass += skua_body_get_mass(world, body_handle(world, link->body)).mass;
    if (!has_skin(soft)) return state;
    vec2 outline[SKUA_MAX_SKIN_LINKS];
    sk_soft_outline(world, soft, 0, world->motions[hub].pose.position, outline);
    state.area = sk_ring_area(outline, soft->link_count);
    return state;
}

int skua_soft_body_get_links(skua_world *world, skua_body body, skua_body *out, int capacity) {
    const soft_body *soft = sk_resolve_soft_body(world, body, ANY_SOFT_BODY);
    if (!soft || !check_output(world, out, capacity)) return 0;
    FOR_SOFT_LINKS (link, world, soft)
        if (link->place <= (uint32_t)capacity) *out++ = body_handle(world, link->body);
    return (int)soft->link_count;
}

// The outline, measured from `origin`, which is the hub's position. NULL once it has recorded a refusal.
static const soft_body *read_outline(skua_world *world, skua_body body, float fraction, vec2 *origin, vec2 *outline) {
    const soft_body *soft = sk_resolve_soft_body(world, body, NEEDS_SKIN);
    if (!soft || !sk_check_range(world, "fraction", fraction, 0, 1)) return NULL;
    *origin = world->motions[hub_body(world, soft)].pose.position;
    sk_soft_outline(world, soft, 1 - fraction, *origin, outline);
    return soft;
}

int skua_soft_body_get_outline(skua_world *world, skua_body body, float fraction, skua_vec2 *out, int capacity) {
    STANDARD_FLOATS;
    vec2 origin, outline[SKUA_MAX_SKIN_LINKS];
    const soft_body *soft = read_outline(world, body, fraction, &origin, outline);
    if (!soft || !check_output(world, out, capacity)) return 0;
    for (uint32_t i = 0; i < soft->link_count && i < (uint32_t)capacity; i++) out[i] = add(origin, outline[i]);
    return (int)soft->link_count;
}

static void fill_at_rest(const skua_world *world, const soft_body *soft, fill *fill) {
    fill->border = soft->link_count;
    FOR_SOFT_LINKS (link, world, soft) fill->points[link->place - 1] = add(link->rest, link->ends[0]);
    sk_fill_inside(fill);
}

int skua_soft_body_get_vertices(skua_world *world, skua_body body, float fraction, skua_mesh_vertex *out,
                                int capacity) {
    STANDARD_FLOATS;
    vec2 origin, outline[SKUA_MAX_SKIN_LINKS];
    const soft_body *soft = read_outline(world, body, fraction, &origin, outline);
    if (!soft || !check_output(world, out, capacity)) return 0;
    fill fill;
    fill_at_rest(world, soft, &fill);
    for (uint32_t i = 0; i < fill.count && i < (uint32_t)capacity; i++)
        out[i] = (skua_mesh_vertex){add(origin, sk_fill_follow(&fill, i, outline)), fill.points[i]};
    return (int)fill.count;
}

int skua_soft_body_get_triangles(skua_world *world, skua_body body, skua_triangle *out, int capacity) {
    STANDARD_FLOATS;
    const soft_body *soft = sk_resolve_soft_body(world, body, NEEDS_SKIN);
    if (!soft || !check_output(world, out, capacity)) return 0;
    fill fill;
    fill_at_rest(world, soft, &fill);
    return (int)sk_fill_triangles(&fill, out, (uint32_t)capacity);
}

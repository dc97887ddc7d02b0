// Reading a rope's pieces, and cutting it. It is in pieces wherever a link or a hinge is missing, however that came to
// be.
#include "world/soft/soft.h"

static uint32_t hinge_of(const skua_world *world, const soft_member *member) {
    return sk_table_find(world, TABLE_JOINTS, member->hinge);
}

static bool starts_piece(const skua_world *world, const soft_member *link) {
    return link->body && (link->place == 1 || !hinge_of(world, link));
}

uint32_t sk_count_rope_pieces(const skua_world *world, const soft_body *rope) {
    uint32_t count = 0;
    FOR_SOFT_LINKS (link, world, rope) count += starts_piece(world, link);
    return count;
}

int skua_rope_get_points(skua_world *world, skua_body body, int piece, float fraction, skua_vec2 *out, int capacity) {
    STANDARD_FLOATS;
    const soft_body *rope = sk_resolve_soft_body(world, body, NEEDS_ROPE);
    if (!rope || !sk_check_range(world, "fraction", fraction, 0, 1) || !check_output(world, out, capacity)) return 0;
    int pieces = 0, count = 0;
    FOR_SOFT_LINKS (link, world, rope) {
        const bool starts = starts_piece(world, link);
        pieces += starts;
        if (!link->body || pieces - 1 != piece) continue;
        vec2 ends[2];
        sk_link_ends(world, link, 1 - fraction, (vec2){0, 0}, ends);
        for (int i = !starts; i < 2; i++)
            if (count++ < capacity) *out++ = ends[i];
    }
    if (!count) sk_refuse(world, SKUA_BAD_ARGUMENT, "piece is %d, but the rope has %d, counted from 0", piece, pieces);
    return count;
}

// Returns whether there was anything to cut.
static bool cut_before(skua_world *world, const soft_member *member) {
    const uint32_t id = hinge_of(world, member);
    if (id) sk_joint_remove(world, id);
    return id;
}

skua_result skua_rope_cut(skua_world *world, skua_body body, int link) {
    STANDARD_FLOATS;
    const soft_body *rope = sk_resolve_soft_body(world, body, NEEDS_ROPE);
    if (!rope || !sk_check_range(world, "link", (float)link, 0, (float)rope->link_count)) return refusal(world);
    // The hub follows the last link, and keeps the hinge to b.
    const soft_member *member = &world->soft_members[rope->hub];
    for (int i = 0; i <= link; i++) member = &world->soft_members[member->next];
    cut_before(world, member);
    return SKUA_OK;
}

// A line through a hinge crosses one of its two links, since each link's end is taken for the next one's start.
static int cut_across(skua_world *world, const soft_body *rope, vec2 from, vec2 way) {
    int cuts = 0;
    vec2 ends[2] = {0};
    bool continues = false;
    FOR_SOFT_LINKS (link, world, rope) {
        if (!link->body || !(world->motions[link->body].flags & MOTION_ENABLED)) {
            continues = false;
            continue;
        }
        const soft_member *next = &world->soft_members[link->next];
        const vec2 last_end = ends[1];
        sk_link_ends(world, link, 0, from, ends);
        if (continues) ends[0] = last_end;
        continues = hinge_of(world, next);
        const float before = cross(way, ends[0]), after = cross(way, ends[1]);
        if ((before > 0) == (after > 0)) continue;
        const float share = before / (before - after);
        const float along = dot(way, add(ends[0], scale(sub(ends[1], ends[0]), share)));
        if (along >= 0 && along <= dot(way, way)) cuts += cut_before(world, share < 0.5F ? link : next);
    }
    return cuts;
}

int skua_world_cut_ropes(skua_world *world, skua_vec2 from, skua_vec2 to) {
    STANDARD_FLOATS;
    if (!world || !check_point(world, "from", from) || !check_point(world, "to", to)) return REFUSED_COUNT;
    if (!has_soft_bodies(world)) return 0;
    int cuts = 0;
    FOR_SOFT_BODIES (soft, world)
        if (soft->flags & ALIVE && !has_skin(soft)) cuts += cut_across(world, soft, from, sub(to, from));
    return cuts;
}

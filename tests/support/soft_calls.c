#include "support/rows.h"
#include "support/survey.h"

// Each is made of few links, since they count among the bodies.
enum { MOST_SOFT_BODIES = 3, MOST_POINTS = 32 };

static bool has_room(const turn *turn) {
    return skua_world_get_stats(turn->world).bodies < MOST_BODIES &&
           skua_world_get_soft_bodies(turn->world, NULL, 0) < MOST_SOFT_BODIES;
}

bool create_soft_body(const turn *turn) {
    static const skua_vec2 dart[] = {{-0.4f, -0.3f}, {0, -0.1f}, {0.4f, -0.3f}, {0, 0.4f}};
    if (!has_room(turn)) return false;
    skua_soft_body_def def = skua_soft_body_defaults();
    def.type = one_in(turn, 3) ? SKUA_SOFT_BALLOON : SKUA_SOFT_JELLY;
    if (def.type == SKUA_SOFT_BALLOON || one_in(turn, 3))
        def.radius = 0.15f + up_to(turn, 0.25f);
    else
        def.points = dart, def.count = 4;
    def.position = turn->place, def.angle = turn->amount, def.velocity = turn->vector, def.spacing = 0.4f;
    def.name = any_name(turn);
    def.user_data = any_bits(turn);
    skua_shape_def shape = {.report_contacts = one_in(turn, 2), .name = any_name(turn)};
    return created(turn, skua_soft_body_create(turn->world, &def, &shape).id);
}

bool create_rope(const turn *turn) {
    if (!has_room(turn)) return false;
    skua_rope_def def = {turn->place, {turn->place.x + 1, turn->place.y}, .spacing = 0.4f, .name = any_name(turn)};
    def.length = 1 + up_to(turn, 0.5f);
    def.break_force = one_in(turn, 3) ? 5 : 0;
    def.a = skua_query_nearest(turn->world, turn->place, 1, NULL).body;
    def.loose_b = one_in(turn, 2);
    return created(turn, skua_rope_create(turn->world, &def, NULL).id);
}

static skua_body any_soft_body(const turn *turn) {
    skua_body all[MOST_SOFT_BODIES] = {0};
    int count = skua_world_get_soft_bodies(turn->world, all, MOST_SOFT_BODIES);
    return count > 0 ? all[random_below(turn->dice, count)] : all[0];
}

bool firm_soft_body(const turn *turn) {
    skua_body hub = any_soft_body(turn);
    float hertz = 2 + up_to(turn, 40);
    return one_in(turn, 2) ? !skua_soft_body_set_pressure(turn->world, hub, hertz)
                           : !skua_soft_body_set_stiffness(turn->world, hub, hertz, 0.3f);
}

bool move_soft_body(const turn *turn) {
    skua_body hub = any_soft_body(turn);
    skua_body_def def = skua_body_get(turn->world, hub);
    def.disabled = one_in(turn, 6);
    switch (random_below(turn->dice, 4)) {
    case 0: return !skua_body_teleport(turn->world, hub, turn->place, turn->amount);
    case 1: return !skua_body_set_velocity(turn->world, hub, vector_of(turn, 3));
    case 2: return !skua_body_set_angular_velocity(turn->world, hub, 5 * turn->amount);
    default: return !skua_body_set(turn->world, hub, &def);
    }
}

bool cut_rope(const turn *turn) {
    skua_body rope = any_soft_body(turn);
    if (one_in(turn, 2)) return !skua_rope_cut(turn->world, rope, random_below(turn->dice, 4));
    skua_vec2 from = skua_body_get_state(turn->world, rope).position;
    int cuts = skua_world_cut_ropes(turn->world, (skua_vec2){from.x + 0.5f, from.y + 1},
                                    (skua_vec2){from.x - 0.5f, from.y - 2});
    DIGEST(turn->answers, cuts);
    return cuts >= 0;
}

static size_t written(int count) { return (size_t)(count < MOST_POINTS ? count : MOST_POINTS); }

void survey_soft_body(skua_world *world, skua_body hub, digest *out) {
    skua_soft_body_state state = skua_soft_body_get_state(world, hub);
    DIGEST(out, state.type, state.link_count, state.piece_count, state.mass, state.area, state.rest_area, state.hertz,
           state.damping, state.pressure);
    skua_body links[MOST_POINTS];
    digest_bytes(out, links, written(skua_soft_body_get_links(world, hub, links, MOST_POINTS)) * sizeof *links);
    skua_vec2 points[MOST_POINTS];
    if (state.type == SKUA_SOFT_ROPE) {
        for (int i = 0; i < state.piece_count; i++)
            digest_floats(out, points,
                          written(skua_rope_get_points(world, hub, i, 0.5f, points, MOST_POINTS)) * sizeof *points);
        return;
    }
    skua_mesh_vertex vertices[MOST_POINTS];
    skua_triangle triangles[MOST_POINTS];
    digest_floats(out, points,
                  written(skua_soft_body_get_outline(world, hub, 0.5f, points, MOST_POINTS)) * sizeof *points);
    digest_floats(out, vertices,
                  written(skua_soft_body_get_vertices(world, hub, 1, vertices, MOST_POINTS)) * sizeof *vertices);
    digest_bytes(out, triangles,
                 written(skua_soft_body_get_triangles(world, hub, triangles, MOST_POINTS)) * sizeof *triangles);
}

// Finds the pieces near some points, and makes walls of them.
#include "step/fluids/walls.h"

#include "step/step.h"
#include "world/solid.h"

// `frame` takes the shape's points, less `center`, to metres round the wall's pivot.
static void make_faces(wall *wall, const convex *shape, vec2 center, pose frame, float per_radius) {
    wall->radius = shape->radius * per_radius;
    wall->corner_count = shape->count, wall->face_count = shape->count > 1 ? shape->count : 2;
    vec2 from = scale(to_world(frame, sub(shape->corners[0].point, center)), per_radius);
    for (uint32_t i = 0; i < wall->face_count; i++) {
        vec2 to = scale(to_world(frame, sub(shape->corners[(i + 1) % MAX_CORNERS].point, center)), per_radius);
        vec2 normal = shape->count > 1 ? rotate(frame.rotation, shape->corners[i].normal) : (vec2){0, i ? -1.0F : 1.0F};
        wall->faces[i] = (wall_face){normal, dot(normal, from), cross(normal, from), cross(normal, to)};
        from = to;
    }
}

bounds sk_wall_bounds(const wall *wall) {
    bounds box = NO_BOUNDS;
    for (uint32_t i = 0; i < wall->corner_count; i++) {
        vec2 corner = to_world(wall->now, corner_of(&wall->faces[i]));
        box = bounds_join(box, (bounds){corner, corner});
    }
    return bounds_grow(box, wall->radius);
}

void sk_make_wall(wall *out, const fluid_system *system, const fluid_island *island, piece piece,
                  uint32_t mover_index) {
    const skua_world *world = system->world;
    const uint32_t body_id = world->parts[piece.part].body;
    const fluid_mover *mover = mover_index ? &system->movers.items[mover_index] : NULL;
    const pose start = mover ? mover->start : world->motions[body_id].pose;
    const vec2 origin =
        add(sub(start.position, island->origin), mover ? mover->remainder : world->motions[body_id].remainder);
    const vec2 center = world->bodies[body_id].center;
    const float per_radius = 1 / island->radius;
    const surface_material *material = piece_material(world, piece);
    const pose unmoved = {{0, 0}, {1, 0}};
    const convex *shape = CONVEX_OF(world, piece);
    memset(out, 0, offsetof(wall, faces));
    out->mover = mover_index, out->piece = piece, out->now = out->before = unmoved;
    out->friction = max_of(material->friction, material->static_friction);
    out->surface_speed = material->surface_speed / island->speed_unit;
    make_faces(out, shape, mover ? center : (vec2){0, 0}, (pose){mover ? (vec2){0, 0} : origin, start.rotation},
               per_radius);
    const bool is_one_way = is_one_way_piece(world, piece);
    out->image = is_one_way ? 0 : image_share(world, mover, island->finest_spacing);
    out->open_cosine = is_one_way ? ONE_WAY_COSINE : shape->flags & CONVEX_ONE_SIDED ? 0 : -1;
    if (shape->flags & CONVEX_ONE_SIDED) out->solid_side = out->faces[1].normal;
    if (is_one_way) out->solid_side = rotate(start.rotation, piece_one_way(world, piece));
    if (!mover) return;
    out->pivot = scale(add(origin, rotate(start.rotation, center)), per_radius);
    float unit_mass = mover->yield * island->density * island->radius * island->radius;
    if (mover->wet) {
        out->inverse_mass = min_of(world->bodies[body_id].inverse_mass * unit_mass, SKUA_MAX_MAGNITUDE);
        out->inverse_inertia = min_of(
            world->bodies[body_id].inverse_inertia * unit_mass * island->radius * island->radius, SKUA_MAX_MAGNITUDE);
    }
    sk_place_wall(out, system, island);
}

void sk_place_wall(wall *wall, const fluid_system *system, const fluid_island *island) {
    const fluid_mover *mover = &system->movers.items[wall->mover];
    const float per_radius = 1 / island->radius;
    wall->now = (pose){add(wall->pivot, scale(mover->now.position, per_radius)), mover->now.rotation};
    wall->before = (pose){add(wall->pivot, scale(mover->before.position, per_radius)), mover->before.rotation};
    wall->center = wall->now.position;
    wall->velocity = scale(mover->velocity, system->substep * per_radius);
    wall->spin = mover->spin * system->substep;
}

static void visit_part(const skua_world *world, mover_part part, pose where, bounds box, wall_visitor *visit,
                       void *context) {
    FOR_PIECES_IN (found, world, part.part, sk_box_in_frame(where, box)) visit(context, found.piece, part.mover);
}

void sk_visit_walls(const fluid_system *system, const fluid_island *island, bounds box, bool moving,
                    wall_visitor *visit, void *context) {
    const skua_world *world = system->world;
    box = (bounds){add(island->origin, scale(box.low, island->radius)),
                   add(island->origin, scale(box.high, island->radius))};
    box = bounds_grow(box, rounding_at(box.low) + rounding_at(box.high));
    tree_query query;
    for (uint32_t tree = FIXED_TREE; tree <= SLEEPING_TREE; tree++) {
        tree_query_start(&query, &world->trees, tree, box);
        for (uint32_t id; (id = tree_query_next(&query));)
            visit_part(world, (mover_part){id, 0}, world->motions[world->parts[id].body].pose, box, visit, context);
    }
    if (!moving || !system->mover_parts.count) return;
    tree_query_start(&query, &system->mover_tree, 0, box);
    for (uint32_t leaf; (leaf = tree_query_next(&query));) {
        mover_part part = system->mover_parts.items[leaf - 1];
        const fluid_mover *mover = &system->movers.items[part.mover];
        visit_part(world, part, sk_mover_pose(system, mover, mover->now), bounds_grow(box, mover->allowance), visit,
                   context);
    }
}

#include "world/solid.h"

#include "geometry/cast.h"

// The search for a buried visitor's way out crosses at most this many parts, which bounds its time.
enum { MOST_CROSSINGS = 1024 };
// A ray that leaves through a face at a slant is longer than the way straight out. Rays are followed up to this many
// times the best depth so far, which finds every nearer face that one of them meets within 60 degrees of square.
#define LONGEST_SLANT 2.0F

// Goes through the other pieces of the solid that may be within `range` of a point.
typedef struct neighbours {
    const solid *solid;
    vec2 point;
    float range;
    uint32_t id;         // the neighbour's part
    piece_search pieces; // of that
    const convex *convex;
    convex room;
    pose frame;                  // takes the part's frame to this neighbour's
    uint32_t shape;              // in a dynamic body: the neighbour's
    uint32_t guesses, next_tree; // otherwise
    tree_query query;
} neighbours;

static void start_neighbours(neighbours *near, const solid *solid, vec2 point, float range) {
    const skua_world *world = solid->world;
    const part *own = &world->parts[solid->part];
    near->solid = solid, near->point = point, near->range = range;
    near->id = near->guesses = near->next_tree = near->query.count = 0;
    near->pieces.map = NULL;
    near->frame = (pose){{0, 0}, {1, 0}};
    near->shape = own->flags & PART_DYNAMIC ? world->bodies[own->body].first_shape : 0;
    vec2 place = to_world(world->motions[own->body].pose, point);
    near->query.box = bounds_grow((bounds){place, place}, range + rounding_at(place));
}

static uint32_t next_sibling(neighbours *near) {
    const skua_world *world = near->solid->world;
    if (!near->id) return world->shapes[near->shape].first_part;
    if (world->parts[near->id].next) return world->parts[near->id].next;
    const shape *done = &world->shapes[near->shape];
    near->shape = done->slot.next;
    return near->shape == world->bodies[done->body].first_shape ? 0 : world->shapes[near->shape].first_part;
}

static uint32_t next_in_trees(neighbours *near) {
    const solid *solid = near->solid;
    const part *parts = solid->world->parts;
    // The parts made just before and after, as a chain's adjoining edges are, often settle the matter without a search.
    while (near->guesses < 2) {
        uint32_t id = near->guesses++ ? parts[solid->part].next : solid->part - 1;
        if (id && (near->guesses == 2 || parts[id].next == solid->part) && parts[id].flags & PART_PLACED) return id;
    }
    for (;;) {
        for (uint32_t id; (id = tree_query_next(&near->query));)
            if (!(solid->world->parts[id].flags & PART_DYNAMIC) &&
                leaf_is_current(&solid->trees[near->next_tree - 1], id))
                return id;
        if (near->next_tree == solid->tree_count) return 0;
        const tree_view *view = &solid->trees[near->next_tree++];
        tree_query_start(&near->query, view->forest, view->tree, near->query.box);
    }
}

// A cell of a sensor is a solid by itself, as a sensor shape is.
static bool next_cell(neighbours *near) {
    const solid *solid = near->solid;
    bool alone = solid->world->parts[solid->part].flags & PART_SENSOR;
    while (sk_next_cell_piece(&near->pieces)) {
        piece found = near->pieces.piece;
        if (piece_key(found) == piece_key(visited_piece(solid)) ||
            (alone && cell_key(found) != cell_key(visited_piece(solid))))
            continue;
        near->convex = sk_cell_convex(solid->world, found, &near->room);
        return true;
    }
    return false;
}

static bool next_candidate(neighbours *near) {
    const skua_world *world = near->solid->world;
    while (!near->pieces.map || !next_cell(near)) {
        near->pieces.map = NULL;
        if (!(near->id = near->shape ? next_sibling(near) : next_in_trees(near))) return false;
        const part *part = &world->parts[near->id], *own = &world->parts[near->solid->part];
        if ((near->id == near->solid->part && !near->solid->cell) || (part->flags ^ own->flags) & PART_SENSOR) continue;
        if (!near->shape) near->frame = pose_in_frame(world, part->body, own->body);
        near->pieces.piece = (piece){near->id, 0}, near->convex = &world->convexes[near->id];
        if (!is_map_part(part)) return true;
        vec2 there = to_world(near->frame, near->point);
        sk_search_box(&near->pieces, world, near->id, bounds_grow((bounds){there, there}, near->range));
    }
    return true;
}

// Returns NULL when there are no more.
static const convex *next_neighbour(neighbours *near) {
    while (next_candidate(near)) {
        const convex *convex = near->convex;
        vec2 away = sub(to_world(near->frame, near->point), convex->center);
        if (dot(away, away) <= (convex->reach + near->range) * (convex->reach + near->range)) return convex;
    }
    return NULL;
}

// Lines do not collide with each other, which a map's part cannot say of its cells.
static bool collides(const neighbours *near) {
    const solid *solid = near->solid;
    if (solid->collides_with_piece) return solid->collides_with_piece(solid->context, near->pieces.piece);
    return !(near->convex->flags & solid->visitor->flags & CONVEX_LINE) && solid->collides(solid->context, near->id);
}

// How far the shape reaches beyond a point, along a direction.
static float reach_along(const convex *shape, vec2 point, vec2 direction) {
    float farthest = -SKUA_MAX_MAGNITUDE;
    for (uint32_t i = 0; i < shape->count; i++)
        farthest = max_of(farthest, dot(sub(shape->corners[i].point, point), direction));
    return farthest + shape->radius;
}

// The height of the visitor's lowest point above a plane.
static float height_above(const solid *solid, vec2 point, vec2 normal) {
    pose where = solid->visitor_pose;
    return -reach_along(solid->visitor, to_local(where, point), unrotate(where.rotation, negate(normal)));
}

bool sk_is_on_solid_side(const skua_world *world, piece piece, const convex *visitor, pose where) {
    if (convex_is_behind(&world->convexes[piece.part], to_world(where, visitor->center))) return false;
    if (!is_one_way_piece(world, piece)) return true;
    separation apart = sk_convex_separation(CONVEX_OF(world, piece), visitor, where);
    return apart.distance > -CONTACT_DISTANCE(world) && piece_allows_normal(world, piece, apart.normal, false);
}

// A neighbour that the visitor can get through hides nothing.
static bool stops_visitor(const neighbours *near, bool any_one_way) {
    const solid *solid = near->solid;
    if (!collides(near)) return false;
    pose where = {to_world(near->frame, solid->visitor_pose.position),
                  rotate(near->frame.rotation, solid->visitor_pose.rotation)};
    if (!any_one_way && !solid->ignores_one_way)
        return sk_is_on_solid_side(solid->world, near->pieces.piece, solid->visitor, where);
    return !convex_is_behind(near->convex, to_world(where, solid->visitor->center));
}

// A line has no inside. It covers what is just behind it, where a visitor that rests on it has sunk.
static bool touches(const neighbours *near, const convex *neighbour, vec2 point) {
    const solid *solid = near->solid;
    separation off = sk_convex_distance(neighbour, point);
    if (off.distance <= FLUSH_DISTANCE(solid->world)) return true;
    if (!(neighbour->flags & CONVEX_LINE) || off.distance > CONTACT_DISTANCE(solid->world) / 2) return false;
    corner edge = neighbour->corners[0];
    vec2 center = to_world(near->frame, to_world(solid->visitor_pose, solid->visitor->center));
    float across = dot(edge.normal, sub(point, edge.point));
    return off.distance <= abs_of(across) + FLUSH_DISTANCE(solid->world) &&
           across * dot(edge.normal, sub(center, edge.point)) < 0;
}

static bool is_covered(const solid *solid, vec2 point, vec2 normal, bool by_any_one_way) {
    neighbours near;
    start_neighbours(&near, solid, point, CONTACT_DISTANCE(solid->world) / 2);
    for (const convex *neighbour; (neighbour = next_neighbour(&near));) {
        vec2 there = to_world(near.frame, point);
        if (reach_along(neighbour, there, rotate(near.frame.rotation, normal)) > FLUSH_DISTANCE(solid->world) &&
            touches(&near, neighbour, there) && stops_visitor(&near, by_any_one_way))
            return true;
    }
    return false;
}

bool sk_is_covered(const solid *solid, vec2 point, vec2 normal) { return is_covered(solid, point, normal, false); }

static surface face_of(const convex *shape, uint32_t index) {
    corner start = shape->corners[index];
    float length = cross(start.normal, sub(shape->corners[(index + 1) % MAX_CORNERS].point, start.point));
    return (surface){SURFACE_FACE, add(start.point, scale(start.normal, shape->radius)), start.normal, length};
}

// Whether either end or the middle of the stretch that the visitor is over lies open. The face's own ends are avoided,
// since a neighbour may rise there.
static bool is_open(const solid *solid, surface face) {
    vec2 along = left_of(face.normal);
    float inset = min_of(3 * FLUSH_DISTANCE(solid->world), face.length / 2);
    float from = clamp(height_above(solid, face.point, along) - inset, inset, face.length - inset);
    float to = clamp(inset - height_above(solid, face.point, negate(along)), inset, face.length - inset);
    const float places[] = {(from + to) / 2, from, to};
    for (int i = 0; i < (from < to ? 3 : 1); i++)
        if (!sk_is_covered(solid, add(face.point, scale(along, places[i])), face.normal)) return true;
    return false;
}

// How far behind a face the visitor's centre may be, and still be pushed out through it.
static float leeway(const skua_world *world, const convex *shape) {
    return shape->flags & CONVEX_ONE_SIDED ? CONTACT_DISTANCE(world) : shape->count > 2 ? FLUSH_DISTANCE(world) : 0;
}

// Of the open faces that the visitor's centre is in front of, the one that it is least far into.
static surface best_open_face(const solid *solid, const convex *shape, vec2 center) {
    surface best = {SURFACE_NONE};
    float best_height = -SKUA_MAX_MAGNITUDE;
    for (uint32_t i = 0; i < shape->count; i++) {
        surface face = face_of(shape, i);
        if (dot(face.normal, sub(center, shape->corners[i].point)) < -leeway(solid->world, shape) ||
            !piece_allows_normal(solid->world, visited_piece(solid), face.normal, solid->ignores_one_way))
            continue;
        float height = height_above(solid, face.point, face.normal);
        if (height > best_height && is_open(solid, face)) best = face, best_height = height;
    }
    return best;
}

// A ray from the visitor's centre, as far as it is known to run inside the solid.
typedef struct way_out {
    vec2 direction, normal; // the normal is that of the last face that it crossed
    float distance;
    bool is_out;
} way_out;

// Where a ray leaves a shape, whose rounded corners are taken to be square. All is in the shape's frame.
static way_out leave(const convex *shape, vec2 origin, vec2 direction) {
    way_out way = {direction, direction, reach_along(shape, origin, direction)};
    for (uint32_t i = 0; shape->count > 1 && i < shape->count; i++) {
        corner face = shape->corners[i];
        float rise = dot(face.normal, direction), height = dot(face.normal, sub(face.point, origin)) + shape->radius;
        const float least_rise = 1e-3F; // a ray along a seam does not leave through it
        if (rise > least_rise && height <= way.distance * rise) way.distance = height / rise, way.normal = face.normal;
    }
    return way;
}

// Follows the ray through the neighbour that takes it furthest, or finds that it is out.
static void follow(const solid *solid, vec2 center, way_out *way) {
    float flush = FLUSH_DISTANCE(solid->world);
    vec2 ahead = add(center, scale(way->direction, way->distance + 2 * flush));
    way_out best = {way->direction, way->normal, way->distance + flush};
    uint64_t best_key = 0;
    neighbours near;
    start_neighbours(&near, solid, ahead, flush);
    for (const convex *neighbour; (neighbour = next_neighbour(&near));) {
        way_out next = leave(neighbour, to_world(near.frame, center), rotate(near.frame.rotation, way->direction));
        if (next.distance < best.distance ||
            (next.distance == best.distance && piece_key(near.pieces.piece) > best_key) ||
            sk_convex_distance(neighbour, to_world(near.frame, ahead)).distance > flush ||
            is_one_way_piece(solid->world, near.pieces.piece) || !collides(&near))
            continue;
        best.distance = next.distance, best.normal = unrotate(near.frame.rotation, next.normal);
        best_key = piece_key(near.pieces.piece);
    }
    if (best_key)
        *way = best;
    else
        way->is_out = true;
}

// Casts rays each way along the part's normals, and between them for a visitor behind an inner corner. The shortest
// goes first, and the face that needs the least push is taken.
static surface nearest_exit(const solid *solid, const convex *shape, vec2 center) {
    way_out ways[4 * MAX_CORNERS];
    uint32_t count = 4 * shape->count;
    for (uint32_t i = 0; i < count; i++) {
        vec2 normal = shape->corners[i / 4].normal,
             between = add(normal, shape->corners[(i / 4 + 1) % MAX_CORNERS].normal);
        vec2 direction = i % 4 < 2 ? normal : shape->count > 2 ? direction_of(between) : left_of(normal);
        ways[i] = leave(shape, center, scale(direction, i % 2 ? -1 : 1));
    }
    surface best = {SURFACE_AS_FOUND};
    float best_depth = SKUA_MAX_MAGNITUDE;
    for (uint32_t crossings = 0; crossings < MOST_CROSSINGS; crossings++) {
        way_out *way = NULL;
        for (uint32_t i = 0; i < count; i++)
            if (!ways[i].is_out && (!way || ways[i].distance < way->distance)) way = &ways[i];
        if (!way || way->distance > LONGEST_SLANT * best_depth) break;
        follow(solid, center, way);
        vec2 point = add(center, scale(way->direction, way->distance));
        float depth = -height_above(solid, point, way->normal);
        // A ray that comes out just where a seam does may have crossed that last.
        if (way->is_out && depth < best_depth && !is_covered(solid, point, way->normal, false))
            best = (surface){SURFACE_EXIT, point, way->normal}, best_depth = depth;
    }
    return best;
}

static bool overlaps_a_neighbour(const solid *solid, vec2 center) {
    neighbours near;
    start_neighbours(&near, solid, center, solid->visitor->reach);
    for (const convex *neighbour; (neighbour = next_neighbour(&near));) {
        pose where = {to_world(near.frame, solid->visitor_pose.position),
                      rotate(near.frame.rotation, solid->visitor_pose.rotation)};
        if (sk_convex_separation(neighbour, solid->visitor, where).distance < 0 && stops_visitor(&near, false))
            return true;
    }
    return false;
}

// A corner's normal may lean over a flush neighbour by so little that the neighbour reaches no further along it, and
// yet turn a fast body aside. Leaning it further shows whether there is one.
static bool leans_over_seam(const solid *solid, const convex *shape, vec2 point, vec2 normal) {
    const float least_lean = 1e-4F, shown_lean = 0.01F; // rad
    for (uint32_t i = 0; i < shape->count; i++) {
        vec2 face = shape->corners[i].normal;
        float lean = cross(face, normal);
        if (dot(face, normal) > 0 && abs_of(lean) > least_lean && abs_of(lean) < shown_lean)
            return is_covered(solid, point, add(face, scale(left_of(face), lean > 0 ? shown_lean : -shown_lean)),
                              false);
    }
    return false;
}

surface sk_find_surface(const solid *solid, vec2 point, vec2 normal) {
    const skua_world *world = solid->world;
    const convex *shape = CONVEX_OF(world, visited_piece(solid));
    vec2 center = to_world(solid->visitor_pose, solid->visitor->center);
    if (convex_is_behind(shape, add(center, scale(shape->corners[1].normal, leeway(world, shape)))))
        return (surface){SURFACE_NONE};
    surface found = {SURFACE_AS_FOUND, point, normal};
    bool allowed = piece_allows_normal(world, visited_piece(solid), normal, solid->ignores_one_way);
    if (shape->count == 1) return allowed ? found : (surface){SURFACE_NONE};
    // The corners between one-way parts are internal even to a visitor on its way through them.
    bool one_way = is_one_way_piece(world, visited_piece(solid)),
         open = allowed && !is_covered(solid, point, normal, one_way);
    open = open && !leans_over_seam(solid, shape, point, normal);
    if (open && (solid->visitor_is_ground || dot(sub(center, point), normal) >= 0)) return found;
    if (!one_way && shape->thickness > 0 && solid->visitor->reach > 0 &&
        sk_convex_distance(shape, center).distance <= min_of(FLUSH_DISTANCE(world), solid->visitor->thickness / 2))
        return open ? found : nearest_exit(solid, shape, center);
    // The visitor sticks out through this face, and its centre is with other parts, which will push it their own way.
    return open && !overlaps_a_neighbour(solid, center) ? found : best_open_face(solid, shape, center);
}

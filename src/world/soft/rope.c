// Making ropes. Their links and hinges are ordinary bodies and joints, which the step knows nothing more of.
#include "geometry/ring_polygon.h"
#include "world/exclusion.h"
#include "world/joint_def.h"
#include "world/soft/soft.h"

#define DEFAULT_RADIUS 0.025F // m
#define DEFAULT_SPACING 0.2F  // m
#define DEFAULT_DAMPING 1.0F  // 1/s: the air's, which lets a rope that is left to swing come to rest
enum { LEAST_USUAL_LINKS = 8, MOST_USUAL_LINKS = 256, BISECTIONS = 24 };

// A length may be below the distance between the anchors by this share, for rounding.
#define LENGTH_TOLERANCE 1e-5F
#define LEAST_LINK_LENGTH (10 * SKUA_MIN_SIZE)

skua_rope_def skua_rope_defaults(void) {
    return (skua_rope_def){.length = SKUA_AUTO,
                           .radius = SKUA_AUTO,
                           .spacing = SKUA_AUTO,
                           .linear_damping = DEFAULT_DAMPING,
                           .from_defaults = true};
}

static skua_rope_def with_defaults(const skua_world *world, skua_rope_def def) {
    const skua_rope_def defaults = skua_rope_defaults();
    TAKE_DEFAULT(def, defaults, length);
    TAKE_DEFAULT(def, defaults, radius);
    TAKE_DEFAULT(def, defaults, spacing);
    TAKE_DEFAULT(def, defaults, linear_damping);
    if (def.length == SKUA_AUTO) def.length = length(sub(def.anchor_b, def.anchor_a));
    def.radius = or_in_units(world, def.radius, DEFAULT_RADIUS);
    if (def.spacing == SKUA_AUTO)
        def.spacing = max_of(
            clamp(in_units(world, DEFAULT_SPACING), def.length / MOST_USUAL_LINKS, def.length / LEAST_USUAL_LINKS),
            LEAST_LINK_LENGTH);
    return def;
}

static bool check_end(skua_world *world, skua_body body, bool loose, uint32_t *id) {
    *id = body.id ? sk_table_resolve(world, TABLE_BODIES, body.id) : 0;
    if (!body.id && !loose && world->missing_body.code != SKUA_OK)
        return !sk_refuse(world, SKUA_BAD_HANDLE,
                          "a or b is zero, which means the world, but %s; if that is meant, clear the error first",
                          world->missing_body.message);
    return (!body.id || *id) && sk_check(world, !loose || !body.id, "a loose end cannot be tied to a body");
}

static bool check_definition(skua_world *world, const skua_rope_def *def, uint32_t tied[2]) {
    const float distance = length(sub(def->anchor_b, def->anchor_a));
    if (!check_point(world, "anchor_a", def->anchor_a) || !check_point(world, "anchor_b", def->anchor_b) ||
        !sk_check_range(world, "length", def->length, LEAST_LINK_LENGTH, SKUA_MAX_COORDINATE))
        return false;
    if (def->length < (1 - LENGTH_TOLERANCE) * distance - rounding_at(def->anchor_a))
        return !sk_refuse(world, SKUA_BAD_ARGUMENT, "length is %g, but the anchors are %g apart", def->length,
                          distance);
    if (!sk_check_range(world, "spacing", def->spacing, LEAST_LINK_LENGTH, SKUA_MAX_COORDINATE)) return false;
    if (def->length / def->spacing > SKUA_MAX_ROPE_LINKS)
        return !sk_refuse(world, SKUA_OVER_LIMIT, "at a spacing of %g the rope needs more than %d links", def->spacing,
                          SKUA_MAX_ROPE_LINKS);
    return sk_check_range(world, "radius", def->radius, SKUA_MIN_SIZE, SKUA_MAX_COORDINATE) &&
           check_amount(world, "linear_damping", def->linear_damping) &&
           check_amount(world, "break_force", def->break_force) && check_end(world, def->a, def->loose_a, &tied[0]) &&
           check_end(world, def->b, def->loose_b, &tied[1]) && sk_check_soft_joint(world, tied);
}

// Equal links along an arc of a circle.
typedef struct arc {
    uint32_t count;
    float link_length;
    float first_angle, turn; // of the first link, and from each to the next
} arc;

static arc arc_of(const skua_world *world, const skua_rope_def *def) {
    const vec2 chord = sub(def->anchor_b, def->anchor_a);
    // One link could not sag.
    const uint32_t count = (uint32_t)max_of(def->length / def->spacing + 0.5F, 2);
    const float links = (float)count, wanted = length(chord) / def->length;
    float low = 0, high = wanted < 1 - LENGTH_TOLERANCE ? TURN / links : 0;
    for (int i = 0; i < BISECTIONS && high > 0; i++) {
        const float turn = (low + high) / 2;
        const bool too_straight = sk_rotation_of(links * turn / 2).y > wanted * links * sk_rotation_of(turn / 2).y;
        *(too_straight ? &low : &high) = turn;
    }
    const vec2 down = is_zero(world->globals.gravity) ? (vec2){0, -1} : world->globals.gravity;
    // A loop has no chord, and hangs as if that ran level.
    const vec2 along = is_zero(chord) ? left_of(down) : chord;
    const float turn = cross(along, down) > 0 ? -high : high;
    return (arc){count, def->length / links, skua_atan2(along.y, along.x) - turn * (links - 1) / 2, turn};
}

static bool starts_inside(const skua_world *world, uint32_t link, uint32_t tied) {
    const convex *own = &world->convexes[world->shapes[world->bodies[link].first_shape].first_part];
    FOR_BODY_PARTS (id, world, tied)
        FOR_PIECES_NEAR (found, world, id, sk_convex_bounds(own, world->motions[link].pose))
            if (!(world->parts[id].flags & PART_SENSOR) &&
                sk_convex_separation(CONVEX_OF(world, found.piece), own, pose_in_frame(world, tied, link)).distance < 0)
                return true;
    if (!is_soft_member(world, tied) || !has_skin(soft_body_of(world, tied))) return false;
    const soft_body *soft = soft_body_of(world, tied);
    vec2 outline[SKUA_MAX_SKIN_LINKS];
    sk_soft_outline(world, soft, 0, world->motions[link].pose.position, outline);
    for (uint32_t i = 0; i < soft->link_count; i++)
        if (sk_distance_to_segment((vec2){0, 0}, outline[i], outline[after_in_ring(i, soft->link_count)]) < own->reach)
            return true;
    return sk_ring_contains(outline, soft->link_count, (vec2){0, 0});
}

// Joins two bodies at a point of each, and keeps the joint in a member.
static void add_hinge(skua_world *world, const skua_rope_def *def, uint32_t member, const uint32_t bodies[2],
                      const vec2 anchors[2]) {
    joint hinge = {.slot.flags = with_flag(ALIVE, JOINT_BREAKS, def->break_force > 0),
                   .type = SKUA_JOINT_REVOLUTE,
                   .bodies = {bodies[0], bodies[1]},
                   .anchors = {anchors[0], anchors[1]},
                   .axis = {1, 0},
                   .break_force = def->break_force,
                   .user_data = def->user_data};
    const uint64_t handle = sk_joint_add(world, &hinge, NULL).id;
    ((soft_member *)sk_edit(world, TABLE_SOFT_MEMBERS, member))->hinge = handle;
}

static void add_links(skua_world *world, const skua_rope_def *def, arc arc, uint32_t hub, const uint32_t tied[2],
                      const skua_shape_def *shape) {
    const vec2 half = {arc.link_length / 2, 0};
    uint32_t last = hub, before = tied[0];
    vec2 start = {0, 0}, anchor = point_in_body(&world->motions[tied[0]], def->anchor_a);
    for (uint32_t i = 0; i < arc.count; i++) {
        skua_body_def body = skua_body_defaults();
        body.position = def->anchor_a, body.angle = arc.first_angle + (float)i * arc.turn;
        body.linear_damping = def->linear_damping;
        const vec2 way = rotate(sk_rotation_of(body.angle), half);
        const soft_member link = {.radius = def->radius, .rest = add(start, way), .ends = {negate(half), half}};
        last = sk_add_soft_link(world, last, link, &body, half, shape);
        const uint32_t id = world->soft_members[last].body;
        if (i || !def->loose_a) add_hinge(world, def, last, (uint32_t[]){before, id}, (vec2[]){anchor, negate(half)});
        for (int side = 0; side < 2; side++)
            if (tied[side] && starts_inside(world, id, tied[side]))
                sk_exclusion_add(world, id, whole_of(world, tied[side]));
        start = add(link.rest, way), before = id, anchor = half;
    }
    if (!def->loose_b)
        add_hinge(world, def, hub, (uint32_t[]){before, tied[1]},
                  (vec2[]){half, point_in_body(&world->motions[tied[1]], def->anchor_b)});
}

skua_body skua_rope_create(skua_world *world, const skua_rope_def *given, const skua_shape_def *shape) {
    STANDARD_FLOATS;
    if (!check_has_extras(world, "softBodies") || !sk_check_given(world, "def", given)) return (skua_body){0};
    const skua_rope_def def = with_defaults(world, *given);
    uint32_t tied[2] = {0};
    const float density = check_definition(world, &def, tied) ? sk_check_link_shape(world, shape) : 0;
    if (density == 0) return (skua_body){0};
    const arc arc = arc_of(world, &def);
    if (!sk_check(world, density * 4 * def.radius * (def.length + def.radius) <= SKUA_MAX_MAGNITUDE,
                  "the rope is too heavy; lower its density or its radius") ||
        !sk_reserve_soft_body(world, arc.count, def.name, shape) ||
        sk_table_reserve(world, TABLE_JOINTS, arc.count + 1) ||
        sk_table_reserve(world, TABLE_EXCLUSIONS, arc.count * ((tied[0] != 0) + (tied[1] != 0))))
        return (skua_body){0};
    const uint32_t hub =
        sk_start_soft_body(world, (soft_body){.type = SKUA_SOFT_ROPE, .link_count = arc.count, .displaces = 1},
                           &(skua_body_def){SKUA_STATIC, def.anchor_a, .linear_damping = def.linear_damping,
                                            .user_data = def.user_data, .name = def.name});
    add_links(world, &def, arc, hub, tied, shape);
    return body_handle(world, world->soft_members[hub].body);
}

// The trajectory preview: a dry run of the flight, each step of which is swept through the real world for its time of
// impact.
#include "ballistics/dry_run.h"
#include "world/solid.h"

// A graze shallower than this deflects a projectile too little to count as a hit.
#define GRAZE_DEPTH(world) in_units(world, 1e-4F)

// One step of the flight, and the first thing in its way so far.
typedef struct leg {
    skua_world *world;
    uint32_t body;
    sweep path;
    uint32_t obstacle; // a part, or 0
    float fraction;
    vec2 normal;
} leg;

// The broad phase's test, but for a body that may not be dynamic or enabled until it is launched.
static bool may_hit(const skua_world *world, uint32_t own_id, uint32_t other_id) {
    const part *own = &world->parts[own_id], *other = &world->parts[other_id];
    const shape *own_shape = &world->shapes[own->shape], *other_shape = &world->shapes[other->shape];
    if (own->body == other->body || (own_shape->slot.flags | other_shape->slot.flags) & SHAPE_SENSOR ||
        world->convexes[own_id].flags & world->convexes[other_id].flags & CONVEX_LINE)
        return false;
    return filters_pass(own_shape->filter, other_shape->filter);
}

static bool holds(const skua_world *world, uint32_t part_id, uint32_t visitor, pose where, vec2 normal) {
    return allows_normal(world, part_id, normal, false) &&
           sk_is_on_solid_side(world, part_id, &world->convexes[visitor], where);
}

static void try_obstacle(leg *leg, uint32_t own_id, uint32_t other_id) {
    skua_world *world = leg->world;
    if (!may_hit(world, own_id, other_id)) return;
    pose still = world->motions[world->parts[other_id].body].pose;
    sweeping shapes = {&world->convexes[other_id], &world->convexes[own_id], {.start = still}, leg->path};
    moment hit = sk_moment_at(&shapes, 0);
    if (!sk_advance_to(&shapes, &hit, -GRAZE_DEPTH(world), GRAZE_DEPTH(world) / 2)) return;
    bool later = hit.fraction > leg->fraction || (hit.fraction == leg->fraction && other_id > leg->obstacle);
    vec2 normal = rotate(still.rotation, hit.apart.normal);
    bool leaving = hit.fraction == 0 && dot(leg->path.move, normal) >= 0; // what it rested on at the launch
    pose other_in_own = relative_pose(hit.b_in_a, (pose){{0, 0}, {1, 0}});
    if ((leg->obstacle && later) || leaving || !holds(world, other_id, own_id, hit.b_in_a, hit.apart.normal) ||
        !holds(world, own_id, other_id, other_in_own, negate(rotate(other_in_own.rotation, hit.apart.normal))))
        return;
    leg->obstacle = other_id;
    leg->fraction = hit.fraction;
    leg->normal = normal;
}

static void search_tree(leg *leg, uint32_t own_id, const forest *trees, uint32_t tree, bounds box) {
    tree_query query;
    tree_query_start(&query, trees, tree, box);
    for (uint32_t other_id; (other_id = tree_query_next(&query));) try_obstacle(leg, own_id, other_id);
}

static void find_obstacle(leg *leg) {
    const skua_world *world = leg->world;
    FOR_BODY_PARTS (id, world, leg->body) {
        const convex *own = &world->convexes[id];
        bounds box = sk_convex_bounds(own, leg->path.start);
        box = bounds_join(box, (bounds){add(box.low, leg->path.move), add(box.high, leg->path.move)});
        float swing = min_of(abs_of(leg->path.turn), 2) * (length(sub(own->center, leg->path.pivot)) + own->reach);
        box = bounds_grow(box, swing);
        search_tree(leg, id, &world->trees, FIXED_TREE, box);
        search_tree(leg, id, &world->trees, SLEEPING_TREE, box);
        lazy_query awake;
        sk_lazy_query_start(&awake, &world->lookups.awake_parts, box);
        for (uint32_t other_id; (other_id = sk_lazy_query_next(&awake));) try_obstacle(leg, id, other_id);
    }
}

// The centre of mass is what moves in a straight line.
static sweep sweep_between(const skua_body_state *from, const skua_body_state *to, vec2 center) {
    pose start = {from->position, from->rotation}, end = {to->position, to->rotation};
    return (sweep){start, center, sub(to_world(end, center), to_world(start, center)), to->angle - from->angle};
}

static bool fly(dry_run *dry_run, skua_preview *preview, vec2 *out, int capacity) {
    skua_world *world = dry_run->world;
    uint32_t body_id = id_in(dry_run->body.id);
    vec2 center = skua_body_get_mass(dry_run->scratch, dry_run->copy).center;
    skua_body_state before = dry_run_state(dry_run);
    *preview = (skua_preview){.count = 1, .position = before.position, .velocity = before.velocity};
    if (capacity > 0) out[0] = before.position;
    for (int step = 0; step < dry_run->max_steps && !preview->hit; step++) {
        if (!sk_dry_run_step(dry_run)) return false;
        skua_body_state after = dry_run_state(dry_run);
        leg leg = {.world = world, .body = body_id, .path = sweep_between(&before, &after, center), .fraction = 1};
        find_obstacle(&leg);
        preview->seconds = ((float)step + leg.fraction) * dry_run->step;
        preview->position = after.position;
        preview->velocity = after.velocity;
        if (leg.obstacle) {
            const part *obstacle = &world->parts[leg.obstacle];
            preview->hit = true;
            preview->shape = shape_handle(world, obstacle->shape);
            preview->body = body_handle(world, obstacle->body);
            preview->normal = leg.normal;
            preview->position = sk_sweep_pose(&leg.path, leg.fraction).position;
            preview->velocity = add(before.velocity, scale(sub(after.velocity, before.velocity), leg.fraction));
        }
        if (preview->count < capacity) out[preview->count] = preview->position;
        preview->count++;
        before = after;
    }
    return true;
}

skua_preview skua_body_preview(skua_world *world, skua_body body, const skua_preview_def *def, skua_vec2 *out,
                               int capacity) {
    STANDARD_FLOATS;
    skua_preview preview = {0};
    if (!sk_check_given(world, "def", def) || !sk_check_launch(world, def->launch) ||
        !check_output(world, out, capacity))
        return preview;
    dry_run dry_run;
    bool flown = sk_dry_run_open(&dry_run, world, body, def->step, def->max_steps) &&
                 (sk_update_awake_parts(world) || !sk_out_of_memory(world)) &&
                 sk_dry_run_launch(&dry_run, def->launch) && fly(&dry_run, &preview, out, capacity);
    sk_dry_run_close(&dry_run);
    return flown ? preview : (skua_preview){0};
}

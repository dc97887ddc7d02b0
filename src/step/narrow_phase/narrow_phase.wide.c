// The narrow phase: brings every pair's contact manifold up to date. A manifold is kept while its bodies have barely
// moved relative to each other (Catto's contact recycling). The rest are queued by kind of pair, and computed a vector
// at a time. Swept parts get speculative contacts from their time of impact.

#include "geometry/manifold.h"
#include "step/continuous/continuous.h"
#include "step/islands/refinement.h"
#include "step/narrow_phase/contact_frame.h"
#include "step/narrow_phase/seams.h"
#include "world/one_way.h"

// How far touching flat shapes may move before their manifold is recomputed: this fraction of the thinner one, up to
// MAX_SLACK. It bounds the error of a recycled contact point.
#define SLACK_PER_THICKNESS 0.1F
#define MAX_SLACK 0.02F // m
// The speculative distance is at most this fraction of the larger part's reach. Otherwise each of a pile of tiny parts
// would have contacts with many others.
#define CONTACT_DISTANCE_PER_REACH 0.5F
// A bullet that would penetrate by less than this fraction of the thinner part only grazes it, and gets no contact.
#define GRAZE_PER_THICKNESS 0.05F

_Static_assert(PAIR_KINDS <= PAIR_KIND_MASK + 1, "a pair's flags must hold every pair_kind");
_Static_assert(PAIR_KIND_MASK + 1 == PAIR_TOUCHING, "the kind must fill the bits below the first flag");

// Stale pairs wait here, by kind, until there is a vector of them.
typedef struct queues {
    uint32_t counts[PAIR_KINDS];
    uint32_t pairs[PAIR_KINDS][LANES];
} queues;

// Warm starting: gives each old point's force to the nearer of the new points.
KERNEL wide_contact_forces warm_start_forces(const skua_world *world, const lane_index *pairs,
                                             const pair_bodies *bodies, const wide_manifold *found) {
    contact_frame old = load_contact_frame(world, pairs, bodies);
    wide_contact_forces forces = load_contact_forces(world->contacts.items, pairs->at);
    wide2 tangent = wide2_left(
        wide2_rotate(wide2_select(found->normal_on_b, bodies->b.rotation, bodies->a.rotation), found->normal));
    // Points are compared on the incident shape, where sliding along the reference face does not move them.
    wide2 shift =
        wide2_select(found->normal_on_b, wide2_sub(old.offset_a, wide2_rotate(bodies->a.rotation, found->anchor_a)),
                     wide2_sub(old.offset_b, wide2_rotate(bodies->b.rotation, found->anchor_b)));
    wide first = wide2_dot(shift, tangent), second = first + old.span * wide2_dot(wide2_left(old.normal), tangent);
    wide_mask first_moves = wide_abs(first - found->span) < wide_abs(first),
              second_moves = wide_abs(second - found->span) < wide_abs(second);
    wide on_first = forces.normal_force[0], on_second = forces.normal_force[1];
    forces.normal_force[0] = wide_where(~first_moves, on_first) + wide_where(~second_moves, on_second);
    forces.normal_force[1] = wide_where(first_moves, on_first) + wide_where(second_moves, on_second);
    return forces;
}

KERNEL wide_contact_forces forces_where(wide_mask mask, wide_contact_forces forces) {
    return (wide_contact_forces){{wide_where(mask, forces.normal_force[0]), wide_where(mask, forces.normal_force[1])},
                                 wide_where(mask, forces.friction_force),
                                 wide_where(mask, forces.rolling_torque)};
}

KERNEL wide_mask is_sleeper(wide_uint motion_flags) {
    return (motion_flags & (MOTION_DYNAMIC | AWAKE)) == MOTION_DYNAMIC;
}

KERNEL wide_mask both_are_dynamic(const pair_bodies *bodies) {
    return wide_has(bodies->pair.flags, PAIR_A_DYNAMIC) & wide_has(bodies->pair.flags, PAIR_B_DYNAMIC);
}

// Requests substeps for new contacts with a high mass ratio. Waiting to measure the penetration would let the heavy
// body crush the light one first.
static void refine_heavy_impacts(const stepper *step, const lane_index *pairs, const pair_bodies *bodies,
                                 wide_mask begun) {
    wide a = load_mass(step->world->bodies, lanes_in(bodies->pair.body_a).at).inverse_mass,
         b = load_mass(step->world->bodies, lanes_in(bodies->pair.body_b).at).inverse_mass;
    begun &= wide_max(a, b) > SAFE_MASS_RATIO * wide_min(a, b);
    for (uint32_t lanes = wide_bits(begun); lanes; lanes &= lanes - 1)
        sk_refine_for_impact(step->world, pairs->at[__builtin_ctz(lanes)]);
}

KERNEL void store_flags(stepper *step, const lane_index *pairs, const pair_bodies *bodies, wide_mask touching,
                        wide_mask normal_on_b) {
    // A pair that touches a sleeping body stays stale, so that the second round recomputes it once that body is awake.
    wide_mask waiting = touching & (is_sleeper(bodies->flags_a) | is_sleeper(bodies->flags_b));
    wide_int before = (wide_int)bodies->pair.flags;
    wide_int flags = (before & ~(PAIR_TOUCHING | PAIR_SOLVED | PAIR_STALE | PAIR_NORMAL_ON_B)) |
                     (touching & PAIR_TOUCHING) | (touching & ~waiting & PAIR_SOLVED) | (waiting & PAIR_STALE) |
                     (normal_on_b & PAIR_NORMAL_ON_B);
    lane_index stored = lanes_in((wide_uint)flags);
    FOR_LANES (lane) step->world->pairs.items[pairs->at[lane]].flags = stored.at[lane];
    if (wide_any(((before ^ flags) & PAIR_SOLVED) != 0)) raise_flag(&step->solved_pairs_changed);
    wide_mask begun = ((flags & ~before & PAIR_SOLVED) != 0) & both_are_dynamic(bodies);
    if (wide_any(begun)) refine_heavy_impacts(step, pairs, bodies, begun);
    if (wide_any(waiting)) raise_flag(&step->some_sleeper_touched);
}

// A one-way shape keeps a contact whose normal points its way, unless the other shape was already inside it and is
// passing through.
static bool one_way_contact_holds(const stepper *step, const contact_pair *pair, vec2 normal, float separation) {
    const skua_world *world = step->world;
    const motion *a = &world->motions[pair->body_a], *b = &world->motions[pair->body_b];
    if (separation > 0 && !(pair->flags & PAIR_TOUCHING) && sk_skims_one_way_corner(world, pair, normal)) return false;
    float fallen = max_of(dot(sub(a->travel, b->travel), normal), 0);
    return one_way_holds(&world->shapes[world->parts[pair->part_a].shape], a->pose.rotation, normal) &&
           one_way_holds(&world->shapes[world->parts[pair->part_b].shape], b->pose.rotation, negate(normal)) &&
           (pair->flags & PAIR_TOUCHING || separation > -CONTACT_DISTANCE - fallen);
}

static wide_mask apply_one_way(const stepper *step, const lane_index *pairs, const pair_bodies *bodies,
                               const wide_manifold *found, wide_mask touching) {
    wide2 normal =
        wide2_rotate(wide2_select(found->normal_on_b, bodies->b.rotation, bodies->a.rotation), found->normal);
    for (uint32_t lanes = wide_bits(touching & wide_has(bodies->pair.flags, PAIR_ONE_WAY)); lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        if (!one_way_contact_holds(step, &step->world->pairs.items[pairs->at[lane]],
                                   (vec2){normal.x[lane], normal.y[lane]}, found->separation[0][lane]))
            touching[lane] = 0;
    }
    return touching;
}

KERNEL wide contact_distance(wide reach_a, wide reach_b) {
    return wide_min(CONTACT_DISTANCE_PER_REACH * wide_max(reach_a, reach_b), wide_of(CONTACT_DISTANCE));
}

// Whether the same face of the non-dynamic part already carried load in the last step. It is then exposed, and the
// search for a seam can be skipped.
KERNEL wide_mask face_carried_load(const skua_world *world, const lane_index *pairs, const pair_bodies *bodies,
                                   const wide_manifold *found) {
    wide2 old = load_contact_normal(world->contacts.items, pairs->at).normal;
    wide_contact_forces forces = load_contact_forces(world->contacts.items, pairs->at);
    wide_mask on_b = wide_has(bodies->pair.flags, PAIR_NORMAL_ON_B);
    return (forces.normal_force[0] + forces.normal_force[1] > 0) & (on_b == found->normal_on_b) &
           (on_b == wide_has(bodies->pair.flags, PAIR_A_DYNAMIC)) & (old.x == found->normal.x) &
           (old.y == found->normal.y);
}

// Computes manifolds with b at `b_in_a`. Returns the clearance of the lanes that do not touch, and NO_CONTACT in
// others.
static wide update_manifolds(stepper *step, pair_kind kind, const lane_index *pairs, const pair_bodies *bodies,
                             wide_pose b_in_a) {
    skua_world *world = step->world;
    wide_pairs parts = {.shapes = world->convexes, .a = lanes_in(bodies->pair.part_a), .b_in_a = b_in_a};
    FOR_LANES (lane) parts.b.at[lane] = world->pairs.items[pairs->at[lane]].part_b;
    wide_manifold found;
    WIDE(find_manifolds)(kind, &parts, &found);
    wide_convex_size size_a = load_convex_size(world->convexes, parts.a.at),
                     size_b = load_convex_size(world->convexes, parts.b.at);
    wide distance = contact_distance(size_a.reach, size_b.reach);
    wide_mask fixed = (found.separation[0] < distance) & ~both_are_dynamic(bodies);
    if (!is_chain_pair(kind) && wide_any(fixed)) {
        uint32_t doubtful = wide_bits(fixed & ~face_carried_load(world, pairs, bodies, &found));
        if (doubtful) WIDE(smooth_seams)(world, kind, &parts, doubtful, &found);
    }
    wide_mask touching = found.separation[0] < distance;
    if (wide_any(wide_has(bodies->pair.flags, PAIR_ONE_WAY)))
        touching = apply_one_way(step, pairs, bodies, &found, touching);

    wide thinner = wide_select((size_a.thickness > 0) & (size_b.thickness > 0),
                               wide_min(size_a.thickness, size_b.thickness), size_a.thickness + size_b.thickness);
    wide slack = wide_where(~wide_has(bodies->pair.flags, PAIR_ROUND),
                            wide_min(SLACK_PER_THICKNESS * thinner, wide_of(MAX_SLACK)));
    slack =
        wide_where(~wide_has(bodies->pair.flags, PAIR_SWEPT), wide_select(touching, slack, found.clearance - distance));
    wide lever = 2 * wide_min(size_a.reach, size_b.reach) + wide_abs(found.clearance);

    wide_contact_forces forces = warm_start_forces(world, pairs, bodies, &found);
    contact *contacts = world->contacts.items;
    store_contact_anchors(contacts, pairs->at, (wide_contact_anchors){found.anchor_a, found.anchor_b});
    store_contact_normal(contacts, pairs->at, (wide_contact_normal){found.normal, found.span, bodies->angle});
    store_contact_separation(
        contacts, pairs->at,
        (wide_contact_separation){{found.separation[0], found.separation[1]}, bodies->angle_a, slack});
    FOR_LANES (lane) contacts[pairs->at[lane]].lever = lever[lane];
    store_contact_forces(contacts, pairs->at, forces_where(touching, forces));
    store_flags(step, pairs, bodies, touching, found.normal_on_b);
    return wide_select(touching, wide_of(NO_CONTACT), found.clearance);
}

static sweep predicted_path(const stepper *step, uint32_t body_id) {
    const motion *motion = &step->world->motions[body_id];
    float seconds = motion->flags & AWAKE ? step->seconds : 0;
    return (sweep){motion->pose, step->world->bodies[body_id].center, scale(motion->velocity, seconds),
                   motion->spin * seconds};
}

static impact predict_impact(const convex *a, const sweep *path_a, const convex *b, const sweep *path_b,
                             float clearance) {
    if (sk_most_approach(a, path_a, b, path_b) < clearance) return (impact){IMPACT_NONE, 1};
    float close = contact_distance(wide_of(a->reach), wide_of(b->reach))[0];
    return sk_find_impact(a, path_a, b, path_b, close, GRAZE_PER_THICKNESS * min_of(a->thickness, b->thickness));
}

// Takes a body-frame vector at the time of impact, and returns the one that has the same world direction at the start
// of the step.
static vec2 to_start_frame(const sweep *path, pose at_impact, vec2 v) {
    return unrotate(path->start.rotation, rotate(at_impact.rotation, v));
}

// Gives a swept pair a speculative contact: the manifold that it will have at its time of impact (TOI). The solver lets
// it close exactly that gap, so momentum is conserved. The hit is confirmed first, so a near miss is not deflected.
static void add_speculative_contact(stepper *step, uint32_t index, float clearance) {
    skua_world *world = step->world;
    contact_pair *pair = &world->pairs.items[index];
    const convex *a = &world->convexes[pair->part_a], *b = &world->convexes[pair->part_b];
    sweep path_a = predicted_path(step, pair->body_a), path_b = predicted_path(step, pair->body_b);
    if (convex_is_behind(a, to_world(relative_pose(path_a.start, path_b.start), b->center))) return;
    impact hit = predict_impact(a, &path_a, b, &path_b, clearance);
    // A motor may be blocked, so the path that it would drive is tried only if the present velocities miss.
    if (hit.kind == IMPACT_NONE &&
        sk_drive_path(step, pair->body_a, &path_a) + sk_drive_path(step, pair->body_b, &path_b) > 0)
        hit = predict_impact(a, &path_a, b, &path_b, clearance);
    if (hit.kind != IMPACT_HIT) return;

    pose then_a = sk_sweep_pose(&path_a, hit.fraction), then_b = sk_sweep_pose(&path_b, hit.fraction),
         then = relative_pose(then_a, then_b);
    if (!(pair->flags & PAIR_A_DYNAMIC) && sk_is_buried(world, pair->part_a, pair->part_b, path_b.start, then_b))
        return;
    if (!(pair->flags & PAIR_B_DYNAMIC) && sk_is_buried(world, pair->part_b, pair->part_a, path_a.start, then_a))
        return;
    lane_index pairs = lanes_from(index, index + 1);
    pair_bodies bodies = load_pair_bodies(world, &pairs);
    update_manifolds(step, pair->flags & PAIR_KIND_MASK, &pairs, &bodies,
                     (wide_pose){{wide_of(then.position.x), wide_of(then.position.y)},
                                 {wide_of(then.rotation.x), wide_of(then.rotation.y)}});

    contact *contact = &world->contacts.items[index];
    bool on_b = pair->flags & PAIR_NORMAL_ON_B;
    vec2 normal = rotate(on_b ? then_b.rotation : then_a.rotation, contact->normal);
    vec2 arm_a = sub(contact->anchor_a, path_a.pivot), arm_b = sub(contact->anchor_b, path_b.pivot);
    contact->normal = unrotate(on_b ? path_b.start.rotation : path_a.start.rotation, normal);
    contact->anchor_a = add(path_a.pivot, to_start_frame(&path_a, then_a, arm_a));
    contact->anchor_b = add(path_b.pivot, to_start_frame(&path_b, then_b, arm_b));
    // The distance between the anchors already accounts for the translation until the impact. This subtracts what
    // rotation will add to the separation by then.
    float turned = path_b.turn * cross(rotate(then_b.rotation, arm_b), normal) -
                   path_a.turn * cross(rotate(then_a.rotation, arm_a), normal);
    contact->separation[0] -= hit.fraction * turned;
    contact->separation[1] -= hit.fraction * (turned - contact->span * (path_b.turn - path_a.turn));
}

static void flush_queue(stepper *step, queues *queues, pair_kind kind) {
    uint32_t count = queues->counts[kind];
    queues->counts[kind] = 0;
    lane_index pairs = lanes_listed(queues->pairs[kind], 0, count);
    pair_bodies bodies = load_pair_bodies(step->world, &pairs);
    wide clearance = update_manifolds(step, kind, &pairs, &bodies, wide_relative_pose(bodies.a, bodies.b));
    uint32_t swept =
        wide_bits((clearance < NO_CONTACT) & wide_has(bodies.pair.flags, PAIR_SWEPT)) & lanes_used(0, count);
    for (; swept; swept &= swept - 1)
        add_speculative_contact(step, pairs.at[__builtin_ctz(swept)], clearance[__builtin_ctz(swept)]);
}

KERNEL wide_mask find_stale(const stepper *step, const lane_index *pairs) {
    const skua_world *world = step->world;
    if (!step->first_round) return wide_has(load_contact_pair(world->pairs.items, pairs->at).flags, PAIR_STALE);
    pair_bodies bodies = load_pair_bodies(world, pairs);
    contact_frame frame = load_contact_frame(world, pairs, &bodies);
    wide_recycling_limits limits = load_recycling_limits(world->contacts.items, pairs->at);
    wide room = wide_positive(limits.slack - wide_abs(frame.turn) * limits.lever);
    return wide_has(bodies.pair.flags, PAIR_STALE) | (wide2_dot(frame.drift, frame.drift) >= room * room);
}

void WIDE(narrow_phase)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    stepper *step = context;
    queues queues = {0};
    for (uint32_t i = first; i < end; i += LANES) {
        lane_index pairs = lanes_from(i, end);
        for (uint32_t stale = wide_bits(find_stale(step, &pairs)) & lanes_used(i, end); stale; stale &= stale - 1) {
            uint32_t index = i + (uint32_t)__builtin_ctz(stale);
            pair_kind kind = step->world->pairs.items[index].flags & PAIR_KIND_MASK;
            queues.pairs[kind][queues.counts[kind]++] = index;
            if (queues.counts[kind] == LANES) flush_queue(step, &queues, kind);
        }
    }
    for (pair_kind kind = 0; kind < PAIR_KINDS; kind++)
        if (queues.counts[kind]) flush_queue(step, &queues, kind);
}

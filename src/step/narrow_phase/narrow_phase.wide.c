// The narrow phase: brings every pair's contact manifold up to date. A manifold is kept while its bodies have barely
// moved relative to each other (Catto's contact recycling). The rest are queued by kind of pair, and computed a vector
// at a time: where the parts are or, if they are about to meet, where that will be.
#include "step/narrow_phase/speculative.h"
#include "step/narrow_phase/surfaces.h"

// How far touching flat shapes may move before their manifold is recomputed: this fraction of the thinner one, up to
// MAX_SLACK. It bounds the error of a recycled contact point.
#define SLACK_PER_THICKNESS 0.1F
#define MAX_SLACK(world) CONTACT_DISTANCE(world)
// The speculative distance is at most this fraction of the larger part's reach. Otherwise each of a pile of tiny parts
// would have contacts with many others.
#define CONTACT_DISTANCE_PER_REACH 0.5F
// A speculative contact is located to this fraction of the thinner part, up to TOUCH_DISTANCE.
#define PRECISION_PER_THICKNESS 0.01F
// Parts that begin to touch deeper than this were put inside each other.
#define EMBEDDED_PER_THICKNESS 0.5F
#define MOST_UNEMBEDDED(world) in_units(world, 0.1F)

_Static_assert(PAIR_KINDS <= PAIR_KIND_MASK + 1, "a pair's flags must hold every pair_kind");
_Static_assert(PAIR_KIND_MASK + 1 == PAIR_TOUCHING, "the kind must fill the bits below the first flag");

// Stale pairs wait here, by kind, until there is a vector of them.
typedef struct queue {
    uint32_t count, pairs[LANES];
} queue;

// Few pairs are about to meet, and they take several manifolds each, so they wait again for vectors of their own.
typedef struct queues {
    queue present[PAIR_KINDS], ahead[PAIR_KINDS];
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

// A vector of pairs while their manifolds are being computed.
typedef struct pair_vector {
    lane_index pairs;
    uint32_t used; // a bit for each lane
    pair_bodies bodies;
    wide_uint flags_a, flags_b; // of the motions
    wide_pairs parts;
    wide_manifold found;
    wide_mask touching, ahead, on_seam, deep;
} pair_vector;

// Those of the lanes that are `deferred` stay as they are.
KERNEL void store_flags(stepper *step, const pair_vector *vector, wide_mask deferred) {
    const lane_index *pairs = &vector->pairs;
    const pair_bodies *bodies = &vector->bodies;
    // A pair that touches a sleeping body stays stale, so that the second round recomputes it once that body is awake.
    wide_mask touching = vector->touching,
              waiting = touching & ~deferred & (is_sleeper(vector->flags_a) | is_sleeper(vector->flags_b));
    wide_int before = (wide_int)bodies->pair.flags;
    wide_int flags =
        (before & ~(PAIR_TOUCHING | PAIR_SOLVED | PAIR_STALE | PAIR_NORMAL_ON_B | PAIR_AHEAD | PAIR_ON_SEAM)) |
        (touching & PAIR_TOUCHING) | (touching & ~waiting & PAIR_SOLVED) | (waiting & PAIR_STALE) |
        (vector->found.normal_on_b & PAIR_NORMAL_ON_B) | (vector->ahead & PAIR_AHEAD) |
        (vector->on_seam & PAIR_ON_SEAM);
    flags &= touching | ~(PAIR_STRAIN_MASK | PAIR_DIRECT);
    wide_mask born_deep = touching & vector->deep & ((before & (PAIR_TOUCHING | PAIR_EMBEDDED)) != PAIR_TOUCHING);
    flags = (flags & ~PAIR_EMBEDDED) | (born_deep & PAIR_EMBEDDED);
    flags = (before & deferred) | (flags & ~deferred);
    lane_index stored = lanes_in((wide_uint)flags);
    FOR_LANES (lane) step->world->pairs.items[pairs->at[LANES - 1 - lane]].flags = stored.at[LANES - 1 - lane];
    if (wide_bits((((before ^ flags) & PAIR_SOLVED) | ((before ^ flags) & PAIR_AHEAD & touching)) != 0) & vector->used)
        raise_flag(&step->solved_pairs_changed);
    if (wide_bits(waiting) & vector->used) raise_flag(&step->some_sleeper_touched);
}

// The lanes whose reference face carried load in the last step, and so is known to meet the surface.
KERNEL wide_mask face_carried_load(const skua_world *world, const pair_vector *vector) {
    wide2 old = load_contact_normal(world->contacts.items, vector->pairs.at).normal;
    wide_contact_forces forces = load_contact_forces(world->contacts.items, vector->pairs.at);
    wide_uint flags = vector->bodies.pair.flags;
    return (forces.normal_force[0] + forces.normal_force[1] > 0) & ~wide_has(flags, PAIR_ON_SEAM | PAIR_AHEAD) &
           (wide_has(flags, PAIR_NORMAL_ON_B) == vector->found.normal_on_b) & (old.x == vector->found.normal.x) &
           (old.y == vector->found.normal.y);
}

static vec2 lane_of(wide2 v, int lane) { return (vec2){v.x[lane], v.y[lane]}; }
static void set_lane(wide2 *v, int lane, vec2 value) { v->x[lane] = value.x, v->y[lane] = value.y; }

static void fit_lane(const stepper *step, pair_vector *vector, int lane, const bool doubted[2]) {
    const contact_pair *pair = &step->world->pairs.items[vector->pairs.at[lane]];
    wide_manifold *found = &vector->found;
    pose b_in_a = {lane_of(vector->parts.b_in_a.position, lane), lane_of(vector->parts.b_in_a.rotation, lane)};
    vec2 normal = lane_of(found->normal, lane);
    manifold one = {lane_of(found->anchor_a, lane),
                    found->normal_on_b[lane] ? rotate(b_in_a.rotation, normal) : normal,
                    found->span[lane],
                    {found->separation[0][lane], found->separation[1][lane]},
                    found->normal_on_b[lane]};
    bool enters = (pair->flags & (PAIR_ONE_WAY | PAIR_TOUCHING)) == PAIR_ONE_WAY;
    // A skin that is part of the way through goes on as a whole.
    bool passes =
        enters && (!sk_are_on_solid_sides(step, piece_a(pair), piece_b(pair), b_in_a) ||
                   (has_soft_bodies(step->world) && sk_is_through_skin(step->world, piece_a(pair), piece_b(pair), 0)));
    manifold_fate fate =
        passes ? MANIFOLD_DROPPED : sk_fit_to_surfaces(step, piece_a(pair), piece_b(pair), b_in_a, doubted, &one);
    if (fate == MANIFOLD_DROPPED) vector->touching[lane] = 0;
    if (fate != MANIFOLD_MOVED) return;
    set_lane(&found->anchor_a, lane, one.point);
    set_lane(&found->anchor_b, lane, to_local(b_in_a, one.point));
    set_lane(&found->normal, lane, one.normal_on_b ? unrotate(b_in_a.rotation, one.normal) : one.normal);
    found->normal_on_b[lane] = -one.normal_on_b;
    found->span[lane] = one.span;
    for (int i = 0; i < 2; i++) found->separation[i][lane] = one.separation[i];
    vector->on_seam[lane] = -1;
}

// A part may have neighbours unless it is the only one of a dynamic body.
KERNEL wide_mask may_have_seams(wide_uint motion_flags) {
    return (motion_flags & (MOTION_DYNAMIC | MOTION_COMPOUND)) != MOTION_DYNAMIC;
}

KERNEL void fit_to_surfaces(const stepper *step, pair_vector *vector, wide_mask near) {
    wide_mask one_way = wide_has(vector->bodies.pair.flags, PAIR_ONE_WAY);
    wide_mask of_a = near & (one_way | may_have_seams(vector->flags_a)),
              of_b = near & (one_way | may_have_seams(vector->flags_b));
    if (!wide_any(of_a | of_b)) return;
    // The other side's face can turn while it carries load, which matters to a one-way shape.
    wide_mask open = face_carried_load(step->world, vector) & ~vector->ahead, on_b = vector->found.normal_on_b;
    of_a &= ~open | (one_way & on_b), of_b &= ~open | (one_way & ~on_b);
    for (uint32_t lanes = wide_bits(of_a | of_b) & vector->used; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        fit_lane(step, vector, lane, (bool[]){of_a[lane], of_b[lane]});
    }
}

// A short vector's spare lanes repeat its last pair, unfitted. That is harmless: the lowest lane wins a store.
KERNEL void store_manifolds(stepper *step, const pair_vector *vector, wide slack, wide lever) {
    const wide_manifold *found = &vector->found;
    const uint32_t *at = vector->pairs.at;
    wide_contact_forces forces = warm_start_forces(step->world, &vector->pairs, &vector->bodies, found);
    contact *contacts = step->world->contacts.items;
    store_contact_anchors(contacts, at, (wide_contact_anchors){found->anchor_a, found->anchor_b});
    store_contact_normal(contacts, at, (wide_contact_normal){found->normal, found->span, vector->bodies.angle});
    store_contact_separation(
        contacts, at,
        (wide_contact_separation){{found->separation[0], found->separation[1]}, vector->bodies.angle_a, slack});
    FOR_LANES (lane) contacts[at[lane]].lever = lever[lane];
    store_contact_forces(contacts, at, forces_where(vector->touching & ~vector->ahead, forces));
}

KERNEL void load_vector(const skua_world *world, const queue *queue, pair_vector *vector) {
    vector->pairs = lanes_listed(queue->pairs, 0, queue->count);
    vector->used = lanes_used(0, queue->count);
    vector->bodies = load_pair_bodies(world, &vector->pairs);
    wide_contact_pair pair = vector->bodies.pair;
    vector->flags_a = load_motion_status(world->motions, lanes_in(pair.body_a).at).flags;
    vector->flags_b = load_motion_status(world->motions, lanes_in(pair.body_b).at).flags;
    vector->parts.shapes = world->convexes, vector->parts.unit = world->globals.unit;
    vector->parts.a = lanes_in(pair.part_a);
    FOR_LANES (lane) vector->parts.b.at[lane] = world->pairs.items[vector->pairs.at[lane]].part_b;
    vector->parts.b_in_a = wide_relative_pose(vector->bodies.a, vector->bodies.b);
    vector->on_seam = (wide_mask){0};
}

// Kernels read convexes from one array. Cells are in none, so a vector that has any gets copies of all its convexes.
static void load_cells(const skua_world *world, pair_vector *vector, convex room[2 * LANES]) {
    uint32_t cells = 0;
    FOR_LANES (lane)
        cells |= world->pairs.items[vector->pairs.at[lane]].cell_a | world->pairs.items[vector->pairs.at[lane]].cell_b;
    if (!cells) return;
    for (uint32_t i = 0; i < 2 * LANES; i++) {
        const contact_pair *pair = &world->pairs.items[vector->pairs.at[i / 2]];
        piece piece = i % 2 ? piece_b(pair) : piece_a(pair);
        bool is_used = vector->used >> i / 2 & 1;
        if (is_used && is_cell(piece)) sk_cell_convex(world, piece, &room[i]);
        if (is_used && !is_cell(piece)) room[i] = world->convexes[piece.part];
        lane_index *side = i % 2 ? &vector->parts.b : &vector->parts.a;
        side->at[i / 2] = is_used ? i : side->at[i / 2 - 1];
    }
    vector->parts.shapes = room;
}

KERNEL void note_unguarded(const stepper *step, const pair_vector *vector, wide_mask unguarded) {
    wide_mask a_flies = wide_has(vector->flags_a, MOTION_FLYING);
    for (uint32_t lanes = wide_bits(unguarded & (a_flies | wide_has(vector->flags_b, MOTION_FLYING))) & vector->used;
         lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        raise_flag(&step->paths.hints
                        .items[a_flies[lane] ? vector->bodies.pair.body_a[lane] : vector->bodies.pair.body_b[lane]]
                        .unguarded);
    }
}

// Returns a bit for each lane that is about to meet, and needs computing again with `looks_ahead`.
KERNEL uint32_t update_manifolds(stepper *step, pair_kind kind, const queue *queue, bool looks_ahead) {
    const skua_world *world = step->world;
    pair_vector vector;
    convex room[2 * LANES];
    load_vector(world, queue, &vector);
    if (has_tile_maps(world)) load_cells(world, &vector, room);
    WIDE(find_manifolds)(kind, &vector.parts, &vector.found);
    wide_convex_size a = load_convex_size(vector.parts.shapes, vector.parts.a.at),
                     b = load_convex_size(vector.parts.shapes, vector.parts.b.at);
    wide distance = wide_min(CONTACT_DISTANCE_PER_REACH * wide_max(a.reach, b.reach), wide_of(CONTACT_DISTANCE(world)));
    wide thinner = wide_select((a.thickness > 0) & (b.thickness > 0), wide_min(a.thickness, b.thickness),
                               a.thickness + b.thickness);
    wide clearance = vector.found.clearance,
         precision = wide_min(PRECISION_PER_THICKNESS * thinner, wide_of(TOUCH_DISTANCE(world)));

    look_ahead look;
    vector.ahead = (wide_mask){0};
    if (looks_ahead || wide_any(vector.found.separation[0] > 0))
        vector.ahead = will_meet(step, &vector.bodies, &vector.found, distance, precision, &look);
    if (looks_ahead) find_impacts(kind, &vector.bodies, precision, &vector.parts, &vector.found, &look);
    wide_mask near = vector.touching = vector.found.separation[0] < distance;
    fit_to_surfaces(step, &vector, looks_ahead ? near : near & ~vector.ahead);
    vector.touching &= vector.found.separation[0] < distance;
    if (looks_ahead) {
        vector.touching &= ~date_back(&look, &vector.bodies, &vector.found);
        note_unguarded(step, &vector, near & ~vector.touching);
    }

    wide slack = wide_where(~wide_has(vector.bodies.pair.flags, PAIR_ROUND),
                            wide_min(SLACK_PER_THICKNESS * thinner, wide_of(MAX_SLACK(world))));
    slack = wide_where(~vector.ahead, wide_select(near, slack, clearance - distance));
    vector.deep =
        vector.found.separation[0] < -wide_min(EMBEDDED_PER_THICKNESS * thinner, wide_of(MOST_UNEMBEDDED(world)));
    store_manifolds(step, &vector, slack, 2 * wide_min(a.reach, b.reach) + wide_abs(clearance));
    store_flags(step, &vector, looks_ahead ? (wide_mask){0} : vector.ahead);
    return wide_bits(vector.ahead) & vector.used;
}

static void flush_ahead(stepper *step, queues *queues, pair_kind kind) {
    update_manifolds(step, kind, &queues->ahead[kind], true);
    queues->ahead[kind].count = 0;
}

static void flush_present(stepper *step, queues *queues, pair_kind kind) {
    queue *present = &queues->present[kind], *ahead = &queues->ahead[kind];
    for (uint32_t lanes = update_manifolds(step, kind, present, false); lanes; lanes &= lanes - 1) {
        ahead->pairs[ahead->count++] = present->pairs[__builtin_ctz(lanes)];
        if (ahead->count == LANES) flush_ahead(step, queues, kind);
    }
    present->count = 0;
}

KERNEL void note_near_solids(const stepper *step, const pair_bodies *bodies) {
    for (uint32_t lanes = wide_bits(~both_are_dynamic(bodies)); lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        bool a_is_dynamic = bodies->pair.flags[lane] & PAIR_A_DYNAMIC;
        raise_flag(
            &step->paths.hints.items[a_is_dynamic ? bodies->pair.body_a[lane] : bodies->pair.body_b[lane]].near_solid);
    }
}

// A manifold holds while the parts stay within its slack. Parts that do not touch must be predicted to stay there too.
KERNEL wide_mask find_stale(const stepper *step, const lane_index *pairs) {
    const skua_world *world = step->world;
    if (!step->first_round) return wide_has(load_contact_pair(world->pairs.items, pairs->at).flags, PAIR_STALE);
    pair_bodies bodies = load_pair_bodies(world, pairs);
    note_near_solids(step, &bodies);
    contact_frame frame = load_contact_frame(world, pairs, &bodies);
    wide_recycling_limits limits = load_recycling_limits(world->contacts.items, pairs->at);
    wide room = wide_positive(limits.slack - wide_abs(frame.turn) * limits.lever);
    wide_mask stale = wide_has(bodies.pair.flags, PAIR_STALE) | (wide2_dot(frame.drift, frame.drift) >= room * room);
    wide_mask apart = ~stale & ~wide_has(bodies.pair.flags, PAIR_TOUCHING);
    if (!wide_any(apart)) return stale;
    wide_prediction a = load_prediction(step->paths.predictions.items, lanes_in(bodies.pair.body_a).at),
                    b = load_prediction(step->paths.predictions.items, lanes_in(bodies.pair.body_b).at);
    wide2 drift = wide2_add(frame.drift, wide2_sub(b.move, a.move));
    room = wide_positive(room - a.swing - b.swing);
    return stale | (apart & (wide2_dot(drift, drift) >= room * room));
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
            queue *present = &queues.present[kind];
            present->pairs[present->count++] = index;
            if (present->count == LANES) flush_present(step, &queues, kind);
        }
    }
    for (pair_kind kind = 0; kind < PAIR_KINDS; kind++) {
        if (queues.present[kind].count) flush_present(step, &queues, kind);
        if (queues.ahead[kind].count) flush_ahead(step, &queues, kind);
    }
}

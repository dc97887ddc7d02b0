// Lets out what has got into a jelly or a balloon: a bullet, a spike, or a body that was made there. The links would
// keep it in, so its contacts with them are turned to push the way that parts it from the whole.
#include "geometry/cast.h"
#include "geometry/manifold.h"
#include "step/soft/skin.h"
#include "step/step.h"

// A contact is looked into unless its normal is within this cosine, 60 degrees, of its link's outward one. One that is
// as near to the way out already serves.
#define OUTWARD_COSINE 0.5F

// The links that an intruder touches face one way if the mean of their normals is this long, as over half a circle.
#define LEAST_AGREEMENT 0.6F

enum { WAYS_OUT = 32 }; // that are tried, evenly spread

// A contact as the skin sees it.
typedef struct encounter {
    uint32_t link, whole; // bodies: the link, and the other or its hub
    piece other;
    vec2 normal; // from the link, in the world
    bool link_is_b;
} encounter;

static encounter encounter_of(const skua_world *world, uint32_t index) {
    const contact_pair *pair = &world->pairs.items[index];
    const bool is_b = is_skin_link(world, pair->body_b);
    const motion *frame = &world->motions[pair->flags & PAIR_NORMAL_ON_B ? pair->body_b : pair->body_a];
    const vec2 normal = rotate(frame->pose.rotation, world->contacts.items[index].normal);
    return (encounter){is_b ? pair->body_b : pair->body_a, whole_of(world, is_b ? pair->body_a : pair->body_b),
                       is_b ? piece_a(pair) : piece_b(pair), is_b ? negate(normal) : normal, is_b};
}

#define FOR_CONTACTS(index, notes, first)                                                                              \
    for (uint32_t index = (first); (index) != NO_PAIR; (index) = (notes)[index].next)

// Marks all the contacts of each piece that is in the skin, and says if there are any.
static bool mark_intruders(const skua_world *world, const soft_body *soft, skin_contact *notes, uint32_t first) {
    bool some = false;
    FOR_CONTACTS (index, notes, first) {
        if (notes[index].is_judged) continue;
        const encounter met = encounter_of(world, index);
        if (dot(met.normal, outward_of(world, met.link)) > OUTWARD_COSINE) continue;
        const bool intrudes = sk_enters_skin(world, soft, met.other, 0);
        some |= intrudes;
        FOR_CONTACTS (each, notes, first)
            if (piece_key(encounter_of(world, each).other) == piece_key(met.other))
                notes[each].is_judged = true, notes[each].intrudes = intrudes;
    }
    return some;
}

// How far a piece must move along `way` to be beyond all of the skin.
static float way_past(const skua_world *world, const skin_core *core, vec2 origin, piece piece, vec2 way) {
    const pose where = pose_near(&world->motions[world->parts[piece.part].body], origin);
    const convex *shape = CONVEX_OF(world, piece);
    float front = -SKUA_MAX_MAGNITUDE;
    for (uint32_t i = 0; i < core->count; i++) front = max_of(front, dot(core->points[i], way));
    return front - dot(where.position, way) + shape->radius +
           sk_convex_support(shape, unrotate(where.rotation, negate(way))).height;
}

// For what passes right through, or fills it: the shortest move that parts their convex hulls.
static vec2 shortest_way_out(const skua_world *world, const skin_contact *notes, uint32_t first) {
    const encounter leader = encounter_of(world, first);
    const vec2 origin = world->motions[leader.link].pose.position;
    skin_core core;
    sk_trace_core(world, soft_body_of(world, leader.link), 0, origin, &core);
    vec2 best = {0, 1};
    float shortest = SKUA_MAX_MAGNITUDE;
    for (int i = 0; i < WAYS_OUT; i++) {
        const vec2 way = sk_rotation_of(TURN * (float)i / WAYS_OUT);
        float distance = 0;
        FOR_CONTACTS (index, notes, first) {
            const encounter met = encounter_of(world, index);
            if (notes[index].intrudes && met.whole == leader.whole)
                distance = max_of(distance, way_past(world, &core, origin, met.other, way));
        }
        if (distance < shortest) shortest = distance, best = way;
    }
    return best;
}

// What touches one side of the skin leaves by that side.
static vec2 way_out(const skua_world *world, const skin_contact *notes, uint32_t first) {
    const uint32_t whole = encounter_of(world, first).whole;
    vec2 sum = {0, 0};
    float count = 0;
    FOR_CONTACTS (index, notes, first) {
        const encounter met = encounter_of(world, index);
        if (notes[index].intrudes && met.whole == whole) sum = add(sum, outward_of(world, met.link)), count++;
    }
    return length(sum) > LEAST_AGREEMENT * count ? direction_of(sum) : shortest_way_out(world, notes, first);
}

// The pieces of one body, or of one rope, all leave the same way.
static void expel(skua_world *world, skin_contact *notes, uint32_t first) {
    const uint32_t whole = encounter_of(world, first).whole;
    const vec2 way = way_out(world, notes, first);
    FOR_CONTACTS (index, notes, first) {
        const encounter met = encounter_of(world, index);
        if (!notes[index].intrudes || met.whole != whole) continue;
        notes[index].intrudes = false;
        if (dot(met.normal, way) > OUTWARD_COSINE) continue;
        sk_turn_contact(world, index, met.link, met.link_is_b ? negate(way) : way,
                        2 * member_of(world, met.link)->radius);
    }
}

void sk_expel_intruders(stepper *step) {
    skua_world *world = step->world;
    skin_contact *notes = step->soft.contacts.items;
    uint32_t *firsts = step->soft.first_contacts.items;
    if (!step->soft.skins.count) return;
    for (uint32_t id = 0; id < table_end(world, TABLE_SOFT_BODIES); id++) firsts[id] = NO_PAIR;
    for (uint32_t i = 0; i < world->pairs.count; i++) {
        const contact_pair *pair = &world->pairs.items[i];
        if (!(pair->flags & PAIR_SOLVED) || is_skin_link(world, pair->body_a) == is_skin_link(world, pair->body_b))
            continue;
        const uint32_t owner = member_of(world, is_skin_link(world, pair->body_a) ? pair->body_a : pair->body_b)->owner;
        notes[i] = (skin_contact){.next = firsts[owner]}, firsts[owner] = i;
    }
    for (uint32_t id = 1; id < table_end(world, TABLE_SOFT_BODIES); id++)
        if (mark_intruders(world, &world->soft_bodies[id], notes, firsts[id]))
            FOR_CONTACTS (index, notes, firsts[id])
                if (notes[index].intrudes) expel(world, notes, index);
}

bool sk_is_through_skin(const skua_world *world, piece a, piece b, float lag) {
    const uint32_t body_a = world->parts[a.part].body, body_b = world->parts[b.part].body;
    const bool link_is_a = is_skin_link(world, body_a);
    return link_is_a != is_skin_link(world, body_b) &&
           sk_enters_skin(world, soft_body_of(world, link_is_a ? body_a : body_b), link_is_a ? b : a, lag);
}

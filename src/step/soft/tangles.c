// A skin is hollow, so contacts that keep it out of a wrong place would also keep it in one. A violent crush, a
// teleport or creating two on one spot can put it there, and these rules let it out again.
#include "geometry/manifold.h"
#include "step/soft/skin.h"
#include "step/step.h"

// Looking for a crossing costs the square of the links, and one that waits this many steps does no harm.
enum { STEPS_PER_LOOK = 4 };

// Capsules that overlap by this share of their two radii have cores that all but cross.
#define CROSSING_DEPTH 0.9F

// A join that is bent this far from its rest has folded back on itself. rad.
#define KINK 2.3F

// Such skins are pushed apart as if they overlapped by this share, which takes about a second.
#define PARTING_DEPTH 0.25F

// The line through the middles of the links, which contacts keep clear of itself and of others.
static void trace_links(const skua_world *world, const soft_body *soft, vec2 origin, vec2 *out) {
    FOR_SOFT_LINKS (link, world, soft) *out++ = pose_near(&world->motions[link->body], origin).position;
}

static uint32_t judge_join(const skua_world *world, const soft_member *link, const soft_member *next, float hub_angle) {
    const motion *a = &world->motions[link->body], *b = &world->motions[next->body];
    // Each link's turn from the hub is taken within half a turn, so in a loop it leaps somewhere.
    if (abs_of(wrap_angle(b->angle.angle - hub_angle) - wrap_angle(a->angle.angle - hub_angle)) > KINK)
        return SOFT_TANGLED | SOFT_KINKED;
    const vec2 gap = sub(to_world(pose_near(b, a->pose.position), next->ends[0]),
                         to_world(pose_near(a, a->pose.position), link->ends[1]));
    return length(gap) > TORN_GAP * widest_gap(link, next) ? SOFT_TANGLED : 0;
}

static uint32_t find_tangles(const skua_world *world, const soft_body *soft) {
    const motion *hub = &world->motions[hub_body(world, soft)];
    uint32_t flags = 0;
    FOR_SOFT_LINKS (link, world, soft) flags |= judge_join(world, link, link_after(world, link), hub->angle.angle);
    if (flags) return flags;
    vec2 line[SKUA_MAX_SKIN_LINKS];
    trace_links(world, soft, hub->pose.position, line);
    return sk_ring_area(line, soft->link_count) <= 0 || sk_ring_crosses_itself(line, soft->link_count) ? SOFT_TANGLED
                                                                                                       : 0;
}

void sk_watch_tangles(stepper *step) {
    skua_world *world = step->world;
    FOR_SOFT_BODIES (soft, world) {
        const uint32_t id = (uint32_t)(soft - world->soft_bodies);
        if (!is_awake_skin(world, soft) || (world->globals.step_count + id) % STEPS_PER_LOOK) continue;
        const uint32_t flags = ALIVE | find_tangles(world, soft), changed = flags ^ soft->flags;
        if (changed) ((soft_body *)sk_edit(world, TABLE_SOFT_BODIES, id))->flags = flags;
        if (changed & SOFT_TANGLED) sk_renew_soft_links(world, soft);
    }
}

// Whether one link is inside the skin of another that it touches. It is then behind that one, or nearly level with it.
static bool is_swallowed(const skua_world *world, uint32_t link, uint32_t other) {
    const vec2 origin = world->motions[other].pose.position, place = pose_near(&world->motions[link], origin).position;
    const vec2 outward = outward_of(world, other);
    if (dot(sub(place, world->motions[other].remainder), outward) > member_of(world, other)->radius) return false;
    const soft_body *soft = soft_body_of(world, other);
    vec2 line[SKUA_MAX_SKIN_LINKS];
    trace_links(world, soft, origin, line);
    return sk_ring_contains(line, soft->link_count, place);
}

void sk_turn_contact(skua_world *world, uint32_t index, uint32_t link, vec2 normal, float thickness) {
    contact_pair *pair = &world->pairs.items[index];
    contact *contact = &world->contacts.items[index];
    const motion *a = &world->motions[pair->body_a], *b = &world->motions[pair->body_b];
    const vec2 origin = a->pose.position;
    const pose at_a = pose_near(a, origin), at_b = pose_near(b, origin);
    const vec2 point =
        !link ? scale(add(at_a.position, at_b.position), 0.5F) : (link == pair->body_a ? at_a : at_b).position;
    contact->anchor_a = storable_vector(to_local(at_a, point), SKUA_MAX_COORDINATE);
    contact->anchor_b = storable_vector(to_local(at_b, point), SKUA_MAX_COORDINATE);
    contact->normal = storable_vector(unrotate(a->pose.rotation, normal), 1);
    contact->separation[0] = -PARTING_DEPTH * thickness;
    contact->separation[1] = NO_CONTACT;
    contact->span = contact->slack = contact->normal_force[1] = 0;
    pair->flags = (pair->flags & ~PAIR_NORMAL_ON_B) | PAIR_STALE;
}

// The contact pushes the two bodies' centres apart.
static void part_links(skua_world *world, uint32_t index) {
    const uint32_t a = world->pairs.items[index].body_a, b = world->pairs.items[index].body_b;
    const vec2 apart =
        direction_of(sub(center_of_mass(world, whole_of(world, b)), center_of_mass(world, whole_of(world, a))));
    // Two that share a centre part sideways, the same way for all their links.
    const bool in_order = member_of(world, a)->owner < member_of(world, b)->owner;
    sk_turn_contact(world, index, 0, is_zero(apart) ? (vec2){in_order ? 1.0F : -1.0F, 0} : apart,
                    member_of(world, a)->radius + member_of(world, b)->radius);
}

static bool is_between_skins(const skua_world *world, const contact_pair *pair) {
    return pair->flags & PAIR_SOLVED && is_skin_link(world, pair->body_a) && is_skin_link(world, pair->body_b) &&
           member_of(world, pair->body_a)->owner != member_of(world, pair->body_b)->owner;
}

static bool are_caught(const skua_world *world, const contact_pair *pair, const contact *contact) {
    const uint32_t a = pair->body_a, b = pair->body_b;
    return contact->separation[0] < -CROSSING_DEPTH * (member_of(world, a)->radius + member_of(world, b)->radius) ||
           is_swallowed(world, a, b) || is_swallowed(world, b, a);
}

bool sk_are_parting(const stepper *step, uint32_t body_a, uint32_t body_b) {
    const bool *caught = step->soft.caught.items;
    return caught[member_of(step->world, body_a)->owner] && caught[member_of(step->world, body_b)->owner];
}

// All the contacts of two such skins are turned, or the others would hold them together.
void sk_part_skins(stepper *step) {
    skua_world *world = step->world;
    bool *caught = step->soft.caught.items, some = false;
    memset(caught, 0, table_end(world, TABLE_SOFT_BODIES) * sizeof *caught);
    for (uint32_t i = 0; step->soft.skins.count > 1 && i < world->pairs.count; i++) {
        const contact_pair *pair = &world->pairs.items[i];
        if (is_between_skins(world, pair) && are_caught(world, pair, &world->contacts.items[i]))
            some = caught[member_of(world, pair->body_a)->owner] = caught[member_of(world, pair->body_b)->owner] = true;
    }
    for (uint32_t i = 0; some && i < world->pairs.count; i++) {
        const contact_pair *pair = &world->pairs.items[i];
        if (is_between_skins(world, pair) && sk_are_parting(step, pair->body_a, pair->body_b)) part_links(world, i);
    }
}

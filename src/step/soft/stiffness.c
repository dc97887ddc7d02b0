// How stiff and how damped a skin is for one step, and how many substeps that takes.
#include "step/soft/skin.h"

// The springs are stable while (ω·h)² + 2·damping·h < 2 for every vibration, and these bounds share that out. Those of
// a join are for it alone: with its neighbours it vibrates 4/3 as hard.
#define MOST_PULL 0.3F
#define MOST_JOIN 1.0F
#define MOST_JOIN_DRAG 0.05F
// A tension turns a link into line as a spring would, which limits what a gap may bear in the same way.
#define MOST_GAP_PULL 6.0F

// Against bending, for each unit of a join's stiffness times its arm squared. A squeezed skin then does not buckle into
// a zigzag until it has lost half its length. A balloon's is taut, and needs only enough to stay smooth.
#define JELLY_BENDING 0.5F
#define BALLOON_BENDING 0.05F
// A balloon's joins are stretched by at most this share of a link's length at rest. At 1 they would no longer keep the
// links in line.
#define MOST_TENSION 0.6F
// A kinked skin's joins keep this share of their stiffness, so that it stores little energy while a press holds it so.
// Its links are turned back this many times as hard as the joins then resist.
#define KINKED_JOIN 0.02F
#define UNTWISTING 3.0F

// Ten times its weight takes this share of a round body's area, for each unit of gravity × perimeter² / (area^1.5 ×
// ω²), where ω is the constraint's. Substeps are added to keep that within the second share.
#define SAG_OF_AREA 16.0F
#define MOST_AREA_SAG 0.025F
// They are also added until the skin stays closed under a tension of this many times its weight.
#define LEAST_SKIN_STRENGTH 10.0F
// Beyond this many weights over its width a soft body gives up its area, so that a press crushes it and does not burst
// its skin. A balloon does so at this many times its own pressure, if that is less.
#define MOST_PRESSURE_IN_WEIGHTS 60.0F
#define MOST_PRESSURE_RATIO 15.0F

// The least damping ratio, for each unit of (ω·h)². Contacts that push an overlap apart do work on springs that are
// nearly as stiff as they are, which the relaxation cannot take back.
#define LEAST_DAMPING 2.0F
// A load that presses by one weight over the width adds this many times the mass that a free wobble moves. Drag grows
// with the root of that, which keeps the damping ratio.
#define LOAD_PER_WOBBLING_MASS 10.0F
// Rubber loses a share of its energy in each cycle however slow that is, and so stops rolling. Viscous drag does not,
// so it grows this many times for a wobble too slow to see: one below this share of √(gravity × width).
#define SLOW_DRAG 10.0F
#define SLOW_WOBBLE 0.01F

static float world_substep(const skua_world *world) { return 1 / (world->globals.hz * (float)world->globals.substeps); }

// The pressure that joins balance in a regular polygon, for each N/m of their stiffness, at a tension of 1.
static float pressure_per_tension(uint32_t count) { return sk_rotation_of(TURN / (float)count).y; }

uint32_t sk_doublings_for(const skua_world *world, const soft_body *soft) {
    const float substep = world_substep(world), omega = TURN * SKIN_CYCLES / substep, squared = substep * substep;
    const float sag = SAG_OF_AREA * design_gravity(world) * soft->perimeter * soft->perimeter /
                      (soft->area * square_root(soft->area) * omega * omega);
    // A join of equal links responds as three times one's inverse mass.
    const float response = 3 * world->bodies[next_in_skin(world, hub_body(world, soft))].inverse_mass;
    const float firmness =
        soft->type == SKUA_SOFT_JELLY
            ? TURN * TURN * soft->hertz * soft->hertz * squared / MOST_PULL
            : soft->pressure / (MOST_TENSION * pressure_per_tension(soft->link_count)) * response * squared / MOST_JOIN;
    // A gap bears up to about mass × perimeter / (links × substep)².
    const float links = (float)soft->link_count;
    const float strain = LEAST_SKIN_STRENGTH * design_gravity(world) * links * links * squared / soft->perimeter;
    float need = max_of(max_of(sag / MOST_AREA_SAG, firmness), strain);
    uint32_t doublings = 0;
    // Each doubling makes all of them four times as stiff.
    for (; need > 1 && doublings < MOST_DOUBLINGS; doublings++) need /= 4;
    return doublings;
}

static void load_node(const skua_world *world, soft_node *node, vec2 origin) {
    const body *body = &world->bodies[node->body];
    const motion *motion = &world->motions[node->body];
    *node = (soft_node){.body = node->body,
                        .slot = node->slot,
                        .mass = 1 / body->inverse_mass,
                        .inverse_mass = body->inverse_mass,
                        .inverse_inertia = body->inverse_inertia,
                        .position = to_world(pose_near(motion, origin), body->center),
                        .rotation = motion->pose.rotation,
                        .moving = {motion->velocity, motion->spin}};
}

static void load_links(const skua_world *world, soft_skin *skin) {
    const vec2 origin = world->motions[skin->hub.body].pose.position;
    load_node(world, &skin->hub, origin);
    vec2 moment = {0, 0};
    skin->mass = skin->rest_inertia = 0;
    FOR_SOFT_LINKS (member, world, skin->record) {
        soft_link *link = &skin->links[member->place - 1];
        load_node(world, &link->node, origin);
        link->rest = member->rest, link->ends[0] = member->ends[0], link->ends[1] = member->ends[1];
        link->join.most_gap = widest_gap(member, link_after(world, member));
        skin->mass += link->node.mass, moment = add(moment, scale(member->rest, link->node.mass));
    }
    FOR_SKIN (link, skin) {
        link->rest = sub(link->rest, scale(moment, 1 / skin->mass));
        skin->rest_inertia += link->node.mass * dot(link->rest, link->rest);
    }
}

// What a skin's joins share.
typedef struct join_law {
    float wanted;  // N/m
    float lean;    // pressure_per_tension
    float substep; // s: the one that limits the springs
} join_law;

static void load_join(const soft_batch *batch, const soft_skin *skin, soft_link *link, const join_law *law) {
    const soft_body *soft = skin->record;
    const soft_link *next = next_link(skin, link);
    const motion *motions = batch->world->motions;
    const float arm_a = dot(link->ends[1], link->ends[1]), arm_b = dot(next->ends[0], next->ends[0]); // squared
    const float linear = link->node.inverse_mass + next->node.inverse_mass;
    const float response = linear + link->node.inverse_inertia * arm_a + next->node.inverse_inertia * arm_b;
    const float mass = 1 / response, stiffness = min_of(law->wanted, MOST_JOIN * mass / (law->substep * law->substep));
    const float most_pull =
        MOST_GAP_PULL * mass * square_root(min_of(arm_a, arm_b)) / (batch->held_substep * batch->held_substep);
    const bool kinked = soft->flags & SOFT_KINKED;
    link->join = (soft_join){
        .stretch = (kinked ? KINKED_JOIN : 1) * stiffness * batch->substep,
        .drag = min_of(square_root(stiffness * mass), MOST_JOIN_DRAG * mass / law->substep) * batch->substep,
        .bending = (soft->type == SKUA_SOFT_BALLOON ? BALLOON_BENDING : JELLY_BENDING) * min_of(arm_a, arm_b),
        .tension = stiffness > 0 ? min_of(soft->pressure / (stiffness * law->lean), MOST_TENSION) : 0,
        .bend = wrap_angle(motions[next->node.body].angle.angle - motions[link->node.body].angle.angle),
        .most_gap = link->join.most_gap,
        .most_pull = kinked ? 0 : most_pull * batch->substep,
        .response = (linear + response) / 2};
}

// Its weight over its width, as an impulse.
static float weight_pressure(const soft_batch *batch, const soft_skin *skin) {
    return (skin->mass + skin->hub.mass) * design_gravity(batch->world) / skin->width * batch->substep;
}

void sk_load_skin(const soft_batch *batch, soft_skin *skin) {
    const skua_world *world = batch->world;
    const soft_body *soft = skin->record;
    load_links(world, skin);
    skin->width = square_root(soft->area);
    // Springs keep to the substeps that the skin asks for, so that it is no stiffer in a batch that has more.
    join_law law = {
        .lean = pressure_per_tension(skin->count),
        .substep = max_of(batch->held_substep, world_substep(world) / (float)(1U << sk_doublings_for(world, soft)))};
    // With these the skin alone would swell and shrink at the body's frequency.
    const float elastic = skin->mass * (float)skin->count * soft->hertz * soft->hertz;
    law.wanted = max_of(elastic, soft->pressure / (MOST_TENSION * law.lean));
    float held = 0;
    FOR_SKIN (link, skin) load_join(batch, skin, link, &law), held += link->join.tension * link->join.stretch;
    skin->rest_pressure = held * law.lean / (float)skin->count;
    skin->most_pressure = skin->rest_pressure + MOST_PRESSURE_IN_WEIGHTS * weight_pressure(batch, skin);
    if (soft->type == SKUA_SOFT_BALLOON)
        skin->most_pressure = min_of(skin->most_pressure, MOST_PRESSURE_RATIO * soft->pressure * batch->substep);

    // A tangled skin is drawn back to its outline, even a balloon's, and without overshooting.
    const bool tangled = soft->flags & SOFT_TANGLED;
    const float omega = min_of(TURN * soft->hertz, square_root(MOST_PULL) / law.substep);
    skin->pull = soft->type == SKUA_SOFT_JELLY || tangled ? omega * omega * batch->substep : 0;
    const float damping =
        max_of(soft->damping, tangled ? 1 : LEAST_DAMPING * omega * omega * law.substep * law.substep);
    skin->drag = 2 * damping * omega * batch->substep;
    skin->untwisting =
        soft->flags & SOFT_KINKED ? UNTWISTING * skin->links->join.stretch * skin->links->node.inverse_mass : 0;
}

// The mean square of the links' speeds, besides the skin's rigid motion.
static float wobble_of(const soft_skin *skin) {
    vec2 momentum = {0, 0};
    FOR_SKIN (link, skin) momentum = add(momentum, scale(link->node.moving.linear, link->node.mass));
    const soft_motion rigid = {scale(momentum, 1 / skin->mass), skin->spin};
    float sum = 0;
    FOR_SKIN (link, skin) {
        const vec2 wobble = sub(link->node.moving.linear, velocity_of_arm(rigid, link->offset));
        sum += link->node.mass * dot(wobble, wobble);
    }
    return sum / skin->mass;
}

void sk_adapt_drag(const soft_batch *batch, soft_skin *skin) {
    const float load = abs_of(skin->pressure - skin->rest_pressure) / weight_pressure(batch, skin);
    const float slow = SLOW_WOBBLE * SLOW_WOBBLE * design_gravity(batch->world) * skin->width;
    skin->drag *= square_root(1 + LOAD_PER_WOBBLING_MASS * load) + SLOW_DRAG * slow / (slow + wobble_of(skin));
}

// One skin while it is being solved.
//
// Springs give it its shape. They are integrated explicitly, at no more stiffness than a substep resolves, which is
// stable whatever rests on the links: a load can only slow a vibration. Its damping is implicit. What must hold is a
// soft constraint, as a joint is: the area, the widest gap between links, and the hub's place. Each of those starts a
// step with the impulse that its error stands for, so no force needs to be stored.
#ifndef SKUA_STEP_SOFT_SKIN_H
#define SKUA_STEP_SOFT_SKIN_H

#include "geometry/ring_polygon.h"
#include "step/soft/soft.h"

// The constraints' natural frequency, in cycles per substep. From about 0.4 the area rings against a load.
#define SKIN_CYCLES 0.28F

// A join that is open by this many times its widest gap is torn.
#define TORN_GAP 2.0F

// A velocity, or an impulse and its moment about the centre of mass.
typedef struct soft_motion {
    vec2 linear;
    float angular;
} soft_motion;

static inline void add_scaled(soft_motion *sum, soft_motion term, float factor) {
    sum->linear = add(sum->linear, scale(term.linear, factor)), sum->angular += term.angular * factor;
}

static inline vec2 velocity_of_arm(soft_motion velocity, vec2 arm) {
    return add(velocity.linear, scale(left_of(arm), velocity.angular));
}

// A link or a hub. Positions are measured from where the hub's origin was as the step began.
typedef struct soft_node {
    uint32_t body, slot;
    float mass, inverse_mass, inverse_inertia;
    vec2 position, rotation;
    soft_motion moving;   // the velocity at which it last moved
    soft_motion velocity; // a copy of its slot's, during a pass
    soft_motion given;    // the velocity that the skin has given it in this substep
} soft_node;

// Between a link and the next.
typedef struct soft_join {
    float stretch, drag; // its impulse for each m of gap, and for each m/s
    float bending;       // m²: those times this act on its angle
    float tension;       // how far it is stretched at rest, as a share of the links' length
    float bend;          // rad that the next link has turned more than this one
    vec2 gap;            // from the end of this link's edge to the start of the next one's
    vec2 pull;           // the impulse on this link that keeps that within `most_gap`
    float most_gap, most_pull;
    float response; // the speed that a unit of that impulse gives, on average over directions
} soft_join;

typedef struct soft_link {
    soft_node node;
    soft_join join;
    vec2 rest;             // from the skin's centre, in the hub's frame
    vec2 goal, offset;     // that, turned as the skin is; and where it is from the centre
    vec2 ends[2], arms[2]; // of its edge: in its own frame, and turned as it is now
    soft_motion area_row;  // how the area grows with its motion
    soft_motion spring;    // the impulse of its springs where it is now
    soft_motion pushed;    // that of those and of the pressure as this substep began
    vec2 damped;           // m/s that damping has given it in this substep
} soft_link;

typedef struct soft_skin {
    const soft_body *record;
    soft_link *links;
    uint32_t count;
    soft_node hub;
    // For the step.
    float mass, rest_inertia; // of the links
    float width;              // the square root of its area
    float pull, drag;         // m/s that a link gets in a substep for each m from its goal, and for each m/s of wobble
    float untwisting;         // rad/s likewise, for each rad that it has turned in the skin; 0 unless that is kinked
    float rest_pressure, most_pressure; // as impulses, like `pressure`
    // As the links are now.
    vec2 center, rotation;
    float inverse_inertia, spin;
    float twist, twist_arm; // rad that the skin has turned more than the hub; and the hub's lever in that row
    float area_error, area_mass;
    // The constraints' impulses in this substep.
    soft_motion hold; // on the links, from the hub
    float pressure;
} soft_skin;

#define FOR_SKIN(link, skin) for (soft_link *link = (skin)->links; (link) < (skin)->links + (skin)->count; (link)++)

static inline soft_link *next_link(const soft_skin *skin, soft_link *link) {
    return link + 1 < skin->links + skin->count ? link + 1 : skin->links;
}

// The same direction, from about -π to π.
static inline float wrap_angle(float angle) { return abs_of(angle) < TURN / 2 ? angle : sk_winding_of(angle).angle; }

static inline bool is_awake_skin(const skua_world *world, const soft_body *soft) {
    return has_skin(soft) && world->motions[hub_body(world, soft)].flags & AWAKE;
}

static inline const soft_member *link_after(const skua_world *world, const soft_member *link) {
    const soft_member *next = &world->soft_members[link->next];
    return next->place ? next : &world->soft_members[next->next];
}

// That a join may open by: half of what would open the skin. A link at a sharp tip is thin, and gets more.
static inline float widest_gap(const soft_member *link, const soft_member *next) {
    const float least_per_arm = 0.2F;
    return max_of(min_of(link->radius, next->radius),
                  least_per_arm * min_of(length(link->ends[1]), length(next->ends[0])));
}

// A link's unit normal, in the world.
static inline vec2 outward_of(const skua_world *world, uint32_t body_id) {
    const soft_member *link = member_of(world, body_id);
    return rotate(world->motions[body_id].pose.rotation, direction_of(right_of(sub(link->ends[1], link->ends[0]))));
}

// Makes a pair's contact an overlap, of a share of `thickness`, with this normal in the world. It acts at the middle of
// `link`, or if that is 0 midway between the two bodies. (tangles.c)
void sk_turn_contact(skua_world *world, uint32_t index, uint32_t link, vec2 normal, float thickness);

// How many times the world's substeps must be doubled for this skin, up to MOST_DOUBLINGS. (stiffness.c)
uint32_t sk_doublings_for(const skua_world *world, const soft_body *soft);

// Sets what holds for the step from the records; and, once the skin has its pressure, adapts its drag. (stiffness.c)
void sk_load_skin(const soft_batch *batch, soft_skin *skin);
void sk_adapt_drag(const soft_batch *batch, soft_skin *skin);

// Sets what follows from the links' poses, and their springs' impulses. (springs.c)
void sk_measure_skin(soft_skin *skin);

// Guesses the constraints' impulses; gives the nodes all that the skin now holds; and iterates once. (constraints.c)
void sk_start_constraints(const soft_batch *batch, soft_skin *skin);
void sk_renew_impulses(const soft_batch *batch, soft_skin *skin);
void sk_solve_constraints(const soft_batch *batch, soft_skin *skin, bool pushes);

#endif

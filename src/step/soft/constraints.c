// What a skin solves implicitly: its damping, the hub's place, its area, and the widest gap between its links.
#include "step/clusters/strain.h"
#include "step/soft/skin.h"

// The fastest that an error is corrected.
#define MOST_CORRECTION(world) in_units(world, 6.0F)

// One pass over a skin.
typedef struct pass {
    float rate, give; // as softness_of: the bias for each unit of error, and compliance / (1 + compliance)
    float substep, most_correction;
    bool pushes; // otherwise it relaxes
} pass;

static pass pass_of(const soft_batch *batch, bool pushes) {
    const float omega = TURN * SKIN_CYCLES / batch->held_substep, drag = 2 * JOINT_DAMPING + batch->substep * omega;
    return (pass){omega / drag, 1 / (1 + batch->substep * omega * drag), batch->substep, MOST_CORRECTION(batch->world),
                  pushes};
}

// `size` is 1 for a distance, and the width for an area.
static float bias_of(const pass *pass, float error, float size) {
    return clamp(pass->rate * error, -pass->most_correction * size, pass->most_correction * size);
}

// What to add to a row's impulse.
static float change_of(const pass *pass, float mass, float speed, float bias, float impulse) {
    return pass->pushes ? -(1 - pass->give) * mass * (speed + bias) - pass->give * impulse : -mass * speed;
}

// The impulse that a row has at rest with this bias.
static float impulse_at_rest(const pass *pass, float mass, float bias) {
    return -(1 - pass->give) / pass->give * mass * bias;
}

static inline void apply(soft_node *node, soft_motion impulse, float size) {
    node->velocity.linear = add(node->velocity.linear, scale(impulse.linear, size * node->inverse_mass));
    node->velocity.angular += impulse.angular * size * node->inverse_inertia;
}

static inline void load_velocity_of(const soft_batch *batch, soft_node *node) {
    node->velocity = (soft_motion){batch->velocities[node->slot].linear, batch->velocities[node->slot].spin};
}

static inline void store_velocity_of(const soft_batch *batch, soft_node *node) {
    slot_velocity *slot = &batch->velocities[node->slot];
    add_scaled(&node->given,
               (soft_motion){sub(node->velocity.linear, slot->linear), node->velocity.angular - slot->spin}, 1);
    slot->linear = node->velocity.linear, slot->spin = node->velocity.angular;
}

// The hub is held by three rows, which move the links alike or turn them as their goals would turn.
typedef struct hold_rows {
    float mass, inertia;
    soft_motion bias;
} hold_rows;

static hold_rows hold_rows_of(const pass *pass, const soft_skin *skin) {
    const vec2 error = sub(skin->center, skin->hub.position);
    return (hold_rows){
        1 / (1 / skin->mass + skin->hub.inverse_mass),
        1 / (1 / skin->rest_inertia + skin->hub.inverse_inertia * skin->twist_arm * skin->twist_arm),
        {{bias_of(pass, error.x, 1), bias_of(pass, error.y, 1)}, pass->rate * skin->twist * skin->twist_arm}};
}

// Gives the hub its side of an impulse, and returns the links' as a rigid velocity of their goals.
static soft_motion apply_hold(soft_skin *skin, soft_motion impulse) {
    const float torque =
        impulse.angular * skin->twist_arm + cross(sub(skin->center, skin->hub.position), impulse.linear);
    apply(&skin->hub, (soft_motion){impulse.linear, torque}, -1);
    return (soft_motion){scale(impulse.linear, 1 / skin->mass), impulse.angular / skin->rest_inertia};
}

// `momentum` is the links', and their angular momentum as if each were at its goal.
static soft_motion solve_hold(const pass *pass, soft_skin *skin, soft_motion momentum) {
    const hold_rows rows = hold_rows_of(pass, skin);
    const vec2 speed = sub(scale(momentum.linear, 1 / skin->mass), skin->hub.velocity.linear);
    const float spin = momentum.angular / skin->rest_inertia - skin->hub.velocity.angular * skin->twist_arm;
    const soft_motion change = {{change_of(pass, rows.mass, speed.x, rows.bias.linear.x, skin->hold.linear.x),
                                 change_of(pass, rows.mass, speed.y, rows.bias.linear.y, skin->hold.linear.y)},
                                change_of(pass, rows.inertia, spin, rows.bias.angular, skin->hold.angular)};
    add_scaled(&skin->hold, change, 1);
    return apply_hold(skin, change);
}

// Friction is solved only in the relaxation, so a link that it holds slips in each push by what its springs have
// changed since. With half of that change given before the relaxation, held and free links are stable to the same
// stiffness. It also damps the fastest vibrations. Returns its moment, which is an error: the old impulses were for the
// old places.
static inline float anticipate(const soft_skin *skin, soft_link *link) {
    soft_motion change = link->spring;
    add_scaled(&change, link->area_row, skin->pressure), add_scaled(&change, link->pushed, -1);
    apply(&link->node, change, 0.5F);
    return (cross(link->offset, change.linear) + change.angular) / 2;
}

// Damps what each link moves by besides the skin's rigid motion, and holds the hub. The push replaces the damping that
// was given before, and the relaxation adds to it; either way the momentum and the angular momentum are kept.
static void solve_damping_and_hold(const pass *pass, soft_skin *skin) {
    const float share = skin->drag / (1 + skin->drag), of_damped = pass->pushes ? -share : 1 - share;
    soft_motion momentum = {0}, taken = {0};
    float stray_moment = 0;
    FOR_SKIN (link, skin) {
        if (!pass->pushes) stray_moment += anticipate(skin, link);
        const vec2 velocity = link->node.velocity.linear,
                   own = add(scale(velocity, share), scale(link->damped, of_damped));
        add_scaled(&momentum, (soft_motion){velocity, cross(link->goal, velocity)}, link->node.mass);
        add_scaled(&taken, (soft_motion){own, cross(link->offset, own)}, link->node.mass);
    }
    const soft_motion rigid = {scale(taken.linear, 1 / skin->mass), taken.angular * skin->inverse_inertia};
    const soft_motion held = solve_hold(pass, skin, momentum);
    const float stray_spin = stray_moment * skin->inverse_inertia;
    FOR_SKIN (link, skin) {
        vec2 *velocity = &link->node.velocity.linear;
        const vec2 change =
            sub(velocity_of_arm(rigid, link->offset), add(scale(*velocity, share), scale(link->damped, 1 - share)));
        link->damped = add(link->damped, change);
        *velocity = add(add(*velocity, change),
                        sub(velocity_of_arm(held, link->goal), scale(left_of(link->offset), stray_spin)));
    }
}

static void solve_area(const pass *pass, soft_skin *skin) {
    // Moving along tangents makes a spinning skin grow, which the push foresees.
    float growth = pass->pushes ? skin->record->area * skin->spin * skin->spin * pass->substep : 0;
    FOR_SKIN (link, skin)
        growth += dot(link->node.velocity.linear, link->area_row.linear) +
                  link->node.velocity.angular * link->area_row.angular;
    const float wanted = change_of(pass, skin->area_mass, growth, bias_of(pass, skin->area_error, skin->width),
                                   skin->pressure - skin->rest_pressure);
    const float change = clamp(skin->pressure + wanted, -skin->most_pressure, skin->most_pressure) - skin->pressure;
    skin->pressure += change;
    FOR_SKIN (link, skin) apply(&link->node, link->area_row, change);
}

static inline void pull_ends(soft_link *link, soft_link *next, vec2 impulse) {
    apply(&link->node, (soft_motion){impulse, cross(link->arms[1], impulse)}, 1);
    apply(&next->node, (soft_motion){impulse, cross(next->arms[0], impulse)}, -1);
}

// Keeps the gap inside a circle. Its impulse is found afresh, along the gap that there would be without it. A direction
// that lagged would act across a taut skin as a spring far too stiff for the substep. Returns whether it acts.
static inline bool solve_gap(const pass *pass, soft_link *link, soft_link *next) {
    soft_join *join = &link->join;
    if (!pass->pushes && is_zero(join->pull)) return false;
    const vec2 opening =
        sub(velocity_of_arm(next->node.velocity, next->arms[0]), velocity_of_arm(link->node.velocity, link->arms[1]));
    const vec2 unheld = add(opening, scale(join->pull, join->response));
    const vec2 coming = add(join->gap, scale(unheld, pass->substep));
    if (is_zero(join->pull) && !(dot(coming, coming) > join->most_gap * join->most_gap)) return false;
    const vec2 axis = direction_of(coming);
    const float error = dot(join->gap, axis) - join->most_gap, speed = dot(unheld, axis);
    const float excess = error > 0 && pass->pushes ? (1 - pass->give) * (speed + bias_of(pass, error, 1))
                                                   : speed + min_of(error, 0) / pass->substep;
    const vec2 pull = scale(axis, clamp(excess / join->response, 0, join->most_pull));
    pull_ends(link, next, sub(pull, join->pull));
    join->pull = pull;
    return true;
}

void sk_solve_constraints(const soft_batch *batch, soft_skin *skin, bool pushes) {
    const pass pass = pass_of(batch, pushes);
    load_velocity_of(batch, &skin->hub);
    FOR_SKIN (link, skin) load_velocity_of(batch, &link->node);
    solve_damping_and_hold(&pass, skin);
    solve_area(&pass, skin);
    bool taut = false;
    FOR_SKIN (link, skin) taut |= solve_gap(&pass, link, next_link(skin, link));
    // Both ways round, so that a jerk passes along the skin alike in each.
    for (uint32_t i = skin->count; taut && i-- > 0;)
        solve_gap(&pass, &skin->links[i], next_link(skin, &skin->links[i]));
    store_velocity_of(batch, &skin->hub);
    FOR_SKIN (link, skin) store_velocity_of(batch, &link->node);
}

static inline void take_back(const soft_batch *batch, soft_node *node) {
    load_velocity_of(batch, node);
    add_scaled(&node->velocity, node->given, -1);
}

// The solver's warm start has repeated what the skin gave in the last substep. This puts in its place what the springs
// and the same impulses give now that the links have moved.
void sk_renew_impulses(const soft_batch *batch, soft_skin *skin) {
    take_back(batch, &skin->hub);
    const soft_motion held = apply_hold(skin, skin->hold);
    FOR_SKIN (link, skin) {
        take_back(batch, &link->node);
        link->pushed = link->spring;
        add_scaled(&link->pushed, link->area_row, skin->pressure);
        apply(&link->node, link->pushed, 1);
        link->node.velocity.linear =
            add(link->node.velocity.linear, add(link->damped, velocity_of_arm(held, link->goal)));
    }
    FOR_SKIN (link, skin)
        if (!is_zero(link->join.pull)) pull_ends(link, next_link(skin, link), link->join.pull);
    store_velocity_of(batch, &skin->hub);
    FOR_SKIN (link, skin) store_velocity_of(batch, &link->node);
}

void sk_start_constraints(const soft_batch *batch, soft_skin *skin) {
    const pass pass = pass_of(batch, true);
    const float pressure = impulse_at_rest(&pass, skin->area_mass, bias_of(&pass, skin->area_error, skin->width));
    skin->pressure = clamp(skin->rest_pressure + pressure, -skin->most_pressure, skin->most_pressure);
    const hold_rows rows = hold_rows_of(&pass, skin);
    skin->hold = (soft_motion){scale(rows.bias.linear, impulse_at_rest(&pass, rows.mass, 1)),
                               impulse_at_rest(&pass, rows.inertia, rows.bias.angular)};
    FOR_SKIN (link, skin) {
        soft_join *join = &link->join;
        link->damped = (vec2){0, 0};
        if (!(dot(join->gap, join->gap) > join->most_gap * join->most_gap)) continue;
        const float pull =
            -impulse_at_rest(&pass, 1 / join->response, bias_of(&pass, length(join->gap) - join->most_gap, 1));
        join->pull = scale(direction_of(join->gap), min_of(pull, join->most_pull));
    }
}

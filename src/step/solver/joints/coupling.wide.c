// Gear and pulley joints. Each constrains a weighted sum of two coordinates, so it is two blocks of one row each, which
// are solved together at the second. They can touch four bodies, which the colouring does not allow for, so each has a
// stage to itself.
#include "step/solver/joints/drive.h"
#include "world/joint_def.h"

// More slack than any rope can have, which switches off the lower limit. Metres.
#define ANY_SLACK 1e13F

KERNEL wide2 broadcast(vec2 v) { return (wide2){wide_of(v.x), wide_of(v.y)}; }

static void start_side(const solver *solver, const joint *coupling, int which, range rows, joint_block *side) {
    const skua_world *world = solver->world;
    const joint *geared = &world->joints[coupling->geared[which]];
    bool pulley = coupling->type == SKUA_JOINT_PULLEY;
    const motion *of_a = &world->motions[pulley ? 0 : geared->bodies[0]],
                 *of_b = &world->motions[coupling->bodies[which]];
    pose a = of_a->pose, b = of_b->pose;
    vec2 offset_a = pulley ? coupling->grounds[which] : rotate(a.rotation, geared->anchors[0]);
    vec2 offset_b = rotate(b.rotation, pulley ? coupling->anchors[which] : geared->anchors[1]);
    wide_slot_frame frames[2];
    *side = (joint_block){.kind = pulley                                 ? BLOCK_DISTANCE
                                  : geared->type == SKUA_JOINT_PRISMATIC ? BLOCK_PRISMATIC
                                                                         : BLOCK_REVOLUTE};
    start_block(solver, rows, &side->bodies, frames);
    side->arm_a = wide2_sub(broadcast(offset_a), frames[0].center);
    side->arm_b = wide2_sub(broadcast(offset_b), frames[1].center);
    side->gap = gap_between(broadcast(sub(b.position, a.position)), broadcast(offset_a), broadcast(offset_b),
                            broadcast(sub(of_b->remainder, of_a->remainder)));
    side->axis = broadcast(rotate(a.rotation, geared->axis));
}

// The constraint is solved as a limit on the sum of the coordinates. Its ends are placed from the error, which is
// computed in double, so that a gear does not drift after any number of turns.
static void start(const solver *solver, uint32_t id, const planned_block planned[2], joint_block sides[2]) {
    const joint *coupling = &solver->world->joints[id];
    for (int i = 0; i < 2; i++) start_side(solver, coupling, i, planned[i].rows, &sides[i]);
    bool pulley = coupling->type == SKUA_JOINT_PULLEY;
    double kept = pulley ? coupling->length : (double)coupling->gear_total[0] + coupling->gear_total[1];
    joint_block *tie = &sides[1];
    tie->features = JOINT_LIMIT, tie->ratio = coupling->ratio;
    for (int i = 0; i < 2; i++) tie->inverse_mass += load_pair(solver->velocities, &sides[i].bodies).inverse_mass_b;
    tie->breaks = coupling->slot.flags & JOINT_BREAKS;
    tie->limited = ~(wide_mask){0};
    tie->high = coupling_coordinate(&sides[0]) + coupling->ratio * coupling_coordinate(&sides[1]) -
                (float)(sk_coupling_total(solver->world, coupling) - kept);
    tie->low = pulley && !(coupling->slot.flags & JOINT_RIGID) ? tie->high - ANY_SLACK : tie->high;
    tie->limit = wide_of(solver->world->joint_loads[id].limit * solver->held_substep);
}

// The sides may share a body, so each reads the velocities that the other has just written.
KERNEL void apply_to_side(const solver *solver, joint_block *side, wrench impulse) {
    body_pair pair = load_pair(solver->velocities, &side->bodies);
    apply_joint(side, &pair, impulse);
    store_pair(solver->velocities, &side->bodies, &pair);
}

// What a unit impulse on the first side does to the second's speed, through the bodies that they share.
KERNEL wide shared_response(const joint_block sides[2], const body_pair *pair, const wrench rows[2]) {
    const uint32_t first[] = {sides[0].bodies.a.at[0], sides[0].bodies.b.at[0]},
                   second[] = {sides[1].bodies.a.at[0], sides[1].bodies.b.at[0]};
    wide sum = {0};
    for (int i = 0; i < 2; i++) {
        for (int k = 0; k < 2; k++) {
            if (first[i] != second[k]) continue;
            wide linear = (i ? pair->inverse_mass_b : pair->inverse_mass_a) * wide2_dot(rows[0].linear, rows[1].linear);
            wide turning = (i ? pair->inverse_inertia_b * rows[0].about_b : pair->inverse_inertia_a * rows[0].about_a) *
                           (k ? rows[1].about_b : rows[1].about_a);
            sum += i == k ? linear + turning : -(linear + turning);
        }
    }
    return sum;
}

static void iterate(const solver *solver, joint_block sides[2], const wrench rows[2], float ratio) {
    body_pair pairs[] = {load_pair(solver->velocities, &sides[0].bodies),
                         load_pair(solver->velocities, &sides[1].bodies)};
    wide apart = {0};
    for (int i = 0; i < 2; i++)
        apart += (pairs[i].inverse_mass_a + pairs[i].inverse_mass_b) * wide2_dot(rows[i].linear, rows[i].linear) +
                 turning_response(&pairs[i], rows[i], rows[i]);
    free_row sum = {.position = coupling_coordinate(&sides[0]) + ratio * coupling_coordinate(&sides[1]),
                    .speed = speed_along(&pairs[0], rows[0]) + speed_along(&pairs[1], rows[1]),
                    .response =
                        wide_max(apart + 2 * shared_response(sides, &pairs[0], rows), MIN_FREE_RESPONSE * apart)};
    solve_limit(solver, &sides[1], &sum);
    for (int i = 0; i < 2; i++) apply_to_side(solver, &sides[i], wrench_scale(rows[i], sum.change));
}

void WIDE(solve_coupling)(const solver *solver, const planned_block planned[2], joint_block sides[2], bool direct) {
    if (solver->pass == PASS_START) start(solver, solver->plan->ids.items[planned->rows.first], planned, sides);
    if (direct) return;
    const float ratio = sides[1].ratio;
    for (int i = 0; i < 2 && solver->pass == PASS_RELAX; i++) follow_bodies(solver, &sides[i], true);
    const wrench rows[] = {coupling_row(&sides[0]), wrench_scale(coupling_row(&sides[1]), wide_of(ratio))};
    if (solver->pass == PASS_FINISH) {
        sides[1].applied = wrench_scale(rows[1], sides[1].limit);
        return;
    }
    for (int i = 0; i < 2 && solver->pass != PASS_RELAX; i++)
        apply_to_side(solver, &sides[i],
                      wrench_add(wrench_scale(rows[i], sides[1].limit), wrench_scale(sides[i].applied, wide_of(-1))));
    if (solver->pass != PASS_START) iterate(solver, sides, rows, ratio);
    if (solver->pass == PASS_RELAX) note_peak(&sides[1], sides[1].applied);
}

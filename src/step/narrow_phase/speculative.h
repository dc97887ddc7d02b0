// Speculative contacts. A pair that is about to meet gets the manifold that it will have where it meets, and the solver
// lets it close exactly that gap. The normal is that of the impact, so a cut shot is true and a near miss is no hit.
#ifndef SKUA_STEP_NARROW_PHASE_SPECULATIVE_H
#define SKUA_STEP_NARROW_PHASE_SPECULATIVE_H

#include "geometry/manifold.h"
#include "step/continuous/prediction.h"
#include "step/narrow_phase/contact_frame.h"

// Newton's method on the separation converges in two or three; more are for paths that only graze.
enum { MOST_LOOKS_AHEAD = 6 };

// One body of each pair, moved along its prediction.
typedef struct moved_body {
    wide_prediction motion;
    wide2 pivot;
    wide_pose pose;
} moved_body;

typedef struct look_ahead {
    moved_body a, b;
    wide time;       // a fraction of the step
    wide2 normal;    // in the world
    wide turning[2]; // what rotation adds to each point's separation in a step
    wide opening[2]; // what all motion does
} look_ahead;

KERNEL moved_body start_moved_body(const stepper *step, wide_uint ids, wide_pose pose) {
    lane_index bodies = lanes_in(ids);
    return (moved_body){load_prediction(step->paths.predictions.items, bodies.at),
                        load_mass(step->world->bodies, bodies.at).center, pose};
}

KERNEL void move_body(moved_body *body, wide_pose start, wide time) {
    wide2 rotation = wide2_rotate(wide_rotation_of(body->motion.turn * time), start.rotation);
    wide2 swung = wide2_rotate(wide2_sub(start.rotation, rotation), body->pivot);
    body->pose = (wide_pose){wide2_add(wide2_along(start.position, body->motion.move, time), swung), rotation};
}

KERNEL wide2 arm_of(const moved_body *body, wide2 anchor) {
    return wide2_rotate(body->pose.rotation, wide2_sub(anchor, body->pivot));
}

KERNEL void measure_opening(look_ahead *look, const wide_manifold *found) {
    const moved_body *a = &look->a, *b = &look->b;
    look->normal = wide2_rotate(wide2_select(found->normal_on_b, b->pose.rotation, a->pose.rotation), found->normal);
    look->turning[0] = b->motion.turn * wide2_cross(arm_of(b, found->anchor_b), look->normal) -
                       a->motion.turn * wide2_cross(arm_of(a, found->anchor_a), look->normal);
    look->turning[1] = look->turning[0] - found->span * (b->motion.turn - a->motion.turn);
    wide moving = wide2_dot(wide2_sub(b->motion.move, a->motion.move), look->normal);
    for (int i = 0; i < 2; i++) look->opening[i] = moving + look->turning[i];
}

// The time at which the first point would be `gap` from touching, within the step.
KERNEL wide next_time(const look_ahead *look, const wide_manifold *found, wide gap) {
    wide wait = wide_of(NO_CONTACT);
    for (int i = 0; i < 2; i++)
        wait = wide_select(look->opening[i] < 0,
                           wide_min(wait, (found->separation[i] - gap) * wide_inverse(-look->opening[i])), wait);
    return wide_clamp(look->time + wait, (wide){0}, wide_of(1));
}

// The lanes that are apart and closing: they will touch in this step, or come within `distance` from further off. Those
// within `precision` count only if they close fast.
KERNEL wide_mask will_meet(const stepper *step, const pair_bodies *bodies, const wide_manifold *found, wide distance,
                           wide precision, look_ahead *look) {
    look->a = start_moved_body(step, bodies->pair.body_a, bodies->a);
    look->b = start_moved_body(step, bodies->pair.body_b, bodies->b);
    look->time = (wide){0};
    measure_opening(look, found);
    wide now = found->separation[0], at_end = wide_min(now + look->opening[0], found->separation[1] + look->opening[1]);
    return (now > 0) & (at_end < wide_where(now >= distance, distance) - wide_where(now <= precision, distance));
}

KERNEL void look_at(pair_kind kind, const pair_bodies *bodies, wide time, wide_pairs *parts, wide_manifold *found,
                    look_ahead *look) {
    look->time = time;
    move_body(&look->a, bodies->a, time);
    move_body(&look->b, bodies->b, time);
    parts->b_in_a = wide_relative_pose(look->a.pose, look->b.pose);
    WIDE(find_manifolds)(kind, parts, found);
    measure_opening(look, found);
}

// Corners that only graze seem to meet head on, as those of a crate and a shaft that it just fits. Going on a little
// shows that they miss, or overlap sideways by less than `graze`: the contact is then the one found there.
KERNEL void pass_grazes(pair_kind kind, const pair_bodies *bodies, wide graze, wide_pairs *parts, wide_manifold *found,
                        look_ahead *look) {
    wide_mask cornered =
        (look->opening[0] < -3 * graze) & (wide_abs(found->span) < 2 * graze) & (found->separation[0] < graze);
    if (kind == PAIR_CIRCLE || !wide_any(cornered)) return;
    wide time = look->time, later = time + (found->separation[0] + 3 * graze) * wide_inverse(-look->opening[0]);
    wide2 normal = look->normal;
    look_ahead beyond = *look;
    wide_pairs moved = *parts;
    wide_manifold there;
    look_at(kind, bodies, wide_select(cornered, later, time), &moved, &there, &beyond);
    wide_mask grazes = cornered & ((there.separation[0] > 0) | ((there.separation[0] > -graze) &
                                                                (wide2_dot(normal, beyond.normal) < SAME_SIDE_COSINE)));
    if (wide_any(grazes)) look_at(kind, bodies, wide_select(grazes, later, time), parts, found, look);
}

// Moves the bodies on until they are within `tolerance` of touching, or the step ends. `found` and `parts` are then for
// those poses. A lane's result does not depend on the others.
KERNEL void find_impacts(pair_kind kind, const pair_bodies *bodies, wide tolerance, wide_pairs *parts,
                         wide_manifold *found, look_ahead *look) {
    wide_mask going = ~(wide_mask){0};
    wide time = next_time(look, found, tolerance / 2);
    for (int i = 0; i < MOST_LOOKS_AHEAD && wide_any(going); i++) {
        look_at(kind, bodies, wide_select(going, time, look->time), parts, found, look);
        time = next_time(look, found, tolerance / 2);
        going &= (wide_abs(found->separation[0] - tolerance / 2) > tolerance / 2) & (time != look->time) &
                 (wide_min(look->opening[0], look->opening[1]) < 0);
    }
    pass_grazes(kind, bodies, tolerance, parts, found, look);
}

// Takes an anchor at the time of impact, and returns the one whose arm has the same world direction at the start.
KERNEL wide2 anchor_at_start(const moved_body *body, wide_pose start, wide2 anchor) {
    return wide2_add(body->pivot, wide2_unrotate(start.rotation, arm_of(body, anchor)));
}

// Restates the manifolds for the start of the step, from which the solver follows them in a straight line. Returns the
// lanes whose plane would cut the start, as it does beyond the closest point of a miss.
KERNEL wide_mask date_back(look_ahead *look, const pair_bodies *bodies, wide_manifold *found) {
    measure_opening(look, found);
    wide_mask cuts[2];
    found->normal =
        wide2_unrotate(wide2_select(found->normal_on_b, bodies->b.rotation, bodies->a.rotation), look->normal);
    found->anchor_a = anchor_at_start(&look->a, bodies->a, found->anchor_a);
    found->anchor_b = anchor_at_start(&look->b, bodies->b, found->anchor_b);
    // The distance between the anchors already accounts for the translation until the impact.
    for (int i = 0; i < 2; i++) {
        cuts[i] = found->separation[i] < look->time * look->opening[i];
        found->separation[i] =
            wide_select(cuts[i], wide_of(NO_CONTACT), found->separation[i] - look->time * look->turning[i]);
    }
    return cuts[0];
}

#endif

// Where a vector of contacts is now, given how their bodies have moved since the manifolds were computed.
#ifndef SKUA_STEP_NARROW_PHASE_CONTACT_FRAME_H
#define SKUA_STEP_NARROW_PHASE_CONTACT_FRAME_H

#include "step/kernels.h"

typedef struct pair_bodies {
    wide_contact_pair pair;
    wide_pose a, b;      // positions are measured from a's, so they are as precise anywhere in the world
    wide angle_a, angle; // rad: a's own, and b's less a's, modulo whole turns
} pair_bodies;

KERNEL pair_bodies load_pair_bodies(const skua_world *world, const lane_index *pairs) {
    wide_contact_pair pair = load_contact_pair(world->pairs.items, pairs->at);
    lane_index ids_a = lanes_in(pair.body_a), ids_b = lanes_in(pair.body_b);
    wide_fine_pose fine_a = load_fine_pose(world->motions, ids_a.at), fine_b = load_fine_pose(world->motions, ids_b.at);
    wide_pose a = load_pose(world->motions, ids_a.at), b = load_pose(world->motions, ids_b.at);
    wide2 between = wide2_add(wide2_sub(b.position, a.position), wide2_sub(fine_b.remainder, fine_a.remainder));
    return (pair_bodies){.pair = pair,
                         .a = {.rotation = a.rotation},
                         .b = {between, b.rotation},
                         .angle_a = fine_a.angle.angle,
                         .angle = fine_b.angle.angle - fine_a.angle.angle};
}

typedef struct contact_frame {
    wide2 offset_a, offset_b; // from each body's origin to its anchor
    wide2 drift;              // from a's anchor to b's
    wide2 normal;
    wide span; // m from the first point to the second
    wide turn; // rad that b has turned relative to a
} contact_frame;

KERNEL contact_frame load_contact_frame(const skua_world *world, const lane_index *pairs, const pair_bodies *bodies) {
    wide_contact_anchors anchors = load_contact_anchors(world->contacts.items, pairs->at);
    wide_contact_normal face = load_contact_normal(world->contacts.items, pairs->at);
    wide2 offset_a = wide2_rotate(bodies->a.rotation, anchors.anchor_a),
          offset_b = wide2_rotate(bodies->b.rotation, anchors.anchor_b);
    wide2 face_rotation =
        wide2_select(wide_has(bodies->pair.flags, PAIR_NORMAL_ON_B), bodies->b.rotation, bodies->a.rotation);
    return (contact_frame){.offset_a = offset_a,
                           .offset_b = offset_b,
                           .drift = wide2_add(bodies->b.position, wide2_sub(offset_b, offset_a)),
                           .normal = wide2_rotate(face_rotation, face.normal),
                           .span = face.span,
                           .turn = wide_wrap_angle(bodies->angle - face.angle)};
}

#endif

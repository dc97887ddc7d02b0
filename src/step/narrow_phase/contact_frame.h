// Where a vector of contacts is now, given how their bodies have moved since the manifolds were computed.
#ifndef SKUA_STEP_NARROW_PHASE_CONTACT_FRAME_H
#define SKUA_STEP_NARROW_PHASE_CONTACT_FRAME_H

#include "step/kernels.h"

typedef struct pair_bodies {
    wide4 pair;            // flags, body_a, body_b, part_a
    wide flags_a, flags_b; // of the motions
    wide_pose a, b;
    wide angle_a, angle; // a's own, and b's less a's, give or take whole turns
} pair_bodies;

KERNEL pair_bodies load_pair_bodies(const skua_world *world, const lane_index *pairs) {
    wide4 pair = GATHER(world->pairs.items, flags, pairs->at);
    lane_index a = lanes_in(pair.y), b = lanes_in(pair.z);
    wide4 head_a = GATHER(world->motions, flags, a.at), head_b = GATHER(world->motions, flags, b.at);
    return (pair_bodies){pair,
                         head_a.x,
                         head_b.x,
                         wide_pose_of(GATHER(world->motions, pose, a.at)),
                         wide_pose_of(GATHER(world->motions, pose, b.at)),
                         head_a.z,
                         head_b.z - head_a.z};
}

typedef struct contact_frame {
    wide2 offset_a, offset_b; // from each body's origin to its anchor
    wide2 drift;              // from a's anchor to b's
    wide2 normal;
    wide span, turn;
} contact_frame;

KERNEL contact_frame load_contact_frame(const skua_world *world, const lane_index *pairs, const pair_bodies *bodies) {
    wide4 anchors = GATHER(world->contacts.items, anchor_a, pairs->at),
          face = GATHER(world->contacts.items, normal, pairs->at);
    wide2 offset_a = wide2_rotate(bodies->a.rotation, first_pair(anchors)),
          offset_b = wide2_rotate(bodies->b.rotation, second_pair(anchors));
    wide2 face_rotation =
        wide2_select(wide_has(bodies->pair.x, PAIR_NORMAL_ON_B), bodies->b.rotation, bodies->a.rotation);
    return (contact_frame){
        .offset_a = offset_a,
        .offset_b = offset_b,
        .drift = wide2_add(wide2_sub(bodies->b.position, bodies->a.position), wide2_sub(offset_b, offset_a)),
        .normal = wide2_rotate(face_rotation, first_pair(face)),
        .span = face.z,
        .turn = wide_wrap_angle(bodies->angle - face.w)};
}

#endif

// Kinematic bodies. They belong to no island: they are moved after the solver, which sees only their velocities.
#include "step/step.h"

void sk_aim_kinematics(stepper *step) {
    skua_world *world = step->world;
    sk_world_index(world);
    id_list kinematics = sk_id_set_list(&world->awake_kinematics);
    for (uint32_t i = 0; i < kinematics.count; i++) {
        motion *motion = &world->motions[kinematics.ids[i]];
        if (motion->flags & MOTION_HAS_TARGET) {
            aim_at_target(motion, step->seconds);
        } else if (motion->flags & MOTION_AT_TARGET) {
            motion->flags &= ~MOTION_AT_TARGET;
            motion->velocity = (vec2){0, 0};
            motion->spin = 0;
        }
    }
}

void sk_move_kinematics(stepper *step) {
    skua_world *world = step->world;
    id_list kinematics = sk_id_set_list(&world->awake_kinematics);
    for (uint32_t i = 0; i < kinematics.count; i++) {
        motion *motion = &world->motions[kinematics.ids[i]];
        motion->travel = scale(motion->velocity, step->seconds);
        motion->turn = motion->spin * step->seconds;
        if (motion->flags & MOTION_HAS_TARGET) {
            motion->flags ^= MOTION_HAS_TARGET | MOTION_AT_TARGET;
            motion->pose.position = motion->target;
            motion->remainder = (vec2){0, 0};
            motion->angle = motion->target_angle;
            motion->pose.rotation = sk_rotation_of(motion->angle.angle);
            motion->target = (vec2){0, 0};
            motion->target_angle = (winding){0};
        } else {
            shift_motion(motion, motion->travel);
            turn_motion(motion, motion->turn);
        }
    }
}

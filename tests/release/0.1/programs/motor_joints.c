// docs/bodies.md: the motor joint's two uses.
#include <math.h>
#include <skua/skua.h>

static skua_body add_crate(skua_world *world, skua_body_def def) {
    skua_body crate = skua_body_create(world, &def);
    skua_shape_add_box(world, crate, &(skua_box){.size = {1, 1}}, NULL);
    return crate;
}

int main(void) {
    skua_world *world = skua_world_create(NULL);
    skua_vec2 position = {0, 10}, pointer = {0, 0};
    skua_body car = add_crate(world, (skua_body_def){.position = position, .velocity = {20, 0}});
    skua_body crate = add_crate(world, (skua_body_def){.position = pointer});

    // Friction for a top-down game.
    skua_joint_create(world, &(skua_joint_def){.type = SKUA_JOINT_MOTOR,
                                               .b = car,
                                               .anchor = position,
                                               .linear_motor = {.enabled = true, .max = 40},
                                               .motor = {.enabled = true, .max = 10}});

    // Dragging with the mouse.
    skua_joint grip = skua_joint_create(
        world, &(skua_joint_def){.type = SKUA_JOINT_MOTOR,
                                 .b = crate,
                                 .anchor = pointer,
                                 .linear_spring = {.enabled = true, .hertz = 5, .damping = 0.7f, .max = 1000}});
    skua_joint_set_target(world, grip, pointer); // whenever the pointer moves

    skua_joint_set_target(world, grip, (skua_vec2){2, 0});
    for (int step = 0; step < 60; step++) skua_world_step(world, 1.0f / 60);
    // 40 N stops 1 kg at 20 m/s in 5 m.
    bool right = fabsf(skua_body_get_state(world, car).position.x - 5) < 0.1f;
    right &= fabsf(skua_body_get_state(world, crate).position.x - 2) < 0.01f;
    bool refused = skua_world_get_error(world)->code != SKUA_OK;
    skua_world_destroy(world);
    return right && !refused ? 0 : 1;
}

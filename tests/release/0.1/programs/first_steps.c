// docs/first-steps.md: a world, stepping and errors.
#include <math.h>
#include <skua/skua.h>
#include <stdio.h>

int main(void) {
    skua_world *world = skua_world_create(&(skua_world_def){.gravity = {0, -9.81f}}); // the default is no gravity

    skua_body ground = skua_body_create(world, &(skua_body_def){.type = SKUA_STATIC, .position = {0, -0.5f}});
    skua_shape_add_box(world, ground, &(skua_box){.size = {20, 1}}, NULL); // the full width and height

    skua_body crate = skua_body_create(world, &(skua_body_def){.position = {0, 4}});
    skua_material wood = {.friction = 0.4f, .restitution = 0.1f};
    skua_shape_add_box(world, crate, &(skua_box){.size = {1, 1}}, &(skua_shape_def){.density = 2, .material = &wood});

    for (int step = 0; step < 120; step++) {
        if (step < 30) skua_body_apply_force(world, crate, (skua_vec2){3, 0}); // a force lasts for one step
        skua_world_step(world, 1.0f / 60);
    }
    skua_body_state state = skua_body_get_state(world, crate);
    printf("%.2f, %.2f\n", state.position.x, state.position.y);
    bool right = fabsf(state.position.y - 0.5f) < 0.01f && state.position.x > 0.2f && state.position.x < 1.5f;
    right &= skua_world_get_error(world)->code == SKUA_OK;

    skua_shape wheel = skua_shape_add_circle(world, crate, &(skua_circle){.radius = -1}, NULL);
    if (!wheel.id) puts(skua_world_get_error(world)->message);

    skua_world_destroy(world); // with all that is in it
    return right && !wheel.id ? 0 : 1;
}

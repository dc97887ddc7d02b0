// Drops a crate on the ground, pushing it sideways as it falls, and follows it until it is at rest.
#include <skua/skua.h>
#include <stdio.h>

int main(void) {
    skua_error error;
    skua_world *world = skua_world_create(&(skua_world_def){.gravity = {0, -9.81f}, .error = &error});
    if (!world) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    skua_body ground = skua_body_create(world, &(skua_body_def){.type = SKUA_STATIC, .position = {0, -0.5f}});
    skua_shape_add_box(world, ground, &(skua_box){.size = {20, 1}}, NULL);

    skua_body crate = skua_body_create(world, &(skua_body_def){.position = {0, 4}});
    skua_shape_add_box(world, crate, &(skua_box){.size = {1, 1}}, NULL);

    skua_body_state state = skua_body_get_state(world, crate);
    for (int step = 0; step < 600 && state.awake; step++) {
        // A force lasts for one step, so a steady push is applied again each time.
        if (step < 30) skua_body_apply_force(world, crate, (skua_vec2){3, 0});
        skua_world_step(world, 1.0f / 60);
        state = skua_body_get_state(world, crate);
        if (step % 10 == 0) printf("step %3d: x %5.2f, y %5.2f\n", step, state.position.x, state.position.y);
    }

    // A refused call changes nothing, so a short program can ask once, at the end, whether any was.
    error = *skua_world_get_error(world);
    skua_world_destroy(world);
    if (error.code != SKUA_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("The crate is %s at a height of %.2f m.\n", state.awake ? "moving" : "at rest", state.position.y);
    return 0;
}

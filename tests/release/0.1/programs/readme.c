// README.md: the first program.
#include <math.h>
#include <skua/skua.h>

int main(void) {
    skua_world *world = skua_world_create(&(skua_world_def){.gravity = {0, -9.81f}});

    skua_body crate = skua_body_create(world, &(skua_body_def){.position = {0, 4}});
    skua_shape_add_box(world, crate, &(skua_box){.size = {1, 1}}, NULL);

    skua_body_apply_force(world, crate, (skua_vec2){3, 0});
    skua_world_step(world, 1.0f / 60);

    skua_vec2 velocity = skua_body_get_state(world, crate).velocity; // of 1 kg, after a sixtieth of a second
    bool right = fabsf(velocity.x - 3.0f / 60) < 1e-4f && fabsf(velocity.y + 9.81f / 60) < 1e-4f;
    bool refused = skua_world_get_error(world)->code != SKUA_OK;
    skua_world_destroy(world);
    return right && !refused ? 0 : 1;
}

// docs/first-steps.md: C++.
#include <cmath>
#include <skua/skua.h>

int main() {
    skua_world_def settings{};
    settings.gravity = {0, -10};
    skua_world *world = skua_world_create(&settings);

    skua_body_def def{};
    def.position = {0, 4};
    skua_body crate = skua_body_create(world, &def);

    skua_box box{};
    box.size = {1, 1};
    skua_shape_add_box(world, crate, &box, nullptr);
    skua_body_apply_force(world, crate, {3, 0});

    skua_world_step(world, 1.0f / 60);
    auto [x, y] = skua_body_get_state(world, crate).velocity;
    bool right = std::fabs(x - 3.0f / 60) < 1e-4f && std::fabs(y + 10.0f / 60) < 1e-4f;
    bool refused = skua_world_get_error(world)->code != SKUA_OK;
    skua_world_destroy(world);
    return right && !refused ? 0 : 1;
}

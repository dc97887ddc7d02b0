// The API from C++17: owners, lambdas as callbacks, containers, and structs given by position.
#include <skua/skua.h>

#include <cmath>
#include <cstdio>
#include <memory>
#include <type_traits>
#include <vector>

static_assert(std::is_trivially_copyable_v<skua_body_def> && std::is_aggregate_v<skua_joint_def>);
static_assert(!std::is_convertible_v<skua_shape, skua_body>, "handles of different kinds do not mix");

int main() {
    int refusals = 0;
    skua_world_def settings{{0, -10}};
    settings.host.on_error = [](void *count, const skua_error *) { ++*static_cast<int *>(count); };
    settings.host.error_context = &refusals;
    std::unique_ptr<skua_world, decltype(&skua_world_destroy)> owner(skua_world_create(&settings), skua_world_destroy);
    skua_world *world = owner.get();

    const skua_body_def ground{SKUA_STATIC}, ball{SKUA_DYNAMIC, {0, 2}};
    const std::vector<skua_vec2> points{{-9, 0}, {0, 0}, {9, 0}};
    const skua_chain chain{points.data(), static_cast<int>(points.size())};
    const skua_circle circle{0.5f};
    skua_shape_add_chain(world, skua_body_create(world, &ground), &chain, nullptr);
    skua_shape_add_circle(world, skua_body_create(world, &ball), &circle, nullptr);

    const skua_game game{"falling", 1, [](void *, skua_world *world, const void *, size_t) {
                             return skua_world_step(world, 1.0f / 60);
                         }};
    for (int i = 0; i < 120; i++) skua_world_tick(world, &game, nullptr, 0);
    skua_body_apply_force(world, {}, {1, 0});

    std::vector<skua_body> bodies(skua_world_get_bodies(world, nullptr, 0));
    skua_world_get_bodies(world, bodies.data(), static_cast<int>(bodies.size()));
    auto [x, y] = skua_body_get_state(world, bodies.at(1)).position;
    std::printf("the ball rests at (%g, %g), after %d refusal\n", x, y, refusals);
    return std::hypot(x, y - 0.5f) < 0.02f && refusals == 1 ? 0 : 1;
}

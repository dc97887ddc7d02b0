// Slowing a real projectile to the speed of a game.
#include "ballistics/launch.h"
#include "base/ranges.h"

#define LEAST_RATIO (1 / SKUA_MAX_SPEED_RATIO)

static float heavier(float mass, double ratio) { return (float)(mass / (ratio * ratio)); }

static float gravity_factor(double ratio, skua_scaling_mode mode) {
    return (float)(mode == SKUA_SAME_TIME ? ratio : ratio * ratio);
}

skua_result skua_ballistics_scale(float mass, float speed, float game_speed, skua_scaling *out, skua_error *error) {
    STANDARD_FLOATS;
    if (!out) return refuse_null(error, "out");
    double ratio = (double)game_speed / speed;
    const ranged numbers[] = {
        {"mass", mass, LEAST_AMOUNT, SKUA_MAX_MAGNITUDE},
        {"speed", speed, LEAST_AMOUNT, SKUA_MAX_SPEED},
        {"game_speed", game_speed, LEAST_AMOUNT, SKUA_MAX_SPEED},
        {"game_speed / speed", (float)ratio, LEAST_RATIO, SKUA_MAX_SPEED_RATIO},
        {"the scaled mass", heavier(mass, ratio), LEAST_AMOUNT, SKUA_MAX_MAGNITUDE},
    };
    if (sk_check_ranges(numbers, COUNT_OF(numbers), error)) return SKUA_BAD_ARGUMENT;
    *out = (skua_scaling){.speed_ratio = (float)ratio,
                          .mass = heavier(mass, ratio),
                          .energy = (float)(0.5 * mass * speed * speed),
                          .gravity_scale_same_time = gravity_factor(ratio, SKUA_SAME_TIME),
                          .gravity_scale_same_path = gravity_factor(ratio, SKUA_SAME_PATH)};
    return SKUA_OK;
}

skua_result skua_body_scale_speed(skua_world *world, skua_body body, float speed_ratio, skua_scaling_mode mode) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, body.id);
    if (!id || !sk_check_range(world, "speed_ratio", speed_ratio, LEAST_RATIO, SKUA_MAX_SPEED_RATIO) ||
        !sk_check(world, mode == SKUA_SAME_TIME || mode == SKUA_SAME_PATH,
                  "mode must be SKUA_SAME_TIME or SKUA_SAME_PATH") ||
        !sk_check(world, world->bodies[id].type == SKUA_DYNAMIC, "only a dynamic body can have its speed scaled"))
        return refusal(world);
    skua_body_def def = skua_body_get(world, body);
    def.mass = skua_body_get_mass(world, body);
    def.mass.mass = heavier(def.mass.mass, speed_ratio);
    def.mass.inertia = heavier(def.mass.inertia, speed_ratio);
    def.velocity = scale(def.velocity, speed_ratio);
    def.gravity_scale *= gravity_factor(speed_ratio, mode);
    if (mode == SKUA_SAME_PATH) {
        def.angular_velocity *= speed_ratio;
        def.linear_damping *= speed_ratio;
        def.angular_damping *= speed_ratio;
    }
    return skua_body_set(world, body, &def);
}

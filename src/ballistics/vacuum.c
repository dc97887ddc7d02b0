// Aiming in a vacuum, by formula.
#include "ballistics/launch.h"
#include "base/ranges.h"

// The launch that covers `offset` in the time whose square is given.
static skua_arc arc_in_vacuum(vec2 offset, vec2 gravity, double time_squared) {
    double time = __builtin_sqrt(time_squared);
    vec2 velocity = {(float)(offset.x / time - gravity.x * time / 2), (float)(offset.y / time - gravity.y * time / 2)};
    return arc_of(velocity, (float)time);
}

// |offset - g·t²/2| = speed·t is a quadratic in t²: (g²/4)·t⁴ - (speed² + g·offset)·t² + offset² = 0.
skua_result skua_ballistics_aim(skua_vec2 offset, float speed, skua_vec2 gravity, skua_aim *out, skua_error *error) {
    STANDARD_FLOATS;
    if (!out) return refuse_null(error, "out");
    const ranged numbers[] = {
        {"offset.x", offset.x, -SKUA_MAX_COORDINATE, SKUA_MAX_COORDINATE},
        {"offset.y", offset.y, -SKUA_MAX_COORDINATE, SKUA_MAX_COORDINATE},
        {"the length of offset", length(offset), SKUA_MIN_SIZE, 2 * SKUA_MAX_COORDINATE},
        {"speed", speed, LEAST_AMOUNT, SKUA_MAX_SPEED},
        {"gravity.x", gravity.x, -SKUA_MAX_MAGNITUDE, SKUA_MAX_MAGNITUDE},
        {"gravity.y", gravity.y, -SKUA_MAX_MAGNITUDE, SKUA_MAX_MAGNITUDE},
    };
    if (sk_check_ranges(numbers, COUNT_OF(numbers), error)) return SKUA_BAD_ARGUMENT;
    double gravity_squared = dot(gravity, gravity), distance_squared = dot(offset, offset);
    double middle = (double)speed * speed + dot(gravity, offset);
    double discriminant = middle * middle - gravity_squared * distance_squared;
    *out = (skua_aim){.in_range = middle > 0 && discriminant >= 0};
    if (!out->in_range) return SKUA_OK;
    double sum = middle + __builtin_sqrt(discriminant); // each root is written so that nothing cancels
    out->low = arc_in_vacuum(offset, gravity, 2 * distance_squared / sum);
    out->high = gravity_squared > 0 ? arc_in_vacuum(offset, gravity, 2 * sum / gravity_squared) : out->low;
    return SKUA_OK;
}

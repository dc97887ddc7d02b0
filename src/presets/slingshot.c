// The slingshot: turns the position of a pointer into a launch.
#include "base/ranges.h"
#include "math/float_mode.h"
#include "math/vec2.h"

#include <skua/ballistics.h>

skua_result skua_slingshot_pull(const skua_slingshot *slingshot, skua_vec2 pointer, skua_pull *out, skua_error *error) {
    STANDARD_FLOATS;
    if (!slingshot) return refuse_null(error, "slingshot");
    if (!out) return refuse_null(error, "out");
    const ranged numbers[] = {
        {"rest.x", slingshot->rest.x, -SKUA_MAX_COORDINATE, SKUA_MAX_COORDINATE},
        {"rest.y", slingshot->rest.y, -SKUA_MAX_COORDINATE, SKUA_MAX_COORDINATE},
        {"max_pull", slingshot->max_pull, SKUA_MIN_SIZE, SKUA_MAX_COORDINATE},
        {"max_speed", slingshot->max_speed, LEAST_AMOUNT, SKUA_MAX_SPEED},
        {"min_pull", slingshot->min_pull, 0, slingshot->max_pull},
        {"pointer.x", pointer.x, -SKUA_MAX_COORDINATE, SKUA_MAX_COORDINATE},
        {"pointer.y", pointer.y, -SKUA_MAX_COORDINATE, SKUA_MAX_COORDINATE},
    };
    if (sk_check_ranges(numbers, COUNT_OF(numbers), error)) return SKUA_BAD_ARGUMENT;
    vec2 back = sub(slingshot->rest, pointer), heading = direction_of(back);
    float pull = min_of(length(back), slingshot->max_pull);
    out->power = pull < slingshot->min_pull ? 0 : pull / slingshot->max_pull;
    out->launch = (skua_launch){pull < slingshot->max_pull ? pointer : sub(slingshot->rest, scale(heading, pull)),
                                scale(heading, out->power * slingshot->max_speed)};
    return SKUA_OK;
}

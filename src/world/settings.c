#include "world/settings.h"

#include "world/check.h"
#include "world/presence.h"

#define DEFAULT_HZ 60
#define DEFAULT_SUBSTEPS 4
#define DEFAULT_BOUNCE_THRESHOLD 1.0F // m/s
#define DEFAULT_HIT_THRESHOLD 1.0F    // m/s

static bool check_settings(skua_world *world, const skua_world_def *def) {
    return sk_check_vector(world, "gravity", def->gravity, SKUA_MAX_COORDINATE) &&
           sk_check_range(world, "substeps", (float)def->substeps, 0, SKUA_MAX_SUBSTEPS) &&
           (def->hz == 0 || sk_check_range(world, "hz", def->hz, 1 / SKUA_MAX_STEP, 1 / SKUA_MIN_STEP)) &&
           check_amount(world, "hit_threshold", def->hit_threshold) &&
           sk_check_range(world, "bounce_threshold", def->bounce_threshold, 0, SKUA_MAX_MAGNITUDE);
}

bool sk_apply_settings(skua_world *world, const skua_world_def *def) {
    if (!check_settings(world, def)) return false;
    globals *globals = &world->globals;
    globals->gravity = def->gravity;
    globals->substeps = def->substeps ? (uint32_t)def->substeps : DEFAULT_SUBSTEPS;
    globals->hz = def->hz != 0 ? def->hz : DEFAULT_HZ;
    globals->bounce_threshold = setting_of(def->bounce_threshold, def->filled_in, DEFAULT_BOUNCE_THRESHOLD);
    globals->hit_threshold = def->hit_threshold != 0 ? def->hit_threshold : DEFAULT_HIT_THRESHOLD;
    globals->flags = with_flag(globals->flags, SETTINGS_ALWAYS_BOUNCE, def->always_bounce);
    globals->flags = with_flag(globals->flags, SETTINGS_REPORT_MOVES, def->report_moves);
    globals->flags = with_flag(globals->flags, SETTINGS_NEVER_SLEEP, def->never_sleep);
    return true;
}

skua_world_def skua_world_get(skua_world *world) {
    if (!world) return (skua_world_def){0};
    const globals *globals = &world->globals;
    return (skua_world_def){.gravity = globals->gravity,
                            .substeps = (int)globals->substeps,
                            .hz = globals->hz,
                            .bounce_threshold = globals->bounce_threshold,
                            .always_bounce = globals->flags & SETTINGS_ALWAYS_BOUNCE,
                            .never_sleep = globals->flags & SETTINGS_NEVER_SLEEP,
                            .hit_threshold = globals->hit_threshold,
                            .report_moves = globals->flags & SETTINGS_REPORT_MOVES,
                            .host = world->host,
                            .filled_in = true};
}

skua_result skua_world_set(skua_world *world, const skua_world_def *def) {
    STANDARD_FLOATS;
    if (!sk_check_given(world, "def", def)) return refusal(world);
    bool wake_all = !same_point(def->gravity, world->globals.gravity) ||
                    (def->never_sleep && !(world->globals.flags & SETTINGS_NEVER_SLEEP));
    uint32_t substeps = world->globals.substeps;
    if (!sk_apply_settings(world, def)) return refusal(world);
    world->edits += world->globals.substeps != substeps; // they limit how far the plan may refine
    for (uint32_t id = 1; wake_all && id < table_end(world, TABLE_BODIES); id++) sk_wake(world, id);
    return SKUA_OK;
}

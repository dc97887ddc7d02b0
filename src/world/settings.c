#include "world/settings.h"

#include "base/threads.h"
#include "world/check.h"
#include "world/fluid.h"

#define DEFAULT_THRESHOLD 1.0F // m/s, for bounces and for hits

#define DEFAULT_REWIND_LIMIT 0.5F // s: what a player sees at a round trip of 400 ms

// Enough for a few thousand loaded joints, or a few hundred contacts in a pile.
enum { DEFAULT_ACCURACY_BUDGET = 4096 };

skua_world_def skua_world_defaults(void) {
    return (skua_world_def){.substeps = 4,
                            .hz = 60,
                            .bounce_threshold = SKUA_AUTO,
                            .hit_threshold = SKUA_AUTO,
                            .units_per_meter = 1,
                            .accuracy_budget = DEFAULT_ACCURACY_BUDGET,
                            .rewind_limit = DEFAULT_REWIND_LIMIT,
                            .from_defaults = true};
}

static skua_world_def with_defaults(const skua_world *world, skua_world_def def) {
    skua_world_def defaults = skua_world_defaults();
    if (world->globals.unit > 0) defaults.units_per_meter = world->globals.unit;
    TAKE_DEFAULT(def, defaults, units_per_meter);
    TAKE_DEFAULT(def, defaults, substeps);
    TAKE_DEFAULT(def, defaults, hz);
    TAKE_DEFAULT(def, defaults, accuracy_budget);
    TAKE_DEFAULT(def, defaults, rewind_limit);
    TAKE_DEFAULT(def, defaults, bounce_threshold);
    TAKE_DEFAULT(def, defaults, hit_threshold);
    return def;
}

static bool check_settings(skua_world *world, const skua_world_def *def) {
    return sk_check_vector(world, "gravity", def->gravity, SKUA_MAX_COORDINATE) &&
           sk_check_range(world, "substeps", (float)def->substeps, 1, SKUA_MAX_SUBSTEPS) &&
           sk_check_range(world, "accuracy_budget", (float)def->accuracy_budget, 0, SKUA_MAX_ACCURACY_BUDGET) &&
           sk_check_range(world, "rewind_limit", def->rewind_limit, 0, MOST_REWIND_LIMIT) &&
           sk_check_range(world, "hz", def->hz, 1 / SKUA_MAX_STEP, 1 / SKUA_MIN_STEP) &&
           sk_check_range(world, "units_per_meter", def->units_per_meter, SKUA_MIN_UNITS_PER_METER,
                          SKUA_MAX_UNITS_PER_METER) &&
           sk_check(world, world->globals.unit == 0 || def->units_per_meter == world->globals.unit,
                    "units_per_meter cannot be changed; give it when the world is created") &&
           check_amount_or_auto(world, "hit_threshold", def->hit_threshold) &&
           check_amount_or_auto(world, "bounce_threshold", def->bounce_threshold);
}

bool sk_apply_settings(skua_world *world, const skua_world_def *given) {
    const skua_world_def settings = with_defaults(world, *given), *def = &settings;
    if (!check_settings(world, def)) return false;
    globals *globals = &world->globals;
    globals->unit = def->units_per_meter;
    globals->gravity = def->gravity;
    globals->substeps = (uint32_t)def->substeps;
    globals->hz = def->hz;
    globals->rewind_limit = def->rewind_limit;
    globals->accuracy_budget = (uint32_t)def->accuracy_budget;
    globals->bounce_threshold = or_in_units(world, def->bounce_threshold, DEFAULT_THRESHOLD);
    globals->hit_threshold = or_in_units(world, def->hit_threshold, DEFAULT_THRESHOLD);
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
                            .units_per_meter = globals->unit,
                            .accuracy_budget = (int)globals->accuracy_budget,
                            .rewind_limit = globals->rewind_limit,
                            .from_defaults = true};
}

static bool check_same_host(skua_world *world, const skua_host *host) {
#define KEPT(field)                                                                                                    \
    sk_check(world, !host->field || host->field == world->host.field,                                                  \
             "host." #field " cannot be changed; give the new host to skua_world_clone")
    return (!HAS_THREADS || KEPT(threads)) && KEPT(lanes) && KEPT(allocator.allocate) && KEPT(jobs.run) &&
           KEPT(on_error) && KEPT(error_context) && KEPT(on_stage) && KEPT(stage_context);
#undef KEPT
}

skua_result skua_world_set(skua_world *world, const skua_world_def *def) {
    STANDARD_FLOATS;
    if (!sk_check_given(world, "def", def) || !check_same_host(world, &def->host)) return refusal(world);
    bool wake_all = !same_point(def->gravity, world->globals.gravity) ||
                    (def->never_sleep && !(world->globals.flags & SETTINGS_NEVER_SLEEP));
    uint32_t budget = world->globals.accuracy_budget;
    if (!sk_apply_settings(world, def)) return refusal(world);
    // Clusters are chosen by the budget, and soft bodies' substeps by the other settings.
    world->edits += world->globals.accuracy_budget != budget || world->globals.pools[TABLE_SOFT_BODIES].living;
    for (uint32_t id = 1; wake_all && id < table_end(world, TABLE_BODIES); id++) sk_wake(world, id);
    if (wake_all && has_fluids(world)) sk_wake_fluids_within(world, EVERYWHERE);
    return SKUA_OK;
}

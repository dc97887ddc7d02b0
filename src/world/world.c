// Creating and destroying a world.
#include "base/threads.h"
#include "world/check.h"
#include "world/history.h"
#include "world/settings.h"
#include "world/table.h"

#include <skua/draw.h>

#ifdef __wasm__
__attribute__((weak)) const bool sk_has_extras = true; // see extras.h
#endif

static int widest_lanes(void) {
#ifdef SKUA_HAS_AVX2
    if (__builtin_cpu_supports("avx2")) return 8;
#endif
    return 4;
}

static bool check_host(skua_world *world, const skua_host *host) {
    if (!sk_check(world, !host->allocator.allocate == !host->allocator.release,
                  "host.allocator needs both allocate and release, or neither") ||
        !sk_check_range(world, "host.threads", (float)host->threads, 0, SKUA_MAX_THREADS) ||
        !sk_check(world, host->lanes == 0 || host->lanes == 4 || host->lanes == 8,
                  "host.lanes must be 4, 8, or 0 for the widest"))
        return false;
    if (host->lanes > widest_lanes())
        return !sk_refuse(world, SKUA_UNSUPPORTED, "host.lanes is 8, which needs a processor with AVX2");
    if (!sk_arithmetic_is_exact())
        return !sk_refuse(world, SKUA_UNSUPPORTED,
                          "Skua was built with fused or fast math; build it with -ffp-contract=off -fno-fast-math");
    return true;
}

static void free_contents(skua_world *world) {
    if (world->stepper) world->free_stepper(world);
    sk_workers_destroy(&world->heap, world->workers);
    if (world->queries) world->free_queries(world);
    sk_lookups_free(world);
    sk_history_free(world);
    sk_tables_free(world);
    sk_outline_free(&world->heap, &world->outline);
    ARRAY_FREE(&world->heap, world->saved_bytes);
    ARRAY_FREE(&world->heap, world->queued_commands);
    ARRAY_FREE(&world->heap, world->commands);
    ARRAY_FREE(&world->heap, world->force_bindings);
    ARRAY_FREE(&world->heap, world->figures);
    ARRAY_FREE(&world->heap, world->figure_points);
}

// Gives every table its record 0, and makes body 0 the world that joints can hold on to.
static bool create_contents(skua_world *world) {
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        if (sk_table_kinds[table].pool != table) continue;
        if (!sk_table_grow(world, table, 1)) return false;
        world->globals.pools[table].end = 1;
    }
    edit_body(world, 0)->type = SKUA_STATIC;
    *edit_motion(world, 0) = (motion){.flags = MOTION_ENABLED, .pose.rotation = {1, 0}};
    if (world->host.threads == 1) return true;
    world->workers = sk_workers_create(&world->heap, (uint32_t)world->host.threads, world->host.jobs);
    return world->workers;
}

skua_world *skua_world_create(const skua_world_def *def) {
    STANDARD_FLOATS;
    static const skua_world_def defaults = {0};
    if (!def) def = &defaults;
    // Built on the stack, so that there is somewhere to record a refusal before anything is allocated.
    skua_world draft = {.host = def->host, .heap = sk_heap_make(def->host.allocator), .next_scheduled = UINT64_MAX};
    if (check_host(&draft, &def->host) && sk_apply_settings(&draft, def)) {
        if (!draft.host.lanes) draft.host.lanes = widest_lanes();
        if (!draft.host.threads || !HAS_THREADS) draft.host.threads = 1;
        skua_world *world = create_contents(&draft) ? sk_allocate(&draft.heap, sizeof *world) : NULL;
        if (world) {
            *world = draft;
            return world;
        }
        sk_out_of_memory(&draft);
        free_contents(&draft);
    }
    if (def->error) *def->error = draft.error;
    return NULL;
}

static void free_world(skua_world *world) {
    free_contents(world);
    heap heap = world->heap;
    sk_release(&heap, world);
}

void skua_world_destroy(skua_world *world) {
    if (!world) return;
    if (world->decoration) free_world(world->decoration);
    free_world(world);
}

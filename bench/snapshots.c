// A save after one step, and a restore after one more, in both engines.
#include "parts.h"
#include "program.h"
#include "scene.h"
#include "timing.h"

#include <math.h>

enum { WARM_UP = 60, SAMPLES = 21 }; // the warm-up lets the level's stacks fall asleep

typedef struct snapshot_cost {
    double save, restore;
} snapshot_cost;

static double time_after_step(const scene *scene, void (*action)(void *world)) {
    scene->engine->step(scene->world);
    double start = microseconds();
    action(scene->world);
    return microseconds() - start;
}

static snapshot_cost time_snapshots(const engine *engine, const workload *workload, int threads) {
    scene scene = open_scene(engine, workload, (world_plan){.threads = threads});
    double saves[SAMPLES], restores[SAMPLES];
    for (int i = 0; i < WARM_UP; i++) engine->step(scene.world);
    for (int i = 0; i < SAMPLES; i++) {
        saves[i] = time_after_step(&scene, engine->save);
        restores[i] = time_after_step(&scene, engine->restore);
    }
    close_scene(&scene);
    return (snapshot_cost){median(saves, SAMPLES), median(restores, SAMPLES)};
}

void measure_snapshots(report *report, const settings *settings) {
    const char *names[] = {"level", "pyramid", "small-pile"};
    table *snapshots = add_table(report, "snapshots", "median microseconds",
                                 COLUMNS("skua_save", "skua_restore", "box2d_save", "box2d_restore", "sum_speedup"));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        snapshot_cost costs[MOST_ENGINES] = {[PEER] = {NAN, NAN}};
        for (int e = 0; e < engine_count; e++)
            costs[e] = time_snapshots(engines[e], find_workload(names[i]), settings->threads);
        snapshot_cost own = costs[SKUA], peer = costs[PEER];
        add_row(snapshots, names[i], NULL,
                CELLS(own.save, own.restore, peer.save, peer.restore,
                      (peer.save + peer.restore) / (own.save + own.restore)));
    }
}

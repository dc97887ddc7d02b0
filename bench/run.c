#include "run.h"

#include "memory.h"
#include "program.h"
#include "timing.h"

#include <math.h>
#include <string.h>

const char *stage_names[MOST_STAGES + 1];

// The stages of one step. They are only looked up once the step's clock has stopped.
typedef struct stage_log {
    const char *names[4 * MOST_STAGES];
    double starts[4 * MOST_STAGES];
    size_t count;
} stage_log;

static void log_stage(void *context, const char *name) {
    stage_log *log = context;
    if (log->count == COUNT_OF(log->names)) return;
    log->names[log->count] = name;
    log->starts[log->count++] = microseconds();
}

static int stage_index(const char *name) {
    int i = 0;
    while (i < MOST_STAGES - 1 && stage_names[i] && strcmp(stage_names[i], name) != 0) i++;
    stage_names[i] = name;
    return i;
}

static step_time time_step(const scene *scene, stage_log *log) {
    log->count = 0;
    double start = microseconds();
    scene->engine->step(scene->world);
    step_time time = {microseconds() - start};
    for (size_t i = 1; i < log->count; i++)
        time.stages[stage_index(log->names[i - 1])] += log->starts[i] - log->starts[i - 1];
    return time;
}

static double check_figure(const scene *scene, check_kind kind) {
    if (kind == AWAKE_BODIES) return scene->engine->count_awake(scene->world);
    double sum = 0;
    for (int i = 0; i < scene->mover_count; i++) {
        skua_vec2 at = scene->engine->position(scene->world, scene->movers[i]);
        sum += kind == MEAN_X ? at.x : at.y;
    }
    return sum / scene->mover_count;
}

static void run_once(const engine *engine, const workload *workload, int threads, step_time *best, outcome *outcome) {
    stage_log log = {0};
    take_peak_bytes();
    double start = microseconds();
    scene scene =
        open_scene(engine, workload, (world_plan){.threads = threads, .on_stage = log_stage, .stage_context = &log});
    for (int i = 0; i < workload->steps; i++) {
        step_time time = time_step(&scene, &log);
        if (i == 0) outcome->start = fmin(outcome->start, microseconds() - start);
        if (time.total < best[i].total) best[i] = time;
    }
    outcome->megabytes = (double)take_peak_bytes() / 1e6;
    outcome->check = check_figure(&scene, workload->check);
    outcome->bodies = scene.mover_count;
    close_scene(&scene);
}

static void sum_up(const step_time *best, int steps, outcome *outcome) {
    outcome->mean = outcome->worst = (step_time){0};
    for (int i = 0; i < steps; i++) {
        outcome->mean.total += best[i].total / steps;
        for (int k = 0; k < MOST_STAGES; k++) outcome->mean.stages[k] += best[i].stages[k] / steps;
        if (i > 0 && best[i].total > outcome->worst.total) outcome->worst = best[i], outcome->worst_step = i + 1;
    }
}

void run_workload(const workload *workload, int count, int threads, int repeats, outcome outcomes[MOST_ENGINES]) {
    int steps = workload->steps;
    step_time *best = reallocate(NULL, (size_t)count * steps, sizeof *best);
    for (int i = 0; i < count * steps; i++) best[i] = (step_time){INFINITY};
    for (int e = 0; e < MOST_ENGINES; e++) outcomes[e] = (outcome){{NAN}, {NAN}, NAN, NAN, NAN};
    for (int repeat = 0; repeat < repeats; repeat++)
        for (int e = 0; e < count; e++) run_once(engines[e], workload, threads, best + e * steps, &outcomes[e]);
    for (int e = 0; e < count; e++) sum_up(best + e * steps, steps, &outcomes[e]);
    free(best);
}

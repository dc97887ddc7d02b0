// The parts of the benchmark. Each adds its tables to the report. A speedup is Box2D's time over Skua's.
#ifndef SKUA_BENCH_PARTS_H
#define SKUA_BENCH_PARTS_H

#include "options.h"
#include "report.h"

typedef struct settings {
    int threads, repeats;
    word_list names; // of parts and workloads; none means all
} settings;

bool is_chosen(const settings *settings, const char *name);

void measure_steps(report *report, const settings *settings);
void measure_scaling(report *report, const settings *settings);
void measure_queries(report *report, const settings *settings);
void measure_threads(report *report, const settings *settings);
void measure_snapshots(report *report, const settings *settings);
void measure_rollback(report *report, const settings *settings);
void measure_tile_maps(report *report, const settings *settings);
void measure_drag(report *report, const settings *settings);
void measure_characters(report *report, const settings *settings);
void measure_soft_bodies(report *report, const settings *settings);
void measure_fluids(report *report, const settings *settings);
void measure_calls(report *report, const settings *settings);

#endif

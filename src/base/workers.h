// The job system that steps one world. One thread leads: it runs the job and posts parallel loops. The others take
// chunks of those loops whenever they are running, so progress never depends on another thread being scheduled.
#ifndef SKUA_BASE_WORKERS_H
#define SKUA_BASE_WORKERS_H

#include "base/memory.h"

typedef struct workers workers;

// Handles items `first` up to `end`. `worker` is below the number of workers, and no two running tasks share it.
typedef void parallel_task(void *context, uint32_t first, uint32_t end, uint32_t worker);

// Starts a thread pool of size - 1 threads, unless `jobs` supplies them. Returns NULL on failure.
workers *sk_workers_create(heap *heap, uint32_t size, skua_jobs jobs);
void sk_workers_destroy(heap *heap, workers *workers);

// Runs lead(context) once, with the other workers spinning for its loops until it returns. Between jobs they use no
// processor time.
void sk_workers_run_job(workers *workers, void (*lead)(void *context), void *context);

// Runs the task over `count` items in chunks of `grain`, and returns when all are done. If `workers` is NULL, or there
// is one chunk, the caller does it all in one call as worker 0.
void sk_parallel_for(workers *workers, uint32_t count, uint32_t grain, parallel_task *task, void *context);

#endif

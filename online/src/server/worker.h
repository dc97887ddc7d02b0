// A thread for calls that may block. It runs jobs in order, and hands each back to the loop.
#ifndef SKUA_SERVER_WORKER_H
#define SKUA_SERVER_WORKER_H

#include "loop.h"

// `run` may outlast the server if it is stuck, so it must touch only what the job owns.
typedef struct job {
    void (*run)(struct job *job);     // on the worker's thread
    void (*on_done)(struct job *job); // then on the loop's
    STAILQ_ENTRY(job) link;
} job;

typedef struct worker worker;

// Its thread blocks signals, so a broken pipe or a limit on file size only fails a write. Sets errno if it fails.
worker *worker_create(loop *loop);

// The caller bounds the queue, by worker_backlog.
void worker_post(worker *worker, job *job);

// The jobs that have not been handed back. NULL has none.
int worker_backlog(const worker *worker);

// NULL is allowed. With a backlog it does not wait: the thread ends after its present job, and the jobs are never
// freed.
void worker_destroy(worker *worker);

#endif

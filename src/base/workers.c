// Parallel loops by work stealing, without locks, on the built-in thread pool or on the host's job system.
#include "base/workers.h"

#include "base/threads.h"
#include "math/float_mode.h"

#include <stdatomic.h>

// Idle turns before a waiting thread gives up its core, which matters when there are more threads than cores.
enum { SPINS_BEFORE_YIELD = 64 };

// A worker's range of chunks. It starts on the same range in every loop, so its data stays in its own cache, and then
// steals from the ends of the others', so that two workers are seldom on neighbouring chunks.
typedef struct chunk_queue {
    _Alignas(64) _Atomic uint64_t chunks; // the end in the high half, the next to take in the low half
} chunk_queue;

struct workers {
    chunk_queue queues[SKUA_MAX_THREADS];
    _Alignas(64) atomic_uint unfinished; // chunks of the present loop
    _Alignas(64) atomic_uint arrivals;
    atomic_bool job_running;
    uint32_t size;
    skua_jobs jobs;
    thread_pool *pool;
    void (*lead)(void *context);
    void *lead_context;
    // The present loop. Other workers read it only while they hold a chunk, and the leader waits for every chunk.
    parallel_task *task;
    void *context;
    uint32_t count, grain;
};

static void back_off(uint32_t *idle_turns) {
    if (++*idle_turns > SPINS_BEFORE_YIELD)
        sk_thread_yield();
    else
        spin_pause();
}

static bool take_chunk(chunk_queue *queue, uint32_t *chunk) {
    uint64_t seen = atomic_load_explicit(&queue->chunks, memory_order_relaxed);
    if ((uint32_t)seen >= seen >> 32) return false;
    seen = atomic_fetch_add_explicit(&queue->chunks, 1, memory_order_acquire);
    *chunk = (uint32_t)seen;
    return *chunk < seen >> 32;
}

static bool steal_chunk(chunk_queue *queue, uint32_t *chunk) {
    uint64_t seen = atomic_load_explicit(&queue->chunks, memory_order_relaxed);
    do {
        if ((uint32_t)seen >= seen >> 32) return false;
    } while (!atomic_compare_exchange_weak_explicit(&queue->chunks, &seen, seen - (1ULL << 32), memory_order_acquire,
                                                    memory_order_relaxed));
    *chunk = (uint32_t)(seen >> 32) - 1;
    return true;
}

static bool run_chunks(workers *workers, uint32_t worker) {
    uint32_t done = 0, chunk = 0;
    for (uint32_t i = 0; i < workers->size; i++) {
        chunk_queue *queue = &workers->queues[(worker + i) % workers->size];
        for (; i ? steal_chunk(queue, &chunk) : take_chunk(queue, &chunk); done++) {
            uint32_t first = chunk * workers->grain;
            workers->task(workers->context, first,
                          workers->count - first < workers->grain ? workers->count : first + workers->grain, worker);
        }
    }
    if (done) atomic_fetch_sub_explicit(&workers->unfinished, done, memory_order_release);
    return done > 0;
}

static void run_worker(void *data, uint32_t worker) {
    STANDARD_FLOATS;
    workers *workers = data;
    for (uint32_t idle_turns = 0; atomic_load_explicit(&workers->job_running, memory_order_relaxed);) {
        if (run_chunks(workers, worker))
            idle_turns = 0;
        else
            back_off(&idle_turns);
    }
}

static void lead_job(workers *workers) {
    STANDARD_FLOATS;
    workers->lead(workers->lead_context);
    atomic_store_explicit(&workers->job_running, false, memory_order_relaxed);
}

// The first of the host's tasks to start leads, so it does not matter how or when the host runs the others.
static void host_task(void *data) {
    workers *workers = data;
    uint32_t worker = atomic_fetch_add(&workers->arrivals, 1);
    if (worker == 0)
        lead_job(workers);
    else if (worker < workers->size)
        run_worker(workers, worker);
}

void sk_workers_run_job(workers *workers, void (*lead)(void *context), void *context) {
    workers->lead = lead;
    workers->lead_context = context;
    atomic_store(&workers->job_running, true);
    if (workers->pool) {
        sk_thread_pool_wake(workers->pool);
        lead_job(workers);
        return;
    }
    atomic_store(&workers->arrivals, 0);
    workers->jobs.run(workers->jobs.context, host_task, workers, (int)workers->size);
    if (atomic_load(&workers->arrivals) == 0) lead_job(workers);
}

void sk_parallel_for(workers *workers, uint32_t count, uint32_t grain, parallel_task *task, void *context) {
    if (!workers || count <= grain) {
        if (count) task(context, 0, count, 0);
        return;
    }
    uint64_t chunks = (count + grain - 1) / grain;
    workers->task = task;
    workers->context = context;
    workers->count = count;
    workers->grain = grain;
    atomic_store_explicit(&workers->unfinished, (uint32_t)chunks, memory_order_relaxed);
    for (uint32_t i = 0; i < workers->size; i++) {
        uint64_t first = chunks * i / workers->size, end = chunks * (i + 1) / workers->size;
        atomic_store_explicit(&workers->queues[i].chunks, end << 32 | first, memory_order_release);
    }
    run_chunks(workers, 0);
    for (uint32_t idle_turns = 0; atomic_load_explicit(&workers->unfinished, memory_order_acquire);)
        back_off(&idle_turns);
}

workers *sk_workers_create(heap *heap, uint32_t size, skua_jobs jobs) {
    workers *made = sk_allocate(heap, sizeof *made);
    if (!made) return NULL;
    *made = (workers){.size = size, .jobs = jobs};
    if (jobs.run) return made;
    made->pool = sk_thread_pool_create(heap, size - 1, run_worker, made);
    if (made->pool) return made;
    sk_release(heap, made);
    return NULL;
}

void sk_workers_destroy(heap *heap, workers *workers) {
    if (workers && workers->pool) sk_thread_pool_destroy(heap, workers->pool);
    sk_release(heap, workers);
}

// The thread pool, on POSIX threads.
#include "base/threads.h"

#ifdef __wasm__

// WebAssembly worlds step on their caller's thread.
thread_pool *sk_thread_pool_create(heap *heap, uint32_t count, void (*work)(void *data, uint32_t worker), void *data) {
    (void)heap, (void)count, (void)work, (void)data;
    return NULL;
}
void sk_thread_pool_wake(thread_pool *pool) { (void)pool; }
void sk_thread_pool_destroy(heap *heap, thread_pool *pool) { (void)heap, (void)pool; }
void sk_thread_yield(void) {}

#else

#include <pthread.h>
#include <sched.h>

struct thread_pool {
    pthread_mutex_t lock; // guards the next three
    uint32_t wakes, numbered;
    bool closing;
    pthread_cond_t changed;
    void (*work)(void *data, uint32_t worker);
    void *data;
    uint32_t started;
    pthread_t threads[SKUA_MAX_THREADS];
};

static void *serve(void *argument) {
    thread_pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    uint32_t worker = ++pool->numbered, served = 0;
    while (!pool->closing) {
        if (served == pool->wakes) {
            pthread_cond_wait(&pool->changed, &pool->lock);
            continue;
        }
        served = pool->wakes;
        pthread_mutex_unlock(&pool->lock);
        pool->work(pool->data, worker);
        pthread_mutex_lock(&pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void announce(thread_pool *pool, bool closing) {
    pthread_mutex_lock(&pool->lock);
    pool->wakes++;
    pool->closing = closing;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->changed);
}

thread_pool *sk_thread_pool_create(heap *heap, uint32_t count, void (*work)(void *data, uint32_t worker), void *data) {
    thread_pool *pool = sk_allocate(heap, sizeof *pool);
    if (!pool) return NULL;
    *pool = (thread_pool){
        .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER, .work = work, .data = data};
    for (; pool->started < count; pool->started++) {
        if (pthread_create(&pool->threads[pool->started], NULL, serve, pool) == 0) continue;
        sk_thread_pool_destroy(heap, pool);
        return NULL;
    }
    return pool;
}

void sk_thread_pool_wake(thread_pool *pool) { announce(pool, false); }

void sk_thread_pool_destroy(heap *heap, thread_pool *pool) {
    announce(pool, true);
    for (uint32_t i = 0; i < pool->started; i++) pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    sk_release(heap, pool);
}

void sk_thread_yield(void) { sched_yield(); }

#endif

// The built-in thread pool: threads that sleep until woken. This is all that the library asks of the operating system.
#ifndef SKUA_BASE_THREADS_H
#define SKUA_BASE_THREADS_H

#include "base/memory.h"

#ifdef __wasm__
enum { HAS_THREADS = 0 };
#else
enum { HAS_THREADS = 1 };
#endif

typedef struct thread_pool thread_pool;

// After a wake, each thread calls work(data, its number from 1). Wakes that come while it works are merged into one.
thread_pool *sk_thread_pool_create(heap *heap, uint32_t count, void (*work)(void *data, uint32_t worker), void *data);
void sk_thread_pool_wake(thread_pool *pool);
void sk_thread_pool_destroy(heap *heap, thread_pool *pool);

void sk_thread_yield(void);

static inline void spin_pause(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

#endif

// The event loop of the tick's thread: descriptors to watch, and timers. It allocates nothing.
#ifndef SKUA_SERVER_LOOP_H
#define SKUA_SERVER_LOOP_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/epoll.h>
#include <sys/queue.h>

#define CONTAINER_OF(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

enum { EVENTS_AT_ONCE = 256 }; // that are served between two looks at the tick deadlines

// Level-triggered: on_ready is called again in the next pass if it leaves bytes unread, so it should do bounded work.
typedef struct watch {
    int descriptor;
    void (*on_ready)(struct watch *watch);
    uint32_t events; // kept by the loop
} watch;

// A zeroed one is stopped.
typedef struct timer {
    void (*on_time)(struct timer *timer);
    double time;
    bool running;
    TAILQ_ENTRY(timer) link;
} timer;

typedef struct loop {
    int epoll;
    TAILQ_HEAD(timer_list, timer) timers; // earliest first
    struct epoll_event ready[EVENTS_AT_ONCE];
    int ready_count; // in the pass that is running, or else the last
} loop;

// Seconds on the monotonic clock.
double loop_now(void);

// These two leave the cause of a failure in errno.
bool loop_open(loop *loop);
// `events` is EPOLLIN, EPOLLOUT or both. With 0 the watch ends, and may be freed at once, even from a callback.
bool loop_watch(loop *loop, watch *watch, uint32_t events);

// Calls on_time once, at `time` of loop_now. A timer that is running is moved.
void loop_start_timer(loop *loop, timer *timer, double time);
void loop_stop_timer(loop *loop, timer *timer);

// Waits until `deadline`, which may be INFINITY, or until there is something to serve, and serves that.
void loop_run_once(loop *loop, double deadline);

void loop_close(loop *loop);

#endif

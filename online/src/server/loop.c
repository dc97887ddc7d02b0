#include "loop.h"

#include <math.h>
#include <poll.h>
#include <time.h>
#include <unistd.h>

// While packets keep coming, the thread sleeps this long between passes and is not woken for each. A packet's time of
// arrival, from which clients set their clocks, is then late by at most this much. No deadline waits for it.
#define GATHERING_TIME 1e-3 // s

#define LONGEST_WAIT 3600.0 // s

double loop_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

bool loop_open(loop *loop) {
    TAILQ_INIT(&loop->timers);
    loop->epoll = epoll_create1(EPOLL_CLOEXEC);
    return loop->epoll >= 0;
}

bool loop_watch(loop *loop, watch *watch, uint32_t events) {
    if (events == watch->events) return true;
    int change = watch->events ? EPOLL_CTL_MOD : EPOLL_CTL_ADD;
    struct epoll_event event = {.events = events, .data.ptr = watch};
    if (epoll_ctl(loop->epoll, events ? change : EPOLL_CTL_DEL, watch->descriptor, &event) != 0 && events) return false;
    watch->events = events;
    for (int i = 0; !events && i < loop->ready_count; i++)
        if (loop->ready[i].data.ptr == watch) loop->ready[i].data.ptr = NULL;
    return true;
}

void loop_stop_timer(loop *loop, timer *timer) {
    if (timer->running) TAILQ_REMOVE(&loop->timers, timer, link);
    timer->running = false;
}

// Most timers are timeouts of one length, whose place is at the end.
void loop_start_timer(loop *loop, timer *timer, double time) {
    loop_stop_timer(loop, timer);
    timer->time = time;
    timer->running = true;
    struct timer *before = TAILQ_LAST(&loop->timers, timer_list);
    if (before && time <= TAILQ_FIRST(&loop->timers)->time) before = NULL;
    while (before && before->time > time) before = TAILQ_PREV(before, timer_list, link);
    if (before)
        TAILQ_INSERT_AFTER(&loop->timers, before, timer, link);
    else
        TAILQ_INSERT_HEAD(&loop->timers, timer, link);
}

// Ends early if `descriptor` can be read, unless that is -1. epoll's own timeout is in whole milliseconds.
static bool sleep_until(double deadline, int descriptor) {
    double wait = fmin(deadline - loop_now(), LONGEST_WAIT);
    if (wait <= 0) return false;
    struct timespec span = {(time_t)wait, (long)((wait - floor(wait)) * 1e9)};
    ppoll(&(struct pollfd){descriptor, POLLIN}, 1, &span, NULL);
    return true;
}

static int collect_events(loop *loop) {
    return loop->ready_count = epoll_wait(loop->epoll, loop->ready, EVENTS_AT_ONCE, 0);
}

// A timer that starts itself again for a time that has passed waits for the next pass.
static void ring_timers(loop *loop) {
    double now = loop_now();
    int due = 0;
    for (timer *timer = TAILQ_FIRST(&loop->timers); timer && timer->time <= now; timer = TAILQ_NEXT(timer, link)) due++;
    for (timer *timer; due-- > 0 && (timer = TAILQ_FIRST(&loop->timers)) && timer->time <= now;) {
        loop_stop_timer(loop, timer);
        timer->on_time(timer);
    }
}

void loop_run_once(loop *loop, double deadline) {
    if (!TAILQ_EMPTY(&loop->timers)) deadline = fmin(deadline, TAILQ_FIRST(&loop->timers)->time);
    if (loop->ready_count > 0 && loop->ready_count < EVENTS_AT_ONCE)
        sleep_until(fmin(deadline, loop_now() + GATHERING_TIME), -1);
    if (collect_events(loop) <= 0 && sleep_until(deadline, loop->epoll)) collect_events(loop);
    for (int i = 0; i < loop->ready_count; i++) {
        watch *watch = loop->ready[i].data.ptr;
        if (watch) watch->on_ready(watch);
    }
    ring_timers(loop);
}

void loop_close(loop *loop) {
    if (loop->epoll >= 0) close(loop->epoll);
}

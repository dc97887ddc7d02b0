#include "worker.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { STACK_SIZE = 512 * 1024 }; // bytes; the usual 8 MiB would count against a limit on address space

struct worker {
    loop *loop;
    watch done_event;
    int backlog;
    pthread_t thread;
    pthread_mutex_t lock; // for the fields below; it is never held during a job
    pthread_cond_t has_work;
    STAILQ_HEAD(job_list, job) waiting, done;
    bool ending;
};

static void *work(void *argument) {
    worker *worker = argument;
    pthread_mutex_lock(&worker->lock);
    while (!worker->ending) {
        job *job = STAILQ_FIRST(&worker->waiting);
        if (!job) {
            pthread_cond_wait(&worker->has_work, &worker->lock);
            continue;
        }
        STAILQ_REMOVE_HEAD(&worker->waiting, link);
        pthread_mutex_unlock(&worker->lock);
        job->run(job);
        pthread_mutex_lock(&worker->lock);
        STAILQ_INSERT_TAIL(&worker->done, job, link);
        pthread_mutex_unlock(&worker->lock);
        eventfd_write(worker->done_event.descriptor, 1);
        pthread_mutex_lock(&worker->lock);
    }
    pthread_mutex_unlock(&worker->lock);
    close(worker->done_event.descriptor);
    return NULL;
}

static void hand_back(watch *watch) {
    worker *worker = CONTAINER_OF(watch, struct worker, done_event);
    eventfd_t count;
    eventfd_read(watch->descriptor, &count);
    pthread_mutex_lock(&worker->lock);
    job *first = STAILQ_FIRST(&worker->done);
    STAILQ_INIT(&worker->done);
    pthread_mutex_unlock(&worker->lock);
    for (job *job = first, *next; job; job = next) {
        next = STAILQ_NEXT(job, link);
        worker->backlog--;
        job->on_done(job);
    }
}

static bool start_thread(worker *worker) {
    pthread_attr_t attributes;
    sigset_t all, before;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    sigfillset(&all);
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL}; // which the program's crash reporter must still see
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) sigdelset(&all, faults[i]);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = pthread_create(&worker->thread, &attributes, work, worker);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    errno = failure;
    return !failure;
}

worker *worker_create(loop *loop) {
    worker *worker = malloc(sizeof *worker);
    if (!worker) return NULL;
    *worker = (struct worker){loop,
                              {eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC), hand_back},
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .has_work = PTHREAD_COND_INITIALIZER};
    STAILQ_INIT(&worker->waiting);
    STAILQ_INIT(&worker->done);
    if (worker->done_event.descriptor >= 0) {
        if (loop_watch(loop, &worker->done_event, EPOLLIN) && start_thread(worker)) return worker;
        close(worker->done_event.descriptor);
    }
    free(worker);
    return NULL;
}

void worker_post(worker *worker, job *job) {
    worker->backlog++;
    pthread_mutex_lock(&worker->lock);
    STAILQ_INSERT_TAIL(&worker->waiting, job, link);
    pthread_mutex_unlock(&worker->lock);
    pthread_cond_signal(&worker->has_work);
}

int worker_backlog(const worker *worker) { return worker ? worker->backlog : 0; }

void worker_destroy(worker *worker) {
    if (!worker) return;
    loop_watch(worker->loop, &worker->done_event, 0);
    pthread_mutex_lock(&worker->lock);
    worker->ending = true;
    pthread_mutex_unlock(&worker->lock);
    pthread_cond_signal(&worker->has_work);
    if (worker->backlog > 0) {
        pthread_detach(worker->thread);
        return;
    }
    pthread_join(worker->thread, NULL);
    free(worker);
}

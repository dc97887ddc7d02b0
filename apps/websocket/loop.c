#include "loop.h"

#include "stopwatch.h"
#include "streams.h"

#include <math.h>
#include <signal.h>
#include <sys/resource.h>

enum { SPARE_DESCRIPTORS = 32 }; // for the standard streams and libwebsockets' own

#define LONGEST_WAIT 3600.0 // s

// libwebsockets rounds a wait down to milliseconds, and would spin through the rest. An alarm that is this much late
// ends the wait just after the deadline, and is moved on before it can ring.
#define ALARM_DELAY 1e-3 // s

static bool allow_descriptors(rlim_t count) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= count) return true;
    limit.rlim_cur = count;
    if (setrlimit(RLIMIT_NOFILE, &limit) == 0) return true;
    complain("these settings need %lu open files, and the system allows %lu; ask for fewer connections, or raise "
             "'ulimit -n'",
             (unsigned long)count, (unsigned long)limit.rlim_max);
    return false;
}

bool loop_open(loop *loop, struct lws_context_creation_info *info, int descriptors) {
    if (!allow_descriptors((rlim_t)descriptors + SPARE_DESCRIPTORS)) return false;
    (void)signal(SIGPIPE, SIG_IGN);
    lws_set_log_level(0, NULL); // its lines quote what strangers send
    info->uid = info->gid = -1;
    loop->context = lws_create_context(info);
    if (!loop->context) complain("libwebsockets could not start");
    return loop->context != NULL;
}

static void ring(lws_sorted_usec_list_t *alarm) { lws_cancel_service(lws_container_of(alarm, loop, alarm)->context); }

void loop_wait(loop *loop, double deadline) {
    double wait = fmin(deadline - clock_seconds(), LONGEST_WAIT);
    lws_sul_schedule(loop->context, 0, &loop->alarm, ring, (lws_usec_t)((fmax(wait, 0) + ALARM_DELAY) * 1e6));
    lws_service(loop->context, wait > 0 ? 0 : -1); // -1 does not wait at all
}

void loop_close(loop *loop) {
    if (!loop->context) return;
    lws_sul_cancel(&loop->alarm);
    lws_context_destroy(loop->context);
    loop->context = NULL;
}

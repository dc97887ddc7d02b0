#include "redis.h"

#include "memory.h"
#include "redis_url.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#define RECONNECT_WAIT 0.1 // s
#define TIMEOUT 1.0        // s for a connection to be made, and for each read or write

enum { RUN_ID_SIZE = 41, FAILURE_SIZE = 200 };

STAILQ_HEAD(command_list, command);

struct redis {
    server *server;
    worker *worker;
    job job;     // one at a time: a connection, or a pipeline
    timer retry; // of a connection; and while there is one, a check that it still holds
    command check;
    bool is_checking, is_connected, is_closing;
    struct command_list waiting;
    double last_restart;
    char known_run_id[RUN_ID_SIZE]; // Redis makes up a new one at each start
    char logged[FAILURE_SIZE];      // the failure that was last logged, or ""

    // The worker's while it has the job.
    redis_url url;
    redisContext *context; // NULL after a failure
    struct command_list pipeline;
    char failure[FAILURE_SIZE], run_id[RUN_ID_SIZE];
    double start_time; // of Redis, at the latest
};

// ---- On the worker's thread

// hiredis allows no further use of a context that has had an error.
static void disconnect(redis *redis, const char *why) {
    bool timed_out = redis->context && redis->context->err == REDIS_ERR_IO && errno == EAGAIN;
    (void)snprintf(redis->failure, sizeof redis->failure, "%s", timed_out ? "it did not answer in time" : why);
    if (redis->context) redisFree(redis->context);
    redis->context = NULL;
}

// hiredis 0.14 aborts or crashes when some of its small allocations fail, so it is not called with little memory left.
static bool has_memory(redis *redis, size_t buffered) {
    if (can_allocate(2 * buffered + MEBIBYTE)) return true;
    disconnect(redis, "out of memory");
    return false;
}

static void read_info(redis *redis, const char *info) {
    const char *run_id = strstr(info, "\nrun_id:"), *uptime = strstr(info, "\nuptime_in_seconds:");
    (void)snprintf(redis->run_id, sizeof redis->run_id, "%s", run_id ? strchr(run_id, ':') + 1 : "");
    // The uptime is a difference of whole seconds, and so may be nearly one too many.
    redis->start_time = loop_now() - (uptime ? fmax(0, strtod(strchr(uptime, ':') + 1, NULL) - 1) : 0);
}

static bool accept_reply(redis *redis, redisReply *reply) {
    if (!reply)
        disconnect(redis, redis->context->errstr);
    else if (reply->type == REDIS_REPLY_ERROR)
        disconnect(redis, reply->str);
    else if (reply->type == REDIS_REPLY_STRING)
        read_info(redis, reply->str);
    freeReplyObject(reply);
    return redis->context != NULL;
}

static void connect_to_redis(job *job) {
    redis *redis = CONTAINER_OF(job, struct redis, job);
    if (!has_memory(redis, 0)) return;
    const redis_url *url = &redis->url;
    const struct timeval timeout = {(time_t)TIMEOUT};
    redisContext *context = redis->context = redisConnectWithTimeout(url->host, url->port, timeout);
    if (!context || context->err || redisSetTimeout(context, timeout) != REDIS_OK) {
        disconnect(redis, context ? context->errstr : "out of memory");
        return;
    }
    fcntl(context->fd, F_SETFD, FD_CLOEXEC);
    if (url->password[0] &&
        !accept_reply(redis, url->user[0] ? redisCommand(context, "AUTH %s %s", url->user, url->password)
                                          : redisCommand(context, "AUTH %s", url->password)))
        return;
    if (url->database && !accept_reply(redis, redisCommand(context, "SELECT %d", url->database))) return;
    accept_reply(redis, redisCommand(context, "INFO server"));
}

static void run_pipeline(job *job) {
    redis *redis = CONTAINER_OF(job, struct redis, job);
    size_t size = 0;
    for (command *each = STAILQ_FIRST(&redis->pipeline); each; each = STAILQ_NEXT(each, link))
        size += (size_t)each->size;
    if (!has_memory(redis, size)) return;
    for (command *each = STAILQ_FIRST(&redis->pipeline); each && redis->context; each = STAILQ_NEXT(each, link))
        if (redisAppendFormattedCommand(redis->context, each->bytes, (size_t)each->size) != REDIS_OK)
            disconnect(redis, redis->context->errstr);
    for (command *each = STAILQ_FIRST(&redis->pipeline); each && redis->context; each = STAILQ_NEXT(each, link)) {
        void *reply = NULL;
        if (redisGetReply(redis->context, &reply) != REDIS_OK) disconnect(redis, redis->context->errstr);
        each->reply = reply;
        // It has become a replica, and its name may now lead to the new primary.
        if (reply && each->reply->type == REDIS_REPLY_ERROR && strstr(each->reply->str, "READONLY"))
            disconnect(redis, each->reply->str);
    }
}

// ---- On the tick's thread

static void log_failure(redis *redis, const char *why) {
    if (strncmp(redis->logged, why, sizeof redis->logged - 1) == 0) return;
    (void)snprintf(redis->logged, sizeof redis->logged, "%s", why);
    note(redis->server, "cannot use Redis: %s", why);
}

static void answer_commands(redis *redis, struct command_list *list) {
    command *first = STAILQ_FIRST(list);
    STAILQ_INIT(list);
    for (command *command = first, *next; command; command = next) {
        next = STAILQ_NEXT(command, link);
        redisReply *reply = command->reply;
        bool is_error = reply && reply->type == REDIS_REPLY_ERROR;
        if (is_error) log_failure(redis, reply->str);
        redisFreeCommand(command->bytes);
        command->on_reply(command, is_error ? NULL : reply);
        freeReplyObject(reply);
    }
}

static void start_timer(redis *redis) {
    if (!redis->is_closing)
        loop_start_timer(&redis->server->loop, &redis->retry,
                         loop_now() + (redis->is_connected ? TIMEOUT : RECONNECT_WAIT));
}

static void on_pipeline(job *job);

static void send_waiting(redis *redis) {
    if (worker_backlog(redis->worker) || STAILQ_EMPTY(&redis->waiting)) return;
    STAILQ_CONCAT(&redis->pipeline, &redis->waiting);
    redis->job = (job){run_pipeline, on_pipeline};
    worker_post(redis->worker, &redis->job);
}

static void on_pipeline(job *job) {
    redis *redis = CONTAINER_OF(job, struct redis, job);
    redis->is_connected = redis->context != NULL;
    if (!redis->is_connected) {
        log_failure(redis, redis->failure);
        STAILQ_CONCAT(&redis->pipeline, &redis->waiting);
        start_timer(redis);
    }
    answer_commands(redis, &redis->pipeline);
    send_waiting(redis);
}

// A replica that has taken over has been up for long, yet may lack the latest writes.
static void on_connection(job *job) {
    redis *redis = CONTAINER_OF(job, struct redis, job);
    redis->is_connected = redis->context != NULL;
    start_timer(redis);
    if (!redis->is_connected) {
        if (redis->known_run_id[0]) log_failure(redis, redis->failure);
        return;
    }
    if (!redis->run_id[0] || strcmp(redis->run_id, redis->known_run_id) != 0)
        redis->last_restart = redis->known_run_id[0] ? loop_now() : redis->start_time;
    memcpy(redis->known_run_id, redis->run_id, RUN_ID_SIZE);
    if (redis->logged[0]) note(redis->server, "connected to Redis again");
    redis->logged[0] = 0;
}

static void on_checked(command *command, const redisReply *reply) {
    (void)reply;
    CONTAINER_OF(command, redis, check)->is_checking = false;
}

static void on_retry(timer *timer) {
    redis *redis = CONTAINER_OF(timer, struct redis, retry);
    if (redis->is_connected) {
        if (!redis->is_checking) redis->is_checking = redis_send(redis, &redis->check, "PING");
        start_timer(redis);
        return;
    }
    redis->job = (job){connect_to_redis, on_connection};
    worker_post(redis->worker, &redis->job);
}

bool redis_send(redis *redis, command *command, const char *format, ...) {
    if (!redis->is_connected) return false;
    va_list arguments;
    va_start(arguments, format);
    command->size = redisvFormatCommand(&command->bytes, format, arguments);
    va_end(arguments);
    if (command->size < 0) return false;
    command->reply = NULL;
    STAILQ_INSERT_TAIL(&redis->waiting, command, link);
    send_waiting(redis);
    return true;
}

static bool connect_first(redis *redis, skua_error *error) {
    if (!read_redis_url(redis->server->def.redis, &redis->url, error)) return false;
    redis->worker = worker_create(&redis->server->loop);
    if (!redis->worker) return fail(error, SKUA_OUT_OF_MEMORY, "cannot use Redis: %s", strerror(errno));
    on_retry(&redis->retry);
    while (worker_backlog(redis->worker)) loop_run_once(&redis->server->loop, INFINITY);
    return redis->is_connected || fail(error, SKUA_UNSUPPORTED, "cannot use Redis at %s, port %d: %s", redis->url.host,
                                       redis->url.port, redis->failure);
}

redis *redis_open(server *server, char local_host[ENDPOINT_SIZE], skua_error *error) {
    redis *redis = malloc(sizeof *redis);
    if (!redis) {
        fail(error, SKUA_OUT_OF_MEMORY, "cannot use Redis: out of memory");
        return NULL;
    }
    *redis = (struct redis){server, .retry = {on_retry}, .check = {on_checked}};
    STAILQ_INIT(&redis->waiting);
    STAILQ_INIT(&redis->pipeline);
    if (!connect_first(redis, error) || !redis->context) {
        redis_close(redis);
        return NULL;
    }
    get_bound_address(redis->context->fd, local_host);
    return redis;
}

bool redis_is_connected(const redis *redis) { return redis->is_connected; }

double redis_last_restart(const redis *redis) { return redis->last_restart; }

void redis_begin_closing(redis *redis) {
    if (!redis) return;
    redis->is_closing = true;
    loop_stop_timer(&redis->server->loop, &redis->retry);
}

bool redis_is_busy(const redis *redis) { return redis && worker_backlog(redis->worker); }

void redis_close(redis *redis) {
    if (!redis) return;
    redis_begin_closing(redis);
    bool is_stuck = redis_is_busy(redis);
    worker_destroy(redis->worker);
    if (is_stuck) return;
    if (redis->context) redisFree(redis->context);
    free(redis);
}

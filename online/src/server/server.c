// A server's life: it starts, runs rooms until it is stopped, and drains.
#include "connection.h"
#include "directory.h"
#include "listener.h"
#include "memory.h"
#include "redis.h"
#include "replay_folder.h"
#include "settings.h"
#include "udp.h"
#include "websocket.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SPARE_DESCRIPTORS = 64 }; // for the standard streams, the loop, the workers and the program's own

// Each socket may be reading a file, and each room writing one.
static rlim_t descriptors_for(const skua_server_def *def, int connections) {
    return 2 * (rlim_t)(connections + SPARE_SOCKETS) + (rlim_t)def->max_rooms + SPARE_DESCRIPTORS;
}

// A limit of connections that was asked for is met or refused. The default gives way to the system's hard limit.
static bool allow_descriptors(server *server, skua_error *error) {
    skua_server_def *def = &server->def;
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_NOFILE, &limit);
    if (!def->max_connections) {
        def->max_connections = USUAL_CONNECTIONS;
        if (descriptors_for(def, 1) <= limit.rlim_max && limit.rlim_max < descriptors_for(def, USUAL_CONNECTIONS)) {
            def->max_connections = (int)(limit.rlim_max - descriptors_for(def, 0)) / 2;
            note(server, "the system allows %lu open files, so at most %d clients can connect; raise 'ulimit -n'",
                 (unsigned long)limit.rlim_max, def->max_connections);
        }
    }
    rlim_t needed = descriptors_for(def, def->max_connections);
    if (limit.rlim_cur >= needed || setrlimit(RLIMIT_NOFILE, &(struct rlimit){needed, limit.rlim_max}) == 0)
        return true;
    return fail(error, SKUA_OVER_LIMIT,
                "these settings need %lu open files, and the system allows %lu; ask for fewer connections, or raise "
                "'ulimit -n'",
                (unsigned long)needed, (unsigned long)limit.rlim_max);
}

static void clear_event(watch *watch) {
    eventfd_t count;
    eventfd_read(watch->descriptor, &count);
}

static bool start_loop(server *server) {
    if (!loop_open(&server->loop)) return false;
    server->stop_event = (watch){eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC), clear_event};
    if (server->stop_event.descriptor < 0 || !loop_watch(&server->loop, &server->stop_event, EPOLLIN)) return false;
    server->log_worker = worker_create(&server->loop);
    if (server->log_worker) server->file_worker = worker_create(&server->loop);
    return server->file_worker && getentropy(&server->source_hash, sizeof server->source_hash) == 0;
}

static bool start(server *server, skua_error *error) {
    fill_in_defaults(&server->def);
    if (!check_settings(&server->def, error)) return false;
    if (!start_loop(server)) return fail(error, SKUA_OUT_OF_MEMORY, "cannot start: %s", strerror(errno));
    server->source_hash |= 1;
    server->memory_limit = server->def.max_memory ? server->def.max_memory * MEBIBYTE : control_group_memory();
    const bool any_port = server->def.port == 0;
    return allow_descriptors(server, error) && open_replay_folder(server, error) && open_directory(server, error) &&
           start_listening(server, error) && start_udp(server, any_port, error);
}

skua_server *skua_server_create(const skua_server_def *def, skua_error *error) {
    skua_error unread;
    if (!error) error = &unread;
    server *server = calloc(1, sizeof *server);
    if (!server) {
        fail(error, SKUA_OUT_OF_MEMORY, "cannot start: out of memory");
        return NULL;
    }
    if (def) server->def = *def;
    server->loop.epoll = server->stop_event.descriptor = -1;
    if (start(server, error)) return server;
    skua_server_destroy(server);
    return NULL;
}

const char *skua_server_get_url(skua_server *server) { return server ? server->url : ""; }

const char *skua_server_get_udp_url(skua_server *server) { return server ? server->endpoints.udp : ""; }

static bool has_backlog(const server *server) {
    return worker_backlog(server->log_worker) || worker_backlog(server->file_worker) || replays_are_pending(server) ||
           redis_is_busy(server->redis);
}

static bool can_hand_over(const server *server) { return server->redis && redis_is_connected(server->redis); }

static void drain(server *server) {
    server->draining = true;
    note(server, "shutting down");
    double end = loop_now() + server->def.drain;
    while (server->connections > 0 && server->stops < 2 && !can_hand_over(server) && loop_now() < end)
        loop_run_once(&server->loop, fmin(run_rooms(server), end));
    close_all_rooms(server);
    end = loop_now() + CLOSING_TIME;
    while (server->open_transports > 0 && loop_now() < end) loop_run_once(&server->loop, end);
}

void skua_server_run(skua_server *server) {
    if (!server || server->draining) return;
    while (!server->stops) loop_run_once(&server->loop, run_rooms(server));
    drain(server);
}

void skua_server_stop(skua_server *server) {
    if (!server) return;
    int before = errno; // of the code that a signal has interrupted
    server->stops++;
    eventfd_write(server->stop_event.descriptor, 1);
    errno = before;
}

void skua_server_destroy(skua_server *server) {
    if (!server) return;
    server->draining = true;
    stop_listening(server);
    stop_udp(server);
    free_websockets(server);
    redis_begin_closing(server->redis);
    for (double end = loop_now() + CLOSING_TIME; has_backlog(server) && loop_now() < end;)
        loop_run_once(&server->loop, end);
    redis_close(server->redis);
    close_replay_folder(server);
    worker_destroy(server->file_worker);
    worker_destroy(server->log_worker);
    if (server->stop_event.descriptor >= 0) close(server->stop_event.descriptor);
    loop_close(&server->loop);
    free(server);
}

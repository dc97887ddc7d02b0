// The server accepts sockets itself, so that at its limit an idle socket makes way and no newcomer goes unanswered.
#include "listener.h"

#include "download.h"
#include "http.h"
#include "last_words.h"
#include "memory.h"
#include "websocket.h"

#include <errno.h>
#include <limits.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    ACCEPTS_AT_ONCE = 16, // between looks at the tick deadlines
    // Bytes for a request, of which only those that it uses become resident. nginx passes on 32 KiB of headers, and
    // libmicrohttpd keeps a second copy of cookies and a record for each.
    REQUEST_MEMORY = 256 * 1024
};

#define ACCEPT_PAUSE 0.1 // s, after the system has had no descriptor or memory for a socket

#define BUSY "503 Service Unavailable"

typedef struct listener {
    server *server;
    watch socket, http_events;
    timer accept_again, http_due;
    struct MHD_Daemon *daemon;
    TAILQ_HEAD(, visitor) visitors; // the one whose request began longest ago is first
    int visitor_count;              // without those that are released
} listener;

int count_sockets(const server *server) { return server->listener->visitor_count + server->websocket_count; }

static void run_http(listener *listener) {
    loop *loop = &listener->server->loop;
    loop_stop_timer(loop, &listener->http_due);
    MHD_run(listener->daemon);
    MHD_UNSIGNED_LONG_LONG milliseconds;
    if (!listener->http_due.running && MHD_get_timeout(listener->daemon, &milliseconds) == MHD_YES)
        loop_start_timer(loop, &listener->http_due, loop_now() + 1e-3 * (double)milliseconds);
}

static void on_http_event(watch *watch) { run_http(CONTAINER_OF(watch, listener, http_events)); }

static void on_http_due(timer *timer) { run_http(CONTAINER_OF(timer, listener, http_due)); }

// ---- Visitors

static void start_deadline(visitor *visitor) {
    loop_start_timer(&visitor->server->loop, &visitor->deadline, loop_now() + visitor->server->def.hello_timeout);
}

void visitor_pause(visitor *visitor) {
    visitor->is_paused = true;
    MHD_suspend_connection(visitor->http);
    start_deadline(visitor);
}

void visitor_resume(visitor *visitor) {
    if (!visitor->is_paused) return;
    visitor->is_paused = false;
    loop_stop_timer(&visitor->server->loop, &visitor->deadline);
    MHD_resume_connection(visitor->http);
    loop_start_timer(&visitor->server->loop, &visitor->server->listener->http_due, 0);
}

void visitor_release(visitor *visitor) {
    visitor->is_released = true;
    visitor->server->listener->visitor_count--;
    loop_start_timer(&visitor->server->loop, &visitor->server->listener->http_due, 0);
}

// libmicrohttpd then finds that the socket has ended, and closes it.
static void evict(visitor *visitor) {
    if (visitor->is_released) return;
    // On a socket that is kept alive, a client could take the 408 for the answer to a request that crosses it.
    if (!visitor->is_answering && !visitor->has_been_answered)
        send_last_words(visitor->socket, LAST_WORDS("408 Request Timeout", "no whole request came in time"));
    shutdown(visitor->socket, SHUT_RDWR);
    visitor_release(visitor);
}

static void on_deadline(timer *timer) {
    visitor *visitor = CONTAINER_OF(timer, struct visitor, deadline);
    if (visitor->is_paused)
        visitor_resume(visitor);
    else
        evict(visitor);
}

static void on_socket(void *context, struct MHD_Connection *http, void **record,
                      enum MHD_ConnectionNotificationCode event) {
    listener *listener = context;
    visitor *visitor = *record;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        visitor = *record = malloc(sizeof *visitor);
        if (!visitor) return;
        int socket = MHD_get_connection_info(http, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        *visitor = (struct visitor){listener->server, http, socket, .deadline = {on_deadline}};
        TAILQ_INSERT_TAIL(&listener->visitors, visitor, link);
        listener->visitor_count++;
        start_deadline(visitor);
    } else if (visitor) {
        leave_nothing_unanswered(visitor->socket);
        loop_stop_timer(&listener->server->loop, &visitor->deadline);
        TAILQ_REMOVE(&listener->visitors, visitor, link);
        listener->visitor_count -= !visitor->is_released;
        free(visitor);
    }
}

// libmicrohttpd calls it once for the headers, then for each piece of a body, and then until it has an answer.
static enum MHD_Result on_request(void *context, struct MHD_Connection *http, const char *path, const char *method,
                                  const char *version, const char *body, size_t *body_size, void **request) {
    (void)body;
    listener *listener = context;
    visitor *visitor = MHD_get_connection_info(http, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!visitor) return answer_in_words(http, MHD_HTTP_SERVICE_UNAVAILABLE, SHORT_OF_MEMORY "\n");
    if (!*request || *body_size > 0) {
        *request = visitor;
        *body_size = 0; // an answer before the body has been read could be lost in a reset
        return MHD_YES;
    }
    loop_stop_timer(&listener->server->loop, &visitor->deadline);
    TAILQ_REMOVE(&listener->visitors, visitor, link);
    TAILQ_INSERT_TAIL(&listener->visitors, visitor, link);
    visitor->is_answering = true;
    return answer_request(visitor, method, path, version);
}

static void on_request_end(void *context, struct MHD_Connection *http, void **request,
                           enum MHD_RequestTerminationCode how) {
    (void)context, (void)http, (void)how;
    visitor *visitor = *request;
    if (!visitor) return;
    ticket_cancel(&visitor->ticket);
    end_download(visitor);
    visitor->is_answering = false;
    visitor->has_been_answered = true;
    start_deadline(visitor);
}

// ---- Accepting

// A WebSocket that has been refused goes first, since no share counts those. Next is the oldest socket without a
// request, and then the oldest with one. One that is paused cannot be closed.
static bool make_space(listener *listener) {
    if (count_sockets(listener->server) < listener->server->def.max_connections + SPARE_SOCKETS) return true;
    if (free_closing_websocket(listener->server)) return true;
    visitor *chosen = NULL;
    for (visitor *each = TAILQ_FIRST(&listener->visitors); each; each = TAILQ_NEXT(each, link))
        if (!each->is_paused && !each->is_released && (!chosen || (chosen->is_answering && !each->is_answering)))
            chosen = each;
    if (chosen) evict(chosen);
    return chosen != NULL;
}

static void turn_away(server *server, int socket, const char *answer) {
    server->metrics.endings[CAUSE_FULL]++;
    send_last_words(socket, answer);
    close(socket);
}

static void take_socket(listener *listener, int socket, const struct sockaddr *peer, socklen_t size) {
    server *server = listener->server;
    if (!can_allocate(2 * REQUEST_MEMORY)) {
        turn_away(server, socket, LAST_WORDS(BUSY, SHORT_OF_MEMORY));
    } else if (!make_space(listener)) {
        turn_away(server, socket, LAST_WORDS(BUSY, "the server has too many sockets; try later"));
    } else {
        // Left alone, the system would hold megabytes for a client that has stopped reading.
        set_option(socket, SOL_SOCKET, SO_SNDBUF, server->def.max_queue);
        MHD_add_connection(listener->daemon, socket, peer, size);
    }
}

static void accept_sockets(watch *watch) {
    listener *listener = CONTAINER_OF(watch, struct listener, socket);
    for (int i = 0; i < ACCEPTS_AT_ONCE; i++) {
        struct sockaddr_storage peer;
        socklen_t size = sizeof peer;
        int socket = accept4(watch->descriptor, (struct sockaddr *)&peer, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (socket >= 0) {
            take_socket(listener, socket, (struct sockaddr *)&peer, size);
            continue;
        }
        if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM) {
            note(listener->server, "cannot accept a connection: %s", strerror(errno));
            loop_watch(&listener->server->loop, watch, 0);
            loop_start_timer(&listener->server->loop, &listener->accept_again, loop_now() + ACCEPT_PAUSE);
        }
        break;
    }
    run_http(listener);
}

static void accept_again(timer *timer) {
    listener *listener = CONTAINER_OF(timer, struct listener, accept_again);
    if (!loop_watch(&listener->server->loop, &listener->socket, EPOLLIN))
        loop_start_timer(&listener->server->loop, timer, loop_now() + ACCEPT_PAUSE);
}

static bool open_socket(listener *listener, skua_error *error) {
    const skua_server_def *def = &listener->server->def;
    char port[NI_MAXSERV];
    (void)snprintf(port, sizeof port, "%d", def->port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICHOST | AI_NUMERICSERV}, *found;
    if (getaddrinfo(strcmp(def->host, "localhost") == 0 ? "127.0.0.1" : def->host, port, &hints, &found))
        return fail(error, SKUA_UNSUPPORTED, "--host takes an address such as 127.0.0.1, 0.0.0.0 or ::1, not '%s'",
                    def->host);
    int made = listener->socket.descriptor = socket(found->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    bool listens = made >= 0 && set_option(made, SOL_SOCKET, SO_REUSEADDR, true) &&
                   bind(made, found->ai_addr, found->ai_addrlen) == 0 && listen(made, SOMAXCONN) == 0;
    if (!listens) fail(error, SKUA_UNSUPPORTED, "cannot listen on %s, port %s: %s", def->host, port, strerror(errno));
    freeaddrinfo(found);
    return listens;
}

bool start_listening(server *server, skua_error *error) {
    listener *listener = server->listener = malloc(sizeof *listener);
    if (!listener) return fail(error, SKUA_OUT_OF_MEMORY, "cannot listen: out of memory");
    *listener = (struct listener){server, {-1, accept_sockets}, {-1, on_http_event}, {accept_again}, {on_http_due}};
    TAILQ_INIT(&listener->visitors);
    if (!open_socket(listener, error)) return false;
    char host[ENDPOINT_SIZE], endpoint[ENDPOINT_SIZE];
    server->def.port = get_bound_address(listener->socket.descriptor, host);
    write_endpoint(endpoint, host, server->def.port);
    (void)snprintf(server->url, sizeof server->url, "http://%s/", endpoint);
    write_endpoint(server->endpoints.http, server->advertised_host, server->def.port);
    // Without MHD_USE_TURBO it would shut a socket down before on_socket could answer.
    listener->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_TURBO | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME | MHD_ALLOW_UPGRADE, 0,
        NULL, NULL, on_request, listener, MHD_OPTION_NOTIFY_CONNECTION, on_socket, listener,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, listener, MHD_OPTION_CONNECTION_LIMIT, (unsigned)INT_MAX,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)REQUEST_MEMORY, MHD_OPTION_CONNECTION_TIMEOUT,
        (unsigned)ceilf(fmaxf(server->def.timeout, server->def.hello_timeout)), MHD_OPTION_END);
    if (listener->daemon)
        listener->http_events.descriptor = MHD_get_daemon_info(listener->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    if (listener->daemon && loop_watch(&server->loop, &listener->http_events, EPOLLIN) &&
        loop_watch(&server->loop, &listener->socket, EPOLLIN))
        return true;
    return fail(error, SKUA_UNSUPPORTED, "libmicrohttpd could not start: %s", strerror(errno));
}

void stop_listening(server *server) {
    listener *listener = server->listener;
    if (!listener) return;
    // libmicrohttpd must not be stopped while a request is suspended.
    for (visitor *each = TAILQ_FIRST(&listener->visitors); each; each = TAILQ_NEXT(each, link)) visitor_resume(each);
    loop_watch(&server->loop, &listener->http_events, 0);
    loop_watch(&server->loop, &listener->socket, 0);
    if (listener->daemon) MHD_stop_daemon(listener->daemon);
    if (listener->socket.descriptor >= 0) close(listener->socket.descriptor);
    loop_stop_timer(&server->loop, &listener->http_due);
    loop_stop_timer(&server->loop, &listener->accept_again);
    free(listener);
    server->listener = NULL;
}

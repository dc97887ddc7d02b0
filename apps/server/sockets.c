// The server accepts sockets itself: libwebsockets cannot say why listening failed, or limit how many are open.
#include "sockets.h"

#include "connection.h"
#include "http.h"
#include "streams.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <unistd.h>

enum {
    SPARE_SOCKETS = 256, // beyond the limit of connections: for HTTP, and for refusing in words
    ACCEPTS_AT_ONCE = 16 // between looks at the tick deadlines
};

#define PROTOCOL_NAME "skua"

static bool set_option(int descriptor, int level, int name, int value) {
    return setsockopt(descriptor, level, name, &value, sizeof value) == 0;
}

static void accept_sockets(server *server, int listener) {
    for (int i = 0; i < ACCEPTS_AT_ONCE; i++) {
        int descriptor = accept(listener, NULL, NULL);
        if (descriptor < 0) return;
        if (server->sockets >= server->settings.connections + SPARE_SOCKETS) {
            server->metrics.endings[CAUSE_FULL]++;
            close(descriptor);
            continue;
        }
        fcntl(descriptor, F_SETFL, O_NONBLOCK);
        set_option(descriptor, IPPROTO_TCP, TCP_NODELAY, true);
        // Left alone, the system would hold megabytes for a client that has stopped reading.
        set_option(descriptor, SOL_SOCKET, SO_SNDBUF, (int)server->settings.send_queue);
        struct lws *socket = lws_adopt_socket_vhost(server->site, descriptor);
        if (!socket) continue;
        lws_set_opaque_user_data(socket, server); // marks it as counted
        server->sockets++;
    }
}

static int handle_event(struct lws *socket, enum lws_callback_reasons event, void *user, void *data, size_t size) {
    switch (event) {
    case LWS_CALLBACK_RAW_RX_FILE: accept_sockets(server_of(socket), lws_get_socket_fd(socket)); return 0;
    case LWS_CALLBACK_WSI_DESTROY:
        if (lws_get_opaque_user_data(socket)) server_of(socket)->sockets--;
        return 0;
    case LWS_CALLBACK_HTTP: return answer_request(socket, data);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE: return judge_upgrade(socket, data);
    case LWS_CALLBACK_ESTABLISHED: connection_open(user, socket); return 0;
    case LWS_CALLBACK_RECEIVE: connection_receive(user, data, size); return 0;
    case LWS_CALLBACK_RECEIVE_PONG: connection_receive_pong(user, data, size); return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE: return connection_send(user) ? 0 : -1;
    case LWS_CALLBACK_CLOSED: connection_close(user); return 0;
    default: return lws_callback_http_dummy(socket, event, user, data, size);
    }
}

static const struct lws_protocols protocols[] = {
    {.name = PROTOCOL_NAME, .callback = handle_event, .per_session_data_size = sizeof(connection)},
    {0},
};

static int listen_at(const struct addrinfo *address) {
    int listener = socket(address->ai_family, SOCK_STREAM, 0);
    if (listener < 0) return -1;
    if (set_option(listener, SOL_SOCKET, SO_REUSEADDR, true) && fcntl(listener, F_SETFL, O_NONBLOCK) == 0 &&
        bind(listener, address->ai_addr, address->ai_addrlen) == 0 && listen(listener, SOMAXCONN) == 0)
        return listener;
    int cause = errno;
    close(listener);
    errno = cause;
    return -1;
}

static int open_listener(const settings *settings) {
    char port[NI_MAXSERV];
    (void)snprintf(port, sizeof port, "%d", (int)settings->port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICHOST | AI_NUMERICSERV}, *found;
    if (getaddrinfo(strcmp(settings->host, "localhost") == 0 ? "127.0.0.1" : settings->host, port, &hints, &found)) {
        complain("--host takes an address such as 127.0.0.1, 0.0.0.0 or ::1, not '%s'", settings->host);
        return -1;
    }
    int listener = listen_at(found);
    if (listener < 0) complain("cannot listen on %s, port %s: %s", settings->host, port, strerror(errno));
    freeaddrinfo(found);
    return listener;
}

static void add_address(text *out, int listener) {
    struct sockaddr_storage address = {0};
    socklen_t size = sizeof address;
    char host[NI_MAXHOST] = "", port[NI_MAXSERV] = "";
    getsockname(listener, (struct sockaddr *)&address, &size);
    getnameinfo((struct sockaddr *)&address, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    text_format(out, address.ss_family == AF_INET6 ? "http://[%s]:%s/" : "http://%s:%s/", host, port);
}

bool start_listening(server *server, text *address) {
    const settings *settings = &server->settings;
    unsigned request_time = (unsigned)ceil(settings->hello_timeout);
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .headers = &common_headers,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_SKIP_SERVER_CANONICAL_NAME,
        .timeout_secs = request_time,
        .timeout_secs_ah_idle = request_time,
        .user = server,
    };
    // Each socket may be reading a file, and each room writing one.
    int descriptors = (int)(2 * (settings->connections + SPARE_SOCKETS) + settings->rooms);
    if (!loop_open(&server->loop, &info, descriptors)) return false;
    int listener = open_listener(settings);
    if (listener < 0) return false;
    add_address(address, listener);
    server->site = lws_create_vhost(server->loop.context, &info);
    bool started =
        server->site && lws_adopt_descriptor_vhost(server->site, LWS_ADOPT_RAW_FILE_DESC,
                                                   (lws_sock_file_fd_type){.filefd = listener}, PROTOCOL_NAME, NULL);
    if (!started) complain("libwebsockets could not take the listening socket");
    return started;
}

// The listening socket, and the HTTP sockets that come from it. libmicrohttpd speaks HTTP on them, in the server's
// loop.
#ifndef SKUA_SERVER_LISTENER_H
#define SKUA_SERVER_LISTENER_H

#include "ticket.h"

#include <microhttpd.h>

// One HTTP socket, and its present request.
typedef struct visitor {
    server *server;
    struct MHD_Connection *http;
    int socket;
    TAILQ_ENTRY(visitor) link;
    timer deadline; // for a request to arrive whole, or for a pause to end
    bool has_been_answered, is_answering, is_paused, is_released;
    ticket ticket;
    struct download *download;
} visitor;

bool start_listening(server *server, skua_error *error);
void stop_listening(server *server);

// Both HTTP and WebSockets.
int count_sockets(const server *server);

// Puts off a request's answer, from one of libmicrohttpd's callbacks. The callback runs again after visitor_resume, or
// after the hello timeout.
void visitor_pause(visitor *visitor);
void visitor_resume(visitor *visitor);

// Stops counting a socket that libmicrohttpd is about to close, and leaves it alone from now on.
void visitor_release(visitor *visitor);

#endif

// The opening of a WebSocket (RFC 6455): it checks the request and its origin, and asks for a ticket.
#ifndef SKUA_SERVER_HANDSHAKE_H
#define SKUA_SERVER_HANDSHAKE_H

#include "listener.h"

enum MHD_Result answer_handshake(visitor *visitor, const char *http_version);

#endif

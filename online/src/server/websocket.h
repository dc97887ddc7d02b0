// The WebSocket transport, from the end of its handshake. wslay makes and reads the frames.
#ifndef SKUA_SERVER_WEBSOCKET_H
#define SKUA_SERVER_WEBSOCKET_H

#include "ticket.h"

// Takes over the socket, and enters the ticket's room or says why not. `early` came with the request.
void open_websocket(ticket *ticket, int socket, skua_bytes early);

// Closes the oldest of those that have been told why they end, and returns whether there was one.
bool free_closing_websocket(server *server);

// Closes those that are left, none of which may be in a room.
void free_websockets(server *server);

#endif

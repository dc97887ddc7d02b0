// Finds the server that has a room, among all that share a Redis, and claims the room if none has. See lease.h.
#ifndef SKUA_SERVER_DIRECTORY_H
#define SKUA_SERVER_DIRECTORY_H

#include "ticket.h"

// Sets the address that this server gives the others, and connects to Redis if the definition names one.
bool open_directory(server *server, skua_error *error);

// Gives the ticket its verdict, or leaves it pending.
void consult_directory(ticket *ticket);
void withdraw_from_directory(ticket *ticket);

#endif

// A client's request for a room, on any transport. It checks the names and the limits, finds the server that has the
// room, and opens the room here if none has.
#ifndef SKUA_SERVER_TICKET_H
#define SKUA_SERVER_TICKET_H

#include "room.h"

#define NO_NAME "?" // which neither a game nor a room can be asked for by

typedef enum verdict {
    TICKET_PENDING,   // the directory has been asked
    TICKET_GRANTED,   // the room is open here: call connection_open
    TICKET_ELSEWHERE, // send the client to `owner`
    TICKET_REFUSED    // tell the client `reason`
} verdict;

typedef struct ticket {
    server *server;
    room_id id;
    source source;
    verdict verdict;
    cause cause;        // of a refusal. CAUSE_MOVED asks the client to try again
    const char *reason; // a constant
    endpoints owner;
    void (*on_verdict)(struct ticket *ticket);
    double deadline;
    timer retry;
    struct lookup *lookup;
} ticket;

// `game` and `room` are the client's words; NULL or "" means the default. If the verdict is then TICKET_PENDING,
// `on_verdict` is called from the loop after the hello timeout at the latest, and the ticket must stay where it is
// until then.
void ticket_request(ticket *ticket, server *server, const char *game, const char *room, source source,
                    void (*on_verdict)(struct ticket *ticket));

// Withdraws a ticket if it is pending. A zeroed one is allowed.
void ticket_cancel(ticket *ticket);

// Returns why the ticket's room cannot be opened here, or NULL if it can.
const char *ticket_obstacle(const ticket *ticket);

// Returns why the server can take no further connection from the source, or NULL if it can.
const char *connection_obstacle(const server *server, source source);

// Gives the verdict TICKET_REFUSED, and logs it.
void ticket_refuse(ticket *ticket, cause cause, const char *reason);

// Opens the ticket's room unless it is open, from `checkpoint` if that is not NULL, and gives the verdict.
void ticket_open_room(ticket *ticket, const skua_checkpoint *checkpoint);

#endif

#include "ticket.h"

#include "connection.h"
#include "directory.h"
#include "memory.h"

#include <string.h>

#define DEFAULT_ROOM "default"
#define WAY_IN 1.0    // s for which a room waits for a client that it has granted a ticket
#define JOIN_RATE 4.0 // a second from one source, once it has made as many as it may have connections

enum { LEAST_CONNECTION_SHARE = 16 }; // so that a household can play on a small server

static int share_of(const server *server, int total) { return (total * server->def.max_share + 99) / 100; }

static int connection_share(const server *server) {
    int share = share_of(server, server->def.max_connections);
    return share > LEAST_CONNECTION_SHARE ? share : LEAST_CONNECTION_SHARE;
}

const char *connection_obstacle(const server *server, source source) {
    if (server->connections >= server->def.max_connections) return "the server has too many connections; try later";
    if (source == LOCAL_SOURCE) return NULL;
    int held = 0;
    for (const room *room = LIST_FIRST(&server->rooms); room; room = LIST_NEXT(room, link))
        for (const connection *each = LIST_FIRST(&room->connections); each; each = LIST_NEXT(each, link))
            held += each->source == source;
    return held >= connection_share(server) ? "your address has too many connections; try later" : NULL;
}

// A join costs a saved world, and perhaps a room.
static bool joins_too_fast(server *server, source source) {
    allowance *joins = &server->joins[source * server->source_hash >> (64 - JOIN_HASH_BITS)];
    return source != LOCAL_SOURCE && !allowance_take(joins, JOIN_RATE, connection_share(server), loop_now());
}

// Of the deserted rooms that `opener` has opened, or of all if that is NULL, returns the one that is least missed: one
// that keeps no seat, or else the one that was played least.
static room *find_spare_room(const server *server, const source *opener) {
    room *spare = NULL;
    double now = loop_now(), least = INFINITY;
    for (room *room = LIST_FIRST(&server->rooms); room; room = LIST_NEXT(room, link)) {
        if (!is_deserted(room, now) || (opener && room->opener != *opener)) continue;
        double worth = skua_authority_get_info(room->match.authority).players ? room->played : room->empty_since - now;
        if (worth < least) spare = room, least = worth;
    }
    return spare;
}

// Returns why there is no space, or NULL and the room that must first make way, if any.
static const char *find_space(const server *server, source source, room **spare) {
    int held = 0;
    for (const room *room = LIST_FIRST(&server->rooms); room; room = LIST_NEXT(room, link))
        held += room->opener == source;
    bool has_its_share = source != LOCAL_SOURCE && held >= share_of(server, server->def.max_rooms);
    *spare = NULL;
    if (!has_its_share && server->room_count < server->def.max_rooms) return NULL;
    *spare = find_spare_room(server, has_its_share ? &source : NULL);
    if (*spare) return NULL;
    return has_its_share ? "your address has opened too many rooms; join one that is open, or try later"
                         : "the server has too many rooms; join one that is open, or try later";
}

const char *ticket_obstacle(const ticket *ticket) {
    const char *obstacle = connection_obstacle(ticket->server, ticket->source);
    if (!obstacle) obstacle = find_space(ticket->server, ticket->source, &(room *){NULL});
    return !obstacle && lacks_memory_for_room(ticket->server) ? SHORT_OF_MEMORY : obstacle;
}

void ticket_refuse(ticket *ticket, cause cause, const char *reason) {
    ticket->verdict = TICKET_REFUSED;
    ticket->cause = cause;
    ticket->reason = reason;
    ticket->server->metrics.endings[cause]++;
    note(ticket->server, "refused a client: %s", reason);
}

static room *open_new_room(ticket *ticket, const skua_checkpoint *checkpoint) {
    const char *obstacle = ticket_obstacle(ticket);
    if (obstacle) {
        ticket_refuse(ticket, CAUSE_FULL, obstacle);
        return NULL;
    }
    room *spare;
    find_space(ticket->server, ticket->source, &spare);
    if (spare) close_room(spare, CAUSE_FULL, "");
    skua_result result;
    room *room = open_room(ticket->server, &ticket->id, checkpoint, &result);
    if (room)
        room->opener = ticket->source;
    else if (result == SKUA_OUT_OF_MEMORY)
        ticket_refuse(ticket, CAUSE_FULL, SHORT_OF_MEMORY);
    else
        ticket_refuse(ticket, CAUSE_FAILED, "the server could not start the match");
    return room;
}

void ticket_open_room(ticket *ticket, const skua_checkpoint *checkpoint) {
    room *room = find_room(ticket->server, &ticket->id);
    if (!room) room = open_new_room(ticket, checkpoint);
    if (!room) return;
    double now = loop_now();
    room->awaited = now < room->awaited_until ? room->awaited + 1 : 1;
    room->awaited_until = now + WAY_IN;
    ticket->verdict = TICKET_GRANTED;
}

static const skua_hosted_game *find_game(const skua_server_def *def, const char *name) {
    for (const skua_hosted_game *game = def->games; game < def->games + def->game_count; game++)
        if (!name || !name[0] || strcmp(game->game->name, name) == 0) return game;
    return NULL;
}

void ticket_request(ticket *ticket, server *server, const char *game, const char *room, source source,
                    void (*on_verdict)(struct ticket *ticket)) {
    *ticket = (struct ticket){server, {find_game(&server->def, game)}, source, .on_verdict = on_verdict};
    if (!room || !room[0]) room = DEFAULT_ROOM;
    (void)snprintf(ticket->id.name, sizeof ticket->id.name, "%s", room);
    if (server->draining)
        ticket_refuse(ticket, server->redis ? CAUSE_MOVED : CAUSE_SHUTDOWN, SHUTTING_DOWN);
    else if (!ticket->id.game)
        ticket_refuse(ticket, CAUSE_ROOM_NAME, "the server hosts no game of that name");
    else if (!is_room_name(room))
        ticket_refuse(ticket, CAUSE_ROOM_NAME,
                      "a room's name must have 1 to 64 letters, digits, hyphens or underscores");
    else if (joins_too_fast(server, source))
        ticket_refuse(ticket, CAUSE_FULL, "your address is joining too often; try later");
    else if (server->redis)
        consult_directory(ticket);
    else
        ticket_open_room(ticket, NULL);
}

void ticket_cancel(ticket *ticket) {
    if (ticket->server) withdraw_from_directory(ticket);
    ticket->server = NULL;
}

#include "connection.h"

#include "memory.h"

#include <string.h>

#define BURST_TIME 4.0 // s of messages that may come at once, as they do after a stall in the network

static skua_authority *authority_of(const connection *connection) { return connection->room->match.authority; }

static void note_player(const connection *connection, const char *event, const char *detail) {
    char name[QUOTED_SIZE];
    note(connection->server, "room %s: client %llu %s %s%s", connection->room->label,
         (unsigned long long)connection->peer.id,
         quote(skua_authority_get_peer(authority_of(connection), connection->peer).name, name), event, detail);
}

// While the transport is backed up nothing is taken, and the authority ends a peer that stays so for its timeout.
static void send_packets(connection *connection, bool all) {
    while (all || !connection->transport->is_backed_up(connection)) {
        skua_bytes packet = skua_authority_take(authority_of(connection), connection->peer);
        if (packet.size == 0) return;
        connection->server->metrics.sent_bytes += packet.size;
        connection->transport->send(connection, packet);
    }
}

void connection_cut_off(connection *connection, cause cause, const char *reason) {
    room *room = connection->room;
    if (!room) return;
    note_player(connection, "is gone: ", reason);
    room->empty_since = loop_now();
    if (connection->seat != SKUA_NO_SEAT) {
        room->seats[connection->seat].played += room->empty_since - connection->open_time;
        room->seats[connection->seat].left_at = room->empty_since;
    }
    LIST_REMOVE(connection, link);
    connection->room = NULL;
    connection->server->connections--;
    connection->server->metrics.endings[cause]++;
    skua_peer peer = connection->peer;
    connection->transport->close(connection, cause, reason); // first, since the reason may be the peer's
    skua_authority_disconnect(room->match.authority, peer);
}

void connection_drop(connection *connection, cause cause, const char *reason) {
    if (!connection->room) return;
    if (!skua_authority_get_peer(authority_of(connection), connection->peer).ending)
        skua_authority_dismiss(authority_of(connection), connection->peer, reason);
    send_packets(connection, true);
    connection_cut_off(connection, cause, reason);
}

static void enter_room(connection *connection, ticket *ticket) {
    server *server = connection->server;
    room *room = find_room(server, &ticket->id);
    if (!room) {
        ticket_refuse(ticket, CAUSE_MOVED, "the room has just closed; connect again");
        return;
    }
    if (room->awaited > 0) room->awaited--;
    const char *obstacle = connection_obstacle(server, ticket->source);
    if (!obstacle)
        connection->peer = skua_authority_connect(room->match.authority, connection->transport->kind, loop_now());
    if (!connection->peer.id) {
        ticket_refuse(ticket, CAUSE_FULL, obstacle ? obstacle : SHORT_OF_MEMORY);
        return;
    }
    connection->room = room;
    LIST_INSERT_HEAD(&room->connections, connection, link);
    server->connections++;
}

void connection_open(connection *connection, const transport *transport, ticket *ticket) {
    *connection = (struct connection){ticket->server, transport, .source = ticket->source, .seat = SKUA_NO_SEAT,
                                      .open_time = loop_now()};
    if (ticket->verdict == TICKET_GRANTED) enter_room(connection, ticket);
    if (!connection->room) transport->close(connection, ticket->cause, ticket->reason);
}

static int most_players(const room *room) {
    int seats = skua_authority_get_players(room->match.authority, NULL, 0), limit = room->server->def.max_players;
    return limit && limit < seats ? limit : seats;
}

// A seat in a full room waits no longer than it was played in. Otherwise one client could keep a room full by joining
// and dropping under many keys.
static void free_unearned_seat(room *room) {
    double now = loop_now();
    for (int seat = 0; seat < SKUA_MAX_SEATS; seat++) {
        tenure *tenure = &room->seats[seat];
        if (!tenure->left_at || now - tenure->left_at <= tenure->played) continue;
        tenure->left_at = 0;
        if (skua_authority_keep_seat(room->match.authority, seat, "") == SKUA_OK) return;
    }
}

// A player who comes back for a kept seat is part of a match under way, so memory is no reason to refuse.
static void admit(connection *connection, const skua_peer_info *guest) {
    room *room = connection->room;
    skua_authority *authority = room->match.authority;
    const bool is_back = guest->seat != SKUA_NO_SEAT;
    if (!is_back && lacks_memory_for_client(connection->server)) {
        connection_drop(connection, CAUSE_FULL, SHORT_OF_MEMORY);
        return;
    }
    const char *refusal = room->id.game->admit ? room->id.game->admit(&room->match, connection->peer, guest) : NULL;
    if (refusal) {
        connection_drop(connection, CAUSE_DISMISSED, refusal);
        return;
    }
    if (skua_authority_get_peer(authority, connection->peer).waiting) {
        if (!is_back && !guest->spectator && skua_authority_get_info(authority).players >= most_players(room))
            free_unearned_seat(room);
        skua_authority_admit(authority, connection->peer, SKUA_NO_SEAT);
    }
    skua_peer_info peer = skua_authority_get_peer(authority, connection->peer);
    if (!peer.joined) return;
    if (!peer.spectator && skua_authority_get_info(authority).players > most_players(room)) {
        connection_drop(connection, CAUSE_FULL, "the room is full");
        return;
    }
    if (!peer.spectator) room->seats[peer.seat] = (tenure){is_back ? room->seats[peer.seat].played : 0};
    connection->seat = peer.seat;
    connection->joined = room->visited = true;
    note_player(connection, "joined", peer.spectator ? " to watch" : "");
}

static void note_desync(connection *connection, const char *words) {
    if (strncmp(words, connection->desync, SKUA_MAX_REASON) == 0) return;
    (void)snprintf(connection->desync, sizeof connection->desync, "%s", words);
    char quoted[QUOTED_SIZE];
    note_player(connection, "reports a desync: ", quote(words, quoted));
}

// Acts on what the authority has made of the client.
static void follow_authority(connection *connection) {
    skua_peer_info peer = skua_authority_get_peer(authority_of(connection), connection->peer);
    if (peer.waiting) {
        admit(connection, &peer);
        if (!connection->room) return;
        peer = skua_authority_get_peer(authority_of(connection), connection->peer);
    }
    note_desync(connection, peer.desync);
    if (peer.ending) connection_drop(connection, cause_of_ending(peer.ending), peer.reason);
}

bool connection_count_message(connection *connection) {
    double rate = connection->server->def.max_rate;
    if (connection->room && !allowance_take(&connection->messages, rate, rate * BURST_TIME, loop_now()))
        connection_drop(connection, CAUSE_FLOODING, "messages came faster than the server allows");
    return connection->room != NULL;
}

void connection_receive(connection *connection, const void *bytes, size_t size) {
    if (!connection->room || size == 0) return;
    connection->server->metrics.received_bytes += size;
    skua_authority_receive(authority_of(connection), connection->peer, bytes, size, loop_now());
    follow_authority(connection);
}

void connection_update(connection *connection, double now) {
    follow_authority(connection);
    if (!connection->joined && now - connection->open_time > connection->server->def.hello_timeout)
        connection_drop(connection, CAUSE_SILENT, "the client did not say hello in time");
    if (!connection->room) return;
    send_packets(connection, false);
    connection->transport->flush(connection, now);
}

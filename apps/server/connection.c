#include "connection.h"

#include "escape.h"
#include "outbox.h"
#include "stopwatch.h"
#include "traffic.h"

#define DEFAULT_ROOM "default"
#define BURST_TIME 4.0          // s of messages that may come at once, as they do after a stall in the network
#define INSPECTION_INTERVAL 1.0 // s

#define TOO_FAST "messages came faster than the server allows"

enum {
    MOST_QUERY = 4096,     // bytes: all that libwebsockets keeps of a request's headers
    MOST_FRAME_HEADER = 14 // bytes, by RFC 6455
};

static void begin_closing(connection *connection, cause cause, const char *reason) {
    size_t size = strlen(reason);
    if (size > MOST_CLOSE_REASON) size = MOST_CLOSE_REASON;
    while (size > 0 && (reason[size] & 0xC0) == 0x80) size--; // a browser refuses half a character
    memcpy(connection->reason, reason, size);
    connection->cause = cause;
    connection->server->metrics.endings[cause]++;
    lws_set_timeout(connection->socket, PENDING_TIMEOUT_USER_OK, CLOSING_TIME);
    lws_callback_on_writable(connection->socket);
}

static void refuse(connection *connection, cause cause, const char *reason) {
    note(connection->server, "refused a client: %s", reason);
    begin_closing(connection, cause, reason);
}

static void note_player(const connection *connection, const char *event, const char *detail) {
    text name = {0};
    text_add_escaped(&name, skua_authority_get_peer(connection->room->authority, connection->peer).name, FOR_JSON);
    note(connection->server, "room %s: client %llu \"%s\" %s%s", connection->room->label,
         (unsigned long long)connection->peer.id, name.bytes, event, detail);
    text_free(&name);
}

static void leave_room(connection *connection) {
    room *room = connection->room;
    skua_authority_disconnect(room->authority, connection->peer);
    struct connection **link = &room->connections;
    while (*link != connection) link = &(*link)->next;
    *link = connection->next;
    room->empty_since = clock_seconds();
    connection->room = NULL;
    connection->server->connections--;
}

// While the outbox is full nothing is taken, and the authority ends a peer that stays so for its timeout.
static void fill_outbox(connection *connection, size_t most) {
    while (connection->outbox.size < most) {
        skua_bytes packet = skua_authority_take(connection->room->authority, connection->peer);
        if (packet.size == 0) return;
        outbox_add(&connection->outbox, connection->socket, packet);
    }
}

// As if the connection had broken: a seat with a key waits for its player.
static void cut_off(connection *connection, cause cause, const char *reason) {
    note_player(connection, "is gone: ", reason);
    begin_closing(connection, cause, reason);
    leave_room(connection);
}

void connection_drop(connection *connection, cause cause, const char *reason) {
    skua_authority *authority = connection->room->authority;
    if (!skua_authority_get_peer(authority, connection->peer).ending)
        skua_authority_dismiss(authority, connection->peer, reason);
    fill_outbox(connection, SIZE_MAX);
    cut_off(connection, cause, reason);
}

static bool read_parameter(struct lws *socket, int index, char parameter[MOST_QUERY]) {
    return lws_hdr_copy_fragment(socket, parameter, MOST_QUERY, WSI_TOKEN_HTTP_URI_ARGS, index) >= 0;
}

// libwebsockets splits a query at ';' as at '&', and does not say which it met. So what follows the name is taken for
// the rest of it, unless it is a key with a value: "a;b" must not lead to the room "a". Returns NULL for a bad name.
static const char *read_name(struct lws *socket, const char *key, const char *otherwise, char parameter[MOST_QUERY]) {
    for (int i = 0; read_parameter(socket, i, parameter); i++) {
        if (strncmp(parameter, key, strlen(key)) != 0) continue;
        char next[MOST_QUERY];
        if (read_parameter(socket, i + 1, next) && !strchr(next, '=')) return NULL;
        const char *name = parameter + strlen(key);
        if (!name[0]) break;
        return is_room_name(name) ? name : NULL;
    }
    return otherwise;
}

static void enter_room(connection *connection, const hosted_game *game, const char *name, double now) {
    server *server = connection->server;
    room *room = find_room(server, game, name);
    if (!room && !make_space_for_room(server)) {
        refuse(connection, CAUSE_FULL, "the server has too many rooms; join one that is open, or try later");
        return;
    }
    if (!room) room = open_room(server, game, name, now);
    if (room) connection->peer = skua_authority_connect(room->authority, SKUA_TRANSPORT_STREAM, now);
    if (!room || !connection->peer.id) {
        refuse(connection, CAUSE_FAILED, "the server could not make a place in the room");
        return;
    }
    connection->room = room;
    connection->next = room->connections;
    room->connections = connection;
    server->connections++;
}

void connection_open(connection *connection, struct lws *socket) {
    server *server = server_of(socket);
    double now = clock_seconds();
    *connection = (struct connection){.server = server, .socket = socket, .open_time = now, .inspected = now};
    connection->explained = bytes_read_from(lws_get_socket_fd(socket));
    server->websockets++;
    char parameter[MOST_QUERY];
    const char *game_name = read_name(socket, "game=", "", parameter);
    const hosted_game *game = game_name ? find_game(game_name) : NULL;
    const char *name = read_name(socket, "room=", DEFAULT_ROOM, parameter);
    if (server->draining)
        refuse(connection, CAUSE_SHUTDOWN, "the server is shutting down");
    else if (!game)
        refuse(connection, CAUSE_ROOM_NAME, "the server hosts no game of that name");
    else if (!name)
        refuse(connection, CAUSE_ROOM_NAME, "a room's name must have 1 to 64 letters, digits, hyphens or underscores");
    else if (server->connections >= server->settings.connections)
        refuse(connection, CAUSE_FULL, "the server has too many connections; try later");
    else
        enter_room(connection, game, name, now);
}

// The words are the client's, so they are quoted.
static void note_desync(connection *connection, const char *words) {
    if (strcmp(words, connection->desync.size ? connection->desync.bytes : "") == 0) return;
    connection->desync.size = 0;
    text_add(&connection->desync, words);
    text quoted = {0};
    text_add(&quoted, "\"");
    text_add_escaped(&quoted, words, FOR_JSON);
    text_add(&quoted, "\"");
    note_player(connection, "reports a desync: ", quoted.bytes);
    text_free(&quoted);
}

// Acts on what the authority has made of the client.
static void follow_authority(connection *connection) {
    room *room = connection->room;
    skua_peer_info peer = skua_authority_get_peer(room->authority, connection->peer);
    note_desync(connection, peer.desync);
    if (peer.ending) {
        connection_drop(connection, cause_of_ending(peer.ending), peer.reason);
    } else if (peer.joined && !connection->joined) {
        if (peer.seat >= 0 && skua_authority_get_info(room->authority).players > connection->server->settings.players) {
            connection_drop(connection, CAUSE_FULL, "the room is full");
            return;
        }
        connection->joined = room->visited = true;
        note_player(connection, "joined", peer.seat < 0 ? " to watch" : "");
    }
}

// The bytes are a stream, which the authority puts together. So a message's fragments need only be counted.
void connection_receive(connection *connection, const void *bytes, size_t size) {
    if (!connection->room) return;
    const settings *settings = &connection->server->settings;
    double now = clock_seconds(), rate = (double)settings->message_rate;
    connection->server->metrics.received_bytes += size;
    if (lws_is_first_fragment(connection->socket)) connection->message_size = 0;
    connection->message_size += size;
    connection->explained += (int64_t)size;
    if (!lws_frame_is_binary(connection->socket)) {
        connection_drop(connection, CAUSE_MALFORMED, "messages must be binary, not text");
    } else if (connection->message_size + lws_remaining_packet_payload(connection->socket) >
               (size_t)settings->message_size) {
        connection_drop(connection, CAUSE_TOO_LARGE, "a message was larger than the server allows");
    } else if (!allowance_take(&connection->messages, rate, rate * BURST_TIME, now)) {
        connection_drop(connection, CAUSE_FLOODING, TOO_FAST);
    } else if (size > 0) {
        skua_authority_receive(connection->room->authority, connection->peer, bytes, size, now);
        follow_authority(connection);
    }
}

void connection_receive_pong(connection *connection, const void *bytes, size_t size) {
    if (size == sizeof connection->ping && memcmp(bytes, &connection->ping, size) == 0) connection->awaits_since = 0;
}

// libwebsockets answers pings without a word, so they are found as bytes that neither messages nor headers explain.
static bool floods_with_pings(connection *connection, double elapsed) {
    int64_t total = bytes_read_from(lws_get_socket_fd(connection->socket)), unexplained = total - connection->explained;
    connection->explained = total;
    double frames = (double)connection->server->settings.message_rate * (elapsed + BURST_TIME);
    return (double)unexplained > frames * MOST_FRAME_HEADER;
}

// The buffers on the way, a proxy's among them, hold minutes of a match. A ping waits its turn in them, so the time to
// its pong is how far behind the client is. It gets an interval more than the timeout, so that silence is found first.
static void inspect(connection *connection, double now) {
    double elapsed = now - connection->inspected;
    connection->inspected = now;
    if (floods_with_pings(connection, elapsed)) {
        connection_drop(connection, CAUSE_FLOODING, TOO_FAST);
    } else if (connection->awaits_since == 0) {
        connection->awaits_since = now;
        connection->owes_ping = true;
        lws_get_random(connection->server->loop.context, &connection->ping, sizeof connection->ping);
        lws_callback_on_writable(connection->socket);
    } else if (now - connection->awaits_since > connection->server->settings.timeout + INSPECTION_INTERVAL) {
        cut_off(connection, CAUSE_SLOW, "the client was too slow to answer a ping");
    }
}

void connection_update(connection *connection, double now) {
    const settings *settings = &connection->server->settings;
    follow_authority(connection);
    if (!connection->room) return;
    fill_outbox(connection, (size_t)settings->send_queue);
    if (!connection->joined && now - connection->open_time > settings->hello_timeout)
        connection_drop(connection, CAUSE_SILENT, "the client did not say hello in time");
    else if (now - connection->inspected >= INSPECTION_INTERVAL)
        inspect(connection, now);
}

static bool send_ping(connection *connection) {
    unsigned char frame[LWS_PRE + sizeof connection->ping];
    memcpy(frame + LWS_PRE, &connection->ping, sizeof connection->ping);
    connection->owes_ping = false;
    lws_callback_on_writable(connection->socket);
    return lws_write(connection->socket, frame + LWS_PRE, sizeof connection->ping, LWS_WRITE_PING) >= 0;
}

bool connection_send(connection *connection) {
    // Asked twice, libwebsockets would not wait for the client's answer, and the reset could wipe out the reason.
    if (connection->closed) return true;
    if (!connection->room && connection->outbox.size == 0) {
        connection->closed = true;
        lws_close_reason(connection->socket, (enum lws_close_status)cause_close_code(connection->cause),
                         (unsigned char *)connection->reason, strlen(connection->reason));
        return false;
    }
    if (connection->owes_ping) return send_ping(connection);
    int sent = outbox_send(&connection->outbox, connection->socket, SIZE_MAX);
    if (sent < 0) return false;
    connection->server->metrics.sent_bytes += (uint64_t)sent;
    if (!connection->room) lws_callback_on_writable(connection->socket);
    return true;
}

void connection_close(connection *connection) {
    if (!connection || !connection->server) return; // the handshake failed
    if (connection->room) {
        note_player(connection, "is gone: ", "its connection closed");
        connection->server->metrics.endings[CAUSE_LEFT]++;
        leave_room(connection);
    }
    connection->server->websockets--;
    text_free(&connection->outbox);
    text_free(&connection->desync);
    connection->server = NULL;
}

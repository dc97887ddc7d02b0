// A UDP client after its handshake: its request for a room, its session's packets, and its close.
#include "udp_state.h"

#include <microhttpd.h>
#include <openssl/err.h>
#include <string.h>

enum {
    FIRST_CLOSES = 4, // copies, as of the session's farewell: a client that has that falls silent
    MOST_CLOSES = 32
};

static udp_client *client_of(connection *connection) { return CONTAINER_OF(connection, udp_client, connection); }

static void write_record(udp_client *client, const void *bytes, size_t size) {
    if (SSL_write(client->tls, bytes, (int)size) <= 0) ERR_clear_error();
}

static void write_close(udp_client *client) {
    if (client->closes == MOST_CLOSES) return;
    client->closes++;
    write_record(client, client->close, (size_t)client->close_size);
}

static void end_closing(timer *timer) { remove_udp_client(CONTAINER_OF(timer, udp_client, timer)); }

// `url` is where the client should go, or "".
static void begin_closing(udp_client *client, cause cause, const char *reason, const char *url) {
    udp_listener *listener = client->listener;
    if (client->stage == UDP_IN_ROOM) TAILQ_INSERT_TAIL(&listener->lobby, client, in_lobby);
    client->stage = UDP_CLOSING;
    const int code = cause_close_code(cause);
    client->close_size = snprintf((char *)client->close, sizeof client->close, "%c%c%c%.*s%c%s", MARK_CLOSE,
                                  code & UINT8_MAX, code >> 8, SKUA_MAX_REASON, reason, 0, url);
    client->close_size -= !url[0];
    for (int i = 0; i < FIRST_CLOSES; i++) write_close(client);
    client->timer.on_time = end_closing;
    loop_start_timer(&listener->server->loop, &client->timer, loop_now() + CLOSING_TIME);
}

void evict_udp_client(udp_client *client) {
    if (client->stage != UDP_HANDSHAKE && client->stage != UDP_CLOSING)
        begin_closing(client, CAUSE_MOVED, "too many clients are waiting; try again", "");
    remove_udp_client(client);
}

// The session has a window of its own, and ends a client that does not acknowledge.
static bool is_backed_up(connection *connection) {
    (void)connection;
    return false;
}

static void send_packet(connection *connection, skua_bytes packet) {
    write_record(client_of(connection), packet.data, packet.size);
}

static void flush(connection *connection, double now) { (void)connection, (void)now; }

static void close_connection(connection *connection, cause cause, const char *reason) {
    begin_closing(client_of(connection), cause, reason, "");
}

static const transport udp_transport = {SKUA_TRANSPORT_DATAGRAMS, is_backed_up, send_packet, flush, close_connection};

static void follow_ticket(ticket *ticket) {
    udp_client *client = CONTAINER_OF(ticket, udp_client, ticket);
    if (ticket->verdict == TICKET_ELSEWHERE && ticket->owner.udp[0]) {
        begin_closing(client, CAUSE_MOVED, "the room is on another server", ticket->owner.udp);
        return;
    }
    if (ticket->verdict == TICKET_ELSEWHERE)
        ticket_refuse(ticket, CAUSE_ROOM_NAME, "the room is on another server, which takes no UDP");
    client->stage = UDP_IN_ROOM;
    TAILQ_REMOVE(&client->listener->lobby, client, in_lobby);
    connection_open(&client->connection, &udp_transport, ticket);
}

// Decodes the first value of `key`, which ends with its equals sign. A value with a zero byte, or one that "&" cuts
// short as in "R&D", becomes a name that nothing has.
static const char *read_parameter(const char *query, const char *key, char value[MOST_DATAGRAM]) {
    while (query && strncmp(query, key, strlen(key)) != 0)
        if ((query = strchr(query, '&'))) query++;
    if (!query) return NULL;
    query += strlen(key);
    const char *end = query + strcspn(query, "&"), *next = end + strspn(end, "&");
    if (next[0] && next[strcspn(next, "=&")] != '=') return NO_NAME;
    (void)snprintf(value, MOST_DATAGRAM, "%.*s", (int)(end - query), query);
    const size_t size = MHD_http_unescape(value);
    return size == strlen(value) ? value : NO_NAME;
}

static void read_request(udp_client *client, const char *query) {
    server *server = client->listener->server;
    char game[MOST_DATAGRAM], room[MOST_DATAGRAM];
    loop_stop_timer(&server->loop, &client->timer);
    client->stage = UDP_AWAITING_TICKET;
    ticket_request(&client->ticket, server, read_parameter(query, "game=", game), read_parameter(query, "room=", room),
                   source_of(&client->path.peer.any, NULL, server->def.proxies), follow_ticket);
    if (client->ticket.verdict != TICKET_PENDING) follow_ticket(&client->ticket);
}

static void miss_request(timer *timer) {
    udp_client *client = CONTAINER_OF(timer, udp_client, timer);
    client->listener->server->metrics.endings[CAUSE_SILENT]++;
    begin_closing(client, CAUSE_SILENT, "the client did not ask for a room in time", "");
}

void await_request(udp_client *client) {
    server *server = client->listener->server;
    client->stage = UDP_AWAITING_REQUEST;
    client->timer.on_time = miss_request;
    loop_start_timer(&server->loop, &client->timer, loop_now() + server->def.hello_timeout);
}

// `record` has a zero after it. Packets that come before the client is in its room are dropped, and will come again.
static void read_record(udp_client *client, const uint8_t *record, size_t size) {
    const bool is_request = record[0] == MARK_REQUEST;
    if (client->stage == UDP_AWAITING_REQUEST && is_request)
        read_request(client, (const char *)record + 1);
    else if (client->stage == UDP_CLOSING)
        write_close(client);
    else if (client->stage == UDP_IN_ROOM && connection_count_message(&client->connection) && !is_request)
        connection_receive(&client->connection, record, size);
}

// OpenSSL drops what is forged or replayed without a word, so nobody can spend another's allowance of messages.
void receive_records(udp_client *client, const datagram *datagram) {
    uint8_t record[MOST_DATAGRAM + 1];
    client->unread = datagram;
    ERR_clear_error();
    int size;
    while ((size = SSL_read(client->tls, record, MOST_DATAGRAM)) > 0) {
        record[size] = 0;
        read_record(client, record, (size_t)size);
        if (RECORD_HEADER + (size_t)size + RECORD_TAG == datagram->size && !client->unread) return; // it had no other
    }
    client->unread = NULL;
    if (!sk_tls_must_wait(client->tls, size)) remove_udp_client(client);
}

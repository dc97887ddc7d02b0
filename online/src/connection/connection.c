// A connection's public calls, and its packets' way between the client and the link.
#include "state.h"

#include <math.h>
#include <openssl/rand.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_KEEP_TRYING 30.0F // s: an authority's default keep_seat
#define LONGEST_KEEP_TRYING 86400.0F
#define LONGEST_LATENCY 5.0F // s
#define MOST_LOSS 0.5F
#define LONGEST_SLEEP 1.0 // s at a time

enum { KEY_SIZE = 16 }; // random bytes

skua_connection_def skua_connection_defaults(void) {
    return (skua_connection_def){.keep_trying = DEFAULT_KEEP_TRYING, .from_defaults = true};
}

static bool refuse(skua_world *world, skua_result code, const char *what, const char *why) {
    char message[MOST_WORDS];
    (void)snprintf(message, sizeof message, "%s: %s", what, why);
    skua_world_refuse(world, code, message);
    return false;
}

static bool check_range(skua_world *world, const char *name, float value, float most) {
    if (value >= 0 && value <= most) return true;
    char message[MOST_WORDS];
    (void)snprintf(message, sizeof message, "%s must be from 0 to %g, not %g", name, most, value);
    skua_world_refuse(world, SKUA_BAD_ARGUMENT, message);
    return false;
}

static bool read_def(skua_connection *connection, const char *url, const skua_client_def *client) {
    skua_world *world = connection->world;
    skua_connection_def *def = &connection->def;
    if (!def->from_defaults && def->keep_trying == 0) def->keep_trying = DEFAULT_KEEP_TRYING;
    if (!client) return refuse(world, SKUA_BAD_ARGUMENT, "client", "it must not be NULL");
    const char *game = client->game ? client->game->name : NULL;
    const char *fault = url ? sk_url_parse(&connection->url, url, game) : "it must not be NULL";
    if (fault) return refuse(world, SKUA_BAD_ARGUMENT, "url", fault);
    if (def->loss > 0 && !connection->url.datagrams)
        return refuse(world, SKUA_BAD_ARGUMENT, "loss", "only udp:// can lose packets");
    return check_range(world, "keep_trying", def->keep_trying, LONGEST_KEEP_TRYING) &&
           check_range(world, "latency", def->latency, LONGEST_LATENCY) &&
           check_range(world, "jitter", def->jitter, LONGEST_LATENCY) &&
           check_range(world, "loss", def->loss, MOST_LOSS);
}

static bool make_client(skua_connection *connection, skua_client_def def) {
    // A dial's thread may still be in OpenSSL when the program exits, so OpenSSL must not free its tables then.
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, NULL);
    unsigned char random[KEY_SIZE];
    if (RAND_bytes(random, sizeof random) != 1)
        return refuse(connection->world, SKUA_UNSUPPORTED, "OpenSSL has no random numbers", sk_tls_take_error());
    char key[2 * KEY_SIZE + 1];
    sk_write_hex(key, random, sizeof random);
    if (!def.key || !def.key[0]) def.key = key;
    def.transport = connection->url.datagrams ? SKUA_TRANSPORT_DATAGRAMS : SKUA_TRANSPORT_STREAM;
    connection->timeout = def.timeout > 0 ? def.timeout : skua_client_defaults().timeout;
    connection->advanced = sk_system_time();
    connection->client = skua_client_create(connection->world, &def, connection->advanced);
    (void)snprintf(connection->key, sizeof connection->key, "%s", def.key);
    return connection->client;
}

skua_connection *skua_connection_open(skua_world *world, const char *url, const skua_client_def *client,
                                      const skua_connection_def *def) {
    if (!world) return NULL;
    const char *ca_file = def && def->ca_file ? def->ca_file : "";
    skua_connection *connection = calloc(1, sizeof *connection + strlen(ca_file) + 1);
    if (!connection) {
        skua_world_refuse(world, SKUA_OUT_OF_MEMORY, "out of memory");
        return NULL;
    }
    memcpy(connection->ca_file, ca_file, strlen(ca_file) + 1);
    connection->world = world;
    connection->def = def ? *def : skua_connection_defaults();
    connection->def.ca_file = connection->ca_file;
    if (!read_def(connection, url, client) || !make_client(connection, *client)) {
        free(connection);
        return NULL;
    }
    sk_connection_tend(connection, connection->advanced);
    return connection;
}

// Returns false if no delay is being simulated.
static bool hold(skua_connection *connection, delay_line *line, const void *bytes, size_t size) {
    const skua_connection_def *def = &connection->def;
    if (def->latency == 0 && def->jitter == 0) return false;
    const double time = sk_system_time() + (def->latency + def->jitter * (2 * sk_random_share() - 1)) / 2;
    if (!sk_delay_add(line, bytes, size, time, !connection->url.datagrams))
        sk_link_end(connection->link, 0, "out of memory");
    return true;
}

void sk_connection_deliver(void *connection, const void *bytes, size_t size) {
    skua_client_receive(((skua_connection *)connection)->client, bytes, size, sk_system_time());
}

static void arrive(void *context, const void *bytes, size_t size) {
    skua_connection *connection = context;
    connection->silence = 0;
    if (!hold(connection, &connection->incoming, bytes, size)) sk_connection_deliver(connection, bytes, size);
}

static void transmit(void *link, const void *bytes, size_t size) {
    ((server_link *)link)->framing->send(link, bytes, size);
}

// While the socket is backed up nothing is taken, so nothing piles up. Held packets that are due by `time` go too.
static void send_packets(skua_connection *connection, double time) {
    server_link *link = connection->link;
    if (!link->framing->flush(link)) return;
    for (skua_bytes packet; (packet = skua_client_take(connection->client)).size;)
        if (!hold(connection, &connection->outgoing, packet.data, packet.size))
            transmit(link, packet.data, packet.size);
    sk_delay_release(&connection->outgoing, time, transmit, link);
    link->framing->flush(link);
}

bool skua_connection_advance(skua_connection *connection, const void *input, size_t size) {
    if (!connection) return false;
    const double start = sk_system_time();
    connection->frame_time = start - connection->advanced;
    connection->advanced = start;
    const double nearest = start + connection->frame_time / 2;
    if (connection->link) connection->link->framing->receive(connection->link, arrive, connection);
    sk_delay_release(&connection->incoming, nearest, sk_connection_deliver, connection);
    sk_connection_tend(connection, sk_system_time());
    const double now = sk_system_time(); // after tending, which may give the client a lost link's last packets
    const bool was_open = connection->info.status != SKUA_CONNECTION_ENDED;
    const bool failed = skua_client_advance(connection->client, input, size, now) != SKUA_OK;
    if (connection->link) send_packets(connection, nearest);
    if (failed && was_open) sk_connection_end(connection, skua_world_get_error(connection->world)->message);
    sk_connection_note_joining(connection, now);
    return connection->info.status != SKUA_CONNECTION_ENDED;
}

void skua_connection_wait(skua_connection *connection, double seconds) {
    if (!connection || !isfinite(seconds)) return;
    server_link *link = connection->link;
    for (double left; (left = connection->advanced + seconds - sk_system_time()) > 0;) {
        const bool listening = link && !link->closing.ended;
        if (sk_socket_wait(listening ? link->socket : INVALID_SOCKET, false, fmin(left, LONGEST_SLEEP)) && listening)
            link->framing->receive(link, arrive, connection);
    }
}

void skua_connection_close(skua_connection *connection) {
    if (!connection) return;
    skua_client_leave(connection->client);
    if (connection->link) send_packets(connection, INFINITY);
    sk_connection_end(connection, "");
    skua_client_destroy(connection->client);
    free(connection);
}

skua_client *skua_connection_get_client(skua_connection *connection) { return connection ? connection->client : NULL; }

skua_connection_info skua_connection_get_info(skua_connection *connection) {
    if (!connection) return (skua_connection_info){SKUA_CONNECTION_ENDED, "no connection was opened", ""};
    skua_connection_info info = connection->info;
    info.reason = connection->reason;
    info.key = connection->key;
    if (connection->link) {
        info.received_bytes += connection->link->received_bytes;
        info.sent_bytes += connection->link->sent_bytes;
    }
    return info;
}

#include "udp.h"

#include "udp_identity.h"
#include "udp_state.h"

#include <errno.h>
#include <openssl/err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HOST_CHARACTERS "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-._"
#define SHORTEST_READING 1e-3 // s
#define LONGEST_READING 0.25

enum { MOST_PUBLIC_HOST = 160 }; // bytes, so that the URL fits `endpoints`

uint64_t hash_bytes(const server *server, const void *bytes, size_t size) {
    uint64_t hash = 0;
    for (uint32_t word; size >= sizeof word; size -= sizeof word) {
        memcpy(&word, (const char *)bytes + size - sizeof word, sizeof word);
        hash = (hash ^ word) * server->source_hash;
        hash ^= hash >> 32;
    }
    return hash;
}

static struct udp_bucket *bucket_of(udp_listener *listener, const udp_path *path) {
    return &listener->buckets[hash_bytes(listener->server, path, sizeof *path) % listener->bucket_count];
}

udp_client *find_udp_client(udp_listener *listener, const udp_path *path) {
    udp_client *client = LIST_FIRST(bucket_of(listener, path));
    while (client && memcmp((const char *)&client->path, (const char *)path, sizeof *path) != 0)
        client = LIST_NEXT(client, in_bucket);
    return client;
}

static int read_unread(void *context, void *bytes, int size) {
    udp_client *client = context;
    const datagram *datagram = client->unread;
    client->unread = NULL;
    if (!datagram || datagram->size > (size_t)size) return 0;
    memcpy(bytes, datagram->bytes, datagram->size);
    return (int)datagram->size;
}

// The batch is written when it is full, or else when the loop has done the rest of its pass.
static int write_to_batch(void *context, const void *bytes, int size) {
    udp_client *client = context;
    udp_listener *listener = client->listener;
    if (client->muted) return size;
    queue_datagram(listener->socket.descriptor, &listener->out, &client->path, bytes, (size_t)size);
    if (!listener->writing.running) loop_start_timer(&listener->server->loop, &listener->writing, 0);
    return size;
}

static void write_batch(timer *timer) {
    udp_listener *listener = CONTAINER_OF(timer, udp_listener, writing);
    write_datagrams(listener->socket.descriptor, &listener->out);
}

udp_client *create_udp_client(udp_listener *listener) {
    udp_client *client = calloc(1, sizeof *client);
    if (!client) return NULL;
    client->listener = listener;
    client->io = (tls_io){read_unread, write_to_batch, client};
    client->tls = sk_tls_create(listener->context, &client->io);
    if (client->tls && SSL_set_app_data(client->tls, client)) return client;
    SSL_free(client->tls);
    free(client);
    return NULL;
}

void register_udp_client(udp_client *client) {
    udp_listener *listener = client->listener;
    client->since = loop_now();
    LIST_INSERT_HEAD(bucket_of(listener, &client->path), client, in_bucket);
    TAILQ_INSERT_TAIL(&listener->lobby, client, in_lobby);
    listener->server->open_transports++;
    listener->server->metrics.udp_clients++;
}

void remove_udp_client(udp_client *client) {
    server *server = client->listener->server;
    client->muted = true;
    connection_cut_off(&client->connection, CAUSE_LEFT, "its connection closed"); // which puts it back in the lobby
    ticket_cancel(&client->ticket);
    loop_stop_timer(&server->loop, &client->timer);
    LIST_REMOVE(client, in_bucket);
    TAILQ_REMOVE(&client->listener->lobby, client, in_lobby);
    server->metrics.failed_handshakes += client->stage == UDP_HANDSHAKE;
    server->metrics.udp_clients--;
    server->open_transports--;
    SSL_free(client->tls);
    free(client);
}

// Anything from an unknown address but a ClientHello gets no answer.
static void sort_datagram(udp_listener *listener, const datagram *datagram) {
    udp_client *client = find_udp_client(listener, &datagram->path);
    if (datagram->size <= RECORD_HEADER || take_hello(listener, client, datagram) || !client) return;
    if (client->stage == UDP_HANDSHAKE)
        queue_handshake(client, datagram);
    else
        receive_records(client, datagram);
}

// It reads for as long as the thread has spent on other things since the last time. So a flood leaves the ticks half
// the thread, and ticks that are behind do not leave the players' input to overflow the socket.
static void read_socket(watch *watch) {
    udp_listener *listener = CONTAINER_OF(watch, udp_listener, socket);
    const double start = loop_now(),
                 end = start + fmin(fmax(start - listener->last_read, SHORTEST_READING), LONGEST_READING);
    do {
        read_datagrams(watch->descriptor, &listener->in);
        for (int i = 0; i < listener->in.count; i++) sort_datagram(listener, &listener->in.datagrams[i]);
        listener->last_read = loop_now();
    } while (listener->in.count == DATAGRAM_BATCH && listener->last_read < end);
    write_batch(&listener->writing); // cookies and closes
}

// A server that was told nothing about UDP may have no use for it, and so does not fail for want of its port.
static bool open_socket(udp_listener *listener, bool any_port, skua_error *error) {
    const skua_server_def *def = &listener->server->def;
    const char *host = def->udp_host ? def->udp_host : def->host;
    const int port = def->udp_port ? def->udp_port : def->port;
    int made = open_udp_socket(host, port);
    const bool is_asked_for = def->udp_host || def->udp_name || def->key;
    if (made < 0 && errno == EADDRINUSE && !def->udp_port && (any_port || !is_asked_for)) {
        if (!any_port) note(listener->server, "UDP port %d is taken, so it takes a free one; give --udp-port", port);
        made = open_udp_socket(host, 0);
    }
    listener->socket.descriptor = made;
    if (made >= 0 && loop_watch(&listener->server->loop, &listener->socket, EPOLLIN)) return true;
    if (errno == EINVAL)
        return fail(error, SKUA_BAD_ARGUMENT, "--udp-host takes an address such as 0.0.0.0 or ::1, not '%s'", host);
    return fail(error, SKUA_UNSUPPORTED, "cannot listen for UDP on %s, port %d: %s; give --udp-port or --no-udp", host,
                port, strerror(errno));
}

static bool write_url(udp_listener *listener, skua_error *error) {
    server *server = listener->server;
    char bound[ENDPOINT_SIZE], fingerprint[FINGERPRINT_LENGTH + 1];
    const int port = get_bound_address(listener->socket.descriptor, bound);
    const char *host = server->def.udp_name;
    if (host && (strlen(host) > MOST_PUBLIC_HOST || !host[0] ||
                 (host[strspn(host, HOST_CHARACTERS)] && !read_address(host, &(struct in6_addr){0}))))
        return fail(error, SKUA_BAD_ARGUMENT, "--udp-name takes a host name or an address, with no port, not '%s'",
                    host);
    if (!host) host = bound[strspn(bound, "0.:")] || !server->redis ? bound : server->advertised_host;
    if (!sk_tls_fingerprint(SSL_CTX_get0_certificate(listener->context), fingerprint))
        return fail(error, SKUA_OUT_OF_MEMORY, "cannot start: out of memory");
    (void)snprintf(server->endpoints.udp, sizeof server->endpoints.udp,
                   strchr(host, ':') ? "udp://[%.160s]:%hu/?fingerprint=%s" : "udp://%.160s:%hu/?fingerprint=%s", host,
                   (unsigned short)port, fingerprint);
    return true;
}

bool start_udp(server *server, bool any_port, skua_error *error) {
    if (server->def.no_udp) return true;
    udp_listener *listener = server->udp = calloc(1, sizeof *listener);
    if (!listener) return fail(error, SKUA_OUT_OF_MEMORY, "cannot start: out of memory");
    listener->server = server;
    listener->socket = (watch){-1, read_socket};
    listener->writing.on_time = write_batch;
    TAILQ_INIT(&listener->lobby);
    listener->bucket_count = (size_t)server->def.max_connections + SPARE_SOCKETS;
    listener->buckets = calloc(listener->bucket_count, sizeof *listener->buckets);
    if (!listener->buckets) return fail(error, SKUA_OUT_OF_MEMORY, "cannot start: out of memory");
    listener->context = sk_tls_create_context(DTLS_server_method(), true);
    if (!listener->context || !prepare_handshakes(listener))
        return fail(error, SKUA_UNSUPPORTED, "OpenSSL cannot start DTLS: %s; give --no-udp", sk_tls_take_error());
    return open_socket(listener, any_port, error) && load_identity(server, listener->context, error) &&
           write_url(listener, error);
}

void stop_udp(server *server) {
    udp_listener *listener = server->udp;
    if (!listener) return;
    for (udp_client *each = TAILQ_FIRST(&listener->lobby), *next; each; each = next) {
        next = TAILQ_NEXT(each, in_lobby);
        remove_udp_client(each);
    }
    if (listener->stranger) SSL_free(listener->stranger->tls);
    write_batch(&listener->writing);
    loop_stop_timer(&server->loop, &listener->writing);
    loop_stop_timer(&server->loop, &listener->working);
    loop_watch(&server->loop, &listener->socket, 0);
    if (listener->socket.descriptor >= 0) close(listener->socket.descriptor);
    SSL_CTX_free(listener->context);
    ERR_clear_error();
    free(listener->stranger);
    free(listener->buckets);
    free(listener);
    server->udp = NULL;
}

// A link's framing over DTLS: one packet of the session to a record, a request first, and a close last.
#include "dtls/datagram.h"
#include "link.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_READS = 1024 }; // in one call, so that no server can hold up a frame for long

#define REQUEST_INTERVAL 0.05 // s

typedef struct udp_state {
    bool answered; // so the server has the request
    double next_request;
} udp_state;

static bool greet(server_link *link) {
    link->state = calloc(1, sizeof(udp_state));
    if (!link->state) sk_link_end(link, 0, "out of memory");
    return link->state;
}

// `record` has a zero after it.
static void read_close(server_link *link, const unsigned char *record, int size) {
    const char *reason = (const char *)record + CLOSE_HEADER, *url = reason + strlen(reason) + 1;
    sk_link_end(link, record[1] | record[2] << 8, "%s", reason);
    if (url < (const char *)record + size && strlen(url) <= SKUA_MAX_URL)
        memcpy(link->closing.moved_to, url, strlen(url) + 1);
}

static void receive(server_link *link, packet_handler *handle, void *context) {
    udp_state *state = link->state;
    unsigned char record[MOST_DATAGRAM + 1];
    for (int i = 0, size; i < MOST_READS && (size = sk_link_read(link, record, MOST_DATAGRAM)) > 0; i++) {
        state->answered = true;
        record[size] = 0;
        if (record[0] != MARK_CLOSE)
            handle(context, record, (size_t)size);
        else if (size >= CLOSE_HEADER)
            read_close(link, record, size);
    }
}

// The request may be lost, so it goes again until anything comes back.
static bool flush(server_link *link) {
    udp_state *state = link->state;
    if (state->answered || sk_system_time() < state->next_request) return true;
    state->next_request = sk_system_time() + REQUEST_INTERVAL;
    char request[1 + SKUA_MAX_URL + 1];
    sk_link_write(link, request, snprintf(request, sizeof request, "%c%s", MARK_REQUEST, sk_url_query(&link->url)));
    return true;
}

static void send_packet(server_link *link, const void *bytes, size_t size) { sk_link_write(link, bytes, (int)size); }

static void close_udp(server_link *link) { free(link->state); }

const link_framing sk_udp_framing = {greet, receive, send_packet, flush, close_udp};

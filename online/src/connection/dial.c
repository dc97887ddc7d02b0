#include "dial.h"

#include "trust.h"

#include <math.h>
#include <openssl/err.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LOOK_INTERVAL 0.025 // s between looks at DTLS's timer, and at whether the link is still wanted
#define ADDRESS_TIME 1.5    // s that an address gets to answer in, when others wait behind it

// The game's thread and the dial's own hold it. Whichever lets go last frees it, so until then it is done or unwanted.
struct dial {
    thread_job job;
    atomic_int holders;
    server_url url;
    float loss;
    double timeout, deadline;
    bool has_other;
    server_link *link;
    link_closing failure;
    char ca_file[];
};

static bool is_alone(dial *dial) { return atomic_load(&dial->holders) == 1; }

static bool is_connected(server_link *link) {
    if (!sk_socket_wait(link->socket, true, LOOK_INTERVAL)) return false;
    const int error = sk_socket_error(link->socket);
    if (error) sk_link_end(link, 0, "%s", sk_socket_error_words(error));
    return !error;
}

static bool has_shaken_hands(server_link *link) {
    ERR_clear_error();
    if (link->url.datagrams) DTLSv1_handle_timeout(link->tls);
    const int result = SSL_connect(link->tls);
    if (result == 1) return true;
    if (sk_tls_must_wait(link->tls, result))
        sk_socket_wait(link->socket, SSL_want_write(link->tls), LOOK_INTERVAL);
    else
        sk_trust_explain(link);
    return false;
}

static bool has_greeted(server_link *link) {
    if (link->framing->greet(link)) return true;
    if (!link->closing.ended) sk_socket_wait(link->socket, false, LOOK_INTERVAL);
    return false;
}

// An address that has not answered by `patience` makes way for the next. A UDP server that answered and then fell
// silent has most likely given up on a handshake that lost too much, so another is worth trying.
static void repeat_until(bool (*is_done)(server_link *link), dial *dial, server_link *link, double patience) {
    while (!link->closing.ended && !is_done(link))
        if (is_alone(dial) || sk_system_time() > (link->received_bytes ? dial->deadline : patience))
            sk_link_end(link, dial->url.datagrams && link->received_bytes ? CODE_BAD_GATEWAY : 0,
                        "the server did not answer in time");
}

static void try_address(dial *dial, const struct addrinfo *address) {
    server_link *link = sk_link_open(&dial->url, address, dial->loss);
    if (!link) return;
    const double patience = address->ai_next || dial->has_other ? sk_system_time() + ADDRESS_TIME : dial->deadline;
    repeat_until(is_connected, dial, link, patience);
    const double answer_by = dial->url.datagrams ? patience : dial->deadline; // TCP has had an answer
    if (dial->url.secure && !link->closing.ended) sk_trust_secure(link, dial->ca_file);
    if (dial->url.secure) repeat_until(has_shaken_hands, dial, link, answer_by);
    repeat_until(has_greeted, dial, link, answer_by);
    if (!link->closing.ended) {
        dial->link = link;
        return;
    }
    // An address that answered says more than one at which nothing listens.
    if (link->received_bytes || !dial->failure.ended) dial->failure = link->closing;
    sk_link_close(link);
}

static void try_addresses(dial *dial, const struct addrinfo *addresses) {
    dial->deadline = sk_system_time() + dial->timeout;
    for (const struct addrinfo *each = addresses; each && sk_system_time() < dial->deadline; each = each->ai_next) {
        try_address(dial, each);
        if (dial->link || dial->failure.code == CODE_MOVED || is_alone(dial)) return;
    }
}

static void run(thread_job *job) {
    dial *dial = (struct dial *)job;
    struct addrinfo *addresses = NULL;
    const char *failure = sk_system_look_up(dial->url.host, dial->url.port, dial->url.datagrams, &addresses);
    if (failure) {
        (void)snprintf(dial->failure.reason, MOST_WORDS, "the name was not found (%s)", failure);
    } else {
        try_addresses(dial, addresses);
        freeaddrinfo(addresses);
    }
    sk_dial_release(dial);
    OPENSSL_thread_stop(); // a static OpenSSL on Windows is not told when a thread ends
}

dial *sk_dial_start(const server_url *url, const char *ca_file, float loss, double timeout, bool has_other) {
    dial *dial = calloc(1, sizeof *dial + strlen(ca_file) + 1);
    if (!dial) return NULL;
    atomic_init(&dial->holders, 2);
    dial->job.run = run;
    dial->url = *url;
    dial->failure = (link_closing){.reason = "out of memory"}; // until there is another cause
    dial->loss = loss;
    dial->timeout = timeout;
    dial->has_other = has_other;
    memcpy(dial->ca_file, ca_file, strlen(ca_file) + 1);
    if (sk_system_start_thread(&dial->job)) return dial;
    free(dial);
    return NULL;
}

bool sk_dial_is_done(dial *dial) { return is_alone(dial); }

server_link *sk_dial_take(dial *dial, link_closing *failure) {
    server_link *link = dial->link;
    dial->link = NULL;
    *failure = dial->failure;
    return link;
}

void sk_dial_release(dial *dial) {
    if (!dial || atomic_fetch_sub(&dial->holders, 1) > 1) return;
    sk_link_close(dial->link);
    free(dial);
}

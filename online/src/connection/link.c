#include "link.h"

#include <openssl/err.h>
#include <openssl/rand.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { DELETE_CHARACTER = 0x7F };

double sk_random_share(void) {
    uint32_t bits = 0;
    RAND_bytes((unsigned char *)&bits, sizeof bits);
    return bits / (UINT32_MAX + 1.0);
}

void sk_link_end(server_link *link, int code, const char *format, ...) {
    link_closing *closing = &link->closing;
    if (closing->ended) return;
    closing->ended = true;
    closing->code = code;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(closing->reason, sizeof closing->reason, format, arguments);
    va_end(arguments);
    for (char *at = closing->reason; *at; at++)
        if ((unsigned char)*at < ' ' || *at == DELETE_CHARACTER) *at = ' ';
}

static bool is_lost(const server_link *link) { return link->loss > 0 && sk_random_share() < link->loss; }

static int read_socket(void *context, void *bytes, int size) {
    server_link *link = context;
    int count, error = 0;
    do count = sk_socket_read(link->socket, link->url.datagrams, bytes, size, &error);
    while (count > 0 && is_lost(link));
    if (count < 0) sk_link_end(link, 0, "%s", sk_socket_error_words(error));
    if (count > 0) link->received_bytes += (uint64_t)count;
    return count;
}

// A datagram that the socket has no room for is lost, as it could be anywhere on its way.
static int write_socket(void *context, const void *bytes, int size) {
    server_link *link = context;
    int error = 0;
    const int count = is_lost(link) ? size : sk_socket_write(link->socket, bytes, size, &error);
    if (count < 0) sk_link_end(link, 0, "%s", sk_socket_error_words(error));
    if (count > 0) link->sent_bytes += (uint64_t)count;
    return count == 0 && link->url.datagrams ? size : count;
}

server_link *sk_link_open(const server_url *url, const struct addrinfo *address, float loss) {
    server_link *link = calloc(1, sizeof *link);
    if (!link) return NULL;
    int error = 0;
    link->url = *url;
    link->loss = loss;
    link->io = (tls_io){read_socket, write_socket, link};
    link->framing = url->datagrams ? &sk_udp_framing : &sk_websocket_framing;
    link->socket = sk_socket_connect(address, &error);
    if (link->socket == INVALID_SOCKET) sk_link_end(link, 0, "%s", sk_socket_error_words(error));
    return link;
}

void sk_link_close(server_link *link) {
    if (!link) return;
    // The goodbye also tells a UDP server that its close has arrived. OpenSSL forbids one after a failure.
    if (link->closing.code) link->closing.ended = false;
    if (link->state) link->framing->close(link);
    if (link->tls && SSL_is_init_finished(link->tls) && !link->closing.ended) SSL_shutdown(link->tls);
    SSL_free(link->tls);
    ERR_clear_error();
    if (link->socket != INVALID_SOCKET) sk_socket_close(link->socket);
    free(link);
}

static int count_moved(server_link *link, int result) {
    if (result > 0) return result;
    if (!link->tls || sk_tls_must_wait(link->tls, result)) return 0;
    const bool closed = SSL_get_shutdown(link->tls) && !ERR_peek_error();
    sk_link_end(link, 0, "%s", closed ? sk_socket_error_words(0) : sk_tls_take_error());
    return 0;
}

int sk_link_read(server_link *link, void *bytes, int size) {
    if (link->closing.ended) return 0;
    if (link->tls) ERR_clear_error();
    return count_moved(link, link->tls ? SSL_read(link->tls, bytes, size) : read_socket(link, bytes, size));
}

int sk_link_write(server_link *link, const void *bytes, int size) {
    if (link->closing.ended) return 0;
    if (link->tls) ERR_clear_error();
    return count_moved(link, link->tls ? SSL_write(link->tls, bytes, size) : write_socket(link, bytes, size));
}

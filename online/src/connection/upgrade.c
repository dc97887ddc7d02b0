#include "upgrade.h"

#include "dtls/accept.h"

#include <openssl/rand.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define END_OF_HEAD "\r\n\r\n"

enum {
    NONCE_SIZE = 16,
    MOST_REQUEST = SKUA_MAX_URL + 512, // bytes
    MOST_HEAD = 16384,                 // bytes of the response's status line and headers
    MOST_QUOTED = 120                  // bytes of a status line that go into a reason
};

enum { SWITCHING_PROTOCOLS = 101, TEMPORARY_REDIRECT = 307, BAD_GATEWAY = 502, GATEWAY_TIMEOUT = 504 };

struct upgrade {
    char accept[ACCEPT_LENGTH + 1]; // what the server must answer
    char request[MOST_REQUEST];
    int request_size, written;
    char head[MOST_HEAD + 1];
    size_t head_size;
};

upgrade *sk_upgrade_start(const server_url *url) {
    unsigned char nonce[NONCE_SIZE];
    char key[KEY_LENGTH + 1];
    if (RAND_bytes(nonce, sizeof nonce) != 1) return NULL;
    EVP_EncodeBlock((unsigned char *)key, nonce, sizeof nonce);
    upgrade *made = calloc(1, sizeof *made);
    if (!made || !sk_write_accept(key, made->accept)) {
        free(made);
        return NULL;
    }
    made->request_size = snprintf(made->request, sizeof made->request,
                                  "GET %s HTTP/1.1\r\nHost: %s\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                                  "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s" END_OF_HEAD,
                                  url->target, url->authority, key);
    return made;
}

// Reads a byte at a time, so that any frames behind the head stay in the socket. Returns true once it is whole.
static bool read_head(upgrade *upgrade, server_link *link) {
    const size_t end = strlen(END_OF_HEAD);
    while (upgrade->head_size < MOST_HEAD && sk_link_read(link, upgrade->head + upgrade->head_size, 1))
        if (++upgrade->head_size >= end && strcmp(upgrade->head + upgrade->head_size - end, END_OF_HEAD) == 0)
            return true;
    if (upgrade->head_size == MOST_HEAD) sk_link_end(link, 0, "its answer is too long for a WebSocket server's");
    return false;
}

// `name` ends with its colon. Returns the value, which runs to the end of its line, or "".
static const char *find_header(const char *head, const char *name) {
    for (const char *line = head; (line = strchr(line, '\n')) && *++line;)
        if (strncasecmp(line, name, strlen(name)) == 0) return line + strlen(name) + strspn(line + strlen(name), " \t");
    return "";
}

// HTTP names a WebSocket's address with its own schemes: http for ws, and https for wss.
static void read_location(const char *location, char out[SKUA_MAX_URL + 1]) {
    const bool is_http = strncmp(location, "http", strlen("http")) == 0;
    if (is_http) location += strlen("http");
    (void)snprintf(out, SKUA_MAX_URL + 1, "%s%.*s", is_http ? "ws" : "", (int)strcspn(location, " \r\n"), location);
}

static void note_refusal(server_link *link, const char *head, const char *status) {
    const long number = strtol(status, NULL, 10);
    int size = 0, code = number >= BAD_GATEWAY && number <= GATEWAY_TIMEOUT ? CODE_BAD_GATEWAY : 0;
    while (size < MOST_QUOTED && status[size] >= ' ' && status[size] <= '~') size++;
    if (number == TEMPORARY_REDIRECT) {
        code = CODE_MOVED;
        read_location(find_header(head, "Location:"), link->closing.moved_to);
    }
    sk_link_end(link, code, "it answers with the HTTP status%.*s", size, status);
}

bool sk_upgrade_advance(upgrade *upgrade, server_link *link) {
    if (upgrade->written < upgrade->request_size)
        upgrade->written +=
            sk_link_write(link, upgrade->request + upgrade->written, upgrade->request_size - upgrade->written);
    if (!read_head(upgrade, link)) return false;
    const char *head = upgrade->head, *status = strncmp(head, "HTTP/1.", strlen("HTTP/1.")) ? NULL : strchr(head, ' ');
    if (status && strtol(status, NULL, 10) != SWITCHING_PROTOCOLS)
        note_refusal(link, head, status);
    else if (!status ||
             strncmp(find_header(head, "Sec-WebSocket-Accept:"), upgrade->accept, strlen(upgrade->accept)) != 0)
        sk_link_end(link, 0, "it does not answer as a WebSocket server does");
    return !link->closing.ended;
}

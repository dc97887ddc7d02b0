// One socket to a server, with its encryption and framing. A connection has one at a time.
//
// A dial's thread makes it and then hands it to the game's thread, so no two use it at once.
#ifndef SKUA_CONNECTION_LINK_H
#define SKUA_CONNECTION_LINK_H

#include "system.h"
#include "url.h"

enum { MOST_WORDS = 400 }; // bytes of a reason, with the final zero

// WebSocket's close codes (RFC 6455, and IANA's registry), which UDP has too.
enum {
    CODE_NORMAL = 1000,
    CODE_GOING_AWAY = 1001,
    CODE_POLICY = 1008,
    CODE_TOO_BIG = 1009,
    CODE_MOVED = 1012,
    CODE_BAD_GATEWAY = 1014
};

// How a link ended.
typedef struct link_closing {
    bool ended;
    int code;                        // 0 unless the server gave one, or an HTTP status that means the same
    char reason[MOST_WORDS];         // without control characters
    char moved_to[SKUA_MAX_URL + 1]; // or ""
} link_closing;

typedef void packet_handler(void *context, const void *bytes, size_t size);

typedef struct server_link server_link;

// What differs between WebSockets and UDP. None of these blocks, and a failure ends the link.
typedef struct link_framing {
    bool (*greet)(server_link *link); // after the TLS handshake: is called whenever bytes come, until it returns true
    void (*receive)(server_link *link, packet_handler *handle, void *context);
    void (*send)(server_link *link, const void *bytes, size_t size);
    bool (*flush)(server_link *link); // returns false while the socket is backed up
    void (*close)(server_link *link); // says goodbye if it can, and frees `state`
} link_framing;

extern const link_framing sk_websocket_framing, sk_udp_framing;

struct server_link {
    server_url url;
    socket_handle socket;
    tls_io io;
    SSL *tls; // NULL for ws://
    const link_framing *framing;
    void *state; // the framing's
    link_closing closing;
    float loss; // the share of datagrams to drop
    uint64_t received_bytes, sent_bytes;
};

// Starts to connect. NULL without memory; any other failure gives a link that has ended.
server_link *sk_link_open(const server_url *url, const struct addrinfo *address, float loss);

// NULL is allowed.
void sk_link_close(server_link *link);

// Records why it ended, unless it has already.
__attribute__((format(printf, 3, 4))) void sk_link_end(server_link *link, int code, const char *format, ...);

// Through the encryption, if there is any. They return how many bytes moved; 0 means wait, or that the link has ended.
int sk_link_read(server_link *link, void *bytes, int size);
int sk_link_write(server_link *link, const void *bytes, int size);

// From 0 up to 1.
double sk_random_share(void);

#endif

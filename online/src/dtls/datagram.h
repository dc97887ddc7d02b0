// What a client and a server say inside DTLS. docs/connecting.md has the format.
#ifndef SKUA_DTLS_DATAGRAM_H
#define SKUA_DTLS_DATAGRAM_H

#include <skua/net.h>

enum {
    MOST_DATAGRAM = 1280 - 40 - 8, // bytes: the least MTU of IPv6 (RFC 8200), less its header and UDP's
    RECORD_HEADER = 13,            // bytes, in DTLS 1.2 (RFC 6347)
    RECORD_TAG = 16                // bytes, of Poly1305 (RFC 7905)
};

_Static_assert(RECORD_HEADER + SKUA_MAX_PACKET + RECORD_TAG <= MOST_DATAGRAM, "a packet must fit any path");

// A record's first byte. A session's packets start with their protocol's number or 0, and so with neither of these.
enum {
    MARK_REQUEST = 0xFF, // from the client: the query of its URL
    MARK_CLOSE = 0xFE    // from the server: a little-endian u16 code, the reason, and perhaps a zero and a URL
};

enum { CLOSE_HEADER = 3 }; // bytes: the mark and the code

#endif

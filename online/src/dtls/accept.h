// The proof in a WebSocket's opening handshake, which the server makes and the client checks (RFC 6455, section 1.3).
#ifndef SKUA_DTLS_ACCEPT_H
#define SKUA_DTLS_ACCEPT_H

#include <stdbool.h>

enum { KEY_LENGTH = 24, ACCEPT_LENGTH = 28 }; // Base64 of 16 bytes, and of a SHA-1 digest

// Writes the Sec-WebSocket-Accept for a Sec-WebSocket-Key. False without memory.
bool sk_write_accept(const char *key, char out[ACCEPT_LENGTH + 1]);

#endif

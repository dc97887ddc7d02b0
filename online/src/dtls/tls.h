// How clients and servers both use OpenSSL: the ciphers, the timers, fingerprints and errors.
#ifndef SKUA_DTLS_TLS_H
#define SKUA_DTLS_TLS_H

#include <openssl/ssl.h>
#include <stdbool.h>

enum { FINGERPRINT_LENGTH = 64 }; // hexadecimal digits

// What stands between an SSL and its socket. Each call returns how many bytes it moved, 0 if it would have to wait, or
// -1 if the socket has failed. For DTLS, one call is one datagram.
typedef struct tls_io {
    int (*read)(void *context, void *bytes, int size);
    int (*write)(void *context, const void *bytes, int size);
    void *context;
} tls_io;

// For TLS 1.2 and later, or DTLS 1.2: forward secrecy and AEAD only, with no renegotiation or resumption. Or NULL.
SSL_CTX *sk_tls_create_context(const SSL_METHOD *method, bool datagrams);

// `io` must outlive the result, which is NULL without memory.
SSL *sk_tls_create(SSL_CTX *context, tls_io *io);

// Whether a call of OpenSSL's that returned `result` only has to wait. Call ERR_clear_error before it.
bool sk_tls_must_wait(const SSL *tls, int result);

// Writes the SHA-256 of the certificate's public key, which stays the same when a certificate is renewed for that key.
bool sk_tls_fingerprint(const X509 *certificate, char out[FINGERPRINT_LENGTH + 1]);

// Writes 2 * size lower-case digits and a zero.
void sk_write_hex(char *out, const unsigned char *bytes, size_t size);

// Returns the first cause in this thread's queue of errors, and empties it.
const char *sk_tls_take_error(void);

#endif

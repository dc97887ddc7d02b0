#include "tls.h"

#include "datagram.h"

#include <openssl/err.h>
#include <string.h>

// AES-GCM would add 8 bytes of nonce to each record, and a session's largest packet would no longer fit MOST_DATAGRAM.
#define DATAGRAM_CIPHERS "ECDHE-ECDSA-CHACHA20-POLY1305:ECDHE-RSA-CHACHA20-POLY1305"
#define DATAGRAM_GROUPS "X25519:P-256:P-384"
#define STREAM_CIPHERS "ECDHE+AESGCM:ECDHE+CHACHA20" // before TLS 1.3, which has only such

// Microseconds until a handshake's flight is sent again. OpenSSL's own start at a second, too long for a player to
// wait.
enum { FIRST_RESEND = 250000, LONGEST_RESEND = 1000000 };

static BIO_METHOD *io_method; // made once, and kept for the life of the process

static int read_io(BIO *bio, char *bytes, int size) {
    const tls_io *io = BIO_get_data(bio);
    const int count = io->read(io->context, bytes, size);
    BIO_clear_retry_flags(bio);
    if (count == 0) BIO_set_retry_read(bio);
    return count ? count : -1;
}

static int write_io(BIO *bio, const char *bytes, int size) {
    const tls_io *io = BIO_get_data(bio);
    const int count = io->write(io->context, bytes, size);
    BIO_clear_retry_flags(bio);
    if (count == 0) BIO_set_retry_write(bio);
    return count ? count : -1;
}

// Nothing is buffered, so a flush succeeds. To all else, 0 means "none" or "unknown".
static long control_io(BIO *bio, int command, long number, void *pointer) {
    (void)bio, (void)number, (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static void make_io_method(void) {
    io_method = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "skua");
    if (!io_method) return;
    BIO_meth_set_read(io_method, read_io);
    BIO_meth_set_write(io_method, write_io);
    BIO_meth_set_ctrl(io_method, control_io);
}

SSL_CTX *sk_tls_create_context(const SSL_METHOD *method, bool datagrams) {
    SSL_CTX *context = SSL_CTX_new(method);
    if (!context) return NULL;
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET | SSL_OP_NO_QUERY_MTU);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    if (!datagrams) SSL_CTX_set_mode(context, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    if (SSL_CTX_set_min_proto_version(context, datagrams ? DTLS1_2_VERSION : TLS1_2_VERSION) &&
        SSL_CTX_set_cipher_list(context, datagrams ? DATAGRAM_CIPHERS : STREAM_CIPHERS) &&
        (!datagrams || (SSL_CTX_set_max_proto_version(context, DTLS1_2_VERSION) &&
                        SSL_CTX_set1_groups_list(context, DATAGRAM_GROUPS))))
        return context;
    SSL_CTX_free(context);
    return NULL;
}

static unsigned next_resend(SSL *tls, unsigned last) {
    (void)tls;
    if (!last) return FIRST_RESEND;
    return 2 * last < LONGEST_RESEND ? 2 * last : LONGEST_RESEND;
}

SSL *sk_tls_create(SSL_CTX *context, tls_io *io) {
    static CRYPTO_ONCE once = CRYPTO_ONCE_STATIC_INIT;
    BIO *bio = CRYPTO_THREAD_run_once(&once, make_io_method) && io_method ? BIO_new(io_method) : NULL;
    SSL *tls = bio ? SSL_new(context) : NULL;
    if (!tls) {
        BIO_free(bio);
        return NULL;
    }
    BIO_set_data(bio, io);
    BIO_set_init(bio, true);
    SSL_set_bio(tls, bio, bio);
    if (SSL_is_dtls(tls)) {
        SSL_set_mtu(tls, MOST_DATAGRAM);
        DTLS_set_timer_cb(tls, next_resend);
    }
    return tls;
}

bool sk_tls_must_wait(const SSL *tls, int result) {
    const int error = SSL_get_error(tls, result);
    return error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE;
}

void sk_write_hex(char *out, const unsigned char *bytes, size_t size) {
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < size; i++) *out++ = digits[bytes[i] >> 4], *out++ = digits[bytes[i] & 0xF];
    *out = 0;
}

bool sk_tls_fingerprint(const X509 *certificate, char out[FINGERPRINT_LENGTH + 1]) {
    unsigned char *key = NULL, digest[FINGERPRINT_LENGTH / 2];
    const int size = i2d_X509_PUBKEY(X509_get_X509_PUBKEY(certificate), &key);
    const bool made = size > 0 && EVP_Digest(key, (size_t)size, digest, NULL, EVP_sha256(), NULL);
    OPENSSL_free(key);
    if (made) sk_write_hex(out, digest, sizeof digest);
    return made;
}

const char *sk_tls_take_error(void) {
    const unsigned long error = ERR_peek_error();
    ERR_clear_error();
    const char *words = ERR_SYSTEM_ERROR(error) ? strerror(ERR_GET_REASON(error)) : ERR_reason_error_string(error);
    return words ? words : "OpenSSL gave no reason";
}

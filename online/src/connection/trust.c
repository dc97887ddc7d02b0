#include "trust.h"

#include <openssl/err.h>
#include <openssl/x509v3.h>
#include <string.h>

static X509_STORE *system_store; // takes tens of milliseconds to load, so all connections share it

static void load_system_store(void) {
    system_store = X509_STORE_new();
    if (system_store) X509_STORE_set_default_paths(system_store);
#ifdef _WIN32
    if (system_store) X509_STORE_load_store(system_store, "org.openssl.winstore://"); // since OpenSSL 3.2
#endif
    ERR_clear_error();
}

// Takes the place of the whole check of the chain. The handshake then proves that the server holds this key.
static int check_fingerprint(X509_STORE_CTX *check, void *expected) {
    char found[FINGERPRINT_LENGTH + 1];
    if (sk_tls_fingerprint(X509_STORE_CTX_get0_cert(check), found) && strcmp(found, expected) == 0) return true;
    X509_STORE_CTX_set_error(check, X509_V_ERR_APPLICATION_VERIFICATION);
    return false;
}

static void choose_trust(server_link *link, SSL_CTX *context, const char *ca_file) {
    static CRYPTO_ONCE once = CRYPTO_ONCE_STATIC_INIT;
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, NULL);
    if (link->url.fingerprint[0])
        SSL_CTX_set_cert_verify_callback(context, check_fingerprint, link->url.fingerprint);
    else if (ca_file[0] && !SSL_CTX_load_verify_file(context, ca_file))
        sk_link_end(link, 0, "cannot read certificates from %s: %s", ca_file, sk_tls_take_error());
    else if (!ca_file[0] && CRYPTO_THREAD_run_once(&once, load_system_store) && system_store)
        SSL_CTX_set1_cert_store(context, system_store);
}

// An address is checked as one, and is not sent as the server's name (RFC 6066, section 3).
static bool expect_host(SSL *tls, const char *host) {
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls), host)) return true;
    SSL_set_hostflags(tls, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    return X509_VERIFY_PARAM_set1_host(SSL_get0_param(tls), host, 0) && SSL_set_tlsext_host_name(tls, host);
}

void sk_trust_secure(server_link *link, const char *ca_file) {
    const bool datagrams = link->url.datagrams;
    SSL_CTX *context = sk_tls_create_context(datagrams ? DTLS_client_method() : TLS_client_method(), datagrams);
    if (context) {
        choose_trust(link, context, ca_file);
        link->tls = sk_tls_create(context, &link->io);
        SSL_CTX_free(context); // the SSL keeps it
    }
    if (!link->tls || !expect_host(link->tls, link->url.host))
        sk_link_end(link, 0, "OpenSSL could not start: %s", sk_tls_take_error());
}

void sk_trust_explain(server_link *link) {
    const long verdict = SSL_get_verify_result(link->tls);
    if (verdict == X509_V_OK)
        sk_link_end(link, 0, "the handshake failed: %s", sk_tls_take_error());
    else if (link->url.fingerprint[0])
        sk_link_end(link, 0, "the server's key does not have the URL's fingerprint");
    else
        sk_link_end(link, 0, "the server's certificate is not trusted (%s)%s", X509_verify_cert_error_string(verdict),
                    verdict == X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT ? "; put its fingerprint in the URL" : "");
}

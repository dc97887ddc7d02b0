#include "udp_identity.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <openssl/pem.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define KEY_NAME "skua/udp-key.pem"
#define NO_EXPIRY "99991231235959Z" // RFC 5280, section 4.1.2.5

static char no_passphrase[] = ""; // without it, OpenSSL would ask at the terminal

static EVP_PKEY *read_key(const char *path, skua_error *error) {
    FILE *file = fopen(path, "re");
    EVP_PKEY *key = file ? PEM_read_PrivateKey(file, NULL, NULL, no_passphrase) : NULL;
    if (key && !EVP_PKEY_is_a(key, "EC") && !EVP_PKEY_is_a(key, "RSA")) EVP_PKEY_free(key), key = NULL;
    if (!key)
        fail(error, SKUA_BAD_FILE, "--key: cannot use %s: %s", path,
             file ? "it must hold an ECDSA or RSA key in PEM, with no passphrase" : strerror(errno));
    if (file) (void)fclose(file);
    return key;
}

// The file is its owner's alone and appears whole. Of servers that start together, one makes it and the rest get
// EEXIST.
static bool write_key(EVP_PKEY *key, const char *path) {
    char temporary[PATH_MAX + sizeof ".XXXXXX"];
    (void)snprintf(temporary, sizeof temporary, "%s.XXXXXX", path);
    const int descriptor = mkostemp(temporary, O_CLOEXEC);
    if (descriptor < 0) return false;
    BIO *out = BIO_new_fd(descriptor, BIO_NOCLOSE);
    const bool written = out && PEM_write_bio_PrivateKey(out, key, NULL, NULL, 0, NULL, NULL) &&
                         fsync(descriptor) == 0 && link(temporary, path) == 0;
    const int cause = errno;
    BIO_free(out);
    close(descriptor);
    unlink(temporary);
    errno = cause;
    return written;
}

// The place for a program's state, by the XDG Base Directory Specification. Its folders are made if they can be, but
// not the home folder: a service's is often missing on purpose.
static void find_usual_path(char path[PATH_MAX]) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && state[0] == '/') {
        (void)snprintf(path, PATH_MAX, "%s/" KEY_NAME, state);
    } else if (home && home[0] == '/') {
        (void)snprintf(path, PATH_MAX, "%s/.local/state/" KEY_NAME, home);
        if (access(home, F_OK) != 0) return;
    } else {
        (void)snprintf(path, PATH_MAX, "/var/lib/" KEY_NAME);
    }
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        mkdir(path, S_IRWXU);
    }
}

static EVP_PKEY *read_or_make_key(server *server, skua_error *error) {
    char usual[PATH_MAX];
    if (!server->def.key) find_usual_path(usual);
    const char *path = server->def.key ? server->def.key : usual;
    if (access(path, F_OK) == 0) return read_key(path, error);
    EVP_PKEY *key = EVP_EC_gen("P-256");
    if (!key) {
        fail(error, SKUA_UNSUPPORTED, "OpenSSL could not make a key: %s", sk_tls_take_error());
        return NULL;
    }
    if (write_key(key, path)) {
        if (server->def.key) note(server, "made a new key in %s", path);
        return key;
    }
    const int cause = errno;
    if (cause != EEXIST && !server->def.key) {
        note(server, "cannot keep a key in %s (%s), so the fingerprint will change at the next start; give --key FILE",
             path, strerror(cause));
        return key;
    }
    EVP_PKEY_free(key);
    if (cause == EEXIST) return read_key(path, error);
    fail(error, SKUA_BAD_FILE, "--key: cannot make %s: %s", path, strerror(cause));
    return NULL;
}

// Clients compare only its key, so it names no host and never expires.
static bool use_own_certificate(SSL_CTX *context, EVP_PKEY *key) {
    X509 *made = X509_new();
    X509_NAME *name = X509_NAME_new();
    const bool used =
        made && name &&
        X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const unsigned char *)"Skua server", -1, -1, 0) &&
        X509_set_subject_name(made, name) && X509_set_issuer_name(made, name) &&
        ASN1_INTEGER_set(X509_get_serialNumber(made), 1) && X509_gmtime_adj(X509_getm_notBefore(made), 0) &&
        ASN1_TIME_set_string_X509(X509_getm_notAfter(made), NO_EXPIRY) && X509_set_pubkey(made, key) &&
        X509_sign(made, key, EVP_sha256()) && SSL_CTX_use_certificate(context, made);
    X509_NAME_free(name);
    X509_free(made);
    return used;
}

static bool use_key(SSL_CTX *context, EVP_PKEY *key, const char *certificate, skua_error *error) {
    if (certificate && !SSL_CTX_use_certificate_chain_file(context, certificate))
        return fail(error, SKUA_BAD_FILE, "--certificate: cannot use %s: %s", certificate, sk_tls_take_error());
    if (certificate && !X509_check_private_key(SSL_CTX_get0_certificate(context), key))
        return fail(error, SKUA_BAD_FILE, "--certificate: %s is for another key than the one given", certificate);
    if ((certificate || use_own_certificate(context, key)) && SSL_CTX_use_PrivateKey(context, key)) return true;
    return fail(error, SKUA_BAD_FILE, "--key: OpenSSL refuses the key: %s", sk_tls_take_error());
}

bool load_identity(server *server, SSL_CTX *context, skua_error *error) {
    const skua_server_def *def = &server->def;
    if (def->certificate && !def->key) return fail(error, SKUA_BAD_ARGUMENT, "--certificate needs --key");
    EVP_PKEY *key = def->certificate ? read_key(def->key, error) : read_or_make_key(server, error);
    const bool used = key && use_key(context, key, def->certificate, error);
    EVP_PKEY_free(key);
    return used;
}

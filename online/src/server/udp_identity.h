// The key and the certificate by which UDP clients know the server.
#ifndef SKUA_SERVER_UDP_IDENTITY_H
#define SKUA_SERVER_UDP_IDENTITY_H

#include "dtls/tls.h"
#include "server.h"

// Gives the context the definition's certificate. Without one, it signs its own with a key that it keeps in a file, so
// that the fingerprint outlasts a restart.
bool load_identity(server *server, SSL_CTX *context, skua_error *error);

#endif

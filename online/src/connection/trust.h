// Whom a client believes: the key with the URL's fingerprint, or else a certificate for the URL's host from a trusted
// authority. There is no way to believe anyone.
#ifndef SKUA_CONNECTION_TRUST_H
#define SKUA_CONNECTION_TRUST_H

#include "link.h"

// Gives the link its `tls`, or ends it. `ca_file` is "" for the system's authorities. It reads files, and so blocks.
void sk_trust_secure(server_link *link, const char *ca_file);

// Ends a link whose handshake has failed, with the cause.
void sk_trust_explain(server_link *link);

#endif

// One attempt to make a link, on a thread of its own: the name lookup, the socket and the handshakes.
#ifndef SKUA_CONNECTION_DIAL_H
#define SKUA_CONNECTION_DIAL_H

#include "link.h"

typedef struct dial dial;

// Copies what it is given. `timeout` is in seconds, beside the lookup. NULL without memory or a thread.
// If the caller has another server to try, this one gets only a moment to answer in.
dial *sk_dial_start(const server_url *url, const char *ca_file, float loss, double timeout, bool has_other);

bool sk_dial_is_done(dial *dial);

// Once it is done: gives the caller the link, or NULL and how it failed.
server_link *sk_dial_take(dial *dial, link_closing *failure);

// Does not wait: a thread that is still at work stops soon, and frees what it has. NULL is allowed.
void sk_dial_release(dial *dial);

#endif

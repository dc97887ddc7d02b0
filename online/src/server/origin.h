// Which pages may open a WebSocket. A browser lets any page try, and names its site in the Origin header.
#ifndef SKUA_SERVER_ORIGIN_H
#define SKUA_SERVER_ORIGIN_H

#include <stdbool.h>

// Says whether the words have the form of an Origin header: any scheme, an ASCII host, perhaps a port, and no path.
bool is_origin(const char *words);

// `origin` and `host` are the request's headers, or NULL. `allowed` is the list in the definition.
bool is_welcome_origin(const char *origin, const char *host, const char *const *allowed);

#endif

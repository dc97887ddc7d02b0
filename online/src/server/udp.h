// UDP, encrypted with DTLS. docs/connecting.md has its format and limits.
#ifndef SKUA_SERVER_UDP_H
#define SKUA_SERVER_UDP_H

#include "server.h"

// Call it once the server listens for HTTP. If `any_port`, a free port will do in place of HTTP's.
bool start_udp(server *server, bool any_port, skua_error *error);

// Rooms must have been closed. It may follow a start that failed, or none.
void stop_udp(server *server);

#endif

// A WebSocket's opening handshake (RFC 6455, section 4.1).
#ifndef SKUA_CONNECTION_UPGRADE_H
#define SKUA_CONNECTION_UPGRADE_H

#include "link.h"

typedef struct upgrade upgrade;

// The result is for free(), and is NULL without memory.
upgrade *sk_upgrade_start(const server_url *url);

// Writes and reads what it can. Returns true once the server has agreed; any other answer ends the link.
bool sk_upgrade_advance(upgrade *upgrade, server_link *link);

#endif

// Reads redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], in which the user and the password may be percent-encoded.
#ifndef SKUA_SERVER_REDIS_URL_H
#define SKUA_SERVER_REDIS_URL_H

#include "server.h"

typedef struct redis_url {
    char user[256], password[1024], host[256];
    int port, database;
} redis_url;

// The error never quotes the URL, which may hold a password.
bool read_redis_url(const char *words, redis_url *out, skua_error *error);

#endif

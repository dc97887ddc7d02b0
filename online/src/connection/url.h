// A server's URL, taken apart. OpenSSL 3.0's parser looks for the port's colon in the query too.
#ifndef SKUA_CONNECTION_URL_H
#define SKUA_CONNECTION_URL_H

#include "dtls/tls.h"

#include <skua/connection.h>

enum { MOST_HOST = 255 }; // bytes, as in DNS

typedef struct server_url {
    bool datagrams, secure;
    char host[MOST_HOST + 1]; // without brackets
    char port[sizeof "65535"];
    char authority[MOST_HOST + sizeof "[]:65535"]; // the host and the port, as they were written
    char target[SKUA_MAX_URL + 1];                 // the path and the query
    char fingerprint[FINGERPRINT_LENGTH + 1];      // in lower case, or ""
} server_url;

// Returns NULL, or what is wrong. A URL that names no game is given `game`, unless that is NULL.
const char *sk_url_parse(server_url *url, const char *text, const char *game);

// What follows the question mark, or "".
const char *sk_url_query(const server_url *url);

#endif

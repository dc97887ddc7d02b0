#include "redis_url.h"

#include <ctype.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

#define SCHEME "redis://"

enum { USUAL_PORT = 6379 };

static bool decode(const char *start, const char *end, char *out, size_t capacity) {
    if ((size_t)(end - start) >= capacity) return false;
    (void)snprintf(out, capacity, "%.*s", (int)(end - start), start);
    size_t size = MHD_http_unescape(out);
    return size == strlen(out);
}

// Moves past `mark` and a number, if they are there.
static bool read_number(const char **at, char mark, int *out) {
    if (**at != mark) return true;
    if (!isdigit((unsigned char)*++*at)) return !**at;
    char *end;
    long number = strtol(*at, &end, 10);
    *at = end;
    *out = (int)number;
    return number <= UINT16_MAX;
}

static bool read_parts(const char *at, redis_url *out) {
    const char *last_at = strrchr(at, '@');
    if (last_at) {
        const char *colon = memchr(at, ':', (size_t)(last_at - at));
        if (!colon || !decode(at, colon, out->user, sizeof out->user) ||
            !decode(colon + 1, last_at, out->password, sizeof out->password))
            return false;
        at = last_at + 1;
    }
    bool bracketed = *at == '[';
    const char *end = at + strcspn(at, bracketed ? "]" : ":/");
    if ((bracketed && !*end) || !decode(at + bracketed, end, out->host, sizeof out->host)) return false;
    at = end + bracketed;
    return out->host[0] && read_number(&at, ':', &out->port) && read_number(&at, '/', &out->database) && !*at;
}

bool read_redis_url(const char *words, redis_url *out, skua_error *error) {
    *out = (redis_url){.port = USUAL_PORT};
    if (strncmp(words, SCHEME, strlen(SCHEME)) == 0 && read_parts(words + strlen(SCHEME), out)) return true;
    return fail(error, SKUA_BAD_ARGUMENT,
                "--redis takes redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], without TLS");
}

#include "url.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define UNRESERVED DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-._~" // RFC 3986
#define TOO_LONG "it is too long"

enum { LAST_PORT = 65535, LOWER_CASE = 0x20 };

static const struct scheme {
    const char *prefix, *port;
    bool datagrams, secure;
} schemes[] = {{"ws://", "80", false, false}, {"wss://", "443", false, true}, {"udp://", "", true, true}, {NULL}};

static bool copy(char *out, size_t capacity, const char *text, size_t size) {
    if (size >= capacity) return false;
    memcpy(out, text, size);
    out[size] = 0;
    return true;
}

static const char *read_authority(server_url *url, const char *usual_port) {
    const bool bracketed = url->authority[0] == '[';
    const char *host = url->authority + bracketed;
    const size_t size = strspn(host, bracketed ? UNRESERVED ":%" : UNRESERVED);
    if (!size || (bracketed && host[size] != ']') || !copy(url->host, sizeof url->host, host, size))
        return "it needs a host name, an IPv4 address, or an IPv6 address in brackets";
    const char *rest = host + size + bracketed;
    if (rest[0] && rest[0] != ':') return "its host has a character that no host name may have";
    const char *port = rest[0] ? rest + 1 : usual_port;
    const long number = strtol(port, NULL, 10);
    if (port[strspn(port, DIGITS)] || number < 1 || number > LAST_PORT ||
        !copy(url->port, sizeof url->port, port, strlen(port)))
        return "it needs a port from 1 to 65535";
    return NULL;
}

const char *sk_url_query(const server_url *url) {
    const char *mark = strchr(url->target, '?');
    return mark ? mark + 1 : "";
}

// `key` ends with its equals sign. Returns where the value starts, or NULL.
static const char *find_value(const server_url *url, const char *key) {
    for (const char *mark = strchr(url->target, '?'); mark; mark = strchr(mark + 1, '&'))
        if (strncmp(mark + 1, key, strlen(key)) == 0) return mark + 1 + strlen(key);
    return NULL;
}

static const char *read_fingerprint(server_url *url) {
    const char *value = find_value(url, "fingerprint=");
    if (!value) return NULL;
    if (!url->secure) return "ws:// has no key to compare with a fingerprint; use wss:// or udp://";
    if (strcspn(value, "&") != FINGERPRINT_LENGTH || strspn(value, DIGITS "abcdefABCDEF") != FINGERPRINT_LENGTH)
        return "its fingerprint must have 64 hexadecimal digits";
    for (int i = 0; i < FINGERPRINT_LENGTH; i++) url->fingerprint[i] = (char)(value[i] | LOWER_CASE);
    return NULL;
}

static bool append(server_url *url, const char *text) {
    const size_t used = strlen(url->target);
    return copy(url->target + used, sizeof url->target - used, text, strlen(text));
}

static bool add_game(server_url *url, const char *game) {
    bool fits = append(url, strchr(url->target, '?') ? "&game=" : "?game=");
    for (; fits && *game; game++) {
        char escaped[sizeof "%FF"];
        (void)snprintf(escaped, sizeof escaped, strchr(UNRESERVED, *game) ? "%c" : "%%%02X", (unsigned char)*game);
        fits = append(url, escaped);
    }
    return fits;
}

const char *sk_url_parse(server_url *url, const char *text, const char *game) {
    const struct scheme *scheme = schemes;
    while (scheme->prefix && strncmp(text, scheme->prefix, strlen(scheme->prefix)) != 0) scheme++;
    if (!scheme->prefix) return "it must start with ws://, wss:// or udp://";
    if (strlen(text) > SKUA_MAX_URL) return TOO_LONG;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if (*at <= ' ' || *at > '~' || *at == '#') return "it must be ASCII, without spaces, control characters or '#'";
    *url = (server_url){.datagrams = scheme->datagrams, .secure = scheme->secure};
    const char *start = text + strlen(scheme->prefix), *rest = start + strcspn(start, "/?");
    if (!copy(url->authority, sizeof url->authority, start, (size_t)(rest - start)) ||
        !append(url, rest[0] == '/' ? "" : "/") || !append(url, rest) ||
        (game && !find_value(url, "game=") && !add_game(url, game)))
        return TOO_LONG;
    const char *fault = read_authority(url, scheme->port);
    return fault ? fault : read_fingerprint(url);
}

#include "origin.h"

#include "address.h"

#include <arpa/inet.h>
#include <skua/server.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define ALPHANUMERIC "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

// Two origins are the same if these are (RFC 6454), however they were written.
typedef struct site {
    char scheme[64], host[256];
    long port; // 0 if it has none, and its scheme has no default
    // The owner of a domain can point it at this server (DNS rebinding), and its pages then have equal Origin and Host
    // headers. Nobody can do that with a number, or with localhost.
    bool is_beyond_dns;
} site;

static bool copy_part(char *out, size_t capacity, const char *part, size_t size) {
    (void)snprintf(out, capacity, "%.*s", (int)size, part);
    return size > 0 && size < capacity;
}

// Reads "HOST" or "HOST:PORT" into a site that has its scheme.
static bool read_authority(const char *words, site *site) {
    bool bracketed = words[0] == '[';
    size_t size = bracketed ? strcspn(words + 1, "]") : strspn(words, ALPHANUMERIC "-._");
    if (!copy_part(site->host, sizeof site->host, words + bracketed, size)) return false;
    struct in6_addr address;
    bool is_number = read_address(site->host, &address);
    if (bracketed && (!is_number || words[size + 1] != ']')) return false;
    if (is_number) inet_ntop(AF_INET6, &address, site->host, sizeof site->host);
    site->is_beyond_dns = is_number || strcasecmp(site->host, "localhost") == 0;
    const char *port = words + size + (bracketed ? 2 : 0);
    site->port = 0;
    if (strcasecmp(site->scheme, "http") == 0) site->port = 80;
    if (strcasecmp(site->scheme, "https") == 0) site->port = 443;
    if (!port[0]) return true;
    site->port = strtol(port + 1, NULL, 10);
    return port[0] == ':' && !port[1 + strspn(port + 1, "0123456789")] && site->port > 0 && site->port <= UINT16_MAX;
}

static bool read_site(const char *words, site *site) {
    size_t size = strspn(words, ALPHANUMERIC "+-.");
    return copy_part(site->scheme, sizeof site->scheme, words, size) && strncmp(words + size, "://", 3) == 0 &&
           read_authority(words + size + 3, site);
}

static bool is_same_site(const site *a, const site *b) {
    return strcasecmp(a->scheme, b->scheme) == 0 && strcasecmp(a->host, b->host) == 0 && a->port == b->port;
}

bool is_origin(const char *words) { return read_site(words, &(site){0}); }

bool is_welcome_origin(const char *origin, const char *host, const char *const *allowed) {
    if (!origin || !origin[0]) return true;
    site page, other;
    if (!read_site(origin, &page)) return false;
    for (int i = 0; i < SKUA_MAX_LISTED && allowed[i]; i++)
        if (read_site(allowed[i], &other) && is_same_site(&page, &other)) return true;
    other = page;
    bool is_web = strcasecmp(page.scheme, "http") == 0 || strcasecmp(page.scheme, "https") == 0;
    return is_web && page.is_beyond_dns && host && read_authority(host, &other) && is_same_site(&page, &other);
}

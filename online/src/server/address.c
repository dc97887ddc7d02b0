#include "address.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <skua/server.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct in6_addr mapped(struct in_addr address) {
    struct in6_addr result = {.s6_addr = {[10] = 0xFF, 0xFF}};
    memcpy(result.s6_addr + 12, &address, sizeof address);
    return result;
}

bool read_address(const char *words, struct in6_addr *out) {
    struct in_addr address;
    if (inet_pton(AF_INET, words, &address) != 1) return inet_pton(AF_INET6, words, out) == 1;
    *out = mapped(address);
    return true;
}

// Loopback, link-local, and the private ranges of RFC 1918 and RFC 4193.
static bool is_private(const struct in6_addr *address) {
    const uint8_t *bytes = address->s6_addr;
    if (!IN6_IS_ADDR_V4MAPPED(address))
        return IN6_IS_ADDR_LOOPBACK(address) || IN6_IS_ADDR_LINKLOCAL(address) || (bytes[0] & 0xFE) == 0xFC;
    uint8_t first = bytes[12], second = bytes[13];
    return first == 127 || first == 10 || (first == 172 && (second & 0xF0) == 16) || (first == 192 && second == 168) ||
           (first == 169 && second == 254);
}

static bool is_trusted(const struct in6_addr *address, const char *const *proxies) {
    struct in6_addr proxy;
    for (int i = 0; i < SKUA_MAX_LISTED && proxies[i]; i++)
        if (read_address(proxies[i], &proxy) && IN6_ARE_ADDR_EQUAL(address, &proxy)) return true;
    return is_private(address);
}

static struct in6_addr address_of(const struct sockaddr *peer) {
    return peer->sa_family == AF_INET6 ? ((const struct sockaddr_in6 *)peer)->sin6_addr
                                       : mapped(((const struct sockaddr_in *)peer)->sin_addr);
}

static source source_at(struct in6_addr address) {
    source result;
    memcpy(&result, address.s6_addr + (IN6_IS_ADDR_V4MAPPED(&address) ? 8 : 0), sizeof result);
    return result;
}

source subscriber_of(const struct sockaddr *peer) { return source_at(address_of(peer)); }

// Each proxy appends the address that it saw, so the last one that is no proxy's is the client's. What stands before
// that is the client's own claim.
source source_of(const struct sockaddr *peer, const char *forwarded_for, const char *const *proxies) {
    struct in6_addr address = address_of(peer);
    size_t end = forwarded_for ? strlen(forwarded_for) : 0;
    while (is_trusted(&address, proxies)) {
        while (end > 0 && strchr(", \t", forwarded_for[end - 1])) end--;
        size_t start = end;
        while (start > 0 && !strchr(", \t", forwarded_for[start - 1])) start--;
        if (start == end) return LOCAL_SOURCE;
        char words[ENDPOINT_SIZE];
        (void)snprintf(words, sizeof words, "%.*s", (int)(end - start), forwarded_for + start);
        if (!read_address(words, &address)) return LOCAL_SOURCE;
        end = start;
    }
    return source_at(address);
}

int get_bound_address(int socket, char host[ENDPOINT_SIZE]) {
    struct sockaddr_storage address = {0};
    socklen_t size = sizeof address;
    char port[NI_MAXSERV] = "";
    host[0] = 0;
    getsockname(socket, (struct sockaddr *)&address, &size);
    getnameinfo((struct sockaddr *)&address, size, host, ENDPOINT_SIZE, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    return (int)strtol(port, NULL, 10);
}

void write_endpoint(char out[ENDPOINT_SIZE], const char *host, int port) {
    (void)snprintf(out, ENDPOINT_SIZE, strchr(host, ':') ? "[%.64s]:%d" : "%.64s:%d", host, port);
}

bool set_option(int socket, int level, int name, int value) {
    return setsockopt(socket, level, name, &value, sizeof value) == 0;
}

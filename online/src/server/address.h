// Network addresses: who a client is for the limits, and which peers are believed when they forward for another.
#ifndef SKUA_SERVER_ADDRESS_H
#define SKUA_SERVER_ADDRESS_H

#include <netinet/in.h>
#include <stdbool.h>
#include <stdint.h>

enum { ENDPOINT_SIZE = 80 }; // bytes that hold "[ADDRESS%ZONE]:PORT"

// What the limits count as one client: an IPv4 address, or the first 64 bits of an IPv6 one. LOCAL_SOURCE stands for
// every proxy, loopback or private address, behind which there may be any number of players.
typedef uint64_t source;

enum { LOCAL_SOURCE = 0 };

// Reads a numeric address of either family. IPv4 is mapped into IPv6.
bool read_address(const char *words, struct in6_addr *out);

// `forwarded_for` is the request's last X-Forwarded-For header, or NULL. `proxies` is the list in the definition.
source source_of(const struct sockaddr *peer, const char *forwarded_for, const char *const *proxies);

// The peer's own source, even if its address is private or a proxy's.
source subscriber_of(const struct sockaddr *peer);

// Writes the address that a socket is bound to, without brackets, and returns its port.
int get_bound_address(int socket, char host[ENDPOINT_SIZE]);

// Writes "HOST:PORT", with brackets round an IPv6 address.
void write_endpoint(char out[ENDPOINT_SIZE], const char *host, int port);

// setsockopt, for an int.
bool set_option(int socket, int level, int name, int value);

#endif

// The one UDP socket. It is read and written in batches, which saves about 5% of the core with 100 rooms of 8.
#ifndef SKUA_SERVER_UDP_SOCKET_H
#define SKUA_SERVER_UDP_SOCKET_H

#include "dtls/datagram.h"
#include "server.h"

#include <sys/socket.h>

enum { DATAGRAM_BATCH = 64 };

// Both ends of a datagram's way. It has no padding and its unused bytes are zero, so it can be compared as bytes.
typedef struct udp_path {
    union {
        struct sockaddr_in6 v6;
        struct sockaddr_in v4;
        struct sockaddr any;
    } peer;
    struct in6_addr local; // that the peer wrote to, and so the only one that it takes answers from; IPv4 comes first
} udp_path;

typedef struct datagram {
    udp_path path;
    size_t size;
    uint8_t bytes[MOST_DATAGRAM];
} datagram;

typedef struct datagram_batch {
    int count;
    datagram datagrams[DATAGRAM_BATCH];
    struct mmsghdr headers[DATAGRAM_BATCH];
    struct iovec vectors[DATAGRAM_BATCH];
    _Alignas(struct cmsghdr) char controls[DATAGRAM_BATCH][CMSG_SPACE(sizeof(struct in6_pktinfo))];
} datagram_batch;

// `host` is numeric. Returns the socket, or -1 with the cause in errno, which is EINVAL for a bad host.
int open_udp_socket(const char *host, int port);

// Fills the batch with what has come. A datagram that was too large has a size of 0.
void read_datagrams(int socket, datagram_batch *batch);

// Adds to the batch, and writes that if it is full.
void queue_datagram(int socket, datagram_batch *batch, const udp_path *path, const void *bytes, size_t size);

// Empties the batch. What the system does not take is lost, as it could be anywhere on its way.
void write_datagrams(int socket, datagram_batch *batch);

#endif

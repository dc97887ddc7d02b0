#include "udp_socket.h"

#include <errno.h>
#include <netdb.h>
#include <string.h>
#include <unistd.h>

// Bytes each way, of which the system grants up to net.core.rmem_max and wmem_max. A small datagram takes about 800,
// and a thousand players send 60,000 a second.
enum { SOCKET_BUFFER = 4 << 20 };

int open_udp_socket(const char *host, int port) {
    char service[NI_MAXSERV];
    (void)snprintf(service, sizeof service, "%d", port);
    struct addrinfo hints = {.ai_socktype = SOCK_DGRAM, .ai_flags = AI_NUMERICHOST | AI_NUMERICSERV}, *found;
    if (getaddrinfo(strcmp(host, "localhost") == 0 ? "127.0.0.1" : host, service, &hints, &found)) {
        errno = EINVAL;
        return -1;
    }
    const int made = socket(found->ai_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    const bool is_v6 = found->ai_family == AF_INET6;
    const bool bound =
        made >= 0 && set_option(made, SOL_SOCKET, SO_RCVBUF, SOCKET_BUFFER) &&
        set_option(made, SOL_SOCKET, SO_SNDBUF, SOCKET_BUFFER) &&
        set_option(made, is_v6 ? IPPROTO_IPV6 : IPPROTO_IP, is_v6 ? IPV6_RECVPKTINFO : IP_PKTINFO, true) &&
        bind(made, found->ai_addr, found->ai_addrlen) == 0;
    const int cause = errno;
    freeaddrinfo(found);
    if (!bound && made >= 0) close(made);
    errno = cause;
    return bound ? made : -1;
}

static struct msghdr *describe(datagram_batch *batch, int index, size_t size) {
    datagram *datagram = &batch->datagrams[index];
    batch->vectors[index] = (struct iovec){datagram->bytes, size};
    batch->headers[index].msg_hdr = (struct msghdr){.msg_name = &datagram->path.peer,
                                                    .msg_namelen = sizeof datagram->path.peer,
                                                    .msg_iov = &batch->vectors[index],
                                                    .msg_iovlen = 1,
                                                    .msg_control = batch->controls[index],
                                                    .msg_controllen = sizeof batch->controls[index]};
    return &batch->headers[index].msg_hdr;
}

// It takes the address in the IP header. If that was a broadcast, the system will refuse to answer from it.
static void read_path(udp_path *path, struct msghdr *header) {
    const struct cmsghdr *control = CMSG_FIRSTHDR(header);
    path->local = (struct in6_addr){0};
    if (path->peer.any.sa_family == AF_INET6) {
        path->peer.v6.sin6_flowinfo = 0;
        if (control) path->local = ((const struct in6_pktinfo *)CMSG_DATA(control))->ipi6_addr;
        return;
    }
    memset((char *)&path->peer + sizeof path->peer.v4, 0, sizeof path->peer - sizeof path->peer.v4);
    if (control) path->local.s6_addr32[0] = ((const struct in_pktinfo *)CMSG_DATA(control))->ipi_addr.s_addr;
}

void read_datagrams(int socket, datagram_batch *batch) {
    for (int i = 0; i < DATAGRAM_BATCH; i++) describe(batch, i, MOST_DATAGRAM);
    const int count = recvmmsg(socket, batch->headers, DATAGRAM_BATCH, 0, NULL);
    batch->count = count > 0 ? count : 0;
    for (int i = 0; i < batch->count; i++) {
        struct mmsghdr *header = &batch->headers[i];
        batch->datagrams[i].size = header->msg_hdr.msg_flags & MSG_TRUNC ? 0 : header->msg_len;
        read_path(&batch->datagrams[i].path, &header->msg_hdr);
    }
}

static void set_control(struct msghdr *header, int level, int type, const void *value, size_t size) {
    struct cmsghdr *control = header->msg_control;
    *control = (struct cmsghdr){.cmsg_len = CMSG_LEN(size), .cmsg_level = level, .cmsg_type = type};
    memcpy(CMSG_DATA(control), value, size);
    header->msg_controllen = CMSG_SPACE(size);
}

void queue_datagram(int socket, datagram_batch *batch, const udp_path *path, const void *bytes, size_t size) {
    if (size > MOST_DATAGRAM) return;
    batch->datagrams[batch->count].path = *path;
    memcpy(batch->datagrams[batch->count].bytes, bytes, size);
    struct msghdr *header = describe(batch, batch->count++, size);
    if (path->peer.any.sa_family == AF_INET6)
        set_control(header, IPPROTO_IPV6, IPV6_PKTINFO, &(struct in6_pktinfo){path->local}, sizeof(struct in6_pktinfo));
    else
        set_control(header, IPPROTO_IP, IP_PKTINFO, &(struct in_pktinfo){.ipi_spec_dst = {path->local.s6_addr32[0]}},
                    sizeof(struct in_pktinfo));
    if (batch->count == DATAGRAM_BATCH) write_datagrams(socket, batch);
}

// sendmmsg stops at a datagram that fails, which must not cost those behind it.
void write_datagrams(int socket, datagram_batch *batch) {
    for (int done = 0; done < batch->count;) {
        const int count = sendmmsg(socket, batch->headers + done, (unsigned)(batch->count - done), 0);
        done += count > 0 ? count : 1;
    }
    batch->count = 0;
}

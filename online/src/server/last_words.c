#include "last_words.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>

void send_last_words(int socket, const char *answer) {
    send(socket, answer, strlen(answer), MSG_NOSIGNAL);
    shutdown(socket, SHUT_WR);
    char discarded[65536];
    recv(socket, discarded, sizeof discarded, MSG_TRUNC); // bytes left unread would turn the close into a reset
}

void leave_nothing_unanswered(int socket) {
    struct tcp_info info = {0};
    getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    if (info.tcpi_data_segs_in > 0 && info.tcpi_data_segs_out == 0)
        send_last_words(socket, LAST_WORDS("400 Bad Request", "the request is malformed, or too large"));
}

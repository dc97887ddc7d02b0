// HTTP answers for sockets that libmicrohttpd does not have, or closes without one. They need no memory.
#ifndef SKUA_SERVER_LAST_WORDS_H
#define SKUA_SERVER_LAST_WORDS_H

// Both arguments are string literals, such as "400 Bad Request".
#define LAST_WORDS(status, words)                                                                                      \
    "HTTP/1.1 " status "\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\n" words "\n"

// Sends them, and ends the socket's output. The caller still closes it.
void send_last_words(int socket, const char *answer);

// Call it before a socket is closed. If that has received something and sent nothing, it gets status 400: libmicrohttpd
// hangs up on a first line without a space, and on a request that leaves it no memory for the answer.
void leave_nothing_unanswered(int socket);

#endif

// All that a connection asks of the operating system: a clock, a thread and sockets that never block.
#ifndef SKUA_CONNECTION_SYSTEM_H
#define SKUA_CONNECTION_SYSTEM_H

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
typedef SOCKET socket_handle;
#else
#include <netdb.h>
typedef int socket_handle;
#define INVALID_SOCKET (-1)
#endif

#include <stdbool.h>

// Seconds, on a clock that never goes back.
double sk_system_time(void);

typedef struct thread_job {
    void (*run)(struct thread_job *job);
} thread_job;

// Runs the job on a new thread, which nobody waits for.
bool sk_system_start_thread(thread_job *job);

// Blocks. Returns NULL and sets `found`, which is for freeaddrinfo; or returns the cause in words.
const char *sk_system_look_up(const char *host, const char *port, bool datagrams, struct addrinfo **found);

// Those below that fail set `error`, for this to put into words.
const char *sk_socket_error_words(int error);

// Starts to connect, or returns INVALID_SOCKET. Once the socket can be written to, sk_socket_error says how it went.
socket_handle sk_socket_connect(const struct addrinfo *address, int *error);
int sk_socket_error(socket_handle socket);

// Return how many bytes moved, 0 if they would have to wait, or -1. The end of a stream is a failure with no error.
int sk_socket_read(socket_handle socket, bool datagrams, void *bytes, int size, int *error);
int sk_socket_write(socket_handle socket, const void *bytes, int size, int *error);

// Returns whether the socket became ready or failed in that time. With INVALID_SOCKET it only sleeps.
bool sk_socket_wait(socket_handle socket, bool writing, double seconds);

void sk_socket_close(socket_handle socket);

#endif
